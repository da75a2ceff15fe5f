package lower

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/generic"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A closure is a func value.
type closure struct {
	fn         *function
	intrinsic  intrinsic // in place of fn
	elementary []ir.Op   // likewise
	native     native    // likewise
	receiver   *object
	outer      *frame
	typeArgs   generic.Args
}

// function returns the package-level function that id names.
func (l *lowerer) function(id *ast.Ident, obj *types.Func) *closure {
	if f := l.runtimeFunction(id, obj); f != nil {
		return &closure{native: f}
	}
	c := l.resolve(id, obj)
	if c.fn != nil {
		c.bindTypes(l.frame.concreteList(l.info().Instances[id].TypeArgs))
	}
	return c
}

// method returns the method that e selects, bound to its receiver. It goes by
// the receiver's own type, which in generic code the type checker did not know.
func (l *lowerer) method(e *ast.SelectorExpr, o *object) *closure {
	if o.service != nil {
		return &closure{native: l.serviceMethod(e, o.service)}
	}
	declared := l.info().Selections[e].Obj()
	found, path, _ := types.LookupFieldOrMethod(o.typ, true, declared.Pkg(), declared.Name())
	obj := found.(*types.Func)
	guarded := false
	for i := range len(path) - 1 {
		guarded = guarded || l.guardPromotion(o.typ, obj, len(path)-1-i)
		o = l.follow(e, o, path[i:i+1])
	}
	if types.IsInterface(o.typ) {
		l.refuse(e, "it calls %s through an interface; call it on a concrete type, or remove simd", obj.Name())
	}
	l.origin.buildIn(o.typ)
	c := l.resolve(e, obj)
	switch {
	case !isPointer(obj.Signature().Recv().Type()):
		c.receiver = l.snapshot(e, l.deref(e, o))
	case isPointer(o.typ):
		c.receiver = l.snapshot(e, o) // which may be nil
	default:
		c.receiver = &object{typ: types.NewPointer(o.typ), target: o}
	}
	if c.fn != nil {
		own := l.frame.concreteList(l.info().Instances[e.Sel].TypeArgs) // of a generic method
		c.bindTypes(slices.Concat(slices.Collect(namedBehind(o.typ).TypeArgs().Types()), own))
	}
	return c
}

func (c *closure) bindTypes(args []types.Type) { c.typeArgs = generic.Bind(c.fn.sig, args) }

// resolve finds the code of a function or method, and guards it.
func (l *lowerer) resolve(n ast.Node, obj *types.Func) *closure {
	name := nameOf(obj)
	if obj.Pkg().Path() == math32 {
		l.guardMath32(n, name)
	}
	if f := intrinsics[obj.Pkg().Path()+"."+name]; f != nil {
		return &closure{intrinsic: f}
	}
	if obj.Pkg().Path() == model.EntityPath {
		return &closure{native: l.entityMethod(n, obj.Name())}
	}
	if ops := elementaryOps(obj); ops != nil {
		return &closure{elementary: ops}
	}
	full := name
	if !l.isOwn(obj.Pkg()) {
		full = obj.Pkg().Name() + "." + name
	}
	load := l.source
	if isSettled(obj) {
		load = l.in.Import
	} else if obj.Pkg().Path() == "math" {
		l.refuseCode(n, "it calls %s, which has no exact vector form; build it from the functions that runtime/num has, have another system compute it, or remove simd", full)
	}
	pkg, err := load(obj.Pkg().Path())
	if err != nil {
		l.refuseCode(n, "it calls %s, but %v", full, err)
	}
	fn := findFunction(pkg, name)
	if fn == nil || fn.body == nil {
		l.refuseCode(n, "it calls %s, which has no body in Go; write it in Go, or remove simd", full)
	}
	fn.name = full
	if isSettled(obj) {
		return &closure{fn: fn}
	}
	if err := l.guardFunction(fn); err != nil {
		l.refuseCode(n, "it calls %s, but %v", full, err)
	}
	return &closure{fn: fn}
}

// call returns the results of e, as snapshots.
func (l *lowerer) call(e *ast.CallExpr) []*object {
	switch tv := l.info().Types[e.Fun]; {
	case tv.IsType():
		return []*object{l.conversion(e, l.typeOf(e))}
	case tv.IsBuiltin():
		return l.builtin(e)
	}
	c := l.expr(e.Fun).fn
	if c == nil {
		l.refuse(e, "it calls %s, which is not known before it runs; call a function by name, or remove simd", types.ExprString(e.Fun))
	}
	args := l.values(e.Args)
	if c.receiver != nil {
		args = slices.Insert(args, 0, c.receiver)
	}
	if c.native != nil {
		return c.native(e, args)
	}
	if c.elementary != nil {
		return l.elementary(e, c.elementary, args)
	}
	if c.intrinsic == nil {
		return l.inline(e, c, args)
	}
	numbers := make([]*vectorize.Var, len(args))
	for i, a := range args {
		numbers[i] = l.scalar(e, a)
	}
	return []*object{{typ: l.typeOf(e), v: c.intrinsic(l.Program, numbers)}}
}

func (l *lowerer) inline(e *ast.CallExpr, c *closure, args []*object) []*object {
	fn := c.fn
	for f := l.frame; f != nil; f = f.caller {
		if f.fn.syntax == fn.syntax {
			l.refuseCode(e, "%s is recursive, or is reached again through a func that it is given; write it as a loop, or remove simd", fn.name)
		}
	}
	if l.Len() > maxInstructions {
		l.refuse(e, "inlining its helpers makes too much code; split the system, or remove simd")
	}
	if last := len(fn.params()) - 1; fn.sig.Variadic() && !e.Ellipsis.IsValid() {
		params := l.typeOf(e.Fun).Underlying().(*types.Signature).Params()
		element := l.frame.concrete(params.At(params.Len() - 1).Type()).(*types.Slice).Elem()
		args = append(args[:last:last], l.newSlice(e, element, args[last:]))
	}
	l.frame = newFrame(fn, l.frame, e)
	l.frame.outer, l.frame.typeArgs = c.outer, c.typeArgs
	for i, v := range fn.params() {
		l.declare(fn.syntax, v, args[i])
	}
	results := l.body(fn)
	l.frame = l.frame.caller
	return results
}

// body lowers the function of the current frame, and returns its results.
func (l *lowerer) body(fn *function) []*object {
	f, list := l.frame, fn.body.List
	last := soleReturn(fn.body)
	for v := range fn.sig.Results().Variables() {
		result := l.zero(f.concrete(v.Type()))
		switch {
		case v.Name() == "" && last != nil:
		case v.Name() == "" && needsSlot(result.typ):
			result = l.emptySlot(result.typ)
		default:
			result = l.variable(fn.syntax, result)
		}
		f.vars[v] = result
		f.results = append(f.results, result)
	}
	var results []*object
	if last != nil {
		// The results need no variables, so they may be funcs too.
		l.stmts(list[:len(list)-1])
		for i, o := range l.values(last.Results) {
			results = append(results, o.as(f.results[i].typ))
		}
		return results
	}
	l.Block(func(end *vectorize.Label) {
		f.end = end
		l.stmts(list)
	})
	for _, o := range f.results {
		results = append(results, l.snapshot(fn.syntax, o))
	}
	return results
}

// soleReturn returns the body's last statement if that is its only return, and has results.
func soleReturn(body *ast.BlockStmt) *ast.ReturnStmt {
	var returns []*ast.ReturnStmt
	ast.Inspect(body, func(n ast.Node) bool {
		if r, ok := n.(*ast.ReturnStmt); ok {
			returns = append(returns, r)
		}
		_, nested := n.(*ast.FuncLit)
		return !nested
	})
	if len(returns) != 1 || returns[0] != body.List[len(body.List)-1] || len(returns[0].Results) == 0 {
		return nil
	}
	return returns[0]
}
