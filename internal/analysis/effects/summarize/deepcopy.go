package summarize

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// Memory forgets the order of stores, which would leave c holding the rows of t:
//
//	c := slices.Clone(t)
//	for i := range c {
//		c[i] = slices.Clone(c[i])
//	}
//
// So if a loop assigns every element of a clone, and nothing else can get at the clone
// until that loop has run to its end, the clone is two objects. The shallow one is what the
// call returns, and only the function's own indexing and ranging before that end see it.
// The other has all that is stored, and the parts of the elements that the loop leaves alone.

// A fullLoop has had a turn for every element of a clone whenever it comes to done.
type fullLoop struct {
	head, done *ssa.BasicBlock
	key        ssa.Value // the index or key of the turn's element
	over       ssa.Value // the map that it ranges over, or the slice whose length it counts to
}

// A deepCopy is a clone, and a loop that may replace its elements.
type deepCopy struct {
	*lowerer
	fullLoop
	clone    *ssa.Call
	names    []ssa.Value       // the clone, and the loads of it from local variables
	early    []ssa.Instruction // what indexes it or ranges over it before the loop is done
	replaced []use             // the stores that every turn makes to its element
}

// splitClone makes two objects of what call returns, if that becomes a deep copy.
func (l *lowerer) splitClone(call *ssa.Call) {
	fn := call.Call.StaticCallee()
	if fn == nil || !slices.Contains([]ir.Name{{Pkg: "slices", Ident: "Clone"}, {Pkg: "maps", Ident: "Clone"}}, calleeName(fn)) {
		return
	}
	for _, head := range l.fn.Blocks {
		loop, ok := fullLoopAt(head)
		if !ok || !loop.follows(call) {
			continue
		}
		d := deepCopy{lowerer: l, fullLoop: loop, clone: call}
		if d.staysPrivate(call) && len(d.replaced) > 0 && (slices.Contains(d.names, d.over) || d.countsOriginal()) {
			d.split()
			return
		}
	}
}

// fullLoopAt recognises the head of a range over a slice or map, or of for i := 0; i < len(s); i++.
func fullLoopAt(head *ssa.BasicBlock) (loop fullLoop, ok bool) {
	branch, ok := head.Instrs[len(head.Instrs)-1].(*ssa.If)
	if !ok || len(head.Succs[1].Preds) > 1 { // a break leads there too
		return loop, false
	}
	loop = fullLoop{head: head, done: head.Succs[1]}
	switch cond := branch.Cond.(type) {
	case *ssa.BinOp:
		length, ok := cond.Y.(*ssa.Call)
		if ok && cond.Op == token.LSS && isLen(length) && countsFromZero(cond.X, head) {
			loop.key, loop.over = cond.X, length.Call.Args[0]
			return loop, is[*types.Slice](loop.over.Type())
		}
	case *ssa.Extract:
		next, ok := cond.Tuple.(*ssa.Next)
		if !ok || cond.Index != 0 || next.Block() != head {
			break
		}
		for _, instr := range *next.Referrers() {
			if key, ok := instr.(*ssa.Extract); ok && key.Index == 1 {
				loop.key, loop.over = key, firstOperand(next.Iter)
				return loop, !next.IsString && equalsItself(key.Type())
			}
		}
	}
	return loop, false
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

// precedes reports whether the loop has always run to its end before instr.
func (f fullLoop) precedes(instr ssa.Instruction) bool { return f.done.Dominates(instr.Block()) }

// repeats reports whether no turn leads to the next without running instr.
func (f fullLoop) repeats(instr ssa.Instruction) bool {
	return !slices.ContainsFunc(f.head.Preds, func(pred *ssa.BasicBlock) bool {
		return f.head.Dominates(pred) && !instr.Block().Dominates(pred)
	})
}

// countsOriginal reports whether the loop counts to the length of the slice that was cloned.
func (d *deepCopy) countsOriginal() bool {
	original := d.clone.Call.Args[0]
	if original == d.over {
		return is[*types.Slice](original.Type())
	}
	first, again := loadOf(original), loadOf(d.over)
	if first == nil || first != original || again != d.over || !is[*types.Slice](original.Type()) ||
		addressOf(first.X) != addressOf(again.X) || first.Block() != again.Block() || d.order[again] < d.order[first] {
		return false
	}
	return !slices.ContainsFunc(first.Block().Instrs[d.order[first]:d.order[again]], func(instr ssa.Instruction) bool {
		_, calls := instr.(*ssa.Call) // even one with no arguments may assign a package variable
		return instr != d.clone && (calls || d.mayStoreReference(instr))
	})
}

// staysPrivate reports whether, until the loop is done, a name of the clone is used only to
// load and store its elements. It lists those uses.
func (d *deepCopy) staysPrivate(name ssa.Value) bool {
	d.names = append(d.names, name)
	return !slices.ContainsFunc(*name.Referrers(), func(instr ssa.Instruction) bool {
		return !d.precedes(instr) && !d.isPrivateUse(instr, name)
	})
}

func (d *deepCopy) isPrivateUse(instr ssa.Instruction, name ssa.Value) bool {
	switch v := instr.(type) {
	case *ssa.DebugRef, *ssa.BinOp:
		return true
	case *ssa.Call:
		return isLen(v)
	case *ssa.Phi:
		for i, edge := range v.Edges {
			if edge == name && !d.done.Dominates(v.Block().Preds[i]) {
				return false
			}
		}
		return true
	case *ssa.Range, *ssa.Lookup:
		d.early = append(d.early, v)
		return true
	case *ssa.MapUpdate:
		d.noteStore(v.Key, v.Value, use{stored, v, ir.MapValue})
		return v.Value != name
	case *ssa.IndexAddr:
		d.early = append(d.early, v)
		for _, u := range usesOf(v, "", nil) {
			if u.kind == escapes {
				return false
			} else if u.kind == stored {
				d.noteStore(v.Index, u.instr.(*ssa.Store).Val, u)
			}
		}
		return true
	case *ssa.Store:
		return d.staysInVariable(v)
	}
	return false
}

// noteStore lists a store of value to the element at key, if it is one that replaces.
func (d *deepCopy) noteStore(key, value ssa.Value, store use) {
	if key == d.key && d.repeats(store.instr) && d.content(value.Type()) != nothing {
		d.replaced = append(d.replaced, store)
	}
}

// staysInVariable reports whether s puts the clone in a local variable, or a field of
// one, from which it is only loaded, to stay private, until the loop is done.
func (d *deepCopy) staysInVariable(s *ssa.Store) bool {
	at := addressOf(s.Addr)
	variable, ok := at.base.(*ssa.Alloc)
	if !ok || !d.follows(s) {
		return false
	}
	later := map[ssa.Instruction]bool{}
	eachAfter(s, variable, func(instr ssa.Instruction) { later[instr] = true })
	for _, u := range usesOf(variable, "", nil) {
		b := u.instr.Block()
		switch {
		case !ir.Overlap(u.path, at.path) || d.precedes(u.instr):
		case u.kind == escapes || b == d.fn.Recover:
			return false
		case !later[u.instr]:
		case u.kind != loaded || u.path != at.path || !s.Block().Dominates(b) || !d.staysPrivate(u.instr.(ssa.Value)):
			return false
		}
	}
	return true
}

// split emits the object that the clone is once the loop is done.
func (d *deepCopy) split() {
	shallow, deep := d.f.NewReg(), d.reg(d.clone)
	d.shallow[d.clone] = shallow
	for _, instr := range d.early {
		d.shallow[instr] = shallow
	}
	d.emit(ir.Op{Code: ir.OpAlloc, Dst: deep, Loops: d.loops[d.clone.Block()]})
	var parts []cell
	if m, ok := termOf[*types.Map](d.clone.Type()); ok {
		parts = d.cells(m.Key(), ir.MapKey, nil, nil)
	} else if s, ok := termOf[*types.Slice](d.clone.Type()); ok {
		parts = d.cells(s.Elem(), "", d.replaced, nil)
	}
	for _, part := range parts {
		if !slices.ContainsFunc(d.replaced, func(u use) bool { return strings.HasPrefix(part.path, u.path) }) {
			kept := d.compute(ir.Op{Code: ir.OpLoad, Addr: shallow, From: part.path, Shape: part.shape})
			d.emit(ir.Op{Code: ir.OpFill, Addr: deep, To: part.path, Src: kept})
		}
	}
}

// collection returns the register of what v indexes or ranges over, with the
// shallow copy that this may still be.
func (l *lowerer) collection(v ssa.Value) ir.Reg {
	r, shallow := l.reg(firstOperand(v)), l.shallow[v.(ssa.Instruction)]
	if shallow == 0 {
		return r
	}
	both := l.compute(ir.Op{Code: ir.OpMove, Src: shallow})
	l.move(both, r)
	return both
}
