package summarize

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// initializers returns the pieces of the code that runs as the package is initialised.
func (p *summarizer) initializers() (all []ir.Initializer) {
	for _, init := range p.Info.InitOrder {
		piece := p.initializer(ir.PackageInit, init.Rhs)
		for _, v := range init.Lhs {
			piece.Sets = append(piece.Sets, ir.Name{Pkg: p.Pkg.Path(), Ident: v.Name()})
		}
		all = append(all, piece)
	}
	for _, fn := range p.funcs {
		decl, ok := fn.Syntax().(*ast.FuncDecl)
		if !ok || decl.Recv != nil || decl.Name.Name != "init" || p.inTest(decl.Pos()) {
			continue
		}
		for _, stmt := range decl.Body.List {
			all = append(all, p.initializer(p.names[fn].Ident, stmt))
		}
	}
	return all
}

// initializer describes n, a piece of function fn. It is taken to set each local variable that it names.
func (p *summarizer) initializer(fn string, n ast.Node) ir.Initializer {
	init := ir.Initializer{Func: fn, Start: p.locate(n.Pos()), End: p.locate(n.End())}
	for n := range ast.Preorder(n) {
		id, _ := n.(*ast.Ident)
		v, ok := p.Info.ObjectOf(id).(*types.Var)
		if !ok || v.IsField() {
			continue
		}
		name := ir.Name{Pkg: v.Pkg().Path(), Ident: v.Name()}
		if v.Parent() != v.Pkg().Scope() {
			name = ir.Name{Ident: p.Fset.PositionFor(v.Pos(), false).String()}
		}
		if !slices.Contains(init.Uses, name) {
			init.Uses = append(init.Uses, name)
			if name.Pkg == "" {
				init.Sets = append(init.Sets, name)
			}
		}
	}
	return init
}
