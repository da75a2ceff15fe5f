// Package derive works out what functions of the standard library do from their
// source, so that the models of package library can be held to it.
//
// A [Source] summarizes packages as the analyzer does a user's, down to the leaves:
// functions that use unsafe, reflect, assembly or the runtime, which have small models
// of their own. To [Source.Observe] a function is to solve a call of it whose arguments
// are made up from its signature, and to list the [Facts]. The same call can be solved
// over its model, which is right if it shows every fact that the source does.
//
// The source is that of the toolchain and platform at hand, and the leaves are taken on trust.
// Reads are not facts, nor is a result that refers to a package variable.
package derive

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/summarize"
)

// A Source holds packages of the standard library, and all that they import.
// It is not safe for concurrent use.
type Source struct {
	packages  map[string]*packages.Package
	summaries map[string]*ir.Summary
	bodiless  map[ir.Name]bool
}

// Load parses and type-checks the packages with the given import paths.
func Load(paths ...string) (*Source, error) {
	roots, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax}, paths...)
	if err != nil {
		return nil, err
	}
	s := &Source{packages: map[string]*packages.Package{}, summaries: map[string]*ir.Summary{}, bodiless: map[ir.Name]bool{}}
	for p := range packages.Postorder(roots) {
		if len(p.Errors) > 0 {
			return nil, fmt.Errorf("loading %s: %w", p.PkgPath, p.Errors[0])
		}
		s.packages[p.PkgPath] = p
		for _, f := range p.Syntax {
			for _, d := range f.Decls {
				if d, ok := d.(*ast.FuncDecl); ok && d.Body == nil {
					s.bodiless[ir.Name{Pkg: p.PkgPath, Ident: d.Name.Name}] = true
				}
			}
		}
	}
	return s, nil
}

// Func returns the function or method that a name stands for, or nil. The methods of
// an interface type or a variable are not functions.
func (s *Source) Func(name ir.Name) *types.Func {
	p := s.packages[name.Pkg]
	if p == nil {
		return nil
	}
	owner, method, isMethod := strings.Cut(name.Ident, ".")
	obj := p.Types.Scope().Lookup(owner)
	if t, ok := obj.(*types.TypeName); ok && isMethod && !types.IsInterface(t.Type()) {
		obj, _, _ = types.LookupFieldOrMethod(t.Type(), true, p.Types, method)
	}
	fn, _ := obj.(*types.Func)
	return fn
}

// Summary returns the summary of a package, or nil for one that is not followed.
func (s *Source) Summary(path string) *ir.Summary {
	p := s.packages[path]
	if p != nil && !isOpaque(path) && s.summaries[path] == nil {
		s.summaries[path] = summarize.Package(summarize.Source{Fset: p.Fset, Files: p.Syntax, Pkg: p.Types, Info: p.TypesInfo, Modelled: isOpaque})
	}
	return s.summaries[path]
}

// Model returns the model of a leaf. A function that can be neither followed nor
// found among the leaves lets all its arguments escape, which no model accounts for.
func (s *Source) Model(name ir.Name) (library.Model, bool) {
	if m, ok := leaves[name]; ok {
		return m, true
	}
	if s.bodiless[name] || isOpaque(name.Pkg) {
		return library.Model(fmt.Sprintf("keep(empty(%q), a | b | c | d | e | f)", escapePrefix+name.Pkg+"."+name.Ident)), true
	}
	return "", false
}

// isOpaque reports whether a package is so close to the machine that none of it is followed.
func isOpaque(path string) bool {
	return slices.Contains([]string{"reflect", "runtime", "syscall", "unsafe", "internal/abi", "internal/godebug", "internal/race", "internal/reflectlite"}, path) ||
		strings.HasPrefix(path, "internal/runtime/")
}
