package summarize

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// A copy often skips what there is none of:
//
//	c := t
//	if t.Rows != nil {
//		c.Rows = slices.Clone(t.Rows)
//	}
//
// On the other way c.Rows is still t.Rows, but blank: nil, or a slice of no elements.
// The move that takes it on has a hint that says so.

// An edge is a jump from one block to another.
type edge struct{ from, to *ssa.BasicBlock }

// blank returns the value that is nil or has a length of 0 whenever e is taken, and which of the two.
func (e edge) blank() (ssa.Value, ir.Hint) {
	branch, ok := e.from.Instrs[len(e.from.Instrs)-1].(*ssa.If)
	if !ok {
		return nil, ir.NoHint
	}
	test, ok := branch.Cond.(*ssa.BinOp)
	if !ok {
		return nil, ir.NoHint
	}
	holds := e.to == e.from.Succs[0]
	if c, ok := test.Y.(*ssa.Const); ok && c.IsNil() && holds == (test.Op == token.EQL) {
		return test.X, ir.Nil
	}
	length, ok := test.X.(*ssa.Call)
	none := isInt(test.Y, 0) && (test.Op == token.EQL || test.Op == token.LEQ) || isInt(test.Y, 1) && test.Op == token.LSS
	some := isInt(test.Y, 0) && (test.Op == token.NEQ || test.Op == token.GTR) || isInt(test.Y, 1) && test.Op == token.GEQ
	if ok && isLen(length) && (holds && none || !holds && some) {
		return length.Call.Args[0], ir.NoElements
	}
	return nil, ir.NoHint
}

// unshared is blank, but for an empty map, whose holders still share what is put in it.
func (e edge) unshared() (ssa.Value, ir.Hint) {
	v, hint := e.blank()
	if hint == ir.NoElements && !is[*types.Slice](v.Type()) {
		return nil, ir.NoHint
	}
	return v, hint
}

// A source is where a value comes from: a part of another value or, if loaded is set, of what that points to.
type source struct {
	address
	loaded bool
}

// sourceOf sees through fields and local variables.
func sourceOf(v ssa.Value) source {
	if field, ok := v.(*ssa.Field); ok {
		from := sourceOf(field.X)
		from.path += fieldPath(field)
		return from
	}
	if !isLoad(v) {
		return source{address: address{base: v}}
	}
	at := addressOf(firstOperand(v))
	if s := soleStore(v.(*ssa.UnOp), at); s != nil {
		from := sourceOf(s.Val)
		from.path += at.path[len(addressOf(s.Addr).path):]
		return from
	}
	return source{at, true}
}

// soleStore returns the store that load must see, if it is of a local variable that nothing else has changed.
func soleStore(load *ssa.UnOp, at address) (sole *ssa.Store) {
	variable, ok := at.base.(*ssa.Alloc)
	if !ok {
		return nil
	}
	for _, u := range usesOf(variable, "", nil) {
		if u.kind == loaded || !ir.Overlap(u.path, at.path) {
			continue
		}
		before := false
		eachAfter(u.instr, variable, func(instr ssa.Instruction) { before = before || instr == load })
		if !before {
			continue
		}
		if sole != nil || u.kind == escapes || !strings.HasPrefix(at.path, u.path) || !u.instr.Block().Dominates(load.Block()) {
			return nil
		}
		sole = u.instr.(*ssa.Store)
	}
	return sole
}

// isPartOf reports whether tested is the part of v at path. Memory that the function does not assign is taken to stay as it is.
func (l *lowerer) isPartOf(tested, v ssa.Value, path ir.Path) bool {
	if tested == v {
		return true
	}
	a, b := sourceOf(tested), sourceOf(v)
	switch {
	case a.loaded != b.loaded || a.path != b.path+path:
		return false
	case !a.loaded:
		return a.base == b.base
	}
	for at := range l.stores {
		if sameValue(at.base, a.base) && ir.Overlap(at.path, a.path) {
			return false
		}
	}
	return sameValue(a.base, b.base)
}

// maxTests bounds the blocks that are searched for a test of a value.
const maxTests = 6

// takeOn returns the register of v as it leaves a block for another, or for the caller if to is nil.
func (l *lowerer) takeOn(v ssa.Value, way edge) ir.Reg {
	r := l.reg(v)
	for i := 0; r != 0 && i < maxTests; i++ {
		if way.to != nil {
			if tested, hint := way.unshared(); tested != nil && types.Identical(tested.Type(), v.Type()) && l.isPartOf(tested, v, "") {
				return l.compute(ir.Op{Code: ir.OpMove, Src: r, Hint: hint})
			}
		}
		if len(way.from.Preds) != 1 {
			break
		}
		way = edge{way.from.Preds[0], way.from}
	}
	return r
}

// blankOn returns what an edge shows of the value that a store left in the cell.
func (c *cell) blankOn(e edge, store use) ir.Hint {
	tested, hint := e.unshared()
	if tested == nil {
		return ir.NoHint
	}
	if load, ok := tested.(*ssa.UnOp); ok && load.Block() == e.from && addressOf(load.X) == (address{c.variable, c.path}) &&
		!slices.ContainsFunc(c.stores, func(s use) bool { return s.instr.Block() == e.from && c.order[s.instr] > c.order[load] }) {
		return hint
	}
	if c.isPartOf(tested, store.instr.(*ssa.Store).Val, c.path[len(store.path):]) {
		return hint
	}
	return ir.NoHint
}

// blankAt returns what the tests on every way from a store to instr show of the value that it left in the cell.
func (c *cell) blankAt(instr ssa.Instruction, store use) (found ir.Hint) {
	if len(c.stores) < 2 || instr.Block() == c.fn.Recover {
		return ir.NoHint
	}
	untested := false
	c.eachBefore(instr, func(pred, b *ssa.BasicBlock) bool {
		hint := c.blankOn(edge{pred, b}, store)
		found = max(found, hint)
		return hint == ir.NoHint
	}, func(before ssa.Instruction) (stop bool) {
		untested = untested || before == store.instr
		return untested || slices.ContainsFunc(c.stores, func(s use) bool { return s.instr == before })
	})
	if untested {
		return ir.NoHint
	}
	return found
}
