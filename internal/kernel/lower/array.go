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

// longest returns the most elements that the slice o can have, or one more than a loop is unrolled for.
func (o *object) longest() int {
	const unknown = vectorize.MaxUnroll + 1
	if o.view == nil {
		return unknown
	}
	array, ok := o.view.of.typ.Underlying().(*types.Array)
	if !ok {
		return unknown
	}
	start, _ := o.view.start.Const()
	return int(min(max(array.Len()-int64(start), 0), unknown))
}

func elementType(list types.Type) types.Type {
	return list.Underlying().(interface{ Elem() types.Type }).Elem()
}

// newSlice returns a slice of new variables, which start with these values.
func (l *lowerer) newSlice(n ast.Node, element types.Type, values []*object) *object {
	array := &object{typ: types.NewArray(element, int64(len(values))), parts: values}
	length := l.Const(ir.Int, uint64(len(values)))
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
		v.of, v.start = o.view.of, l.sum(o.view.start, low)
	}
	return &object{view: v}
}

// length returns the length of an array or of a slice, as an Int.
func (l *lowerer) length(n ast.Node, o *object) *vectorize.Var {
	switch u := o.typ.Underlying().(type) {
	case *types.Array:
		l.guardLength(o)
		return l.Const(ir.Int, uint64(u.Len()))
	case *types.Slice:
		if o.view != nil {
			return o.view.length
		}
		if o.pick != nil {
			length := l.Local(l.Const(ir.Int, 0))
			l.eachOption(o.pick, func(option *object) { l.Set(length, l.length(n, option.as(o.typ))) })
			return l.Local(length)
		}
		if o.isZero() {
			return l.Const(ir.Int, 0)
		}
		if o.isTotalSlice() {
			l.refuse(n, "it uses the elements of a slice in %s, which it may write; only append to that and take its len, or remove simd", o.mem.root.Name)
		}
		if o.mem == nil || o.mem.root.Column || o.mem.root.Role == ir.Found {
			l.refuse(n, "it uses a slice (%s) that is not a resource's; use an array, or keep the slice in a resource", l.spell(o.typ))
		}
		return l.load(n, o.mem.length())
	}
	l.refuseType(n, o.typ)
	return nil
}

// guardLength notes that the kernel depends on the length of the array o.
func (l *lowerer) guardLength(o *object) {
	if o.pick != nil {
		for _, option := range o.pick.options {
			l.guardLength(option)
		}
	} else if o.mem != nil && !o.mem.root.Column { // the size of a column is asserted
		l.origin.buildIn(o.typ)
	}
}

// arrayLength returns the length of e, if that is an array or a pointer to one, and otherwise nil.
// Go then follows no such pointer, and evaluates e only if it has a call or its type is a type parameter.
func (l *lowerer) arrayLength(e ast.Expr) (length *vectorize.Var) {
	t := l.typeOf(e)
	if isPointer(t) {
		t = elementType(t)
	}
	if _, ok := t.Underlying().(*types.Array); !ok {
		return nil
	}
	_, evaluated := types.Unalias(l.info().TypeOf(e)).(*types.TypeParam)
	for n := range ast.Preorder(e) {
		call, ok := n.(*ast.CallExpr)
		evaluated = evaluated || ok && !l.info().Types[call.Fun].IsType() && l.info().Types[call].Value == nil
	}
	var o *object
	if evaluated {
		o = l.expr(e)
	}
	// This never runs, but has the types on the way guarded.
	l.If(l.Const(ir.Bool, 0), func() {
		if o == nil {
			o = l.expr(e)
		}
		length = l.length(e, l.deref(e, o))
	}, nil)
	return length
}

// index returns an element of an array or a slice. Unless i is known to be in
// range, the program panics if it is not.
func (l *lowerer) index(n ast.Node, o *object, i *vectorize.Var, known bool) *object {
	length := l.length(n, o)
	if isConstantBelow(i, length) && !isSlice(o.typ) {
		return l.constantElement(o, i)
	}
	at := vectorize.Index{At: i}
	if !known {
		at.InRange = l.Op(ir.InRange, ir.Bool, i, length)
		l.Require(at.InRange)
	}
	return l.element(n, o, at)
}

func isConstantBelow(i, length *vectorize.Var) bool {
	at, fixed := i.Const()
	count, isArray := length.Const()
	return fixed && isArray && at < count
}

func (l *lowerer) constantElement(array *object, i *vectorize.Var) *object {
	at, _ := i.Const()
	return l.part(array, int(at))
}

// sum adds two Ints. That of constants is one too, so an element at it need not be picked.
func (l *lowerer) sum(x, y *vectorize.Var) *vectorize.Var {
	a, fixed := x.Const()
	if b, ok := y.Const(); ok && fixed {
		return l.Const(ir.Int, a+b)
	}
	return l.Op(ir.Add, ir.Int, x, y)
}

// toInt leaves an Int constant as one.
func (l *lowerer) toInt(x *vectorize.Var) *vectorize.Var {
	if _, fixed := x.Const(); fixed && x.Type == ir.Int {
		return x
	}
	return l.Op(ir.Convert, ir.Int, x)
}

func (l *lowerer) element(n ast.Node, o *object, at vectorize.Index) *object {
	if v := o.view; v != nil {
		at.At = l.sum(v.start, l.toInt(at.At))
		if isSlice(v.of.typ) { // if o is an option of a pick, only the rows that pick it may read the length
			return l.element(n, v.of, l.unproven(at.At))
		}
		length := l.length(n, v.of)
		if isConstantBelow(at.At, length) {
			return l.constantElement(v.of, at.At)
		}
		at.InRange = l.Op(ir.InRange, ir.Bool, at.At, length)
		return l.element(n, v.of, at)
	}
	step := ir.Step{Kind: ir.SliceIndex}
	t := elementType(o.typ)
	if array, ok := o.typ.Underlying().(*types.Array); ok {
		step = ir.Step{Kind: ir.ArrayIndex, Len: array.Len()}
	}
	switch {
	case o.pick != nil:
		if isSlice(o.typ) { // the others may be shorter
			at = l.unproven(at.At)
		}
		return o.mapOptions(t, func(option *object) *object { return l.element(n, option.as(o.typ), at) })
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
