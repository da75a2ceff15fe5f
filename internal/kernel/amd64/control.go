package amd64

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// loopRegisters is how many general registers are kept back for innermost loops.
const loopRegisters = 3

// A loop is the state of an ir.Loop in general registers or the frame.
type loop struct {
	counter regalloc.Operand
	cursors []cursor
}

// A cursor points to the element that the counter indexes, in the array or
// slice that the steps lead to. It saves a multiplication for each access.
type cursor struct {
	root  *ir.Root
	steps []ir.Step // the last is the only index
	at    regalloc.Operand
}

// jumpIfAny jumps if whether mask has a lane set equals want.
func (c *compiler) jumpIfAny(want bool, mask vreg, to regalloc.Label) {
	c.isa.test(mask)
	if want {
		c.do("JNE", to)
	} else {
		c.do("JEQ", to)
	}
}

// startJoins gives each Phi registers of its own, holding its first argument.
func (c *compiler) startJoins(joins []*ir.Value) {
	for _, phi := range joins {
		c.values[phi] = c.copyOf(c.value(phi.Args[0]))
	}
}

// endJoins sets each Phi to its second argument, which may be another of them.
func (c *compiler) endJoins(joins []*ir.Value) {
	next := make([]lanes, len(joins))
	for i, phi := range joins {
		next[i] = c.copyOf(c.value(phi.Args[1]))
	}
	for i, phi := range joins {
		for part, r := range c.values[phi] {
			c.move(r, next[i][part])
		}
	}
}

func (c *compiler) copyOf(x lanes) lanes {
	y := make(lanes, len(x))
	for i := range x {
		y[i] = c.newVreg()
		c.masks[y[i]] = c.masks[x[i]]
		c.move(y[i], x[i])
	}
	return y
}

func (c *compiler) branch(b *ir.Branch) {
	c.startJoins(b.Joins)
	body := func() {
		outer := c.running
		c.running = b.Mask
		c.region(func() {
			c.stmts(b.Body)
			c.endJoins(b.Joins)
		})
		c.running = outer
	}
	end := c.newLabel("merge")
	// A test in an inner loop is usually a search. Out of line, the rounds
	// that find nothing take one jump and not two.
	searches := c.depth > 0 && b.Mask.Varying && !ir.Has[*ir.Loop](b.Body)
	if b.Rare || searches {
		weight := coldWeight
		if b.Rare {
			weight = rareWeight
		}
		taken := c.newLabel("taken")
		c.jumpIfAny(true, c.value(b.Mask)[0], taken)
		hot := c.body
		c.body = nil
		c.place(taken)
		c.scope(weight, body)
		c.do("JMP", end)
		c.cold, c.body = append(c.cold, c.body...), hot
	} else {
		c.jumpIfAny(false, c.value(b.Mask)[0], end)
		c.scope(branchWeight, body)
	}
	c.place(end)
}

func (c *compiler) loop(l *ir.Loop) {
	for _, s := range ir.All[*ir.Store](l.Body) {
		c.stores[s.Column]++ // a later round must not use what was loaded before the first
	}
	free := c.free
	innermost := !ir.Has[*ir.Loop](l.Body)
	state := &loop{counter: c.general(innermost)}
	c.loops[l.Counter] = state
	c.startCursors(l, state, innermost)
	count := c.general(innermost)

	c.startJoins(l.Joins)
	top, end := c.newLabel("round"), c.newLabel("after")
	c.do("VMOVQ", low(c.value(l.Count)[0]), ax)
	c.do("TESTQ", ax, ax)
	c.do("JLE", end)
	c.do("MOVQ", ax, count)
	c.do("MOVQ", operand.I32(0), state.counter)
	if innermost {
		c.do("PCALIGN", operand.U8(cacheLine))
	}
	c.place(top)
	c.depth++
	c.scope(loopWeight, func() {
		c.values[l.Counter] = c.repeated(ir.Int, c.load("VPBROADCASTQ", c.loadLow("VMOVQ", state.counter)))
		c.stmts(l.Body)
		if l.While != nil {
			c.isa.test(c.value(l.While)[0])
		}
		c.endJoins(l.Joins) // moves leave the flags alone
		if l.While != nil {
			c.do("JEQ", end)
		}
		for _, cur := range state.cursors {
			c.do("ADDQ", operand.I32(cur.steps[len(cur.steps)-1].Size), cur.at)
		}
		c.do("INCQ", state.counter)
		counter := state.counter
		if operand.IsMem(counter) {
			c.do("MOVQ", counter, ax)
			counter = ax
		}
		c.do("CMPQ", counter, count)
		c.do("JLT", top)
	})
	c.depth--
	c.place(end)
	c.free = free
}

// startCursors sets up a cursor for each table whose first index is the counter.
func (c *compiler) startCursors(l *ir.Loop, state *loop, inRegisters bool) {
	for _, v := range ir.All[*ir.Value](l.Body) {
		if v.Op != ir.Fetch || v.Args[0] != l.Counter || state.cursorFor(v.Place) != nil {
			continue
		}
		last := slices.IndexFunc(v.Place.Steps, isIndex)
		cur := cursor{root: v.Place.Root, steps: v.Place.Steps[:last+1], at: c.general(inRegisters)}
		first := c.walk(c.through(c.pointers[cur.root]), cur.steps, func(int) regalloc.Operand { return nil })
		c.do("LEAQ", first, ax)
		c.do("MOVQ", ax, cur.at)
		state.cursors = append(state.cursors, cur)
	}
}

func (l *loop) cursorFor(p *ir.Place) *cursor {
	for i, cur := range l.cursors {
		if n := len(cur.steps); cur.root == p.Root && n <= len(p.Steps) && slices.Equal(cur.steps, p.Steps[:n]) {
			return &l.cursors[i]
		}
	}
	return nil
}
