package summarize

import (
	"cmp"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// call lowers a call. Its value is nil for a go or defer statement.
func (l *lowerer) call(c *ssa.CallCommon, value *ssa.Call) {
	var results []ir.Reg
	if shallow, split := l.shallow[value]; split {
		results = []ir.Reg{shallow}
	} else if value != nil {
		results = l.results(value)
	}
	if b, ok := c.Value.(*ssa.Builtin); ok {
		l.builtin(b.Name(), c.Args, cmp.Or(results...)) // a builtin has at most one
		return
	}
	o := ir.Op{Args: l.regsOf(c.Args), Results: results, Call: l.callFacts(c, value)}
	o.Call.Flags = l.flagArgs(c)
	for i, arg := range c.Args {
		o.Args[i] = l.either(o.Args[i], l.passed[argument{value, i}])
		o.FloatArgs = append(o.FloatArgs, l.handedOn(arg))
	}
	if value != nil {
		o.FloatResults, o.Rank = l.floatResults(value), l.rank(value)
	}
	switch fn, static := c.Value.(*ssa.Function); {
	case c.IsInvoke():
		o.Code, o.Src, o.Name = ir.OpInvoke, l.receiver(c.Value), methodName(c.Method)
		o.Expr, o.Funcs = describeValue(c.Value)+"."+c.Method.Name(), calledThrough(c)
		if t := c.Value.Type(); !isInterface(t) {
			o.Src = l.compute(ir.Op{Code: ir.OpBox, Src: l.reg(c.Value), Types: l.describeAll(t)})
		}
	case static && fn.Parent() == nil && !isWrapper(fn):
		o.Code = ir.OpCall
		o.Name, o.Types = l.callee(fn)
		if name, ok := strings.CutPrefix(o.Name.Ident, "_Cfunc_"); ok {
			l.note(ir.UnknownCode, "calls C."+name, o.Args...)
			return
		}
	default:
		o.Code, o.Src, o.Expr, o.Funcs = ir.OpCallValue, l.reg(c.Value), describeValue(c.Value), calledThrough(c)
	}
	if !c.Pos().IsValid() && len(c.Args) == 1 { // the call behind a range over a function
		if body, ok := c.Args[0].(*ssa.MakeClosure); ok {
			l.pos = body.Fn.Pos()
		}
	}
	o.Repeat = l.syntax.mapOrder.repeats[l.pos]
	l.emit(o)
}

func (l *lowerer) builtin(name string, args []ssa.Value, dst ir.Reg) {
	write := func(verb string, src ir.Reg) {
		l.emit(ir.Op{Code: ir.OpStore, Addr: l.reg(args[0]), Src: src, Text: verb + " " + describeValue(args[0])})
	}
	switch name {
	case "append":
		l.append(args[0], args[1], dst)
	case "copy":
		if dst != 0 { // the shallow one of a deep copy
			l.emit(ir.Op{Code: ir.OpFill, Addr: dst, Src: l.elements(args[1])})
		} else {
			write("copies into", l.elements(args[1]))
		}
	case "clear":
		write("clears", 0)
	case "delete":
		write("deletes from", 0)
	case "close":
		l.close(args[0])
	case "len", "cap":
		if is[*types.Chan](args[0].Type()) {
			l.poll(args[0], "asks a channel's length")
		} else if is[*types.Map](args[0].Type()) {
			l.emit(ir.Op{Code: ir.OpLoad, Addr: l.reg(args[0])})
		}
	case "panic":
		l.panics(args[0])
	case "recover":
		l.emit(ir.Op{Code: ir.OpLoad, Dst: dst, Addr: l.compute(ir.Op{Code: ir.OpPanics})})
	case "ssa:wrapnilchk":
		l.move(dst, l.reg(args[0]))
	case "min", "max", "real", "imag", "complex", "print", "println", "ssa:deferstack", "Sizeof", "Alignof", "Offsetof":
	case "Add", "Slice", "SliceData", "String", "StringData":
		l.note(ir.UnknownCode, "uses unsafe."+name)
		l.move(dst, l.reg(args[0]))
	default:
		l.note(ir.UnknownCode, "calls the unknown builtin "+name, l.regsOf(args)...)
	}
}

// elements reads the elements of s, a slice or a string, and returns their register.
func (l *lowerer) elements(s ssa.Value) ir.Reg {
	t, ok := termOf[*types.Slice](s.Type())
	if !ok || l.reg(s) == 0 {
		return 0
	}
	r := l.regFor(t.Elem())
	l.load(r, l.reg(s), "", t.Elem())
	return r
}

// append counts as a write to s unless s is known to have no room.
func (l *lowerer) append(s, more ssa.Value, dst ir.Reg) {
	grown, added := l.compute(ir.Op{Code: ir.OpAlloc, Hint: ir.Grown, Loops: l.loops[l.block]}), l.elements(more)
	for _, src := range []ir.Reg{l.elements(s), added} {
		if src != 0 {
			l.emit(ir.Op{Code: ir.OpFill, Addr: grown, Src: src})
		}
	}
	l.move(dst, grown)
	full, empty := hasNoRoom(s)
	if !full && l.reg(s) != 0 {
		l.emit(ir.Op{Code: ir.OpStore, Addr: l.reg(s), Src: added, Hint: ir.Append, Text: "appends to " + describeValue(s)})
	}
	if !full || !empty && !listsElements(more) {
		l.move(dst, l.reg(s))
	}
}

// hasNoRoom reports whether s has the form x[:n:n] or slices.Clip(x), and whether n is 0.
func hasNoRoom(s ssa.Value) (full, empty bool) {
	switch s := s.(type) {
	case *ssa.Slice:
		if s.Max == nil || !sameValue(s.High, s.Max) {
			return false, false
		}
		n, ok := s.Max.(*ssa.Const)
		return true, ok && n.Int64() == 0
	case *ssa.Call:
		fn := s.Call.StaticCallee()
		return fn != nil && calleeName(fn) == ir.Name{Pkg: "slices", Ident: "Clip"}, false
	}
	return false, false
}

// listsElements reports whether s holds the arguments of a variadic call.
func listsElements(s ssa.Value) bool {
	if slice, ok := s.(*ssa.Slice); ok {
		a, ok := slice.X.(*ssa.Alloc)
		return ok && a.Comment == "varargs"
	}
	return false
}
