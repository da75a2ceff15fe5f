package lower

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
)

// A pick is one of an array's elements, by an index that is in range.
type pick struct {
	index   *vectorize.Var
	options []*object
}

func (o *object) mapOptions(t types.Type, f func(*object) *object) *object {
	p := &pick{index: o.pick.index}
	for _, option := range o.pick.options {
		p.options = append(p.options, f(option))
	}
	return &object{typ: t, pick: p}
}

// eachOption appends what f does for each option, to run if that is the one picked.
func (l *lowerer) eachOption(p *pick, f func(option *object)) {
	for i, option := range p.options {
		l.If(l.Op(ir.Eq, ir.Bool, p.index, l.Const(p.index.Type, uint64(i))), func() { f(option) }, nil)
	}
}

// A view is a slice of an array or of a resource's slice, and lies within it.
type view struct {
	of            *object
	start, length *vectorize.Var
}

// newSlice returns a slice of new variables, which start with these values.
func (l *lowerer) newSlice(n ast.Node, element types.Type, values []*object) *object {
	array := &object{typ: types.NewArray(element, int64(len(values))), parts: values}
	// A variable for the length, since index takes a constant one to be that of an array.
	length := l.Local(l.Const(ir.Int, uint64(len(values))))
	return &object{typ: types.NewSlice(element), view: &view{of: l.variable(n, array), start: l.Const(ir.Int, 0), length: length}}
}

// slice returns x[low:high]. Rows that reach past x's length, whether or not its
// capacity allows that, are left to the user's function.
func (l *lowerer) slice(e *ast.SliceExpr) *object {
	if e.Slice3 {
		l.refuse(e, "it sets a slice's capacity; leave out the third index")
	}
	o := l.indexable(e.X)
	length := l.length(e.X, o)
	bound := func(e ast.Expr, otherwise *vectorize.Var) *vectorize.Var {
		if e == nil {
			return otherwise
		}
		return l.toInt(l.number(e))
	}
	zero := l.Const(ir.Int, 0)
	low, high := bound(e.Low, zero), bound(e.High, length)
	l.Require(l.Op(ir.Le, ir.Bool, zero, low))
	l.Require(l.Op(ir.Le, ir.Bool, low, high))
	l.Expect(l.Op(ir.Le, ir.Bool, high, length))
	v := &view{of: o, start: low, length: l.Op(ir.Sub, ir.Int, high, low)}
	if o.view != nil {
		v.of, v.start = o.view.of, l.Op(ir.Add, ir.Int, o.view.start, low)
	}
	return &object{view: v}
}

// length returns the length of an array or of a slice, as an Int.
func (l *lowerer) length(n ast.Node, o *object) *vectorize.Var {
	switch u := o.typ.Underlying().(type) {
	case *types.Array:
		return l.Const(ir.Int, uint64(u.Len()))
	case *types.Slice:
		if o.view != nil {
			return o.view.length
		}
		if o.mem == nil || o.mem.root.Column || o.mem.root.Role == ir.Total || o.mem.root.Role == ir.Found {
			l.refuse(n, "it uses a slice (%s) that is not a resource's; use an array, or keep the slice in a resource", l.spell(o.typ))
		}
		return l.load(n, &object{typ: types.Typ[types.Int], mem: o.mem.then(types.Typ[types.Int], ir.Step{Kind: ir.Length, Offset: 8})})
	}
	l.refuseType(n, o.typ)
	return nil
}

// index returns an element of an array or a slice. Unless i is known to be in
// range, the program panics if it is not.
func (l *lowerer) index(n ast.Node, o *object, i *vectorize.Var, known bool) *object {
	length := l.length(n, o)
	if at, ok := i.Const(); ok {
		if count, ok := length.Const(); ok && at < count {
			return l.part(o, int(at))
		}
	}
	at := vectorize.Index{At: i}
	if !known {
		at.InRange = l.Op(ir.InRange, ir.Bool, i, length)
		l.Require(at.InRange)
	}
	if v := o.view; v != nil {
		at.At = l.Op(ir.Add, ir.Int, v.start, l.toInt(i))
		at.InRange = l.Op(ir.InRange, ir.Bool, at.At, l.length(n, v.of))
		return l.element(n, v.of, at)
	}
	return l.element(n, o, at)
}

func (l *lowerer) element(n ast.Node, o *object, at vectorize.Index) *object {
	step := ir.Step{Kind: ir.SliceIndex}
	t := o.typ.Underlying().(interface{ Elem() types.Type }).Elem()
	if array, ok := o.typ.Underlying().(*types.Array); ok {
		step = ir.Step{Kind: ir.ArrayIndex, Len: array.Len()}
	}
	switch {
	case o.pick != nil:
		return o.mapOptions(t, func(option *object) *object { return l.element(n, option, at) })
	case o.mem != nil && o.mem.root.Role != ir.Found && !o.mem.then(t, step).isHeld():
		step.Size = ir.Sizes.Sizeof(t)
		m := o.mem.then(t, step)
		m.indices = append(slices.Clip(m.indices), at)
		return &object{typ: t, mem: m}
	case step.Len > vectorize.MaxUnroll:
		l.refuse(n, "it indexes an array of over %d elements with a variable; use a constant index, or keep the array in a resource", vectorize.MaxUnroll)
	}
	l.picks++
	p := &pick{index: at.At}
	for i := range int(step.Len) {
		p.options = append(p.options, l.part(o, i))
	}
	return &object{typ: t, pick: p}
}
