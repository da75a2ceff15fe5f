package load

import (
	"cmp"
	"errors"
	"go/ast"
	"go/build"
	"go/types"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/model"
)

// An Importer returns the types of the package with the given path.
type Importer func(path string) (*types.Package, error)

// Import calls f.
func (f Importer) Import(path string) (*types.Package, error) { return f(path) }

// A Depth says how much of a package to type-check.
type Depth bool

// The depths.
const (
	Declarations Depth = false
	Bodies       Depth = true
)

// Check type-checks files as pkg. The result is as complete as the errors allow.
func (p *Program) Check(pkg *Package, files []*ast.File, imports Importer, depth Depth) (*packages.Package, []model.Error) {
	out := &packages.Package{
		ID: pkg.Path, PkgPath: pkg.Path, Name: pkg.Name, Dir: pkg.Dir, Module: pkg.Module, GoFiles: pkg.Sources,
		Fset: p.Fset, Syntax: files, Types: types.NewPackage(pkg.Path, pkg.Name), TypesSizes: types.SizesFor("gc", cmp.Or(p.Env["GOARCH"], build.Default.GOARCH)),
		TypesInfo: &types.Info{
			Types:        map[ast.Expr]types.TypeAndValue{},
			Defs:         map[*ast.Ident]types.Object{},
			Uses:         map[*ast.Ident]types.Object{},
			Implicits:    map[ast.Node]types.Object{},
			Instances:    map[*ast.Ident]types.Instance{},
			Scopes:       map[ast.Node]*types.Scope{},
			Selections:   map[*ast.SelectorExpr]*types.Selection{},
			FileVersions: map[*ast.File]string{},
		},
	}
	var errs []model.Error
	conf := &types.Config{Importer: imports, Sizes: out.TypesSizes, IgnoreFuncBodies: depth == Declarations, Error: func(err error) {
		e := model.Error{Msg: err.Error()}
		if t, ok := errors.AsType[types.Error](err); ok {
			e = model.Error{Pos: model.PosOf(p.Fset.Position(t.Pos)), Msg: t.Msg}
		}
		if rest, ok := strings.CutPrefix(e.Msg, "\t"); ok && len(errs) > 0 {
			last := &errs[len(errs)-1]
			last.Notes = append(last.Notes, model.Note{Pos: e.Pos, Msg: rest})
			return
		}
		errs = append(errs, e)
	}}
	if m := pkg.Module; m != nil && m.GoVersion != "" {
		conf.GoVersion = "go" + m.GoVersion
	}
	_ = types.NewChecker(conf, p.Fset, out.Types, out.TypesInfo).Files(files) // conf.Error has them all
	return out, errs
}
