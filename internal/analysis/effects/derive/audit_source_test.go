package derive

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/summarize"
)

// A Source follows the functions that have everyday models too, down to leaves of the tests' own, so that
// those models can be held to it. To [Source.Observe] a function is to solve a call of it whose arguments
// are made up from its signature, and to list the [Facts]. The same call can be solved over its model,
// which is right if it shows every fact that the source does.
//
// Reads are not facts, nor is a result that refers to a package variable.
type Source struct {
	std       Library
	packages  map[string]summarize.Source
	summaries map[string]*ir.Summary
	bodiless  map[ir.Name]bool
}

func newSource() (*Source, error) {
	s := &Source{packages: map[string]summarize.Source{}, summaries: map[string]*ir.Summary{}, bodiless: map[ir.Name]bool{}}
	return s, s.std.list()
}

// load returns a package, whose Pkg is nil if there is no such.
func (s *Source) load(path string) summarize.Source {
	src, ok := s.packages[path]
	if ok || s.std.listed[path] == nil {
		return src
	}
	src, err := s.std.source(path)
	if err != nil {
		panic(err)
	}
	s.packages[path] = src
	for _, f := range src.Files {
		for _, d := range f.Decls {
			if d, ok := d.(*ast.FuncDecl); ok && d.Body == nil {
				s.bodiless[ir.Name{Pkg: path, Ident: d.Name.Name}] = true
			}
		}
	}
	return src
}

// declarations returns a package without its function bodies.
func (s *Source) declarations(path string) *types.Package {
	pkg, err := importer{&s.std, s.std.listed[path]}.Import(path)
	if err != nil {
		panic(err)
	}
	return pkg
}

// Func returns the function or method that a name stands for, or nil. The methods of
// an interface type or a variable are not functions.
func (s *Source) Func(name ir.Name) *types.Func {
	if s.std.listed[name.Pkg] == nil {
		return nil
	}
	pkg := s.declarations(name.Pkg)
	owner, method, isMethod := strings.Cut(name.Ident, ".")
	obj := pkg.Scope().Lookup(owner)
	if t, ok := obj.(*types.TypeName); ok && isMethod && !types.IsInterface(t.Type()) {
		obj, _, _ = types.LookupFieldOrMethod(t.Type(), true, pkg, method)
	}
	fn, _ := obj.(*types.Func)
	return fn
}

// Summary returns the summary of a package, or nil for one that is not followed.
func (s *Source) Summary(path string) *ir.Summary {
	if s.std.listed[path] != nil && !isBelowAudit(path) && s.summaries[path] == nil {
		src := s.load(path)
		src.Modelled = isBelowAudit
		s.summaries[path] = summarize.Package(src)
	}
	return s.summaries[path]
}

// Model returns the model of a leaf. A function that can be neither followed nor
// found among the leaves lets all its arguments escape, which no model accounts for.
func (s *Source) Model(name ir.Name) (library.Model, bool) {
	if m, ok := leaves[name]; ok {
		return m, true
	}
	s.Summary(name.Pkg)
	if s.bodiless[name] || isBelowAudit(name.Pkg) {
		return library.Model(fmt.Sprintf("keep(empty(%q), a | b | c | d | e | f)", escapePrefix+name.Pkg+"."+name.Ident)), true
	}
	return "", false
}

// isBelowAudit reports whether a package is so close to the machine that none of it is followed.
func isBelowAudit(path string) bool {
	return slices.Contains([]string{"reflect", "runtime", "syscall", "unsafe", "internal/abi", "internal/godebug", "internal/race", "internal/reflectlite"}, path) ||
		strings.HasPrefix(path, "internal/runtime/")
}
