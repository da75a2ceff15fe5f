package summarize

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/generic"
)

// instances returns the package variables that are initialised with an instance of a generic func.
func (p *summarizer) instances() (all []ir.Instance) {
	for _, init := range p.Info.InitOrder {
		if fn, args := generic.InstanceOf(p.Info, init.Rhs); fn != nil {
			all = append(all, ir.Instance{Var: init.Lhs[0].Name(), TypeArgs: p.describeAll(args...), At: p.locate(init.Rhs.Pos())})
		}
	}
	return all
}

// reassignments returns d's assignments to whole parameters, which SSA form does not keep unless the parameter's address is taken.
func (p *summarizer) reassignments(d *ast.FuncDecl, sig *types.Signature) (all []ir.Reassignment) {
	params := ir.Parameters(sig)
	for n := range ast.Preorder(d) {
		var targets []ast.Expr
		switch n := n.(type) {
		case *ast.AssignStmt:
			targets = n.Lhs
		case *ast.IncDecStmt:
			targets = append(targets, n.X)
		case *ast.RangeStmt:
			targets = append(targets, n.Key, n.Value)
		}
		for _, target := range targets {
			id, _ := ast.Unparen(target).(*ast.Ident)
			v, _ := p.Info.Uses[id].(*types.Var)
			if i := slices.Index(params, v); i >= 0 {
				all = append(all, ir.Reassignment{Param: i, At: p.locate(id.Pos())})
			}
		}
	}
	return all
}
