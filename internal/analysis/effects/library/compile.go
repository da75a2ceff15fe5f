package library

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

var compiled sync.Map // from Model to *ir.Func

// Compile returns m as a function. It panics if m is malformed, as every model
// is part of ecsgen.
func (m Model) Compile() *ir.Func {
	if f, ok := compiled.Load(m); ok {
		return f.(*ir.Func)
	}
	c := &compiler{model: m}
	expr, err := parser.ParseExpr("func(a, b, c, d, e, f) {" + string(m) + "\n}")
	if err != nil {
		panic(c.errorf("%w", err))
	}
	c.function(expr.(*ast.FuncLit))
	for _, p := range c.f.Params {
		c.emit(ir.Op{Code: ir.OpLoad, Addr: p})
	}
	inOrder(c.f)
	f, _ := compiled.LoadOrStore(m, c.f)
	return f.(*ir.Func)
}

// A compiler turns a model, or a literal in one, into a function.
type compiler struct {
	model    Model
	f        *ir.Func
	vars     map[string]ir.Reg
	outer    *compiler
	captured []ir.Reg // of outer
}

func (c *compiler) errorf(format string, args ...any) error {
	return fmt.Errorf("model %q: %w", c.model, fmt.Errorf(format, args...))
}

func (c *compiler) emit(o ir.Op) { c.f.Ops = append(c.f.Ops, o) }

// compute emits o with a new register for its result.
func (c *compiler) compute(o ir.Op) ir.Reg {
	o.Dst = c.f.NewReg()
	c.emit(o)
	return o.Dst
}

// define returns the register of a variable, which is new if need be.
func (c *compiler) define(name string) ir.Reg {
	if c.vars[name] == 0 {
		c.vars[name] = c.f.NewReg()
	}
	return c.vars[name]
}

func (c *compiler) function(lit *ast.FuncLit) {
	c.f, c.vars = new(ir.Func), map[string]ir.Reg{}
	for _, p := range lit.Type.Params.List {
		c.f.Params = append(c.f.Params, c.define(types.ExprString(p.Type)))
	}
	c.f.Results = []ir.Reg{c.define("r"), c.define("r2"), c.define("r3")}
	c.f.Self = c.define("self")
	for _, stmt := range lit.Body.List {
		switch stmt := stmt.(type) {
		case *ast.ExprStmt:
			c.expr(stmt.X)
		case *ast.AssignStmt:
			store, ok := map[token.Token]ir.Opcode{token.ASSIGN: ir.OpStore, token.OR_ASSIGN: ir.OpFill}[stmt.Tok]
			if !ok || len(stmt.Rhs) > 1 {
				panic(c.errorf("an assignment must be x = y, x |= y or x, y = f()"))
			}
			for i, src := range c.values(stmt.Rhs[0], len(stmt.Lhs)) {
				c.assign(stmt.Lhs[i], src, store)
			}
		default:
			panic(c.errorf("unexpected %T", stmt))
		}
	}
}

// values compiles e, which must be a call if it is to have more than one value.
func (c *compiler) values(e ast.Expr, n int) []ir.Reg {
	first := c.expr(e)
	if n == 1 {
		return []ir.Reg{first}
	}
	last := len(c.f.Ops) - 1
	if last < 0 || !slices.Contains(c.f.Ops[last].Results, first) {
		panic(c.errorf("%s has one value", types.ExprString(e)))
	}
	call := &c.f.Ops[last]
	for len(call.Results) < n {
		call.Results = append(call.Results, c.f.NewReg())
	}
	return call.Results
}

func (c *compiler) assign(to ast.Expr, src ir.Reg, store ir.Opcode) {
	switch to := to.(type) {
	case *ast.Ident:
		c.emit(ir.Op{Code: ir.OpMove, Dst: c.define(to.Name), Src: src})
	case *ast.StarExpr:
		c.emit(ir.Op{Code: store, Addr: c.expr(to.X), Src: src})
	case *ast.SelectorExpr:
		c.emit(ir.Op{Code: store, Addr: c.expr(to.X), To: to.Sel.Name + ".", Src: src})
	default:
		panic(c.errorf("cannot assign to %T", to))
	}
}

func (c *compiler) variable(name string) ir.Reg {
	if r, ok := c.vars[name]; ok || name == "nil" {
		return r
	}
	if c.outer == nil {
		panic(c.errorf("%s is not defined", name))
	}
	c.emit(ir.Op{Code: ir.OpLoad, Dst: c.define(name), Addr: c.f.Self, From: ir.IndexPath(len(c.captured))})
	c.captured = append(c.captured, c.outer.variable(name))
	return c.vars[name]
}

func (c *compiler) exprs(list []ast.Expr) (regs []ir.Reg) {
	for _, e := range list {
		regs = append(regs, c.expr(e))
	}
	return regs
}

func (c *compiler) expr(e ast.Expr) ir.Reg {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return c.variable(e.Name)
	case *ast.StarExpr:
		return c.compute(ir.Op{Code: ir.OpLoad, Addr: c.expr(e.X)})
	case *ast.SelectorExpr:
		return c.compute(ir.Op{Code: ir.OpLoad, Addr: c.expr(e.X), From: e.Sel.Name + "."})
	case *ast.BinaryExpr:
		if e.Op == token.OR {
			either := c.compute(ir.Op{Code: ir.OpMove, Src: c.expr(e.X)})
			c.emit(ir.Op{Code: ir.OpMove, Dst: either, Src: c.expr(e.Y)})
			return either
		}
	case *ast.CompositeLit:
		value := c.f.NewReg()
		for _, elt := range e.Elts {
			kv, ok := elt.(*ast.KeyValueExpr)
			if !ok {
				panic(c.errorf("a field has no name"))
			}
			c.emit(ir.Op{Code: ir.OpMove, Dst: value, To: types.ExprString(kv.Key) + ".", Src: c.expr(kv.Value)})
		}
		return value
	case *ast.FuncLit:
		inner := &compiler{model: c.model, outer: c}
		inner.function(e)
		return c.compute(ir.Op{Code: ir.OpLiteral, Literal: inner.f, Args: inner.captured})
	case *ast.CallExpr:
		return c.call(e)
	}
	panic(c.errorf("unexpected %T", e))
}

// calling emits o, a call, and returns its first result.
func (c *compiler) calling(o ir.Op, args []ast.Expr) ir.Reg {
	o.Args, o.Results = c.exprs(args), []ir.Reg{c.f.NewReg()}
	c.emit(o)
	return o.Results[0]
}

// call compiles a call of a method, a word of the notation, or a func value.
func (c *compiler) call(e *ast.CallExpr) ir.Reg {
	if method, ok := e.Fun.(*ast.SelectorExpr); ok {
		code, receiver := ir.OpInvoke, method.X
		if try, ok := receiver.(*ast.CallExpr); ok && len(try.Args) == 1 && types.ExprString(try.Fun) == "try" {
			code, receiver = ir.OpTryInvoke, try.Args[0]
		}
		return c.calling(ir.Op{Code: code, Src: c.expr(receiver), Name: ir.Name{Ident: method.Sel.Name}}, e.Args)
	}
	word, args := types.ExprString(e.Fun), arguments{c, e}
	if step, ok := syncWords[word]; ok {
		return c.compute(ir.Op{Code: ir.OpSync, Sync: step, Src: args.reg(0)})
	}
	switch word {
	case "field":
		return c.compute(ir.Op{Code: ir.OpMove, Src: args.reg(0), From: args.literal(1) + "."})
	case "fresh":
		r := c.compute(ir.Op{Code: ir.OpAlloc})
		for _, src := range c.exprs(e.Args) {
			c.emit(ir.Op{Code: ir.OpFill, Addr: r, Src: src})
		}
		return r
	case "region", "empty":
		return c.compute(ir.Op{Code: opcodes[word], Name: ir.Name{Ident: args.literal(0)}, Types: args.typeArg()})
	case "part", "apart", "inside", "elements":
		return c.compute(ir.Op{Code: opcodes[word], Src: args.reg(0)})
	case "boxed", "unbox":
		return c.compute(ir.Op{Code: opcodes[word], Src: args.reg(0), Types: args.typeArg()})
	case "hidden":
		name := args.literal(0)
		dot := strings.LastIndexByte(name, '.')
		hidden := &ir.Type{Kind: ir.HiddenType, Name: ir.Name{Pkg: name[:max(dot, 0)], Ident: name[dot+1:]}}
		return c.compute(ir.Op{Code: ir.OpBox, Src: args.reg(1), Types: []*ir.Type{hidden}})
	case "having":
		return c.compute(ir.Op{Code: ir.OpHaving, Src: args.reg(0), Name: ir.Name{Ident: args.literal(1)}})
	case "call":
		o := ir.Op{Code: ir.OpCall, Name: ir.Name{Pkg: args.literal(0), Ident: args.literal(1)}}
		return c.calling(o, e.Args[2:])
	case "callInstance":
		o := ir.Op{Code: ir.OpCall, Name: ir.Name{Pkg: args.literal(0), Ident: args.literal(1)}}
		for i := range args.number(2) {
			o.Types = append(o.Types, &ir.Type{Kind: ir.ParamType, Index: i})
		}
		return c.calling(o, e.Args[3:])
	case "parallel":
		o := ir.Op{Code: ir.OpParallel, Src: args.reg(0)}
		return c.calling(o, e.Args[1:])
	case "keep", "unboxInto":
		c.emit(ir.Op{Code: opcodes[word], Addr: args.reg(0), Src: args.reg(1)})
	case "write":
		for _, addr := range c.exprs(e.Args) {
			c.emit(ir.Op{Code: ir.OpStore, Addr: addr})
		}
	case "atomic", "use":
		c.emit(ir.Op{Code: ir.OpNote, Kind: noteKinds[word], Args: c.exprs(e.Args)})
	case "varies", "unordered", "waits":
		c.emit(ir.Op{Code: ir.OpNote, Kind: noteKinds[word], Text: args.literal(0)})
	case "starts":
		c.emit(ir.Op{Code: ir.OpNote, Kind: ir.Concurrency, Text: args.literal(0)})
		fn := args.reg(1)
		c.emit(ir.Op{Code: ir.OpGo, Args: []ir.Reg{fn}, Text: args.literal(0)})
		c.calling(ir.Op{Code: ir.OpCallValue, Src: fn}, nil)
	case "format", "log", "marshal":
		c.emit(ir.Op{Code: ir.OpFormat, Src: args.reg(0), Formatter: formatters[word]})
	case "walk":
		formatter, ok := walks[args.literal(0)]
		if !ok {
			panic(c.errorf("there is no walk %q", args.literal(0)))
		}
		c.emit(ir.Op{Code: ir.OpFormat, Src: args.reg(1), Args: c.exprs(e.Args[2:]), Formatter: formatter})
	default:
		return c.calling(ir.Op{Code: ir.OpCallValue, Src: c.expr(e.Fun)}, e.Args)
	}
	return 0
}

// What tells apart the words that share a case.
var (
	opcodes = map[string]ir.Opcode{
		"region": ir.OpRegion, "empty": ir.OpEmptyRegion, "part": ir.OpPart, "apart": ir.OpApart, "inside": ir.OpInside,
		"boxed": ir.OpBox, "unbox": ir.OpAssert, "keep": ir.OpKeep, "unboxInto": ir.OpAssertInto, "elements": ir.OpElements,
	}
	noteKinds  = map[string]ir.Kind{"varies": ir.Varying, "unordered": ir.MapOrder, "waits": ir.Waiting, "atomic": ir.AtomicWrite, "use": ir.Use}
	formatters = map[string]ir.Formatter{"format": ir.Fmt, "log": ir.Slog, "marshal": ir.JSON}
	walks      = map[string]ir.Formatter{
		"gob": ir.Gob, "xml": ir.XML, "template": ir.Template, "inspect": ir.Inspect, "json v2": ir.JSONv2,
		"from json": ir.FromJSON, "from json v2": ir.FromJSONv2, "from gob": ir.FromGob, "from xml": ir.FromXML,
	}
)

// arguments reads those of a word of the notation.
type arguments struct {
	*compiler
	*ast.CallExpr
}

func (a arguments) reg(i int) ir.Reg {
	if i >= len(a.Args) {
		panic(a.errorf("%s needs %d arguments", a.Fun, i+1))
	}
	return a.expr(a.Args[i])
}

// literal returns argument i, a string or a number, as text.
func (a arguments) literal(i int) string {
	if i < len(a.Args) {
		if lit, ok := a.Args[i].(*ast.BasicLit); ok {
			unquoted, _ := strconv.Unquote(lit.Value)
			return cmp.Or(unquoted, lit.Value)
		}
	}
	panic(a.errorf("argument %d is not a literal", i+1))
}

// typeArg returns the type parameter that the second argument numbers, if there is one.
func (a arguments) typeArg() []*ir.Type {
	if len(a.Args) < 2 {
		return nil
	}
	return []*ir.Type{{Kind: ir.ParamType, Index: a.number(1)}}
}

func (a arguments) number(i int) int {
	n, err := strconv.Atoi(a.literal(i))
	if err != nil {
		panic(a.errorf("%w", err))
	}
	return n
}
