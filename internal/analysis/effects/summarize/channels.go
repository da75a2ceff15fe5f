package summarize

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// An operation on a channel is an [ir.Poll] if it cannot block while no one else is at the same end:
// it is a case of a select with a default, or the length has just shown that it will go through.

func (l *lowerer) poll(channel ssa.Value, text string) { l.note(ir.Poll, text, l.reg(channel)) }

func (l *lowerer) send(s *ssa.Send) {
	if l.isReady(s, s.Chan, hasRoom) {
		l.poll(s.Chan, "sends on a channel")
	} else {
		l.note(ir.Concurrency, "sends on a channel")
	}
	l.sendValue(s.Chan, s.X)
}

func (l *lowerer) close(channel ssa.Value) {
	l.note(ir.Concurrency, "closes a channel", l.compute(ir.Op{Code: ir.OpAddr, Src: l.reg(channel), To: ir.ChannelOpen}))
}

func (l *lowerer) sendValue(channel, v ssa.Value) {
	l.emit(ir.Op{Code: ir.OpLoad, Addr: l.reg(channel), From: ir.ChannelOpen})
	if src := l.reg(v); src != 0 {
		l.emit(ir.Op{Code: ir.OpStore, Addr: l.reg(channel), To: ir.ChannelItem, Src: src, Text: "sends on " + describeValue(channel)})
	}
}

func (l *lowerer) receive(v *ssa.UnOp) {
	if l.isReady(v, v.X, hasValue) || l.drains(v) {
		l.poll(v.X, "receives from a channel")
	} else {
		l.note(ir.Waiting, "receives from a channel")
	}
	l.emit(ir.Op{Code: ir.OpLoad, Dst: l.results(v)[0], Addr: l.reg(v.X), From: ir.ChannelItem})
}

func (l *lowerer) selectStatement(v *ssa.Select) {
	if v.Blocking {
		l.note(ir.Waiting, "selects on channels")
	} else {
		for _, s := range v.States {
			l.poll(s.Chan, "selects on channels")
		}
	}
	received := l.results(v)[2:]
	for _, s := range v.States {
		l.pos = s.Pos
		if s.Dir == types.SendOnly {
			l.sendValue(s.Chan, s.Send)
			continue
		}
		l.emit(ir.Op{Code: ir.OpLoad, Dst: received[0], Addr: l.reg(s.Chan), From: ir.ChannelItem})
		received = received[1:]
	}
}

// A comparison says that less < more, or if differs is set only that the two differ.
type comparison struct {
	less, more ssa.Value
	differs    bool
}

// comparisonAt returns what the branch into b has shown, if it is a strict comparison.
func comparisonAt(b *ssa.BasicBlock) (comparison, bool) {
	cond, holds := conditionOf(b)
	op, ok := cond.(*ssa.BinOp)
	switch {
	case !ok:
	case holds && op.Op == token.LSS, !holds && op.Op == token.GEQ:
		return comparison{less: op.X, more: op.Y}, true
	case holds && op.Op == token.GTR, !holds && op.Op == token.LEQ:
		return comparison{less: op.Y, more: op.X}, true
	case holds && op.Op == token.NEQ, !holds && op.Op == token.EQL:
		return comparison{op.Y, op.X, true}, true
	}
	return comparison{}, false
}

// measures returns v, if it is a call of the builtin len or cap on channel, or nil.
func measures(v ssa.Value, builtin string, channel ssa.Value) *ssa.Call {
	if call, ok := v.(*ssa.Call); ok {
		if b, ok := call.Call.Value.(*ssa.Builtin); ok && b.Name() == builtin && sameValue(call.Call.Args[0], channel) {
			return call
		}
	}
	return nil
}

// isAtLeast reports whether v is an integer constant of n or more.
func isAtLeast(v ssa.Value, n int64) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.Value != nil && types.Identical(c.Type(), types.Typ[types.Int]) && c.Int64() >= n
}

// hasValue returns the call of len by which c shows that channel is not empty, or nil.
func hasValue(c comparison, channel ssa.Value) *ssa.Call {
	if isAtLeast(c.less, 0) && !(c.differs && isAtLeast(c.less, 1)) {
		return measures(c.more, "len", channel)
	}
	return nil
}

// hasRoom returns the call of len by which c shows that channel is not full, or nil.
func hasRoom(c comparison, channel ssa.Value) *ssa.Call {
	if c.differs {
		c.less, c.more = c.more, c.less
	}
	if measures(c.more, "cap", channel) != nil {
		return measures(c.less, "len", channel)
	}
	return nil
}

// isReady reports whether op is the first use of channel since a test of its length, which shows says is enough.
func (l *lowerer) isReady(op ssa.Instruction, channel ssa.Value, shows func(comparison, ssa.Value) *ssa.Call) bool {
	for b := op.Block(); b != nil; b = b.Idom() {
		if c, ok := comparisonAt(b); ok && shows(c, channel) != nil {
			return len(l.usesSince(op, shows(c, channel), channel)) == 0
		}
	}
	return false
}

// drains reports whether v is the one use of its channel in a loop that counts up to the length it had.
func (l *lowerer) drains(v *ssa.UnOp) bool {
	for _, id := range l.loops[v.Block()] {
		for _, instr := range l.fn.Blocks[id].Instrs {
			counter, ok := instr.(*ssa.Phi)
			if !ok || !countsUp(counter) {
				continue
			}
			length := lengthIn(boundOf(counter, v.Block()), v.X)
			if length == nil || slices.Contains(l.loops[length.Block()], id) {
				continue
			}
			// Another loop between the two would repeat the receive more often than the length says.
			repeated := slices.ContainsFunc(l.loops[v.Block()], func(other int32) bool { return other != id && !slices.Contains(l.loops[length.Block()], other) })
			return !repeated && !slices.ContainsFunc(l.usesSince(v, length, v.X), func(use ssa.Instruction) bool { return use != v })
		}
	}
	return false
}

// countsUp reports whether counter starts at zero or more, and rises in each turn of its loop.
func countsUp(counter *ssa.Phi) bool {
	for i, edge := range counter.Edges {
		step, ok := edge.(*ssa.BinOp)
		rises := ok && step.Op == token.ADD && step.X == counter && isAtLeast(step.Y, 1)
		if again := counter.Block().Dominates(counter.Block().Preds[i]); again && !rises || !again && !isAtLeast(edge, 0) {
			return false
		}
	}
	return true
}

// boundOf returns a value that counter is known to be below in block b, or nil.
func boundOf(counter *ssa.Phi, b *ssa.BasicBlock) (bound ssa.Value) {
	head := counter.Block()
	for ; b != head; b = b.Idom() {
		if c, ok := comparisonAt(b); ok && c.less == counter && !c.differs {
			return c.more
		}
	}
	for i, pred := range head.Preds { // a range over an integer tests on the way to the head
		branch, ok := pred.Instrs[len(pred.Instrs)-1].(*ssa.If)
		if !ok || pred.Succs[0] != head {
			return nil
		}
		test, ok := branch.Cond.(*ssa.BinOp)
		if !ok || test.Op != token.LSS || !sameValue(test.X, counter.Edges[i]) || bound != nil && test.Y != bound {
			return nil
		}
		bound = test.Y
	}
	return bound
}

// lengthIn returns the call of len on channel that bound is, or is the least of, or nil.
func lengthIn(bound, channel ssa.Value) *ssa.Call {
	if call, ok := bound.(*ssa.Call); ok {
		if b, ok := call.Call.Value.(*ssa.Builtin); ok && b.Name() == "min" {
			for _, arg := range call.Call.Args {
				if length := measures(arg, "len", channel); length != nil {
					return length
				}
			}
		}
	}
	return measures(bound, "len", channel)
}

// usesSince returns the instructions on the ways from start to op that send or receive on channel, or hand it on.
func (l *lowerer) usesSince(op, start ssa.Instruction, channel ssa.Value) (uses []ssa.Instruction) {
	l.eachBefore(op, func(_, _ *ssa.BasicBlock) bool { return true }, func(instr ssa.Instruction) (stop bool) {
		v, _ := instr.(ssa.Value)
		_, compares := instr.(*ssa.BinOp)
		harmless := compares || measures(v, "len", channel) != nil || measures(v, "cap", channel) != nil
		if !harmless && slices.ContainsFunc(instr.Operands(nil), func(operand *ssa.Value) bool { return sameValue(*operand, channel) }) {
			uses = append(uses, instr)
		}
		return instr == start
	})
	return uses
}
