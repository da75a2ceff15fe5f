package lower

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
)

// deref returns what the pointer o points to, or o if it is no pointer.
func (l *lowerer) deref(n ast.Node, o *object) *object {
	pointer, ok := o.typ.Underlying().(*types.Pointer)
	if !ok {
		return o
	}
	if s := o.slot; s != nil && len(s.options) == 0 && l.Loops() > s.loops {
		l.refuse(n, "it follows a pointer (%s) that an earlier round of the loop has set; keep an index or a copy in its place, or remove simd", l.spell(o.typ))
	}
	if o = l.known(n, o); o.target == nil {
		l.refuse(n, "it follows a pointer (%s) that is not known before it runs; hold the value itself, or remove simd", l.spell(o.typ))
	}
	if o.present != nil {
		l.Require(o.present)
	}
	return o.target.as(pointer.Elem())
}

// isNil returns whether the pointer o is nil.
func (l *lowerer) isNil(n ast.Node, o *object) *vectorize.Var {
	if o.slot != nil {
		return l.not(l.Local(o.slot.present)) // this holds whatever is assigned further down a loop
	}
	switch o = l.known(n, o); {
	case o.present != nil:
		return l.not(o.present)
	case o.target != nil || o.service != nil:
		return l.Const(ir.Bool, 0)
	case !o.isZero():
		l.refuseType(n, o.typ)
	}
	return l.Const(ir.Bool, 1)
}

// known returns the pointer o with its target, if a kernel can reach that. Otherwise it has none.
func (l *lowerer) known(n ast.Node, o *object) *object {
	switch o = l.readSlot(o); {
	case o.pick != nil:
		return l.knownPick(n, o)
	case o.mem == nil || !isPointer(o.mem.typ):
	case o.mem.other != nil && o.mem.other.depth == len(o.mem.steps): // a field of a query's row
		pointer := l.stored(n, o, o.mem.other.required)
		pointer.target.mem.other = &other{param: o.mem.other.param, data: o.mem.other.data, depth: len(o.mem.steps) + 1}
		return pointer
	case l.mayFollow(o.mem):
		return l.stored(n, o, false)
	}
	return o
}

// mayFollow reports whether the pointer m is one that all rows share, to something that none of them changes.
// If the system writes a resource, other than a fresh one in reduce=, the pointer might lead there.
func (l *lowerer) mayFollow(m *memory) bool {
	return m.root.Role == ir.Data && !m.root.Column && len(l.chosen.totals) == 0
}

// stored returns the pointer o, which is in memory, with its target.
func (l *lowerer) stored(n ast.Node, o *object, neverNil bool) *object {
	m := o.mem
	t := m.typ.Underlying().(*types.Pointer).Elem()
	pointer := &object{typ: o.typ}
	if !neverNil {
		count := m.then(types.Typ[types.Int], ir.Step{Kind: ir.Length, OfPointer: true})
		count.other = nil // no kernel changes which components there are
		pointer.present = l.not(l.Op(ir.Eq, ir.Bool, l.load(n, &object{typ: count.typ, mem: count}), l.Const(ir.Int, 0)))
	}
	target := m.then(t, ir.Step{Kind: ir.SliceIndex, OfPointer: true, Size: ir.Sizes.Sizeof(t)})
	target.indices = append(slices.Clip(m.indices), vectorize.Index{At: l.Const(ir.Int, 0), InRange: pointer.present})
	pointer.target = &object{typ: t, mem: target}
	return pointer
}

// knownPick is known for one of an array's pointers.
func (l *lowerer) knownPick(n ast.Node, o *object) *object {
	pointers := o.mapOptions(o.typ, func(option *object) *object { return l.known(n, option) })
	if slices.ContainsFunc(pointers.pick.options, func(p *object) bool { return p.target == nil }) {
		return o
	}
	present := l.Local(l.Const(ir.Bool, 1))
	l.eachOption(pointers.pick, func(option *object) { l.Set(present, l.not(l.isNil(n, option))) })
	t := o.typ.Underlying().(*types.Pointer).Elem()
	return &object{typ: o.typ, present: l.Local(present), target: pointers.mapOptions(t, func(p *object) *object { return p.target.as(t) })}
}
