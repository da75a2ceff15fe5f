package summarize

import (
	"go/types"
	"slices"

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
// So if a loop, here or in a helper, assigns every element of a clone, the clone is two objects.
// The shallow one is what the call fills, and only what may run before the loop has
// ended sees it. The other has all that is stored, and the parts of the elements that the loop leaves alone.

// A deepCopy is a clone, and the loop or the call that may replace its elements.
type deepCopy struct {
	*lowerer
	shallowCopy
	loop   fullLoop  // if the loop is here
	helper *ssa.Call // if it is not

	early    *stretch          // what may run between the clone and the end of that
	names    []ssa.Value       // the clone, and its early loads
	reloaded []ssa.Value       // those of the loads that are not from a local variable
	lookers  []ssa.Instruction // what indexes it, ranges over it or is given it early
	likes    []ssa.Value       // other early loads of its type, which may be it too
}

// A shallowCopy is a call that fills a new collection with the elements of another.
type shallowCopy struct {
	fill            *ssa.Call
	clone, original ssa.Value
}

// shallowCopyBy recognises slices.Clone, maps.Clone, an append to nothing, and a copy into what has just been made.
func (l *lowerer) shallowCopyBy(call *ssa.Call) (c shallowCopy, ok bool) {
	args := call.Call.Args
	switch callee := call.Call.Value.(type) {
	case *ssa.Function:
		if name := calleeName(callee); name.Ident == "Clone" && (name.Pkg == "slices" || name.Pkg == "maps") {
			return shallowCopy{call, call, args[0]}, true
		}
	case *ssa.Builtin:
		if callee.Name() == "append" {
			_, empty := hasNoRoom(args[0])
			literal, sliced := args[0].(*ssa.Slice)
			return shallowCopy{call, call, args[1]}, !listsElements(args[1]) && (isNil(args[0]) || empty || sliced && sizeHint(literal.X) == ir.Empty)
		}
		if callee.Name() == "copy" {
			made, ok := args[0].(*ssa.MakeSlice)
			return shallowCopy{call, args[0], args[1]}, ok && made.Block() == call.Block() && !slices.ContainsFunc(*made.Referrers(), func(use ssa.Instruction) bool {
				return use != call && !l.comesAfter(call, use)
			})
		}
	}
	return c, false
}

// splitClone makes two objects of what call fills, if that becomes a deep copy.
func (l *lowerer) splitClone(call *ssa.Call) {
	c, ok := l.shallowCopyBy(call)
	if !ok || l.content(elementType(c.clone.Type())) == nothing {
		return
	}
	ofItsType := func(v ssa.Value) bool { return types.Identical(v.Type().Underlying(), c.clone.Type().Underlying()) }
	for _, b := range l.fn.Blocks {
		if loop, ok := fullLoopAt(b); ok && loop.follows(call) && ofItsType(loop.over) && (&deepCopy{lowerer: l, shallowCopy: c, loop: loop}).try() {
			return
		}
		for _, instr := range b.Instrs {
			if _, param := receiving(instr, ofItsType); param != nil && len(l.replacedIn(param)) > 0 &&
				(&deepCopy{lowerer: l, shallowCopy: c, helper: instr.(*ssa.Call)}).try() {
				return
			}
		}
	}
}

// elementType returns that of a slice's elements, or a map's values.
func elementType(t types.Type) types.Type {
	if m, ok := termOf[*types.Map](t); ok {
		return m.Elem()
	}
	s, _ := termOf[*types.Slice](t)
	return s.Elem()
}

// try splits the clone, and reports whether it could.
func (d *deepCopy) try() bool {
	d.early = newStretch(d.fill.Block(), d.order[d.fill]+1, d.helper, d.loop.exits, func(tested ssa.Value) bool {
		return sourceOf(tested) == sourceOf(d.clone) || d.isPartOf(tested, d.original, "")
	})
	if !d.staysPrivate(d.clone) {
		return false
	}
	var replaced overwritten
	if _, param := receiving(d.helper, d.isName); param != nil {
		replaced = d.replacedIn(param)
	} else if d.helper == nil && (d.isName(d.loop.over) || d.countsOriginal()) {
		replaced = d.replacedBy(d.loop, d.names)
	}
	if len(replaced) > 0 {
		d.split(replaced)
	}
	return len(replaced) > 0
}

func (d *deepCopy) isName(v ssa.Value) bool { return slices.Contains(d.names, v) }

// A stretch is the code that may run from some place until a collection's elements have been replaced.
type stretch struct {
	instrs  map[ssa.Instruction]bool
	ordered []ssa.Instruction
	edges   map[edge]bool
}

// newStretch follows a block from an instruction on. A way ends after the call last, at one of
// exits, or where a test shows the collection to be empty.
func newStretch(start *ssa.BasicBlock, from int, last *ssa.Call, exits []edge, isCollection func(ssa.Value) bool) *stretch {
	s := &stretch{instrs: map[ssa.Instruction]bool{}, edges: map[edge]bool{}}
	var walk func(b *ssa.BasicBlock, from int)
	walk = func(b *ssa.BasicBlock, from int) {
		for _, instr := range b.Instrs[from:] {
			if s.instrs[instr] {
				return
			}
			s.instrs[instr], s.ordered = true, append(s.ordered, instr)
			if instr == last {
				return
			}
		}
		for _, next := range b.Succs {
			e := edge{b, next}
			if tested, _ := e.blank(); !slices.Contains(exits, e) && (tested == nil || !isCollection(tested)) {
				s.edges[e] = true
				walk(next, 0)
			}
		}
	}
	walk(start, from)
	return s
}

// replacedBy returns the parts of the elements that every turn of a loop assigns, through some names of a collection.
func (p *summarizer) replacedBy(loop fullLoop, names []ssa.Value) overwritten {
	atKey := func(collection, key ssa.Value) bool {
		return key == loop.key && (slices.Contains(names, collection) || sameValue(collection, loop.over))
	}
	o := p.newOverwriting(anyValue, func(s source) (ir.Path, bool) {
		switch v := s.base.(type) {
		case *ssa.IndexAddr:
			return s.path, s.loaded && atKey(v.X, v.Index)
		case *ssa.Lookup:
			return ir.MapValue + s.path, !s.loaded && atKey(v.X, v.Index)
		case *ssa.Extract:
			key, ok := loop.key.(*ssa.Extract)
			return ir.MapValue + s.path, !s.loaded && ok && v.Tuple == key.Tuple && v.Index == 2
		}
		return "", false
	})
	for _, name := range names {
		for _, instr := range *name.Referrers() {
			if element, ok := instr.(*ssa.IndexAddr); ok && element.Index == loop.key {
				o.through(element)
			} else if update, ok := instr.(*ssa.MapUpdate); ok && update.Map == name && update.Key == loop.key {
				o.assigned[update] = overwritten{ir.MapValue: ir.NoHint}
			}
		}
	}
	return o.always(loop.body, 0, loop.endsTurn)
}

// replacedIn returns the parts that a function is sure to assign in every element of a parameter.
func (p *summarizer) replacedIn(param *ssa.Parameter) overwritten {
	blocks := param.Parent().Blocks
	for _, b := range blocks {
		if loop, ok := fullLoopAt(b); ok && loop.over == param {
			early := newStretch(blocks[0], 0, nil, loop.exits, func(tested ssa.Value) bool { return tested == param })
			if !slices.ContainsFunc(early.ordered, isReturn) {
				return p.replacedBy(loop, []ssa.Value{param})
			}
		}
	}
	return nil
}

// countsOriginal reports whether the loop counts to the length of the slice that was cloned.
func (d *deepCopy) countsOriginal() bool {
	original, over := d.original, d.loop.over
	if original == over {
		return is[*types.Slice](original.Type())
	}
	first, again := loadOf(original), loadOf(over)
	if first == nil || first != original || again != over || !is[*types.Slice](original.Type()) ||
		!sameValue(first.X, again.X) || first.Block() != again.Block() || d.order[again] < d.order[first] {
		return false
	}
	return !slices.ContainsFunc(first.Block().Instrs[d.order[first]:d.order[again]], func(instr ssa.Instruction) bool {
		if s, ok := instr.(*ssa.Store); ok && s.Val == d.clone {
			return false
		}
		_, calls := instr.(*ssa.Call) // even one with no arguments may assign a package variable
		return instr != d.fill && (calls || d.mayStoreReference(instr))
	})
}

// split emits the object that the clone is once its elements are replaced.
func (d *deepCopy) split(replaced overwritten) {
	shallow, deep := d.f.NewReg(), d.reg(d.clone)
	d.shallow[d.fill] = shallow
	if _, param := receiving(d.helper, d.isName); param != nil && returnsOnly(param) {
		d.regs[d.helper], d.shallow[d.helper] = deep, 0
	}
	for _, instr := range d.lookers {
		if call, ok := instr.(*ssa.Call); ok {
			d.alsoPass(call, d.isName, shallow)
		} else {
			d.shallow[instr] = shallow
		}
	}
	for _, load := range d.reloaded {
		d.regs[load], d.promoted[load.(ssa.Instruction)] = deep, true
	}
	for _, load := range d.likes {
		d.move(d.reg(load), shallow)
	}
	made := ir.Op{Code: ir.OpAlloc, Dst: deep, Loops: d.loops[d.fill.Block()]}
	if d.clone != d.fill { // make has made the deep one
		made.Dst = shallow
	}
	d.emit(made)
	var parts []cell
	start := ""
	if m, ok := termOf[*types.Map](d.clone.Type()); ok {
		parts, start = d.cells(m.Key(), ir.MapKey, nil, nil), ir.MapValue
	}
	for _, part := range d.cells(elementType(d.clone.Type()), start, replaced.uses(), parts) {
		if left, ok := replaced.covers(part.path); !ok || left == ir.NoElements {
			kept := d.compute(ir.Op{Code: ir.OpLoad, Addr: shallow, From: part.path, Shape: part.shape})
			d.emit(ir.Op{Code: ir.OpFill, Addr: deep, To: part.path, Src: kept, Hint: left})
		}
	}
}

// returnsOnly reports whether a parameter is the only result that its function ever has.
func returnsOnly(param *ssa.Parameter) bool {
	return !slices.ContainsFunc(param.Parent().Blocks, func(b *ssa.BasicBlock) bool {
		r, ok := b.Instrs[len(b.Instrs)-1].(*ssa.Return)
		return ok && (len(r.Results) != 1 || r.Results[0] != param && !isNil(r.Results[0]))
	})
}

// collection returns the register of what v indexes or ranges over, with the
// shallow copy that this may still be.
func (l *lowerer) collection(v ssa.Value) ir.Reg {
	return l.either(l.reg(firstOperand(v)), l.shallow[v.(ssa.Instruction)])
}

// either returns a register with what two hold.
func (l *lowerer) either(r, other ir.Reg) ir.Reg {
	if other == 0 {
		return r
	}
	both := l.compute(ir.Op{Code: ir.OpMove, Src: other})
	l.move(both, r)
	return both
}

// An argument is one of a call's.
type argument struct {
	call  *ssa.Call
	index int
}

// alsoPass makes some arguments of a call point to a second object, which has what the first has only until the call.
func (l *lowerer) alsoPass(call *ssa.Call, isArgument func(ssa.Value) bool, second ir.Reg) {
	for i, arg := range call.Call.Args {
		if isArgument(arg) {
			l.passed[argument{call, i}] = l.either(second, l.passed[argument{call, i}])
		}
	}
}
