package analysis

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
)

// A brokenLoader has some sources, and panics when it is asked for another.
type brokenLoader map[string]*Source

func (l brokenLoader) Load(path string) *Source {
	if l[path] == nil {
		panic("no " + path)
	}
	return l[path]
}

func (l brokenLoader) Outline(path string) (imports []string, declares bool) {
	if l[path] == nil {
		return nil, false
	}
	for _, pkg := range l[path].Pkg.Imports() {
		imports = append(imports, pkg.Path())
	}
	return imports, true
}

// Import gives a package with one func, Help, which returns a func.
func (brokenLoader) Import(path string) (*types.Package, error) {
	pkg := types.NewPackage(path, "lib")
	result := types.NewParam(token.NoPos, pkg, "", types.NewSignatureType(nil, nil, nil, nil, nil, false))
	pkg.Scope().Insert(types.NewFunc(token.NoPos, pkg, "Help", types.NewSignatureType(nil, nil, nil, nil, types.NewTuple(result), false)))
	pkg.MarkComplete()
	return pkg, nil
}

func sourceOf(t *testing.T, text string) *Source {
	s := &Source{Fset: token.NewFileSet(), Module: "example.com", Info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
	}}
	f, err := parser.ParseFile(s.Fset, "game.go", text, parser.ParseComments)
	require.NoError(t, err)
	s.Files = []*ast.File{f}
	s.Pkg, err = (&types.Config{Importer: brokenLoader{}}).Check("example.com/"+f.Name.Name, s.Fset, s.Files, s.Info)
	require.NoError(t, err)
	return s
}

func lastError(t *testing.T, s *Source) string {
	errs := NewProgram(brokenLoader{s.Pkg.Path(): s}).Check(s.Pkg.Path()).Errors
	require.NotEmpty(t, errs)
	return errs[len(errs)-1].Error()
}

func TestACrashOnASystemIsAFinding(t *testing.T) {
	s := sourceOf(t, "package game\nimport \"example.com/lib\"\n//ecs:system\nfunc Move() { lib.Help() }\n")
	assert.Regexp(t, `^game.go:\d+:\d+: internal error on system Move of package example.com/game \(no example.com/lib, at analysis/crash_test.go:\d+`, lastError(t, s))
}

func TestACrashOfTheSummarizerIsAFinding(t *testing.T) {
	s := sourceOf(t, "package game\nvar n int\nfunc setUp() { n++ }\n//ecs:system\nfunc Move() {}\n")
	clear(s.Info.Uses)
	assert.Regexp(t, `^game.go:1:9: internal error on package example.com/game `, lastError(t, s))
}

func TestACrashOnALibraryCostsOnlyTheSystemsThatReachIt(t *testing.T) {
	lib := sourceOf(t, "package lib\nvar n int\nfunc Help() func() { return func() { n++ } }\n")
	clear(lib.Info.Uses)
	game := sourceOf(t, `package game
import "example.com/lib"
var Hook = func() {}
func setUp() { Hook = lib.Help() }
//ecs:system
func Calls() { lib.Help() }
//ecs:system
func Hooked() { Hook() }
//ecs:system
func Apart() {}
`)
	p := NewProgram(brokenLoader{lib.Pkg.Path(): lib, game.Pkg.Path(): game})
	verdict := p.Check(lib.Pkg.Path())
	assert.Empty(t, verdict.Errors)
	require.Len(t, verdict.Warnings, 1)
	assert.Regexp(t, `package lib was not followed whole, as .* internal error`, verdict.Warnings[0].Error())

	said := fmt.Sprint(p.Check(game.Pkg.Path()).Errors)
	assert.Contains(t, said, "system Calls calls lib.Help, which the analyzer cannot see into")
	assert.Contains(t, said, "system Hooked calls Hook, whose target the analyzer cannot tell")
	assert.NotRegexp(t, "Apart|internal error", said)
}

func TestACrashOnSetUpCodeLeavesItIncomplete(t *testing.T) {
	effects := solveSetUp(solve.Query{
		Entry:   library.Model(callModel(ir.Name{Pkg: "example.com/game", Ident: "main"})),
		Summary: func(string) *ir.Summary { panic("a fault") },
		Model:   func(ir.Name) (library.Model, bool) { panic("a fault") },
		SetUp:   true,
	})
	require.Len(t, effects, 1)
	assert.True(t, isUnknown(effects[0]))
	assert.Contains(t, effects[0].Text, "internal error (a fault")
}

func TestACrashUnderADriverIsAnError(t *testing.T) {
	for _, a := range []*analysis.Analyzer{Analyzer, Fingerprint, factsAnalyzer} {
		_, err := a.Run(&analysis.Pass{Pkg: types.NewPackage("example.com/game", "game")}) // it lacks all else
		assert.ErrorContains(t, err, "internal error on package example.com/game", a.Name)
	}
}
