package summarize

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// This file records what the solver needs to tell which mutexes are held: see [ir.Locking].

// locking is the part of a lowerer that does so.
type locking struct {
	instr   ssa.Instruction // the one in hand, or nil
	holders []ssa.Value     // they point to structs whose mutex or Once the function uses
}

// pointOf returns the place of an instruction in the control flow.
func (l *lowerer) pointOf(instr ssa.Instruction) ir.Point {
	if instr == nil {
		return 0
	}
	b := instr.Block()
	return l.f.Blocks[b.Index].Last - ir.Point(len(b.Instrs)-1-l.order[instr])
}

// place gives o the point and the timing of the instruction in hand, unless it has a point.
func (l *lowerer) place(o *ir.Op) {
	if o.Point != 0 {
		return
	}
	o.Point = l.pointOf(l.instr)
	switch l.instr.(type) {
	case *ssa.Defer:
		o.Timing = ir.Deferred
	case *ssa.Go:
		o.Timing = ir.Goroutine
	}
}

// enterInstruction makes instr the one in hand. What is held may differ after a call, so reads are then listed anew.
func (l *lowerer) enterInstruction(instr ssa.Instruction) {
	if _, called := l.instr.(*ssa.Call); called || l.order[instr] == 0 {
		clear(l.reads)
	}
	l.instr = instr
	if call, ok := instr.(*ssa.Call); ok {
		l.callsOnce(call)
	}
}

// isIdle reports whether v loads an array that nothing uses, as a range over its indexes does. Go makes no such read.
func isIdle(v *ssa.UnOp) bool { return is[*types.Array](v.Type()) && len(*v.Referrers()) == 0 }

// controlFlow lists the function's blocks, and finds its holders.
func (l *lowerer) controlFlow() {
	var last ir.Point
	var defers []*ssa.Defer
	for _, b := range l.fn.Blocks {
		last += ir.Point(len(b.Instrs))
		_, returns := b.Instrs[len(b.Instrs)-1].(*ssa.Return)
		block := ir.Block{Last: last, Returns: returns}
		if branch, ok := b.Instrs[len(b.Instrs)-1].(*ssa.If); ok {
			block.Flag = parameterNumber(branch.Cond)
		}
		for _, next := range b.Succs {
			block.Next = append(block.Next, int32(next.Index))
		}
		l.f.Blocks = append(l.f.Blocks, block)
		for _, instr := range b.Instrs {
			if call, ok := instr.(ssa.CallInstruction); ok {
				l.findHolder(call)
			}
			if d, ok := instr.(*ssa.Defer); ok {
				defers = append(defers, d)
			}
		}
	}
	slices.SortFunc(defers, func(a, b *ssa.Defer) int { return cmp.Compare(b.Pos(), a.Pos()) })
	for _, d := range defers {
		eachAfter(d, l.fn, func(instr ssa.Instruction) {
			if _, ok := instr.(*ssa.Return); ok {
				block := &l.f.Blocks[instr.Block().Index]
				block.Deferred = append(block.Deferred, ir.Defer{Point: l.pointOf(d), Sure: precedes(d, instr)})
			}
		})
	}
}

// staticName returns the function that a call names, if it names one.
func staticName(call ssa.CallInstruction) ir.Name {
	if fn, ok := call.Common().Value.(*ssa.Function); ok && !isWrapper(fn) {
		return calleeName(fn)
	}
	return ir.Name{}
}

// precedes reports whether every way to b passes a.
func precedes(a, b ssa.Instruction) bool {
	if block := a.Block(); block == b.Block() {
		return slices.Index(block.Instrs, a) < slices.Index(block.Instrs, b)
	}
	return a.Block().Dominates(b.Block())
}

// enterBlock emits the lock that b is known to hold, if its one predecessor has just tried for it.
func (l *lowerer) enterBlock(b *ssa.BasicBlock) {
	cond, holds := conditionOf(b)
	if call, ok := cond.(*ssa.Call); ok && holds && call.Block() == b.Preds[0] {
		if how, tries := library.TriesLock(staticName(call)); tries {
			l.emit(ir.Op{Code: ir.OpSync, Sync: how, Src: l.reg(call.Call.Args[0]), Point: l.pointOf(b.Instrs[0])})
		}
	}
}

// conditionOf returns the condition of the branch that is the only way into b, or nil, and whether it holds there.
func conditionOf(b *ssa.BasicBlock) (cond ssa.Value, holds bool) {
	if len(b.Preds) != 1 {
		return nil, false
	}
	pred := b.Preds[0]
	branch, ok := pred.Instrs[len(pred.Instrs)-1].(*ssa.If)
	if !ok {
		return nil, false
	}
	if not, ok := branch.Cond.(*ssa.UnOp); ok && not.Op == token.NOT {
		return not.X, pred.Succs[1] == b
	}
	return branch.Cond, pred.Succs[0] == b
}

// accessesAfterEscape emits the reads and writes of a local variable once its address is
// out. They are no effect in themselves, but other goroutines may have been given it by then.
func (l *lowerer) accessesAfterEscape(a *ssa.Alloc, uses []use) {
	if !a.Heap || !slices.ContainsFunc(uses, func(u use) bool { return u.kind == escapes }) {
		return
	}
	escaped := (&cell{lowerer: l, variable: a, uses: uses}).escaped()
	for _, u := range uses {
		if u.kind == escapes || u.instr.Block() == l.fn.Recover || !escaped(u.instr) {
			continue
		}
		l.pos = cmp.Or(u.instr.Pos(), l.pos)
		if s, ok := u.instr.(*ssa.Store); ok {
			l.assign(describeVariable(s.Addr), ir.Op{Addr: l.reg(a), To: u.path, Point: l.pointOf(s)})
		} else {
			l.emit(ir.Op{Code: ir.OpLoad, Addr: l.reg(a), From: u.path, Point: l.pointOf(u.instr)})
		}
	}
}
