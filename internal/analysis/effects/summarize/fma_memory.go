package summarize

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// The compiler hands a stored value to a later load of the same address, also
// once it has inlined the functions that hold the two. So memory rounds nothing.

// elementAddress is addressOf, but it also sees through indexing.
func elementAddress(v ssa.Value) (at address) {
	switch v := v.(type) {
	case *ssa.FieldAddr:
		at = elementAddress(v.X)
		at.path += fieldPath(v)
	case *ssa.IndexAddr:
		at = elementAddress(v.X)
		if _, converted := v.X.(*ssa.SliceToArrayPointer); converted || is[*types.Slice](v.X.Type()) {
			at.path += "?" // it may start at any element
		}
		at.path += indexPath(v.Index)
	default:
		at.base = v
	}
	return at
}

func (l *lowerer) storeFloats(s *ssa.Store) {
	if src := l.computedProducts(s.Val); src != 0 {
		at := elementAddress(s.Addr)
		l.emit(ir.Op{Code: ir.OpStoreFloat, Addr: l.reg(at.base), To: at.path, Src: src, Rank: l.rank(s)})
	}
}

// appendFloats copies the marks of the listed elements to the slice that call returns.
func (l *lowerer) appendFloats(call *ssa.Call) {
	s, _ := termOf[*types.Slice](call.Type())
	for _, leaf := range l.floatLeaves(s.Elem()) {
		element := l.compute(ir.Op{Code: ir.OpLoadFloat, Addr: l.reg(call.Call.Args[1]), From: "?." + leaf, Rank: l.rank(call)})
		l.emit(ir.Op{Code: ir.OpStoreFloat, Addr: l.reg(call), To: "?." + leaf, Src: element, Rank: l.rank(call)})
	}
}

// loopVariable returns the value that a loop changes each time round, if index is that, give or take a constant.
func loopVariable(index ssa.Value) *ssa.Phi {
	switch v := index.(type) {
	case *ssa.Phi:
		if slices.ContainsFunc(v.Block().Preds, v.Block().Dominates) {
			return v
		}
	case *ssa.BinOp:
		if _, constant := v.Y.(*ssa.Const); constant && (v.Op == token.ADD || v.Op == token.SUB) {
			return loopVariable(v.X)
		}
	}
	return nil
}

// indexingLoop returns the loop variable that addr is indexed by, if any. No store from
// before the loop has that address, as far as a compiler can tell.
func indexingLoop(addr ssa.Value) *ssa.Phi {
	switch v := addr.(type) {
	case *ssa.FieldAddr:
		return indexingLoop(v.X)
	case *ssa.IndexAddr:
		elem, _ := ir.Deref(v.X.Type())
		if array, ok := termOf[*types.Array](elem); ok && array.Len() == 1 { // it is kept in a register
			return indexingLoop(v.X)
		}
		return cmp.Or(loopVariable(v.Index), indexingLoop(v.X))
	}
	return nil
}

// loadFloats fills dst, the float register of load.
func (l *lowerer) loadFloats(dst ir.Reg, load *ssa.UnOp) {
	at := elementAddress(load.X)
	for i, leaf := range l.floatLeaves(load.Type()) {
		want := address{at.base, at.path + leaf}
		var stores []*ssa.Store
		complete := false
		if i < maxStraightLeaves {
			stores, complete = l.floatStores(load, want)
		}
		for _, s := range stores {
			src := l.computedProducts(s.Val)
			if complete && len(stores) == 1 { // so a constant stays one
				src = l.products(s.Val)
			}
			if src != 0 {
				l.emit(ir.Op{Code: ir.OpMove, Dst: dst, Src: src, From: want.path[len(elementAddress(s.Addr).path):], To: leaf})
			}
		}
		if !complete {
			l.emit(ir.Op{Code: ir.OpLoadFloat, Dst: dst, To: leaf, Addr: l.reg(at.base), From: want.path, Rank: l.rank(load)})
		}
	}
}

// floatStores returns the nearby stores from which load may get the float at want,
// and whether they tell all that it may get.
func (l *lowerer) floatStores(load *ssa.UnOp, want address) (stores []*ssa.Store, complete bool) {
	variable, _ := want.base.(*ssa.Alloc)
	private := variable != nil && !variable.Heap
	budget, doubt, loop := maxFloatSearch, false, indexingLoop(load.X)
	// No compiler carries a store round a loop.
	forward := func(pred, b *ssa.BasicBlock) bool { return pred != load.Block() && !b.Dominates(pred) }
	reachesEntry := l.eachBefore(load, forward, func(instr ssa.Instruction) (stop bool) {
		budget--
		if budget < 0 {
			return true
		}
		switch instr := instr.(type) {
		case *ssa.Alloc:
			return instr == variable
		case *ssa.Phi:
			return instr == loop
		case *ssa.Call:
			doubt = doubt || !private && l.mayStoreFloat(instr)
		case *ssa.Store:
			to := elementAddress(instr.Addr)
			same := sameValue(to.base, want.base)
			if same && strings.HasPrefix(want.path, to.path) {
				stores, doubt = append(stores, instr), doubt || strings.Contains(want.path[len(to.path):], "?")
				return true
			}
			mayAlias := same && strings.Contains(to.path+want.path, "?") || !same && !private
			doubt = doubt || mayAlias && len(l.floatLeaves(instr.Val.Type())) > 0
		}
		return false
	})
	return stores, !reachesEntry && !doubt && budget >= 0
}

func (l *lowerer) mayStoreFloat(call *ssa.Call) bool {
	switch call.Call.Value.(type) {
	case *ssa.Builtin:
		return false
	case *ssa.Function:
		return slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool { return l.content(arg.Type()) == references })
	}
	return true
}

// packFloats puts the marks of v in the interface or method value that holds it, beside its references.
func (l *lowerer) packFloats(holder ssa.Value, at ir.Path, v ssa.Value) {
	if src := l.relayed(v); src != 0 {
		l.emit(ir.Op{Code: ir.OpFill, Addr: l.reg(holder), To: at, Src: src})
	}
}

func (l *lowerer) unboxFloats(dst ir.Reg, v *ssa.TypeAssert) {
	value := l.compute(ir.Op{Code: ir.OpAssert, Src: l.reg(v.X), Types: l.describeAll(v.AssertedType)})
	l.emit(ir.Op{Code: ir.OpRelay, Dst: dst, Src: value})
}

// rank returns the place of an instruction in its function.
func (l *lowerer) rank(instr ssa.Instruction) ir.Rank {
	if l.ranks == nil {
		l.ranks = rankBlocks(l.fn)
	}
	start, offset := l.ranks[instr.Block().Index], int32(l.order[instr])
	return ir.Rank{start[0] + offset, start[1] + offset}
}

// rankBlocks returns the rank of each block's first instruction, from two reverse postorders.
func rankBlocks(fn *ssa.Function) []ir.Rank {
	ranks := make([]ir.Rank, len(fn.Blocks))
	for way := range 2 {
		seen, next := map[*ssa.BasicBlock]bool{}, int32(0)
		var visit func(b *ssa.BasicBlock)
		visit = func(b *ssa.BasicBlock) {
			seen[b] = true
			for i := range b.Succs {
				succ := b.Succs[i]
				if way == 1 {
					succ = b.Succs[len(b.Succs)-1-i]
				}
				if !seen[succ] {
					visit(succ)
				}
			}
			next -= int32(len(b.Instrs))
			ranks[b.Index][way] = next
		}
		visit(fn.Blocks[0])
	}
	return ranks
}
