package lower

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
)

// A slot is a variable that holds a string, a pointer, a slice, a map or a func. No lane
// can hold one of those, so the variable only says which it has of those assigned to it.
type slot struct {
	which   *vectorize.Var
	options []*object      // of a pointer, what it may point to
	present *vectorize.Var // whether a pointer is not nil
	first   *object        // its value, until it is assigned to
	// loops is how many were around its declaration. In a further one, a use could
	// precede an assignment in the source and still see it.
	loops      int
	usedInLoop bool
}

func isString(t types.Type) bool {
	b, ok := t.Underlying().(*types.Basic)
	return ok && b.Info()&types.IsString != 0
}

func isSlice(t types.Type) bool {
	_, ok := t.Underlying().(*types.Slice)
	return ok
}

func needsSlot(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Slice, *types.Map, *types.Signature:
		return true
	}
	return isString(t)
}

// fitsSlot reports whether the snapshot o can be one of several that a variable may have.
func (l *lowerer) fitsSlot(o *object) bool {
	if o.service != nil || o.fn != nil || o.yields != nil || o.unfit != "" || o.isTotalSlice() {
		return false
	}
	return !isPointer(o.typ) || o.isZero() || !o.isOpaque() && l.pointee(o) != nil
}

// emptySlot returns a variable that is assigned to before it is used.
func (l *lowerer) emptySlot(t types.Type) *object {
	s := &slot{which: l.Local(l.Const(ir.Int32, 0)), loops: l.Loops()}
	if isPointer(t) {
		s.present = l.Local(l.Const(ir.Bool, 1))
	}
	return &object{typ: t, slot: s}
}

// newSlot returns a variable that starts with the snapshot o, or o itself if no variable can have another value in its place.
func (l *lowerer) newSlot(n ast.Node, o *object) *object {
	if !l.fitsSlot(o) {
		return o
	}
	variable := l.emptySlot(o.typ)
	s := variable.slot
	if s.first = o; s.present == nil {
		s.options = []*object{o}
		return variable
	}
	l.Set(s.present, l.not(l.isNil(n, o)))
	if target := l.pointee(o); target != nil {
		s.options = []*object{target}
	}
	return variable
}

// readSlot returns the present value of o, if that is a slot. Otherwise it returns o.
func (l *lowerer) readSlot(o *object) *object {
	s := o.slot
	if s == nil {
		return o
	}
	s.usedInLoop = s.usedInLoop || l.Loops() > s.loops
	if s.first != nil {
		return s.first.as(o.typ)
	}
	var value *object
	switch len(s.options) {
	case 0:
		return l.zero(o.typ)
	case 1:
		value = s.options[0]
	default:
		value = &object{typ: s.options[0].typ, pick: &pick{index: l.Local(s.which), options: slices.Clone(s.options)}}
	}
	if s.present != nil {
		return &object{typ: o.typ, target: value, present: l.Local(s.present)}
	}
	return value.as(o.typ)
}

func (l *lowerer) assignSlot(n ast.Node, s *slot, src *object) {
	switch {
	case s.usedInLoop && l.Loops() > s.loops:
		l.refuse(n, "it assigns a value of type %s in a loop that also uses it, to a variable from outside; keep an index or a copy in its place, or remove simd", l.spell(src.typ))
	case !l.fitsSlot(src):
		l.refuseAssignment(n, src.typ)
	case s.present != nil:
		l.Set(s.present, l.not(l.isNil(n, src)))
		if target := l.pointee(src); target != nil {
			l.chooseOption(n, s, target)
		}
	case src.pick != nil:
		l.eachOption(src.pick, func(option *object) { l.assignSlot(n, s, option.as(src.typ)) })
	default:
		l.chooseOption(n, s, src)
	}
	s.first = nil
}

func (l *lowerer) chooseOption(n ast.Node, s *slot, o *object) {
	i := slices.IndexFunc(s.options, o.isSame)
	if i < 0 {
		i, s.options = len(s.options), append(s.options, l.keep(n, s, o))
	}
	l.Set(s.which, l.Const(ir.Int32, uint64(i)))
}

// isSame reports whether o and other are one variable, or the same part of memory, whenever they are used.
func (o *object) isSame(other *object) bool {
	switch {
	case o.mem != nil:
		return len(o.mem.indices) == 0 && o.mem.found == nil && o.mem.same(other.mem)
	case len(o.parts) > 0:
		return len(other.parts) > 0 && &o.parts[0] == &other.parts[0]
	}
	return o.local != nil && o.local == other.local
}

// keep returns o as s can have it for as long as s is in scope. That takes
// a copy, declared beside s, of each index and bound on the way to o.
func (l *lowerer) keep(n ast.Node, s *slot, o *object) *object {
	copied := func(v *vectorize.Var) *vectorize.Var {
		if v == nil {
			return nil
		}
		if _, constant := v.Const(); constant {
			return v
		}
		kept := l.LocalBeside(s.which, v.Type)
		l.Set(kept, v)
		return kept
	}
	requireOlder := func(v *vectorize.Var) {
		if v != nil && s.which.Precedes(v) {
			l.refuse(n, "it keeps a reference to a newer variable, or to the result of a Get; keep the value itself, or remove simd")
		}
	}
	each := func(list []*object) (kept []*object) {
		for _, o := range list {
			kept = append(kept, l.keep(n, s, o))
		}
		return kept
	}
	kept := *o
	kept.v, kept.present = copied(o.v), copied(o.present)
	if o.local != nil && l.Loops() == s.loops { // in a further loop, each round has a variable of its own
		l.Hoist(o.local, s.which)
	}
	requireOlder(o.local)
	switch {
	case o.slot != nil:
		requireOlder(o.slot.which)
	case o.parts != nil:
		if parts := each(o.parts); !slices.EqualFunc(parts, o.parts, (*object).isSame) {
			kept.parts = parts
		}
	case o.pick != nil:
		kept.pick = &pick{index: copied(o.pick.index), options: each(o.pick.options)}
	case o.view != nil:
		kept.view = &view{of: l.keep(n, s, o.view.of), start: copied(o.view.start), length: copied(o.view.length)}
	case o.target != nil:
		kept.target = l.keep(n, s, o.target)
	case o.mem != nil:
		requireOlder(o.mem.found)
		m := *o.mem
		m.indices = nil
		for _, i := range o.mem.indices {
			m.indices = append(m.indices, l.unproven(copied(i.At)))
		}
		kept.mem = &m
	}
	return &kept
}

// unproven returns an index that is in range only in the rows that get to use it.
func (l *lowerer) unproven(at *vectorize.Var) vectorize.Index {
	return vectorize.Index{At: at, InRange: l.Const(ir.Bool, 0)}
}

// writeChoice writes the string that p picks. The others are not evaluated, as an index on the way to one may be out of range.
func (l *lowerer) writeChoice(c *code, n ast.Node, t types.Type, p *pick) {
	c.text("func() ")
	l.writeType(c, n, t)
	c.text(" {\nswitch ")
	c.operand(p.index)
	c.text(" {\n")
	for i, option := range p.options {
		c.text(fmt.Sprintf("case %d:\nreturn ", i))
		l.writeValue(c, n, option.as(t))
		c.text("\n")
	}
	c.text("}\nreturn \"\"\n}()")
}
