package summarize

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// variations notes what an instruction does that may differ between runs or machines.
func (l *lowerer) variations(instr ssa.Instruction) {
	switch v := instr.(type) {
	case *ssa.BinOp:
		l.arithmetic(v)
	case *ssa.Store:
		l.storeFloats(v)
	case *ssa.MakeInterface:
		l.packFloats(v, "", v.X)
	case *ssa.MakeClosure:
		for i, captured := range v.Bindings {
			l.packFloats(v, ir.IndexPath(i), captured)
		}
	case *ssa.Range:
		if is[*types.Map](v.X.Type()) {
			l.mapRange(v)
		}
	case *ssa.Call:
		l.floatCall(v)
		l.mapOrderCall(v)
		if zoneRole(v) == library.SetsZone && showsZone(v, map[ssa.Value]bool{}) || parsesInLocalZone(v) {
			l.note(ir.Platform, ir.UsesLocalZone)
		}
	}
}

func zoneRole(call *ssa.Call) library.ZoneRole {
	if fn := call.Call.StaticCallee(); fn != nil {
		return library.ZoneRoleOf(calleeName(fn))
	}
	return library.MayShowZone
}

// parsesInLocalZone reports whether call is of time.Parse, with a layout that names a zone. Parse
// looks the name up in the local zone, so even the instant depends on that.
func parsesInLocalZone(call *ssa.Call) bool {
	if fn := call.Call.StaticCallee(); fn == nil || calleeName(fn) != (ir.Name{Pkg: "time", Ident: "Parse"}) {
		return false
	}
	layout, ok := call.Call.Args[0].(*ssa.Const)
	if !ok {
		return true
	}
	text := constant.StringVal(layout.Value)
	if !strings.Contains(text, "-07") && !strings.Contains(text, "Z07") {
		return strings.Contains(text, "MST")
	}
	// An offset fixes the instant. The result is in the local zone if that has the same offset.
	return slices.ContainsFunc(*call.Referrers(), func(use ssa.Instruction) bool {
		result, ok := use.(*ssa.Extract)
		return ok && result.Index == 0 && showsZone(result, map[ssa.Value]bool{})
	})
}

// showsZone reports whether any use of t, a time, may depend on its zone or pass it on.
func showsZone(t ssa.Value, seen map[ssa.Value]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	return slices.ContainsFunc(*t.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.Phi:
			return showsZone(use, seen)
		case *ssa.Call:
			role := zoneRole(use)
			return role == library.MayShowZone || role == library.KeepsZone && showsZone(use, seen)
		}
		return true
	})
}

// sourceVariations notes what only the function's syntax shows: SSA form has folded
// constants, and has put the operands of fmt in interfaces.
func (l *lowerer) sourceVariations() {
	var roots []ast.Node
	switch syntax := l.fn.Syntax().(type) {
	case *ast.FuncDecl:
		roots = append(roots, syntax.Body)
		l.f.Total = l.syntax.mapOrder.totalFunc(syntax.Recv, syntax.Type, syntax.Body)
	case *ast.FuncLit:
		roots = append(roots, syntax.Body)
		l.f.Total = l.syntax.mapOrder.totalFunc(nil, syntax.Type, syntax.Body)
		l.f.Orderless = l.syntax.mapOrder.orderlessFuncs[syntax]
	case nil:
		if l.fn.Name() == "init" {
			for _, init := range l.Info.InitOrder {
				roots = append(roots, init.Rhs)
			}
		}
	}
	for _, root := range roots {
		ast.PreorderStack(root, nil, func(n ast.Node, stack []ast.Node) bool {
			l.pos = n.Pos()
			switch n := n.(type) {
			case *ast.FuncLit:
				return false
			case *ast.Ident:
				if text := l.platformValue(n); text != "" && !onlyShown(stack, l.Info) {
					l.note(ir.Platform, text)
				}
			case *ast.CallExpr:
				if l.Info.Types[n].Value == nil && showsAddress(n, stack, l.Info) && !onlyShown(stack, l.Info) {
					l.note(ir.Varying, ir.ShowsAddress)
				}
			}
			return true
		})
	}
}

// noteAt is note, at another place than that of the instruction in hand.
func (l *lowerer) noteAt(pos token.Pos, o ir.Op) {
	defer func(old token.Pos) { l.pos = old }(l.pos)
	l.pos, o.Code = pos, ir.OpNote
	l.emit(o)
}
