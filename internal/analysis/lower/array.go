package lower

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel"
)

// A pick is one of an array's elements, by an index that is in range.
type pick struct {
	index   *kernel.Var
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
		l.If(l.Op(kernel.Eq, kernel.Bool, p.index, l.Const(p.index.Type, uint64(i))), func() { f(option) }, nil)
	}
}

// A view is a slice of an array or of a resource's slice, and lies within it.
type view struct {
	of            *object
	start, length *kernel.Var
}

// slice returns x[low:high]. Rows that reach past x's length, whether or not its
// capacity allows that, are left to the user's function.
func (l *lowerer) slice(e *ast.SliceExpr) *object {
	if e.Slice3 {
		l.refuse(e, "it sets a slice's capacity; leave out the third index")
	}
	o := l.indexable(e.X)
	length := l.length(e.X, o)
	bound := func(e ast.Expr, otherwise *kernel.Var) *kernel.Var {
		if e == nil {
			return otherwise
		}
		return l.toInt(l.number(e))
	}
	zero := l.Const(kernel.Int, 0)
	low, high := bound(e.Low, zero), bound(e.High, length)
	l.Require(l.Op(kernel.Le, kernel.Bool, zero, low))
	l.Require(l.Op(kernel.Le, kernel.Bool, low, high))
	l.Expect(l.Op(kernel.Le, kernel.Bool, high, length))
	v := &view{of: o, start: low, length: l.Op(kernel.Sub, kernel.Int, high, low)}
	if o.view != nil {
		v.of, v.start = o.view.of, l.Op(kernel.Add, kernel.Int, o.view.start, low)
	}
	return &object{view: v}
}

// length returns the length of an array or of a slice, as an Int.
func (l *lowerer) length(n ast.Node, o *object) *kernel.Var {
	switch u := o.typ.Underlying().(type) {
	case *types.Array:
		return l.Const(kernel.Int, uint64(u.Len()))
	case *types.Slice:
		if o.view != nil {
			return o.view.length
		}
		if o.mem == nil || o.mem.root.Column {
			l.refuse(n, "it uses a slice (%s) that is not a resource's; use an array, or keep the slice in a resource", l.spell(o.typ))
		}
		return l.load(n, &object{typ: types.Typ[types.Int], mem: o.mem.then(kernel.Step{Kind: kernel.Length, Offset: 8})})
	}
	l.refuseType(n, o.typ)
	return nil
}

// index returns an element of an array or a slice. Unless i is known to be in
// range, the program panics if it is not.
func (l *lowerer) index(n ast.Node, o *object, i *kernel.Var, known bool) *object {
	length := l.length(n, o)
	if at, ok := i.Const(); ok {
		if count, ok := length.Const(); ok && at < count {
			return l.part(o, int(at))
		}
	}
	at := kernel.Index{At: i}
	if !known {
		at.InRange = l.Op(kernel.InRange, kernel.Bool, i, length)
		l.Require(at.InRange)
	}
	if v := o.view; v != nil {
		at.At = l.Op(kernel.Add, kernel.Int, v.start, l.toInt(i))
		at.InRange = l.Op(kernel.InRange, kernel.Bool, at.At, l.length(n, v.of))
		return l.element(n, v.of, at)
	}
	return l.element(n, o, at)
}

func (l *lowerer) element(n ast.Node, o *object, at kernel.Index) *object {
	step := kernel.Step{Kind: kernel.SliceIndex}
	t := o.typ.Underlying().(interface{ Elem() types.Type }).Elem()
	if array, ok := o.typ.Underlying().(*types.Array); ok {
		step = kernel.Step{Kind: kernel.ArrayIndex, Len: array.Len()}
	}
	switch {
	case o.pick != nil:
		return o.mapOptions(t, func(option *object) *object { return l.element(n, option, at) })
	case o.mem != nil && !o.mem.root.Column:
		step.Size = sizes.Sizeof(t)
		m := o.mem.then(step)
		m.indices = append(slices.Clip(m.indices), at)
		return &object{typ: t, mem: m}
	case step.Len > kernel.MaxUnroll:
		l.refuse(n, "it indexes an array of over %d elements with a variable; use a constant index, or keep the array in a resource", kernel.MaxUnroll)
	}
	l.picks++
	p := &pick{index: at.At}
	for i := range int(step.Len) {
		p.options = append(p.options, l.part(o, i))
	}
	return &object{typ: t, pick: p}
}
