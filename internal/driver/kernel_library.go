package driver

import (
	"cmp"
	"go/ast"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/analysis/load"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
)

// library returns the guard of a package of another module.
func (g *guards) library(p *packages.Package) (*ir.Library, error) {
	if i := slices.IndexFunc(g.libraries, func(l *ir.Library) bool { return l.Package == p.PkgPath }); i >= 0 {
		return g.libraries[i], nil
	}
	hash, _, err := ecsimpl.LibraryHash(p.Dir)
	if err != nil {
		return nil, err
	}
	l := &ir.Library{Package: p.PkgPath, Module: p.Module.Path, Hash: hash}
	// A vendored module has a version too, but no directory of its own.
	if m := cmp.Or(p.Module.Replace, p.Module); m.Version != "" && p.Module.Dir != "" && strings.HasPrefix(p.Dir, p.Module.Dir) {
		l.Release = m.Path + "@" + m.Version
	}
	if g.own.CanImport(p.PkgPath) {
		l.Anchor = anchorIn(p)
	}
	for _, sibling := range g.libraries {
		if l.Anchor == nil && sibling.Module == l.Module {
			l.Anchor = sibling.Anchor
		}
	}
	g.libraries = append(g.libraries, l)
	return l, nil
}

// otherCode returns the text of p's files for other builds, tests aside.
func otherCode(p *load.Package) (string, error) {
	var all strings.Builder
	for _, filename := range p.Excluded {
		if strings.HasSuffix(filename, "_test.go") {
			continue
		}
		text, err := os.ReadFile(filename)
		if err != nil {
			return "", err
		}
		all.Write(text)
	}
	return all.String(), nil
}

// anchorIn returns a function of p that every build has and generated code can name, or nil.
func anchorIn(p *packages.Package) *ir.Anchor {
	for _, file := range p.Syntax {
		if decl.Constraint(p.Fset, file) != "" {
			continue
		}
		for _, d := range file.Decls {
			fn, ok := d.(*ast.FuncDecl)
			// A //line comment may have the compiler record another directory.
			if !ok || fn.Body == nil || strings.Contains(fn.Doc.Text(), "Deprecated:") || filepath.Dir(p.Fset.Position(fn.Pos()).Filename) != p.Dir {
				continue
			}
			if a := anchorOf(p.TypesInfo.Defs[fn.Name].(*types.Func)); a != nil {
				return a
			}
		}
	}
	return nil
}

func anchorOf(f *types.Func) *ir.Anchor {
	a := &ir.Anchor{Pkg: ir.Package{Path: f.Pkg().Path(), Name: f.Pkg().Name()}, Name: f.Name()}
	generic, params := f.Type(), f.Signature().TypeParams()
	if recv := f.Signature().Recv(); recv != nil {
		if params != nil {
			return nil // an anchor has one list of type arguments, and a generic method may need two
		}
		t := types.Unalias(recv.Type())
		if pointer, ok := t.(*types.Pointer); ok {
			t, a.Pointer = types.Unalias(pointer.Elem()), true
		}
		named := t.(*types.Named).Origin()
		a.Name, a.Method = named.Obj().Name(), f.Name()
		generic, params = named, named.TypeParams()
	}
	if !f.Exported() || !ast.IsExported(a.Name) {
		return nil
	}
	if params.Len() == 0 {
		return a
	}
	for _, kind := range []types.BasicKind{types.Float32, types.Float64, types.Int} {
		args := slices.Repeat([]types.Type{types.Typ[kind]}, params.Len())
		if _, err := types.Instantiate(nil, generic, args, true); err == nil {
			a.TypeArgs = slices.Repeat([]string{args[0].String()}, len(args))
			return a
		}
	}
	return nil
}
