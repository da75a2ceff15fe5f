package summarize

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// Memory forgets the order of stores, which would make this a write to p:
//
//	u := p
//	u.Points = slices.Clone(p.Points)
//	u.Points[0] = 1
//
// So until its address escapes, a local variable is not treated as memory: each
// load is joined to just the stores that can reach it, field by field.

type useKind uint8

const (
	loaded useKind = iota
	stored
	escapes
)

// A use is an instruction that touches the part of a variable at path.
type use struct {
	kind  useKind
	instr ssa.Instruction
	path  ir.Path
}

// maxLocalWork bounds the searches for one variable. Past it the variable is
// plain memory, which is less exact but never wrong.
const maxLocalWork = 1 << 20

func usesOf(addr ssa.Value, at ir.Path, uses []use) []use {
	for _, instr := range *addr.Referrers() {
		switch v := instr.(type) {
		case *ssa.DebugRef:
			continue
		case *ssa.FieldAddr:
			uses = usesOf(v, addressOf(v).path, uses)
			continue
		case *ssa.UnOp:
			if v.Op == token.MUL {
				uses = append(uses, use{loaded, v, at})
				continue
			}
		case *ssa.Store:
			if v.Addr == addr {
				uses = append(uses, use{stored, v, at})
			}
			if v.Val != addr {
				continue
			}
		}
		uses = append(uses, use{escapes, instr, at})
	}
	return uses
}

// paramOf counts from 1 the parameter whose variable a is, or returns 0.
func (l *lowerer) paramOf(a *ssa.Alloc) int {
	return 1 + slices.IndexFunc(l.fn.Params, func(p *ssa.Parameter) bool { return p.Pos().IsValid() && p.Pos() == a.Pos() })
}

func (l *lowerer) localVariable(a *ssa.Alloc) {
	uses, param := usesOf(a, "", nil), l.paramOf(a)
	for _, u := range uses {
		if u.kind == escapes {
			continue
		}
		l.promoted[u.instr] = true
		if s, ok := u.instr.(*ssa.Store); ok && param > 0 && (s.Val != l.fn.Params[param-1] || u.path != "") {
			l.pos = s.Pos()
			l.assign(describeVariable(s.Addr), ir.Op{Addr: l.reg(a), To: u.path})
		}
	}
	if param == 0 {
		l.accessesAfterEscape(a, uses)
	}
	l.pos = l.fn.Pos()
	parts, overwrites := slices.Clip(uses), map[ssa.Instruction]overwritten{}
	for _, u := range uses {
		if u.kind == escapes {
			overwrites[u.instr] = l.overwrittenByCall(u.instr, address{a, u.path}, anyValue)
			parts = append(parts, overwrites[u.instr].uses()...)
		}
	}
	cells := l.cells(pointee(a.Type()), "", parts, nil)
	costly := len(cells)*len(uses)*(len(uses)+len(l.fn.Blocks)) > maxLocalWork
	dsts := map[ssa.Instruction]ir.Reg{}
	for _, u := range uses {
		if u.kind == loaded {
			dsts[u.instr] = l.narrowed(u.instr.(ssa.Value))
		}
	}
	for _, c := range cells {
		c.variable, c.dsts = a, dsts
		for _, u := range uses {
			if strings.HasPrefix(c.path, u.path) {
				c.uses = append(c.uses, u)
			}
		}
		c.overwrites = overwrites
		c.stores = slices.DeleteFunc(slices.Clone(c.uses), func(u use) bool {
			_, assigns := overwrites[u.instr].covers(c.path)
			return u.kind != stored && !assigns
		})
		c.connect(costly)
	}
}

// A cell is a part of a local variable that each use covers whole or not at all.
type cell struct {
	*lowerer
	variable   *ssa.Alloc
	path       ir.Path
	shape      ir.Shape
	uses       []use
	stores     []use // with the calls that are sure to assign it
	overwrites map[ssa.Instruction]overwritten
	dsts       map[ssa.Instruction]ir.Reg
	inMemory   map[spill]bool
}

func (l *lowerer) cells(t types.Type, at ir.Path, uses []use, cells []cell) []cell {
	if l.content(t) == nothing {
		return cells
	}
	s, ok := termOf[*types.Struct](t)
	if !ok || !slices.ContainsFunc(uses, func(u use) bool { return len(u.path) > len(at) && strings.HasPrefix(u.path, at) }) {
		c := cell{lowerer: l, path: at, inMemory: map[spill]bool{}}
		if l.content(t) == tracked {
			c.shape = ir.NoReference
		}
		return append(cells, c)
	}
	for f := range s.Fields() {
		cells = l.cells(f.Type(), at+f.Name()+".", uses, cells)
	}
	return cells
}

// connect joins each load of the cell to the stores that it may see.
func (c *cell) connect(costly bool) {
	escaped := func(ssa.Instruction) bool { return true }
	if !costly {
		escaped = c.escaped()
	}
	for _, u := range c.uses {
		shared := u.kind == escapes || escaped(u.instr)
		if u.kind == stored {
			if shared {
				c.spill(u, ir.NoHint)
			}
			continue
		}
		to := c.path[len(u.path):]
		if shared && u.kind == loaded {
			c.emit(ir.Op{Code: ir.OpLoad, Dst: c.dsts[u.instr], To: to, Addr: c.reg(c.variable), From: c.path})
		}
		if costly {
			continue
		}
		for _, s := range c.reaching(u.instr) {
			if s.kind != stored || c.reg(s.instr.(*ssa.Store).Val) == 0 {
				continue
			}
			move := ir.Op{Code: ir.OpMove, Dst: c.dsts[u.instr], To: to, Src: c.reg(s.instr.(*ssa.Store).Val), From: c.path[len(s.path):], Shape: c.shape, Hint: c.blankAt(u.instr, s)}
			switch left, assigns := c.overwrites[u.instr].covers(c.path); {
			case assigns:
				c.showToCallee(u.instr.(*ssa.Call), move)
				if left != ir.NoHint {
					c.spill(s, left)
				}
			case shared:
				c.spill(s, move.Hint)
			default:
				c.emit(move)
			}
		}
	}
}

// showToCallee makes the value of a move visible only to a call that is sure to assign the cell.
func (c *cell) showToCallee(call *ssa.Call, move ir.Op) {
	old := c.compute(ir.Op{Code: ir.OpAlloc, Loops: c.loops[call.Block()]})
	c.emit(ir.Op{Code: ir.OpFill, Addr: old, To: c.path, Src: move.Src, From: move.From, Shape: c.shape})
	for _, arg := range call.Call.Args {
		if at := addressOf(arg); at.base == c.variable {
			c.alsoPass(call, func(v ssa.Value) bool { return v == arg }, c.compute(ir.Op{Code: ir.OpAddr, Src: old, To: at.path}))
		}
	}
}

// A spill is a store, with what is known of its value.
type spill struct {
	store *ssa.Store
	blank ir.Hint
}

// spill makes a store visible to whoever has the variable's address.
func (c *cell) spill(u use, blank ir.Hint) {
	s := u.instr.(*ssa.Store)
	if src := c.reg(s.Val); src != 0 && !c.inMemory[spill{s, blank}] {
		c.inMemory[spill{s, blank}] = true
		c.emit(ir.Op{Code: ir.OpFill, Addr: c.reg(c.variable), To: c.path, Src: src, From: c.path[len(u.path):], Shape: c.shape, Swap: c.swaps(s), Hint: blank})
	}
}

// escaped returns a test of whether the cell's address may have escaped by the
// time of an instruction.
func (c *cell) escaped() func(ssa.Instruction) bool {
	first := map[*ssa.BasicBlock]int{} // the place from which it has escaped in a block
	var enter func(b *ssa.BasicBlock)
	enter = func(b *ssa.BasicBlock) {
		// Passing the declaration again makes a new variable.
		if at, ok := first[b]; b != c.variable.Block() && (!ok || at >= 0) {
			first[b] = -1
			for _, next := range b.Succs {
				enter(next)
			}
		}
	}
	for _, u := range c.uses {
		if u.kind != escapes {
			continue
		}
		b := u.instr.Block()
		if at, ok := first[b]; !ok || c.order[u.instr] < at {
			first[b] = c.order[u.instr]
		}
		for _, next := range b.Succs {
			enter(next)
		}
	}
	return func(instr ssa.Instruction) bool {
		at, ok := first[instr.Block()]
		return instr.Block() == c.fn.Recover || ok && at <= c.order[instr]
	}
}

// reaching returns the stores whose value the cell may hold just before instr.
func (c *cell) reaching(instr ssa.Instruction) []use {
	all := c.stores
	if len(all) <= 1 || instr.Block() == c.fn.Recover {
		return all
	}
	var found []use
	seen := map[*ssa.BasicBlock]bool{}
	var search func(b *ssa.BasicBlock, end int)
	search = func(b *ssa.BasicBlock, end int) {
		last := -1
		for i, s := range all {
			if at := c.order[s.instr]; s.instr.Block() == b && at < end && (last < 0 || at > c.order[all[last].instr]) {
				last = i
			}
		}
		if last >= 0 {
			found = append(found, all[last])
			return
		}
		if b == c.variable.Block() && c.order[c.variable] < end {
			return
		}
		for _, pred := range b.Preds {
			if !seen[pred] {
				seen[pred] = true
				search(pred, len(pred.Instrs))
			}
		}
	}
	search(instr.Block(), c.order[instr])
	return found
}
