package summarize

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// This is a Once, written by hand:
//
//	mu.Lock()
//	if table == nil {
//		table = build()
//	}
//	mu.Unlock()
//
// The variable that is tested counts as the Once, if nothing in the package unsets it. The test
// is a plain read and the assignment a write, so it is checked as ever that one mutex guards both.

// setOnce emits the steps of each such Once in a function that takes a mutex.
func (l *lowerer) setOnce() {
	if !slices.ContainsFunc(l.fn.Blocks, usesMutex) {
		return
	}
	for _, b := range l.fn.Blocks {
		branch, ok := b.Instrs[len(b.Instrs)-1].(*ssa.If)
		if !ok {
			continue
		}
		test, whenSet := testOf(branch.Cond)
		if test == nil || !l.staysSet(variableOf(test.X)) {
			continue
		}
		set, unset := b.Succs[whenSet], b.Succs[1-whenSet]
		step := func(sync ir.Sync, at ssa.Instruction) {
			l.emit(ir.Op{Code: ir.OpSync, Sync: sync, Src: l.reg(test.X), Point: l.pointOf(at)})
		}
		store := l.soleSetting(test, unset)
		if store != nil {
			step(ir.Begin, unset.Instrs[0])
			l.eachExit(unset, func(exit ssa.Instruction) {
				if _, returns := exit.(*ssa.Return); returns && !precedes(store, exit) {
					step(ir.Unlock, exit)
				} else if len(exit.Block().Succs) < 2 {
					step(ir.End, exit)
				}
			})
		}
		if !slices.ContainsFunc(set.Preds, func(pred *ssa.BasicBlock) bool { return pred != b && (store == nil || !unset.Dominates(pred)) }) {
			step(ir.End, set.Instrs[0])
		}
	}
}

func usesMutex(b *ssa.BasicBlock) bool {
	return slices.ContainsFunc(b.Instrs, func(instr ssa.Instruction) bool {
		call, ok := instr.(*ssa.Call)
		return ok && library.Locks(staticName(call))
	})
}

// testOf returns the load whose value cond holds against false or nil, and the successor that is taken if it is neither.
func testOf(cond ssa.Value) (load *ssa.UnOp, whenSet int) {
	switch v := cond.(type) {
	case *ssa.UnOp:
		if isLoad(v) {
			return v, 0
		} else if v.Op == token.NOT && isLoad(v.X) {
			return v.X.(*ssa.UnOp), 1
		}
	case *ssa.BinOp:
		if c, ok := v.Y.(*ssa.Const); ok && c.IsNil() && isLoad(v.X) {
			return v.X.(*ssa.UnOp), map[token.Token]int{token.NEQ: 0, token.EQL: 1}[v.Op]
		}
	}
	return nil, 0
}

// soleSetting returns the store by which the code from block unset on sets what test found unset, if that
// code neither takes nor frees a mutex, and cannot carry on without the store.
func (l *lowerer) soleSetting(test *ssa.UnOp, unset *ssa.BasicBlock) (store *ssa.Store) {
	from := test.Block()
	if len(unset.Preds) != 1 || unset.Preds[0] != from || usesMutex(&ssa.BasicBlock{Instrs: from.Instrs[l.order[test]:]}) {
		return nil
	}
	for _, b := range l.fn.Blocks {
		if !unset.Dominates(b) {
			continue
		}
		if usesMutex(b) {
			return nil
		}
		for _, instr := range b.Instrs {
			if s, ok := instr.(*ssa.Store); ok && sameValue(s.Addr, test.X) {
				store = s
			}
		}
	}
	l.eachExit(unset, func(exit ssa.Instruction) {
		if _, returns := exit.(*ssa.Return); store != nil && !returns && !precedes(store, exit) {
			store = nil
		}
	})
	return store
}

// eachExit visits the instructions by which the code that only head leads to returns or goes on.
func (l *lowerer) eachExit(head *ssa.BasicBlock, visit func(ssa.Instruction)) {
	for _, b := range l.fn.Blocks {
		last := b.Instrs[len(b.Instrs)-1]
		_, returns := last.(*ssa.Return)
		if head.Dominates(b) && (returns || slices.ContainsFunc(b.Succs, func(next *ssa.BasicBlock) bool { return !head.Dominates(next) })) {
			visit(last)
		}
	}
}

// variableOf returns the package variable or the field that addr points to, or nil.
func variableOf(addr ssa.Value) *types.Var {
	switch addr := addr.(type) {
	case *ssa.Global:
		v, _ := addr.Object().(*types.Var)
		return v
	case *ssa.FieldAddr:
		return selectedField(addr).Origin()
	}
	return nil
}

// assigned returns all the values that v is given, if only this package can assign it.
func (p *summarizer) assigned(v *types.Var) (values []ssa.Value, known bool) {
	if v == nil || v.Pkg() != p.Pkg || v.Exported() && p.Pkg.Name() != "main" {
		return nil, false
	}
	if p.assignments == nil {
		p.assignments = map[*types.Var][]ssa.Value{}
		for _, fn := range p.funcs {
			for _, b := range fn.Blocks {
				for _, instr := range b.Instrs {
					if s, ok := instr.(*ssa.Store); ok && variableOf(s.Addr) != nil && !p.inTest(s.Pos()) {
						p.assignments[variableOf(s.Addr)] = append(p.assignments[variableOf(s.Addr)], s.Val)
					}
				}
			}
		}
	}
	return p.assignments[v], true
}

// staysSet reports whether v is never given false, or what may be nil.
func (p *summarizer) staysSet(v *types.Var) bool {
	values, known := p.assigned(v)
	return known && !slices.ContainsFunc(values, func(v ssa.Value) bool { return !isSet(v, map[ssa.Value]bool{}) })
}

// callsOnce emits the steps of a Once around a call, if it is of a variable that only ever holds what sync.OnceFunc and its kin return.
func (l *lowerer) callsOnce(call *ssa.Call) {
	if !isLoad(call.Call.Value) || call.Call.IsInvoke() || len(call.Call.Args) > 0 {
		return
	}
	addr := firstOperand(call.Call.Value)
	values, _ := l.assigned(variableOf(addr))
	if len(values) == 0 || slices.ContainsFunc(values, func(v ssa.Value) bool {
		made, ok := v.(*ssa.Call)
		return !ok || !library.MakesOnce(staticName(made))
	}) {
		return
	}
	l.emit(ir.Op{Code: ir.OpSync, Sync: ir.Begin, Src: l.reg(addr), Point: l.pointOf(call)})
	l.emit(ir.Op{Code: ir.OpSync, Sync: ir.End, Src: l.reg(addr), Point: l.pointOf(call) + 1})
}

// isSet reports whether v is sure to be true or not nil.
func isSet(v ssa.Value, seen map[ssa.Value]bool) bool {
	if seen[v] {
		return true
	}
	seen[v] = true
	unsure := func(v ssa.Value) bool { return !isSet(v, seen) }
	switch v := v.(type) {
	case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice, *ssa.MakeChan, *ssa.MakeClosure, *ssa.MakeInterface, *ssa.Function:
		return true
	case *ssa.Const:
		return v.Value != nil && v.Value.Kind() == constant.Bool && constant.BoolVal(v.Value)
	case *ssa.Slice, *ssa.ChangeType:
		return !unsure(firstOperand(v))
	case *ssa.Phi:
		return !slices.ContainsFunc(v.Edges, unsure)
	case *ssa.Call:
		if b, ok := v.Call.Value.(*ssa.Builtin); ok {
			return b.Name() == "append" && (listsElements(v.Call.Args[1]) || !unsure(v.Call.Args[0]))
		}
		fn := v.Call.StaticCallee()
		return fn != nil && len(origin(fn).Blocks) > 0 && !slices.ContainsFunc(origin(fn).Blocks, func(b *ssa.BasicBlock) bool {
			ret, ok := b.Instrs[len(b.Instrs)-1].(*ssa.Return)
			return ok && unsure(ret.Results[0])
		})
	}
	return false
}
