package summarize

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// A holder is a pointer to a struct whose mutex or Once a function uses. Values that are spelt alike
// are one holder, unless the function itself assigns what they are loaded from.

// findHolder adds the holder of the mutex or the Once that a call uses. A helper that only
// takes or only frees its parameter's mutex leaves that to its callers.
func (l *lowerer) findHolder(call ssa.CallInstruction) {
	holder := usedHolder(call)
	if lockedParameter(l.fn) != nil {
		return
	}
	if fn := call.Common().StaticCallee(); fn != nil {
		if p := lockedParameter(origin(fn)); p != nil {
			holder = soleValue(call.Common().Args[slices.Index(origin(fn).Params, p)])
		}
	}
	if _, global := holder.(*ssa.Global); holder != nil && !global && l.holderOf(holder) < 0 {
		l.holders = append(l.holders, holder)
		l.f.Holders = append(l.f.Holders, nil)
	}
}

// usedHolder returns the pointer to the struct whose mutex or Once is the receiver of a call, or nil.
func usedHolder(call ssa.CallInstruction) ssa.Value {
	if !library.Guards(staticName(call)) || addressOf(call.Common().Args[0]).path == "" {
		return nil
	}
	return soleValue(addressOf(call.Common().Args[0]).base)
}

// lockedParameter returns the parameter of fn, if all that fn does is one call on a mutex in it; or else nil.
func lockedParameter(fn *ssa.Function) (p *ssa.Parameter) {
	if len(fn.Blocks) != 1 || isWrapper(fn) {
		return nil
	}
	for _, instr := range fn.Blocks[0].Instrs {
		switch instr := instr.(type) {
		case *ssa.FieldAddr, *ssa.Return:
		case *ssa.Call:
			holder, ok := usedHolder(instr).(*ssa.Parameter)
			if !ok || p != nil || !library.Locks(staticName(instr)) {
				return nil
			}
			p = holder
		default:
			return nil
		}
	}
	return p
}

// carriesHolder reports whether v comes round a loop in which a holder is found anew.
func (l *lowerer) carriesHolder(v ssa.Value) bool {
	phi, ok := v.(*ssa.Phi)
	return ok && slices.ContainsFunc(l.holders, func(holder ssa.Value) bool {
		instr, ok := holder.(ssa.Instruction)
		return ok && slices.Contains(l.loops[instr.Block()], int32(phi.Block().Index)) && !l.isInvariant(holder, phi.Block())
	})
}

// isInvariant reports whether v is spelt from values that are the same in each turn of the loop at head.
func (l *lowerer) isInvariant(v ssa.Value, head *ssa.BasicBlock) bool {
	switch v := v.(type) {
	case *ssa.FieldAddr:
		return l.isInvariant(v.X, head)
	case *ssa.UnOp:
		return isLoad(v) && len(l.stores[addressOf(v.X)]) <= 1 && l.isInvariant(v.X, head)
	case ssa.Instruction:
		return !slices.Contains(l.loops[v.Block()], int32(head.Index))
	}
	return true
}

// soleValue returns the value that v is a load of, if its variable is only ever given that one; or else v.
func soleValue(v ssa.Value) ssa.Value {
	if !isLoad(v) {
		return v
	}
	variable, ok := firstOperand(v).(*ssa.Alloc)
	if !ok {
		return v
	}
	stores := slices.DeleteFunc(usesOf(variable, "", nil), func(u use) bool { return u.kind != stored })
	if len(stores) != 1 {
		return v
	}
	return stores[0].instr.(*ssa.Store).Val
}

// holderOf returns the index of the holder that v is spelt like, or -1.
func (l *lowerer) holderOf(v ssa.Value) int {
	return slices.IndexFunc(l.holders, func(holder ssa.Value) bool {
		return holder == v || sameValue(holder, v) && !l.reassigned(v)
	})
}

// reassigned reports whether the function stores to a place that v is loaded from, other than once to set it up.
func (l *lowerer) reassigned(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.UnOp:
		stores := l.stores[addressOf(v.X)]
		return len(stores) > 1 || len(stores) == 1 && !precedes(stores[0], v) || l.storedBetween(stores, v) || l.reassigned(v.X)
	case *ssa.FieldAddr:
		return l.reassigned(v.X)
	case *ssa.IndexAddr:
		return l.reassigned(v.X) || l.reassigned(v.Index)
	}
	return false
}

// storedBetween reports whether a holder that is spelt like load comes before one of stores.
func (l *lowerer) storedBetween(stores []*ssa.Store, load *ssa.UnOp) bool {
	return len(stores) > 0 && slices.ContainsFunc(l.holders, func(holder ssa.Value) bool {
		instr, ok := holder.(ssa.Instruction)
		return ok && sameValue(holder, load) && !precedes(stores[0], instr)
	})
}

// noteValue returns the register for v, which would otherwise be r, and lists it if v is a holder or has elements.
func (l *lowerer) noteValue(v ssa.Value, r ir.Reg) ir.Reg {
	if r == 0 {
		return r
	}
	if i := l.holderOf(v); i >= 0 {
		if _, shared := v.(*ssa.IndexAddr); shared { // with the slice, and so with its other elements
			r = l.compute(ir.Op{Code: ir.OpMove, Src: r})
		}
		l.f.Holders[i] = append(l.f.Holders[i], r)
	} else if l.carriesHolder(v) {
		l.f.Carried = append(l.f.Carried, r)
	}
	t := v.Type()
	if ptr, ok := termOf[*types.Pointer](t); ok && is[*types.Array](ptr.Elem()) {
		array, _ := termOf[*types.Array](ptr.Elem())
		t = types.NewSlice(array.Elem())
	}
	if s, ok := termOf[*types.Slice](t); ok && notBasic(s.Elem()) {
		l.f.Slices = append(l.f.Slices, r)
	} else if is[*types.Array](t) {
		l.f.Arrays = append(l.f.Arrays, r)
	}
	return r
}
