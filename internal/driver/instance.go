package driver

import (
	"go/ast"
	"path/filepath"
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/analysis/load"
	"github.com/ecsgen/ecsgen/templates"
)

// withTypesDrafted returns a unit's files and, if a system is an instance of a generic func, the output
// for its types and queries. Go cannot infer type arguments without the methods that a constraint such as
// ecs.Component asks for, and a type argument may be a query. It reports nothing, as the unit is yet to be read.
func (r *run) withTypesDrafted(u *unit, syntax []*ast.File) []*ast.File {
	if !u.Editable || !u.outline.Instances {
		return syntax
	}
	checked, _ := r.prog.Check(u.Package, syntax, r.importer, load.Declarations)
	m, errs := decl.ReadTypes(r.input(checked))
	if len(errs) > 0 || m.Empty() {
		return syntax
	}
	files, err := templates.Package(templates.Input{Package: m})
	if err != nil {
		return syntax
	}
	draft, err := r.prog.ParseData(filepath.Join(u.Dir, files[0].Name), files[0].Data)
	if err != nil {
		return syntax
	}
	return append(slices.Clip(syntax), draft)
}
