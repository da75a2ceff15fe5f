package summarize

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A fullLoop has had a turn for every element of a collection whenever it takes one of its exits.
type fullLoop struct {
	head  *ssa.BasicBlock // where each turn leads to the next
	body  *ssa.BasicBlock // where a turn starts
	exits []edge          // a break is none of them; the last is that of the test after a turn
	key   ssa.Value       // the index or key of the turn's element
	over  ssa.Value       // the map that it ranges over, or the slice whose length it counts to
}

// fullLoopAt recognises the head of a range over a slice, its length or a map, or of for i := 0; i < len(s); i++.
func fullLoopAt(head *ssa.BasicBlock) (loop fullLoop, ok bool) {
	if loop, ok := lengthLoopAt(head); ok {
		return loop, true
	}
	branch, ok := head.Instrs[len(head.Instrs)-1].(*ssa.If)
	if !ok {
		return loop, false
	}
	loop = fullLoop{head: head, body: head.Succs[0], exits: []edge{{head, head.Succs[1]}}}
	if loop.key, loop.over = belowLength(head); loop.over != nil {
		return loop, countsFromZero(loop.key, head)
	}
	cond, ok := branch.Cond.(*ssa.Extract)
	if !ok {
		return loop, false
	}
	next, ok := cond.Tuple.(*ssa.Next)
	if !ok || cond.Index != 0 || next.Block() != head {
		return loop, false
	}
	for _, instr := range *next.Referrers() {
		if key, ok := instr.(*ssa.Extract); ok && key.Index == 1 {
			loop.key, loop.over = key, firstOperand(next.Iter)
			return loop, !next.IsString && equalsItself(key.Type())
		}
	}
	return loop, false
}

// lengthLoopAt recognises a range over len(s), which is tested before the first turn and after each.
func lengthLoopAt(head *ssa.BasicBlock) (loop fullLoop, ok bool) {
	if len(head.Preds) != 2 {
		return loop, false
	}
	before, last := head.Preds[0], head.Preds[1]
	zero, over := belowLength(before)
	next, again := belowLength(last)
	if over == nil || over != again || !isInt(zero, 0) || before.Succs[0] != head || last.Succs[0] != head {
		return loop, false
	}
	loop = fullLoop{head, head, []edge{{before, before.Succs[1]}, {last, last.Succs[1]}}, incremented(next), over}
	return loop, countsFromZero(loop.key, head)
}

// belowLength returns i and s if a block ends in the test i < len(s), for a slice.
func belowLength(b *ssa.BasicBlock) (i, s ssa.Value) {
	if branch, ok := b.Instrs[len(b.Instrs)-1].(*ssa.If); ok {
		if test, ok := branch.Cond.(*ssa.BinOp); ok && test.Op == token.LSS {
			if length, ok := test.Y.(*ssa.Call); ok && isLen(length) && is[*types.Slice](length.Call.Args[0].Type()) {
				return test.X, length.Call.Args[0]
			}
		}
	}
	return nil, nil
}

// countsFromZero reports whether index is 0 when a loop is entered, and one more in each turn.
func countsFromZero(index ssa.Value, head *ssa.BasicBlock) bool {
	counter, start := index, int64(0)
	if before := incremented(index); before != nil { // a range adds one before its test
		counter, start = before, -1
	}
	phi, ok := counter.(*ssa.Phi)
	if !ok || phi.Block() != head {
		return false
	}
	for i, edge := range phi.Edges {
		if back := head.Dominates(head.Preds[i]); back && incremented(edge) != counter || !back && !isInt(edge, start) {
			return false
		}
	}
	return true
}

// incremented returns x if v is x + 1, or else nil.
func incremented(v ssa.Value) ssa.Value {
	if sum, ok := v.(*ssa.BinOp); ok && sum.Op == token.ADD && isInt(sum.Y, 1) {
		return sum.X
	}
	return nil
}

func isInt(v ssa.Value, n int64) bool {
	c, ok := v.(*ssa.Const)
	return ok && types.Identical(c.Type(), types.Typ[types.Int]) && c.Int64() == n
}

// equalsItself reports whether a key of type t can hold no NaN, whose entry no assignment replaces.
func equalsItself(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Info()&(types.IsFloat|types.IsComplex) == 0
	case *types.Array:
		return equalsItself(t.Elem())
	case *types.Struct:
		return !slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return !equalsItself(f.Type()) })
	case *types.Pointer, *types.Chan:
		return true
	}
	return false
}

// follows reports whether instr always runs before the loop is entered.
func (f fullLoop) follows(instr ssa.Instruction) bool {
	return instr.Block() != f.head && instr.Block().Dominates(f.head)
}

// endsTurn reports whether instr is the test that follows each turn.
func (f fullLoop) endsTurn(instr ssa.Instruction) bool {
	last := f.exits[len(f.exits)-1].from
	return instr == last.Instrs[len(last.Instrs)-1]
}
