package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
)

// value returns the present value of e.
func (l *lowerer) value(e ast.Expr) *object { return l.snapshot(e, l.expr(e)) }

// number returns the present value of e, a number or a bool.
func (l *lowerer) number(e ast.Expr) *vectorize.Var { return l.scalar(e, l.expr(e)) }

// expr returns what e stands for: the variable itself, if it is one.
func (l *lowerer) expr(e ast.Expr) *object {
	t := l.typeOf(e)
	if c := l.info().Types[e].Value; c != nil {
		return l.constant(t, c)
	}
	return l.evaluate(e, t).as(t)
}

func (l *lowerer) evaluate(e ast.Expr, t types.Type) *object {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return l.expr(e.X)
	case *ast.Ident:
		return l.name(e)
	case *ast.SelectorExpr:
		return l.selector(e)
	case *ast.StarExpr:
		return l.deref(e, l.expr(e.X))
	case *ast.IndexExpr:
		if _, generic := t.(*types.Signature); generic && l.info().Types[e.Index].IsType() {
			return l.expr(e.X)
		}
		return l.index(e, l.indexable(e.X), l.number(e.Index), false)
	case *ast.IndexListExpr:
		return l.expr(e.X)
	case *ast.UnaryExpr:
		return l.unary(e)
	case *ast.BinaryExpr:
		return &object{v: l.binary(e)}
	case *ast.CallExpr:
		return l.call(e)[0]
	case *ast.CompositeLit:
		return l.literal(e, t)
	case *ast.FuncLit:
		return &object{fn: &closure{fn: literalFunction(l.frame.fn.pkg, e), outer: l.frame, typeArgs: l.frame.typeArgs}}
	case *ast.SliceExpr:
		return l.slice(e)
	}
	l.refuseCode(e, "it uses %s, which has no vector form; remove simd", types.ExprString(e))
	return nil
}

// indexable returns the array or slice that e is or points to.
func (l *lowerer) indexable(e ast.Expr) *object {
	o := l.deref(e, l.expr(e))
	if isSlice(o.typ) && o.mem == nil {
		o = l.snapshot(e, o)
	}
	switch o.typ.Underlying().(type) {
	case *types.Array, *types.Slice:
	default:
		l.refuseType(e, o.typ)
	}
	return o
}

func (l *lowerer) constant(t types.Type, c constant.Value) *object {
	basic, ok := basicType(t)
	if !ok {
		return &object{typ: t, code: &code{pieces: []ir.Piece{{Text: c.ExactString()}}}}
	}
	var bits uint64
	switch {
	case basic == ir.Bool:
		if constant.BoolVal(c) {
			bits = 1
		}
	case basic.IsFloat():
		x, _ := constant.Float64Val(constant.ToFloat(c))
		if basic == ir.Float32 {
			narrow, _ := constant.Float32Val(constant.ToFloat(c))
			x = float64(narrow)
		}
		if x != 0 { // a constant that underflows has no sign
			bits = basic.FloatBits(x)
		}
	default:
		signed, exact := constant.Int64Val(constant.ToInt(c))
		bits = uint64(signed)
		if !exact {
			bits, _ = constant.Uint64Val(constant.ToInt(c))
		}
	}
	return &object{typ: t, v: l.Const(basic, bits)}
}

func (l *lowerer) name(id *ast.Ident) *object {
	switch obj := l.info().Uses[id].(type) {
	case *types.Func:
		return &object{fn: l.function(id, obj)}
	case *types.Var:
		if obj.Parent() == obj.Pkg().Scope() {
			return l.global(id, obj)
		}
		o := l.frame.lookup(obj)
		if o == nil {
			panic(abandon{}) // its declaration was refused
		}
		if o.unfit != "" {
			l.refuse(id, "it uses %s", o.unfit)
		}
		return o
	}
	return &object{} // nil
}

func (l *lowerer) selector(e *ast.SelectorExpr) *object {
	selection := l.info().Selections[e]
	switch {
	case selection == nil:
		return l.name(e.Sel)
	case selection.Kind() == types.FieldVal:
		return l.follow(e, l.expr(e.X), selection.Index())
	case selection.Kind() == types.MethodVal:
		return &object{fn: l.method(e, l.expr(e.X))}
	}
	l.refuseCode(e, "it uses the method expression %s; call the method on a value", types.ExprString(e))
	return nil
}

// follow goes down through fields, embedded ones first.
func (l *lowerer) follow(n ast.Node, o *object, fields []int) *object {
	for _, i := range fields {
		o = l.part(l.deref(n, o), i)
	}
	return o
}

func (l *lowerer) unary(e *ast.UnaryExpr) *object {
	switch e.Op {
	case token.AND:
		o := l.expr(e.X)
		if _, fresh := ast.Unparen(e.X).(*ast.CompositeLit); fresh {
			o = l.variable(e, o)
		}
		return &object{target: o}
	case token.ARROW:
		l.refuse(e, "it receives from a channel; remove simd")
	}
	x := l.number(e.X)
	switch e.Op {
	case token.SUB:
		x = l.Op(ir.Neg, x.Type, x)
	case token.NOT, token.XOR:
		x = l.not(x)
	}
	return &object{v: x}
}

func (l *lowerer) not(x *vectorize.Var) *vectorize.Var { return l.Op(ir.Not, x.Type, x) }

func (l *lowerer) binary(e *ast.BinaryExpr) *vectorize.Var {
	switch e.Op {
	case token.LAND, token.LOR:
		return l.shortCircuit(e.Op, l.number(e.X), func() *vectorize.Var { return l.number(e.Y) })
	case token.EQL:
		return l.compare(e)
	case token.NEQ:
		return l.not(l.compare(e))
	}
	// Like the compiler, read a variable on the left after any call on the right.
	left := l.expr(e.X)
	y := l.number(e.Y)
	return l.arithmetic(e.Op, l.scalar(e.X, left), y)
}

// shortCircuit returns x && y() or x || y().
func (l *lowerer) shortCircuit(op token.Token, x *vectorize.Var, y func() *vectorize.Var) *vectorize.Var {
	result := l.Local(x)
	if op == token.LOR {
		x = l.not(x)
	}
	l.If(x, func() { l.Set(result, y()) }, nil)
	return l.Local(result)
}

var operators = map[token.Token]ir.Op{
	token.ADD: ir.Add, token.SUB: ir.Sub, token.MUL: ir.Mul, token.QUO: ir.Div, token.REM: ir.Rem,
	token.AND: ir.And, token.OR: ir.Or, token.XOR: ir.Xor, token.SHL: ir.Shl, token.SHR: ir.Shr,
}

// arithmetic applies a binary operator other than &&, ||, == and !=.
func (l *lowerer) arithmetic(op token.Token, x, y *vectorize.Var) *vectorize.Var {
	switch op {
	case token.LSS:
		return l.Op(ir.Lt, ir.Bool, x, y)
	case token.LEQ:
		return l.Op(ir.Le, ir.Bool, x, y)
	case token.GTR:
		return l.Op(ir.Lt, ir.Bool, y, x)
	case token.GEQ:
		return l.Op(ir.Le, ir.Bool, y, x)
	case token.AND_NOT:
		return l.Op(ir.And, x.Type, x, l.not(y))
	case token.SHL, token.SHR:
		if y.Type.IsFloat() { // an untyped constant, such as 2.0
			y = l.Op(ir.Convert, ir.Int32, y)
		}
	}
	return l.Op(operators[op], x.Type, x, y)
}

// compare returns whether the operands of e are equal.
func (l *lowerer) compare(e *ast.BinaryExpr) *vectorize.Var {
	if isPointer(l.typeOf(e.X)) && l.info().Types[e.Y].IsNil() {
		return l.isNil(e, l.expr(e.X))
	}
	return l.equal(e, l.value(e.X), l.value(e.Y))
}

func (l *lowerer) equal(n ast.Node, x, y *object) *vectorize.Var {
	if isUntypedNil(x.typ) {
		x, y = y, x
	}
	if isPointer(x.typ) && (isUntypedNil(y.typ) || y.isZero()) {
		return l.isNil(n, x)
	}
	count := l.partCount(n, x.typ)
	if count < 0 {
		return l.Op(ir.Eq, ir.Bool, l.scalar(n, x), l.scalar(n, y))
	}
	if l.partCount(n, y.typ) < 0 {
		l.refuseType(n, y.typ)
	}
	all := l.Const(ir.Bool, 1)
	for i := range count {
		if !isBlank(x.typ, i) {
			all = l.Op(ir.And, ir.Bool, all, l.equal(n, l.part(x, i), l.part(y, i)))
		}
	}
	return all
}

func isUntypedNil(t types.Type) bool { return t == types.Typ[types.UntypedNil] }

func (l *lowerer) literal(e *ast.CompositeLit, t types.Type) *object {
	if pointer, ok := t.Underlying().(*types.Pointer); ok { // an element that leaves out its &T
		return &object{target: l.variable(e, l.literal(e, pointer.Elem()))}
	}
	isKeyed := func(e ast.Expr) bool { _, ok := e.(*ast.KeyValueExpr); return ok }
	if s, ok := t.Underlying().(*types.Slice); ok && !slices.ContainsFunc(e.Elts, isKeyed) {
		return l.newSlice(e, s.Elem(), l.values(e.Elts))
	}
	if l.partCount(e, t) < 0 {
		l.refuseCode(e, "it makes a %s; use a struct or an array", l.spell(t))
	}
	o := l.mapParts(e, l.zero(t), l.snapshot)
	path := []int{0}
	for _, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			path, element = l.keyPath(pair.Key, t), pair.Value
		}
		holder, last := o, path[len(path)-1]
		for _, i := range path[:len(path)-1] {
			holder.parts[i] = l.mapParts(e, holder.parts[i], func(_ ast.Node, part *object) *object { return part })
			holder = holder.parts[i]
		}
		holder.parts[last] = l.value(element)
		path = []int{last + 1}
	}
	return o
}

// keyPath returns the field or element that a key in a literal of type t names, after
// any embedded structs that the field is promoted from.
func (l *lowerer) keyPath(key ast.Expr, t types.Type) []int {
	s, ok := t.Underlying().(*types.Struct)
	if !ok {
		i, _ := constant.Int64Val(constant.ToInt(l.info().Types[key].Value))
		return []int{int(i)}
	}
	field := l.info().Uses[key.(*ast.Ident)]
	_, path, _ := types.LookupFieldOrMethod(s, false, field.Pkg(), field.Name())
	return path
}

func (l *lowerer) conversion(e *ast.CallExpr, to types.Type) *object {
	arg := e.Args[0]
	o := l.value(arg)
	if basic, ok := basicType(to); ok {
		return &object{typ: to, v: l.Op(ir.Convert, basic, l.scalar(arg, o))}
	}
	if _, toBasic := to.Underlying().(*types.Basic); toBasic || isSlice(o.typ) != isSlice(to) {
		l.refuse(e, "it converts %s to %s; use numbers, or remove simd", l.spell(o.typ), l.spell(to))
	}
	return o.as(to)
}
