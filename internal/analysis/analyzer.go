package analysis

import (
	"bytes"
	"cmp"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/model"
)

// Analyzer reports systems that do more than they declare.
var Analyzer = &analysis.Analyzer{
	Name:     "ecsgen",
	Doc:      doc,
	URL:      "https://" + model.Module + "/blob/main/docs/safety.md",
	Requires: []*analysis.Analyzer{factsAnalyzer},
	Run: catching(func(pass *analysis.Pass) (any, error) {
		for _, f := range pass.ResultOf[factsAnalyzer].([]finding) {
			pass.Report(f.diagnostic())
		}
		return nil, nil
	}),
}

// catching makes an error of a panic in run, which a driver calls on a goroutine of its own.
func catching(run func(*analysis.Pass) (any, error)) func(*analysis.Pass) (any, error) {
	return func(pass *analysis.Pass) (result any, err error) {
		defer model.Catch(&err)
		defer model.InPackage(pass.Pkg.Path())
		return run(pass)
	}
}

// factsAnalyzer does the work, for dependencies too. It is apart from Analyzer
// so that drivers which list an analyzer's facts have none to list.
var factsAnalyzer = &analysis.Analyzer{
	Name:       "ecsgenfacts",
	Doc:        "summarize functions and declarations for the ecsgen analyzer",
	FactTypes:  []analysis.Fact{new(packageFact)},
	ResultType: reflect.TypeFor[[]finding](),
	Run:        catching(runFacts),
}

// A packageFact describes a package and all that it depends on: drivers hand a
// package's facts only to those that import it directly.
type packageFact struct {
	Packages []*packageSummary // sorted by path
}

// A packageSummary is what a package's importers may need to know of it.
type packageSummary struct {
	Path    string
	Model   *model.Package
	Faults  []model.Error // of its declarations
	Summary *ir.Summary
	Systems []systemFacts
	Owned   []ownedType
	Sharing sharingFacts

	Imports          []string
	OtherSystems     []string
	RefusedCallbacks []string
	Unsaveable       []decl.Unsaveable

	Module      string
	Assumptions model.Assumptions
}

// describe returns the summary of a package that has been checked.
func (p *Program) describe(path string) *packageSummary {
	pkg, summary, u := p.model(path), p.summary(path), p.unit(path)
	return &packageSummary{
		Path: path, Module: u.source.Module, Imports: p.imports(path), OtherSystems: u.source.OtherSystems, Model: pkg, Summary: summary,
		Faults: u.faults, Systems: u.systems, Owned: u.owned, Unsaveable: u.unsaveable, Sharing: u.sharing, RefusedCallbacks: u.refusedCallbacks, Assumptions: u.assumptions,
	}
}

// unit is the inverse of [Program.describe].
func (s *packageSummary) unit() *unit {
	return &unit{
		module: s.Module, otherSystems: s.OtherSystems, model: s.Model, summary: s.Summary, declsRead: true, checked: true,
		faults: s.Faults, systems: s.Systems, owned: s.Owned, unsaveable: s.Unsaveable, sharing: s.Sharing, refusedCallbacks: s.RefusedCallbacks, assumptions: s.Assumptions,
	}
}

// summaries is the [Loader] of an analyzer, which has no source but that of its pass.
type summaries map[string]*packageSummary

func (summaries) Load(string) *Source { return nil }

func (all summaries) Outline(path string) (imports []string, declares bool) {
	if s := all[path]; s != nil {
		return s.Imports, true
	}
	return nil, false
}

func (*packageFact) AFact() {}

func (*packageFact) String() string { return "summaries" }

func runFacts(pass *analysis.Pass) (any, error) {
	path, module := pass.Pkg.Path(), ""
	if pass.Module != nil {
		module = pass.Module.Path
	}
	ownModule := module != "" && module != "std" && module != "cmd"
	if library.IsRuntime(path) || library.IsStandard(path) && !ownModule {
		return []finding(nil), nil
	}

	own := &packageSummary{Path: path, Module: module}
	all := summaries{path: own}
	p := NewProgram(all)
	for _, imp := range pass.Pkg.Imports() {
		own.Imports = append(own.Imports, imp.Path())
		var fact packageFact
		pass.ImportPackageFact(imp, &fact) // one with no fact has no packages
		for _, d := range fact.Packages {
			all[d.Path] = d
			p.units[d.Path] = d.unit()
		}
	}
	u := &unit{source: &Source{Fset: pass.Fset, Files: pass.Files, Pkg: pass.Pkg, Info: pass.TypesInfo, Module: module, OtherSystems: otherSystems(pass)}}
	p.units[path] = u
	p.check(path)

	all[path] = p.describe(path)
	byPath := func(a, b *packageSummary) int { return cmp.Compare(a.Path, b.Path) }
	pass.ExportPackageFact(&packageFact{slices.SortedFunc(maps.Values(all), byPath)})
	return u.findings, nil
}

// otherSystems returns the names of the systems in the files that this build leaves out of a pass.
func otherSystems(pass *analysis.Pass) (names []string) {
	fset := token.NewFileSet()
	for _, name := range pass.IgnoredFiles {
		// The build that has a file reports what is wrong with it.
		if text, err := os.ReadFile(name); err == nil && bytes.Contains(text, []byte("//ecs:")) {
			if f, err := parser.ParseFile(fset, name, text, parser.ParseComments); err == nil && decl.InOtherBuild(f, pass.Pkg.Name()) {
				names = append(names, decl.ReadOutline(fset, f).SystemNames...)
			}
		}
	}
	return names
}

// A finding is an error, with what an editor needs besides.
type finding struct {
	model.Error
	pos, end token.Pos
	fix      *analysis.SuggestedFix
	// elsewhere is set if its line is in another package, where an analyzer cannot point.
	elsewhere bool
	// added is set if it is about a func or a type that the package gives to another's system, or makes a callback of.
	added bool
	// cause, unless it is "", is the same for all that one change would mend. Only one finding has it.
	cause string
}

func (f finding) diagnostic() analysis.Diagnostic {
	// The notes go in the message, as they may lie in packages whose files the driver has not read.
	d := analysis.Diagnostic{Pos: f.pos, End: f.end, Message: f.Error.Error()[len(f.Pos.String()+": "):]}
	if f.elsewhere {
		d.Message = f.Error.Error()
	}
	if f.fix != nil {
		d.SuggestedFixes = append(d.SuggestedFixes, *f.fix)
	}
	return d
}
