package effects

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"
	"strings"
	"sync"
)

// A Model describes a function that is not analysed, as Go statements over
// untyped values. The parameters are a, b, c, d, e and f, the receiver first;
// the results are r and r2; self points to what a func value captured; any other
// name is a variable. Order does not matter, and whatever a parameter points to counts as read. An empty model does nothing.
//
//	*x, x.name          what x points to (a slice's elements), or a field of it;
//	                    a map has the fields key and val
//	&x.name             the field's address
//	field(x, "name")    a field of the struct value x
//	v{name: x}          a struct value
//	x | y               either
//	x = y               assigns; through a pointer this is a write
//	x |= y              fills memory without counting as a write
//	keep(p, x)          the same as *p |= x, but with the effect Keep
//	inside(p)           a pointer to new memory that belongs where p points
//	fresh(x…)           a pointer to new memory that holds x
//	region("name")      a pointer to a region that holds unknown references
//	empty("name")       a pointer to a region that starts with none
//	region("name", n)   the same, one for each type that is type argument n
//	func(x, y) { … }    a literal; it may assign r, and captures by value
//	f(x…), x.M(y…)      calls a func, or a method of an interface
//	try(x).M(y…)        the same, but an unknown method just writes x
//	call("pkg", "F", x…)  calls a function by name
//	parallel(f, x…)     calls f on many goroutines at once
//	part(x)             the part of slice x that one such call owns
//	apart(x)            x, whose own references are known not to point into that slice
//	hidden("pkg.I", x)  an interface that holds x, with the models pkg.I.M for methods
//	boxed(x, n)         an interface that holds x, whose type is type argument n
//	unbox(x)            what the interface x holds
//	unbox(x, n)         the same, if its type is type argument n
//	unboxInto(p, x)     stores it where the pointer in the interface p points, if it fits
//	having(x, "M")      the interface x, if it has method M
//	write(x…), atomic(x…), use(x…)          effects on what x points to
//	format(x), log(x), marshal(x)           prints an interface as fmt, slog or json does
//	varies("…"), unordered("…"), waits("…")   Varying, MapOrder and Waiting
type Model string

// A Table holds models by package. A key is a list of names, such as "Sort" or
// "Builder.Len", in which "Builder.*" stands for the type's other methods and
// "*" for all the rest of the package.
type Table map[string]map[string]Model

// An Index is a table made ready for lookups.
type Index map[Name]Model

// Index returns the index of t. It panics if t has a name twice.
func (t Table) Index() Index {
	index := Index{}
	for pkg, models := range t {
		for idents, m := range models {
			for ident := range strings.FieldsSeq(idents) {
				if _, ok := index[Name{pkg, ident}]; ok {
					panic("two models for " + pkg + "." + ident)
				}
				index[Name{pkg, ident}] = m
			}
		}
	}
	return index
}

// Find returns the model for a function.
func (x Index) Find(name Name) (Model, bool) {
	owner, _, _ := strings.Cut(name.Ident, ".")
	for _, ident := range []string{name.Ident, owner + ".*", "*"} {
		if m, ok := x[Name{name.Pkg, ident}]; ok {
			return m, true
		}
	}
	return "", false
}

// Check reports what is wrong with the notation of m, if anything.
func (m Model) Check() error {
	_, err := m.compile()
	return err
}

var compiled sync.Map // from Model to *function

func (m Model) compile() (*function, error) {
	if f, ok := compiled.Load(m); ok {
		return f.(*function), nil
	}
	expr, err := parser.ParseExpr("func(a, b, c, d, e, f) {" + string(m) + "\n}")
	if err != nil {
		return nil, fmt.Errorf("model %q: %w", m, err)
	}
	c := &compiler{err: &err}
	c.function(expr.(*ast.FuncLit))
	if err != nil {
		return nil, fmt.Errorf("model %q: %w", m, err)
	}
	for _, p := range c.f.Params {
		c.emit(op{Code: opLoad, Addr: p})
	}
	f, _ := compiled.LoadOrStore(m, c.f)
	return f.(*function), nil
}

// A compiler turns a model, or a literal in one, into a function.
type compiler struct {
	f        *function
	vars     map[string]reg
	outer    *compiler
	captured []reg // of outer
	err      *error
}

func (c *compiler) fail(format string, args ...any) reg {
	*c.err = fmt.Errorf(format, args...)
	return 0
}

func (c *compiler) emit(o op) reg {
	c.f.Ops = append(c.f.Ops, o)
	return o.Dst
}

// compute emits o with a new register for its result.
func (c *compiler) compute(o op) reg {
	o.Dst = c.f.newReg()
	return c.emit(o)
}

func (c *compiler) define(name string) reg {
	c.vars[name] = c.f.newReg()
	return c.vars[name]
}

func (c *compiler) function(lit *ast.FuncLit) {
	c.f, c.vars = new(function), map[string]reg{}
	for _, p := range lit.Type.Params.List {
		c.f.Params = append(c.f.Params, c.define(c.ident(p.Type)))
	}
	c.f.Results = []reg{c.define("r"), c.define("r2")}
	c.f.Self = c.define("self")
	for _, stmt := range lit.Body.List {
		switch stmt := stmt.(type) {
		case *ast.ExprStmt:
			c.expr(stmt.X)
		case *ast.AssignStmt:
			c.assign(stmt.Lhs[0], c.expr(stmt.Rhs[0]), stmt.Tok == token.OR_ASSIGN)
		default:
			c.fail("unexpected %T", stmt)
		}
	}
}

func (c *compiler) assign(to ast.Expr, src reg, quiet bool) {
	switch to := to.(type) {
	case *ast.Ident:
		dst, ok := c.vars[to.Name]
		if !ok {
			dst = c.define(to.Name)
		}
		c.emit(op{Code: opMove, Dst: dst, Src: src})
	case *ast.StarExpr:
		c.emit(op{Code: opStore, Addr: c.expr(to.X), Src: src, Quiet: quiet})
	case *ast.SelectorExpr:
		c.emit(op{Code: opStore, Addr: c.expr(to.X), To: to.Sel.Name + ".", Src: src, Quiet: quiet})
	default:
		c.fail("cannot assign to %T", to)
	}
}

func (c *compiler) variable(name string) reg {
	if r, ok := c.vars[name]; ok || name == "nil" {
		return r
	}
	if c.outer == nil {
		return c.fail("%s is not defined", name)
	}
	c.emit(op{Code: opLoad, Dst: c.define(name), Addr: c.f.Self, From: capturePath(len(c.captured))})
	c.captured = append(c.captured, c.outer.variable(name))
	return c.vars[name]
}

func (c *compiler) ident(e ast.Expr) string {
	id, ok := e.(*ast.Ident)
	if !ok {
		c.fail("%T in place of a name", e)
		return ""
	}
	return id.Name
}

// literal returns argument i, a string or a number, as text.
func (c *compiler) literal(args []ast.Expr, i int) string {
	if i < len(args) {
		if lit, ok := args[i].(*ast.BasicLit); ok {
			if s, err := strconv.Unquote(lit.Value); err == nil {
				return s
			}
			return lit.Value
		}
	}
	c.fail("argument %d is not a literal", i+1)
	return ""
}

func (c *compiler) exprs(list []ast.Expr) []reg {
	var regs []reg
	for _, e := range list {
		regs = append(regs, c.expr(e))
	}
	return regs
}

func (c *compiler) expr(e ast.Expr) reg {
	switch e := e.(type) {
	case *ast.Ident:
		return c.variable(e.Name)
	case *ast.ParenExpr:
		return c.expr(e.X)
	case *ast.StarExpr:
		return c.compute(op{Code: opLoad, Addr: c.expr(e.X)})
	case *ast.SelectorExpr:
		return c.compute(op{Code: opLoad, Addr: c.expr(e.X), From: e.Sel.Name + "."})
	case *ast.UnaryExpr:
		if sel, ok := e.X.(*ast.SelectorExpr); ok && e.Op == token.AND {
			return c.compute(op{Code: opAddr, Src: c.expr(sel.X), To: sel.Sel.Name + "."})
		}
	case *ast.BinaryExpr:
		either := c.compute(op{Code: opMove, Src: c.expr(e.X)})
		return c.emit(op{Code: opMove, Dst: either, Src: c.expr(e.Y)})
	case *ast.CompositeLit:
		value := c.f.newReg()
		for _, elt := range e.Elts {
			kv, ok := elt.(*ast.KeyValueExpr)
			if !ok {
				return c.fail("a field has no name")
			}
			c.emit(op{Code: opMove, Dst: value, To: c.ident(kv.Key) + ".", Src: c.expr(kv.Value)})
		}
		return value
	case *ast.FuncLit:
		inner := &compiler{outer: c, err: c.err}
		inner.function(e)
		c.f.literals = append(c.f.literals, inner.f)
		return c.compute(op{Code: opClosure, Param: len(c.f.literals) - 1, Args: inner.captured})
	case *ast.CallExpr:
		return c.call(e)
	}
	return c.fail("unexpected %T", e)
}

// calling emits o, a call, and returns its first result.
func (c *compiler) calling(o op, args []ast.Expr) reg {
	o.Args, o.Results = c.exprs(args), []reg{c.f.newReg()}
	c.emit(o)
	return o.Results[0]
}

func (c *compiler) call(e *ast.CallExpr) reg {
	switch fun := e.Fun.(type) {
	case *ast.SelectorExpr:
		o, receiver := op{Code: opInvoke, Name: Name{Ident: fun.Sel.Name}}, fun.X
		if try, ok := receiver.(*ast.CallExpr); ok && len(try.Args) == 1 {
			if id, ok := try.Fun.(*ast.Ident); ok && id.Name == "try" {
				o.Quiet, receiver = true, try.Args[0]
			}
		}
		o.Src = c.expr(receiver)
		return c.calling(o, e.Args)
	case *ast.Ident:
		if r, ok := c.intrinsic(fun.Name, e.Args); ok {
			return r
		}
	}
	return c.calling(op{Code: opCallValue, Src: c.expr(e.Fun)}, e.Args)
}

var noteKinds = map[string]Kind{"varies": Varying, "unordered": MapOrder, "waits": Waiting, "atomic": AtomicWrite, "use": Use}

func (c *compiler) intrinsic(name string, args []ast.Expr) (r reg, ok bool) {
	arg := func(i int) reg {
		if i >= len(args) {
			return c.fail("%s needs %d arguments", name, i+1)
		}
		return c.expr(args[i])
	}
	typeArg := func() []*typ {
		n, _ := strconv.Atoi(c.literal(args, 1))
		return []*typ{{Kind: paramType, Index: n}}
	}
	switch name {
	case "field":
		r = c.compute(op{Code: opMove, Src: arg(0), From: c.literal(args, 1) + "."})
	case "fresh":
		r = c.compute(op{Code: opAlloc})
		for _, src := range c.exprs(args) {
			c.emit(op{Code: opStore, Addr: r, Src: src, Quiet: true})
		}
	case "region", "empty":
		o := op{Code: opRegion, Text: c.literal(args, 0), Quiet: name == "empty"}
		if len(args) > 1 {
			o.Param = typeArg()[0].Index + 1
		}
		r = c.compute(o)
	case "call":
		r = c.calling(op{Code: opCall, Name: Name{c.literal(args, 0), c.literal(args, 1)}}, args[min(2, len(args)):])
	case "parallel":
		r = c.calling(op{Code: opCallValue, Src: arg(0), Parallel: true}, args[min(1, len(args)):])
	case "part":
		r = c.compute(op{Code: opPart, Src: arg(0)})
	case "apart":
		r = c.compute(op{Code: opApart, Src: arg(0)})
	case "hidden":
		iface := c.literal(args, 0)
		dot := strings.LastIndexByte(iface, '.')
		r = c.compute(op{Code: opBox, Src: arg(1), Types: []*typ{{Kind: hiddenType, Name: Name{iface[:max(dot, 0)], iface[dot+1:]}}}})
	case "boxed":
		r = c.compute(op{Code: opBox, Src: arg(0), Types: typeArg()})
	case "inside":
		r = c.compute(op{Code: opInside, Src: arg(0)})
	case "keep":
		c.emit(op{Code: opStore, Kind: Keep, Addr: arg(0), Src: arg(1)})
	case "unbox":
		o := op{Code: opAssert, Src: arg(0)}
		if len(args) > 1 {
			o.Types = typeArg()
		}
		r = c.compute(o)
	case "unboxInto":
		c.emit(op{Code: opAssertInto, Addr: arg(0), Src: arg(1)})
	case "having":
		r = c.compute(op{Code: opHaving, Src: arg(0), Name: Name{Ident: c.literal(args, 1)}})
	case "write":
		for _, addr := range c.exprs(args) {
			c.emit(op{Code: opStore, Addr: addr})
		}
	case "atomic", "use":
		c.emit(op{Code: opNote, Kind: noteKinds[name], Args: c.exprs(args)})
	case "varies", "unordered", "waits":
		c.emit(op{Code: opNote, Kind: noteKinds[name], Text: c.literal(args, 0)})
	case fmtPrinter, logPrinter, jsonPrinter:
		c.emit(op{Code: opFormat, Src: arg(0), Text: name})
	default:
		return 0, false
	}
	return r, true
}
