package emit

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// StartJoins gives each Phi registers of its own, holding its first argument.
func (c *Compiler) StartJoins(joins []*ir.Value) {
	for _, phi := range joins {
		c.values[phi] = c.CopyOf(c.Value(phi.Args[0]))
	}
}

// EndJoins sets each Phi to its second argument, which may be another of them.
func (c *Compiler) EndJoins(joins []*ir.Value) {
	next := make([]Lanes, len(joins))
	for i, phi := range joins {
		next[i] = c.CopyOf(c.Value(phi.Args[1]))
	}
	for i, phi := range joins {
		for part, r := range c.values[phi] {
			c.Move(r, next[i][part])
		}
	}
}

// CopyOf returns x in registers that may be assigned again.
func (c *Compiler) CopyOf(x Lanes) Lanes {
	y := make(Lanes, len(x))
	for i := range x {
		y[i] = c.NewReg()
		c.Masks[y[i]] = c.Masks[x[i]]
		c.Move(y[i], x[i])
	}
	return y
}

func (c *Compiler) branch(b *ir.Branch) {
	c.StartJoins(b.Joins)
	body := func() {
		outer := c.running
		c.running = b.Mask
		c.region(func() {
			c.stmts(b.Body)
			c.EndJoins(b.Joins)
		})
		c.running = outer
	}
	end := c.NewLabel("merge")
	// A test in an inner loop is usually a search. Out of line, the rounds
	// that find nothing take one jump and not two.
	searches := c.depth > 0 && b.Mask.Varying && !ir.Has[*ir.Loop](b.Body)
	if b.Rare || searches {
		weight := coldWeight
		if b.Rare {
			weight = rareWeight
		}
		taken := c.NewLabel("taken")
		c.machine.JumpIfAny(true, c.Value(b.Mask)[0], taken)
		hot := c.body
		c.body = nil
		c.Place(taken)
		c.Scope(weight, body)
		c.Do("JMP", end)
		c.cold, c.body = append(c.cold, c.body...), hot
	} else {
		c.machine.JumpIfAny(false, c.Value(b.Mask)[0], end)
		c.Scope(branchWeight, body)
	}
	c.Place(end)
}

// Guarded returns the n vectors that read does, or zeros without running it if no lane may do the Fetch.
func (c *Compiler) Guarded(v *ir.Value, n int, read func() Lanes) Lanes {
	if v.Guard == nil || v.Guard == c.running || v.Guard.Is(1) {
		return read()
	}
	result, skip := c.CopyOf(slices.Repeat(Lanes{c.Zero()}, n)), c.NewLabel("unread")
	c.machine.JumpIfAny(false, c.Value(v.Guard)[0], skip)
	c.Scope(1, func() {
		for i, x := range read() {
			c.Move(result[i], x)
		}
	})
	c.Place(skip)
	return result
}

// A Loop is the state of an ir.Loop. The machine says where in general registers or the frame each part is.
type Loop struct {
	Counter regalloc.Operand
	// Cursors has one for each table whose first index is the counter.
	Cursors []*Cursor
}

// A Cursor points to the element that the counter indexes, in the array or
// slice that the steps lead to. It saves a multiplication for each access.
type Cursor struct {
	Root  *ir.Root
	Steps []ir.Step // the last is the only index
	At    regalloc.Operand
}

// Stride returns how far the cursor moves in a round.
func (cur *Cursor) Stride() int64 { return cur.Steps[len(cur.Steps)-1].Size }

// CursorFor returns the cursor that is on the way to p, or nil.
func (l *Loop) CursorFor(p *ir.Place) *Cursor {
	for _, cur := range l.Cursors {
		if n := len(cur.Steps); cur.Root == p.Root && n <= len(p.Steps) && slices.Equal(cur.Steps, p.Steps[:n]) {
			return cur
		}
	}
	return nil
}

// IsIndex reports whether s takes one of a Fetch's indices.
func IsIndex(s ir.Step) bool { return s.Kind == ir.ArrayIndex || s.Kind == ir.SliceIndex }

func (c *Compiler) loop(l *ir.Loop) {
	for _, s := range ir.All[*ir.Store](l.Body) {
		c.stores[s.Column]++ // a later round must not use what was loaded before the first
	}
	state := &Loop{}
	for _, v := range ir.All[*ir.Value](l.Body) {
		if v.Op == ir.Fetch && v.Args[0] == l.Counter && state.CursorFor(v.Place) == nil {
			last := slices.IndexFunc(v.Place.Steps, IsIndex)
			state.Cursors = append(state.Cursors, &Cursor{Root: v.Place.Root, Steps: v.Place.Steps[:last+1]})
		}
	}
	c.Loops[l.Counter] = state
	c.machine.Loop(l, state)
}

// Round writes a round of l, between what gives its counter as a vector and what ends it.
func (c *Compiler) Round(l *ir.Loop, counter func() regalloc.Reg, end func()) {
	c.depth++
	c.Scope(LoopWeight, func() {
		c.values[l.Counter] = c.Repeated(ir.Int, counter())
		c.stmts(l.Body)
		end()
	})
	c.depth--
}
