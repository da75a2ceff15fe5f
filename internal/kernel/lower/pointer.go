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
	target := l.pointee(o)
	if target == nil {
		l.refuse(n, "it follows a pointer (%s) that is not known before it runs; hold the value itself, or remove simd", l.spell(o.typ))
	}
	isNil := l.isNil(n, l.readSlot(o))
	if _, never := isNil.Const(); !never {
		l.Require(l.not(isNil))
	}
	return target.as(pointer.Elem())
}

// isNil returns whether the pointer o is nil.
func (l *lowerer) isNil(n ast.Node, o *object) *vectorize.Var {
	switch {
	case o.slot != nil:
		return l.not(l.Local(o.slot.present)) // this holds whatever is assigned further down a loop
	case o.pick != nil:
		isNil := l.Local(l.Const(ir.Bool, 0))
		l.eachOption(o.pick, func(option *object) { l.Set(isNil, l.isNil(n, option)) })
		return l.Local(isNil)
	case o.present != nil:
		return l.not(o.present)
	case o.target != nil || o.service != nil || o.mem != nil && o.mem.isRowField() && o.mem.other.required:
		return l.Const(ir.Bool, 0)
	case l.pointee(o) != nil:
		count := o.mem.then(types.Typ[types.Int], ir.Step{Kind: ir.Length, OfPointer: true})
		count.other = nil // no kernel changes which components there are
		return l.Op(ir.Eq, ir.Bool, l.load(n, &object{typ: count.typ, mem: count}), l.Const(ir.Int, 0))
	case !o.isZero():
		l.refuseType(n, o.typ)
	}
	return l.Const(ir.Bool, 1)
}

// pointee returns what the pointer o points to unless it is nil, or nil if a kernel cannot reach that.
// It must read no memory, as the way to an option of a pick exists only in the rows that pick it.
func (l *lowerer) pointee(o *object) *object {
	switch o = l.readSlot(o); {
	case o.pick != nil:
		targets := o.mapOptions(elementType(o.typ), l.pointee)
		if slices.Contains(targets.pick.options, nil) {
			return nil
		}
		return targets
	case o.mem == nil || !isPointer(o.mem.typ) || !o.mem.isRowField() && !l.mayFollow(o.mem):
		return o.target
	}
	m, t := o.mem, elementType(o.mem.typ)
	target, first := m.then(t, ir.Step{Kind: ir.SliceIndex, OfPointer: true, Size: ir.Sizes.Sizeof(t)}), l.unproven(l.Const(ir.Int, 0))
	if m.isRowField() {
		target.other = &other{param: m.other.param, data: m.other.data, depth: len(target.steps)}
		if m.other.required {
			first.InRange = nil
		}
	}
	target.indices = append(slices.Clip(m.indices), first)
	return &object{typ: t, mem: target}
}

// isRowField reports whether m is a field of a query's row, or the result of a lookup.
func (m *memory) isRowField() bool { return m.other != nil && m.other.depth == len(m.steps) }

// mayFollow reports whether the pointer m is one that all rows share, to something that none of them changes.
// If the system writes a resource, other than a fresh one in reduce=, the pointer might lead there.
func (l *lowerer) mayFollow(m *memory) bool {
	return m.root.Role == ir.Data && !m.root.Column && len(l.chosen.totals) == 0
}
