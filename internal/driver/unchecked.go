package driver

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/analysis/load"
	"github.com/ecsgen/ecsgen/internal/model"
)

// warnOfUnchecked names the user's files that have their own version of a function
// that u's systems call in the build b, unless another build has checked them.
func (r *run) warnOfUnchecked(b *run, u *unit) {
	for path, functions := range u.vetted.Called {
		p := b.prog.Packages[path]
		if p == nil || !p.Editable {
			continue
		}
		for _, f := range b.otherBuilds(p) {
			name := b.fileName(f)
			i := slices.IndexFunc(f.Decls, func(d ast.Decl) bool {
				fn, ok := d.(*ast.FuncDecl)
				return ok && functions[decl.FuncIdent(fn)]
			})
			if i < 0 || strings.HasSuffix(name, "_test.go") || model.IsOutput(f) || slices.ContainsFunc(r.builds, func(other *run) bool {
				return other.has(path, name) && r.standsFor(other, b, u, decl.Constraint(b.prog.Fset, f))
			}) {
				continue
			}
			b.warnings = append(b.warnings, model.Errorf(model.PosOf(b.prog.Fset.Position(f.Decls[i].Pos())),
				"this version of %s, which a system calls, was not checked, as this build leaves its file out; run ecsgen check with its -tags, GOOS or GOARCH", decl.FuncIdent(f.Decls[i].(*ast.FuncDecl))))
		}
	}
}

// standsFor reports whether other's verdict on u is that which b's would be with a file of some constraint. It is
// not if other failed unnoticed, or differs in a further tag of u's, which may take the calling system away.
func (r *run) standsFor(other, b *run, u *unit, constraint string) bool {
	tags, _ := r.survey.tags(u.Path)
	own := tagsIn(constraint)
	tags = slices.DeleteFunc(tags, func(tag string) bool { return !load.IsCustom(tag) || slices.Contains(own, tag) })
	return !other.dropped && other.target.Agrees(b.target, tags)
}
