// Package derive summarizes a package of the standard library from its source, when a
// system first calls a function of it that has no model. The solver follows those
// summaries down to the leaves of package library, which stand for the code that uses
// reflect, the runtime or the operating system.
//
// The source is that of the go command at hand, built with no cgo and with the Go version
// of each assembly function that has one. The two versions are taken to do the same.
// Whatever has neither a Go body nor a model is unknown, so a later Go can only make
// a call unknown by adding or renaming a function.
//
// The tests also hold the everyday models, which spare most programs all this,
// to the same source.
package derive

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/summarize"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A Library is the standard library, read no further than it is asked for.
// The zero value is ready, and is safe for concurrent use.
type Library struct {
	mu        sync.Mutex
	fset      *token.FileSet
	listed    map[string]*packages.Package
	declared  map[string]*types.Package // checked without function bodies
	summaries map[string]*ir.Summary
}

// Summary returns the summary of a package, or nil if it is not followed or cannot be read.
func (l *Library) Summary(path string) *ir.Summary {
	if isOpaque(path) {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	s, done := l.summaries[path]
	if !done {
		if src, err := l.source(path); err == nil {
			s = summarize.Package(src)
			adapt(s.Open(), src)
		}
		l.summaries[path] = s
	}
	return s
}

// isOpaque reports whether a package is so close to the machine that none of it is followed.
func isOpaque(path string) bool {
	return slices.Contains([]string{"reflect", "runtime", "sync", "sync/atomic", "syscall", "unsafe", "internal/abi", "internal/poll", "internal/reflectlite"}, path) ||
		strings.HasPrefix(path, "internal/runtime/")
}

// list finds the packages and their files, the first time that it is called.
func (l *Library) list() error {
	if l.listed != nil {
		return nil
	}
	l.fset, l.listed = token.NewFileSet(), map[string]*packages.Package{}
	l.declared, l.summaries = map[string]*types.Package{"unsafe": types.Unsafe}, map[string]*ir.Summary{}
	all, err := packages.Load(&packages.Config{
		Mode:       packages.NeedName | packages.NeedFiles | packages.NeedImports,
		Env:        append(os.Environ(), "CGO_ENABLED=0", "GOPACKAGESDRIVER=off"),
		BuildFlags: []string{"-tags=purego,math_big_pure_go", "-race=false", "-msan=false", "-asan=false"},
	}, "std")
	for p := range packages.Postorder(all) {
		l.listed[p.ID] = p
	}
	return err
}

// source returns a package with its function bodies.
func (l *Library) source(path string) (summarize.Source, error) {
	if err := l.list(); err != nil {
		return summarize.Source{}, err
	}
	src := summarize.Source{Fset: l.fset, Modelled: func(string) bool { return true }, Info: &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Scopes:       map[ast.Node]*types.Scope{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		FileVersions: map[*ast.File]string{},
	}}
	var err error
	src.Pkg, src.Files, err = l.check(path, src.Info)
	return src, err
}

// check type-checks a package: its declarations only, if info is nil.
func (l *Library) check(path string, info *types.Info) (*types.Package, []*ast.File, error) {
	p := l.listed[path]
	if p == nil {
		return nil, nil, fmt.Errorf("the standard library has no package %s", path)
	}
	files, errs := make([]*ast.File, len(p.GoFiles)), make([]error, len(p.GoFiles))
	var parsing sync.WaitGroup
	for i, name := range p.GoFiles {
		parsing.Go(func() {
			defer model.Catch(&errs[i])
			files[i], errs[i] = parser.ParseFile(l.fset, name, nil, parser.SkipObjectResolution)
		})
	}
	parsing.Wait()
	err := errors.Join(errs...)
	if crash, ok := errors.AsType[*model.Crash](err); ok {
		panic(crash)
	} else if err != nil {
		return nil, nil, err
	}
	conf := types.Config{Importer: importer{l, p}, IgnoreFuncBodies: info == nil}
	pkg, err := conf.Check(path, l.fset, files, info)
	return pkg, files, err
}

// An importer gives one package the declarations of those that it imports.
type importer struct {
	*Library
	from *packages.Package
}

func (i importer) Import(path string) (*types.Package, error) {
	if p := i.from.Imports[path]; p != nil {
		path = p.ID // it may be vendored
	}
	if i.declared[path] == nil {
		pkg, _, err := i.check(path, nil)
		if err != nil {
			return nil, err
		}
		i.declared[path] = pkg
	}
	return i.declared[path], nil
}
