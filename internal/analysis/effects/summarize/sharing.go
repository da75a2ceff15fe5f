package summarize

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// This file finds the loops and hints by which the solver tells a store that
// shares memory from one that only moves it.

// loopsOf returns the natural loops that each block lies in, named by their heads' indexes.
func loopsOf(fn *ssa.Function) map[*ssa.BasicBlock][]int32 {
	loops := map[*ssa.BasicBlock][]int32{}
	for _, head := range fn.Blocks {
		id := int32(head.Index)
		var enter func(b *ssa.BasicBlock)
		enter = func(b *ssa.BasicBlock) {
			if !head.Dominates(b) || slices.Contains(loops[b], id) {
				return
			}
			loops[b] = append(loops[b], id)
			for _, pred := range b.Preds {
				enter(pred)
			}
		}
		for _, pred := range head.Preds {
			enter(pred)
		}
	}
	return loops
}

func (l *lowerer) phi(v *ssa.Phi) {
	head := v.Block()
	for i, e := range v.Edges {
		dst, src := l.reg(v), l.takeOn(e, edge{head.Preds[i], head})
		if dst == 0 || src == 0 || !head.Dominates(head.Preds[i]) {
			l.move(dst, src)
			continue
		}
		around := slices.DeleteFunc(slices.Clone(l.loops[head]), func(id int32) bool { return id == int32(head.Index) })
		l.emit(ir.Op{Code: ir.OpMove, Dst: dst, Src: src, Hint: ir.Carry, Loops: append([]int32(nil), around...)})
	}
}

// sliced returns the register of a slice expression.
func (l *lowerer) sliced(v *ssa.Slice) ir.Reg {
	whole := l.reg(v.X)
	if whole != 0 && mayLeaveRoom(v) {
		l.emit(ir.Op{Code: ir.OpMove, Src: whole, Hint: ir.Reslice})
	}
	if low, constant := v.Low.(*ssa.Const); whole == 0 || v.Low == nil || constant && low.Int64() == 0 {
		return whole
	}
	return l.compute(ir.Op{Code: ir.OpMove, Src: whole, Hint: ir.Remainder})
}

// mayLeaveRoom reports whether a slice expression may make a slice with room of one with none, or the reverse.
func mayLeaveRoom(v *ssa.Slice) bool {
	if array, ok := v.X.(*ssa.Alloc); ok && backsSlice(array) && v.High != nil {
		return !isInt(v.High, pointee(array.Type()).(*types.Array).Len())
	}
	return v.High != nil
}

// backsSlice reports whether a is the array of a slice literal, or of make with constant sizes.
func backsSlice(a *ssa.Alloc) bool { return a.Comment == "slicelit" || a.Comment == "makeslice" }

// sizeHint returns the hint for the new memory v.
func sizeHint(v ssa.Value) ir.Hint {
	if made, ok := v.(*ssa.MakeSlice); ok && made.Len == made.Cap {
		return ir.Full
	}
	array, ok := v.(*ssa.Alloc)
	switch {
	case ok && array.Heap && array.Comment == "complit", is[*types.Map](v.Type()):
		return ir.Full
	case !ok || !backsSlice(array):
		return ir.NoHint
	case pointee(array.Type()).(*types.Array).Len() == 0:
		return ir.Empty
	}
	return ir.Full
}

func (l *lowerer) storeHint(s *ssa.Store) ir.Hint {
	switch {
	case l.content(s.Val.Type()) != references:
		return ir.NoHint
	case l.handsOver(s) || l.isRenewedAfter(s):
		return ir.Handover
	}
	base, seen := addressOf(s.Addr).base, map[ssa.Value]bool{}
	if l.comesFrom(s.Val, base, seen) && seen[base] {
		return ir.Rewrite
	}
	return ir.NoHint
}

// soonAfter returns the first few instructions that follow one in its block.
func (l *lowerer) soonAfter(instr ssa.Instruction) []ssa.Instruction {
	const near = 40
	after := instr.Block().Instrs[l.order[instr]+1:]
	return after[:min(len(after), near)]
}

// replaced returns the fields of the struct that s stores which the function goes on
// to assign anew, as in *b = level; b.Tiles = slices.Clone(level.Tiles).
func (l *lowerer) replaced(s *ssa.Store) overwritten {
	if !is[*types.Struct](s.Val.Type()) || l.content(s.Val.Type()) != references {
		return nil
	}
	whole, fields := addressOf(s.Addr), overwritten{}
	for path, left := range l.after(s, whole.base, anyValue) {
		if field, within := strings.CutPrefix(path, whole.path); within && field != "" {
			fields[field] = left
		}
	}
	for _, instr := range l.soonAfter(s) {
		if later, ok := instr.(*ssa.Store); ok && l.content(later.Val.Type()) == references {
			at := addressOf(later.Addr)
			if field, within := strings.CutPrefix(at.path, whole.path); within && field != "" && at.base == whole.base {
				fields[field] = ir.NoHint
			}
		}
	}
	return fields
}

// loadOf returns the load that v is, or is a slice of, or nil.
func loadOf(v ssa.Value) *ssa.UnOp {
	switch v := v.(type) {
	case *ssa.Slice:
		return loadOf(v.X)
	case *ssa.UnOp:
		if v.Op == token.MUL {
			return v
		}
	}
	return nil
}

// handsOver reports whether the place that s takes its value from is given another
// value in the same block, as in a swap, a rotation or a = b; b = nil.
func (l *lowerer) handsOver(s *ssa.Store) bool {
	source := loadOf(s.Val)
	if source == nil || source.Block() != s.Block() || l.promoted[source] {
		return false
	}
	return slices.ContainsFunc(l.soonAfter(source), func(instr ssa.Instruction) bool {
		other, ok := instr.(*ssa.Store)
		if !ok || other == s || !sameValue(other.Addr, source.X) {
			return false
		}
		next := loadOf(other.Val)
		if next == nil {
			return other.Val != s.Val
		}
		takesBack := sameValue(next.X, s.Addr) && next.Block() == s.Block() && l.order[next] > l.order[s]
		return !takesBack && !sameValue(next.X, source.X)
	})
}

// isRenewedAfter reports whether s takes its value from a slice that is then always made anew.
func (l *lowerer) isRenewedAfter(s *ssa.Store) bool {
	source := loadOf(s.Val)
	if source == nil || l.promoted[source] || !is[*types.Slice](source.Type()) {
		return false
	}
	at := addressOf(source.X)
	_, ok := l.after(source, at.base, newSlice)[at.path]
	return ok
}

// comesFrom reports whether each reference in v is new, or was reached from the pointer
// base, in which case that is added to seen. A call is taken to return what it makes or is given.
func (l *lowerer) comesFrom(v, base ssa.Value, seen map[ssa.Value]bool) bool {
	if sameValue(v, base) {
		seen[base] = true
		return true
	}
	if seen[v] || l.content(v.Type()) != references && !isTuple(v) {
		return true
	}
	seen[v] = true
	all := func(values ...ssa.Value) bool {
		return !slices.ContainsFunc(values, func(v ssa.Value) bool { return !l.comesFrom(v, base, seen) })
	}
	switch v := v.(type) {
	case *ssa.Const, *ssa.Function, *ssa.MakeSlice, *ssa.MakeMap:
		return true
	case *ssa.Slice, *ssa.ChangeType, *ssa.Field, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Extract, *ssa.UnOp:
		return all(firstOperand(v))
	case *ssa.Phi:
		return all(v.Edges...)
	case *ssa.Alloc:
		return !slices.ContainsFunc(usesOf(v, "", nil), func(u use) bool { return u.kind == stored && !all(u.instr.(*ssa.Store).Val) })
	case *ssa.Call:
		if b, ok := v.Call.Value.(*ssa.Builtin); ok {
			return b.Name() == "append" && all(v.Call.Args[0])
		}
		// A callback, such as that of slices.DeleteFunc, is not what comes back.
		given := slices.DeleteFunc(slices.Clone(v.Call.Args), func(arg ssa.Value) bool { return is[*types.Signature](arg.Type()) })
		return v.Call.StaticCallee() != nil && all(given...)
	}
	return false
}

func isTuple(v ssa.Value) bool {
	_, ok := v.Type().(*types.Tuple)
	return ok
}
