package analysis

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A few standard types come to hold their own address when they are used. In storage
// such a value breaks when its row moves, and in a clone it refers to the original.

// judgeOwnAddress judges e, which keeps a reference to storage, if it is the work of such a type.
func (s *subject) judgeOwnAddress(e solve.Effect, kept, in *region) (v verdict, ok bool) {
	holder, ok := library.HoldsOwnAddress(e.Func())
	if !ok || kept != in || kept.data.Kind == model.Resource || kept.behind(e.Place.Trail) || kept.behind(e.Kept.Trail) {
		return verdict{}, false
	}
	if holder.Reset != "" && s.mayBuild(e, kept, holder.Type.Member(holder.Reset)) {
		return verdict{}, true
	}
	v = reject("uses a %s that %s holds by value, though it keeps its own address and storage moves; hold %s", holder.Type, kept.what, holder.Instead)
	v.about = pointerInto(kept, kept.what)
	return v, true
}

// pointerInto is what a line gets one finding about, however many pointers into r it keeps in one place.
func pointerInto(r *region, where string) string { return "a pointer into " + r.what + " in " + where }

// mayBuild reports whether e writes a builder that is sure not to have moved since it was last written.
func (s *subject) mayBuild(e solve.Effect, kept *region, reset ir.Name) bool {
	guarded := func(holds func(guard) bool) bool {
		return slices.ContainsFunc(e.Chain(), func(step solve.Step) bool {
			return step.In.Pkg == s.path && slices.ContainsFunc(guardsOf(s.nodesAround(step.Pos)), holds)
		})
	}
	if guarded(func(g guard) bool { return s.showsEmpty(g, e.Kept.Trail, kept.single) }) || s.isScratch(e, kept, reset) {
		return true
	}
	// These write once, but know nothing of other writers.
	atStartup := s.system != nil && s.system.Phase == model.Startup && !s.system.Exclusive
	return (atStartup || kept.single && guarded(func(g guard) bool { return s.passesOnce(g, kept.data.Name) })) && s.isSoleWriter(kept, e.Kept.Trail)
}

// isScratch reports whether the function that leads to e also resets the value, either first or
// when it has done. Then the address that is kept is never used after a move.
func (s *subject) isScratch(e solve.Effect, kept *region, reset ir.Name) bool {
	chain := e.Chain()
	return slices.ContainsFunc(s.effects, func(other solve.Effect) bool {
		if other.Func() != reset || other.Place != e.Kept {
			return false
		}
		resets := other.Chain()
		last := len(resets) - 1
		return last >= 0 && last < len(chain) && slices.Equal(resets[:last], chain[:last]) &&
			resets[last].In == chain[last].In && chain[last].In.Pkg == s.path &&
			s.alwaysResets(resets[last].Pos, chain[last].Pos, kept.single)
	})
}

// alwaysResets reports whether the call at reset is made whenever that at use is. Unless there
// is a single value for them to work on, the two must spell it alike.
func (c *checker) alwaysResets(reset, use token.Pos, single bool) bool {
	resetPath, usePath := c.nodesAround(reset), c.nodesAround(use)
	i := slices.IndexFunc(resetPath, func(n ast.Node) bool { _, ok := n.(ast.Stmt); return ok })
	if i < 0 {
		return false
	}
	var call *ast.CallExpr
	switch stmt := resetPath[i].(type) {
	case *ast.ExprStmt:
		call, _ = stmt.X.(*ast.CallExpr)
	case *ast.DeferStmt:
		call = stmt.Call
	}
	block := slices.Index(usePath, resetPath[i+1])
	if call == nil || block < 1 || !single && !mentionsReceiver(usePath, call) {
		return false
	}
	// A Reset that comes last must not be skipped.
	from := usePath[block-1].Pos()
	for n := range ast.Preorder(usePath[block]) {
		switch n.(type) {
		case *ast.ReturnStmt, *ast.BranchStmt:
			if from <= n.Pos() && n.Pos() < call.Pos() {
				return false
			}
		}
	}
	return true
}

// mentionsReceiver reports whether the innermost statement of a path spells the receiver of a method call.
func mentionsReceiver(path []ast.Node, call *ast.CallExpr) bool {
	method, ok := call.Fun.(*ast.SelectorExpr)
	i := slices.IndexFunc(path, func(n ast.Node) bool { _, ok := n.(ast.Stmt); return ok })
	if !ok || i < 0 {
		return false
	}
	for n := range ast.Preorder(path[i]) {
		if x, ok := n.(ast.Expr); ok && types.ExprString(x) == types.ExprString(method.X) {
			return true
		}
	}
	return false
}
