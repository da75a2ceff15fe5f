package effects

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// call lowers a call. Its value is nil for a go or defer statement.
func (l *lowerer) call(c *ssa.CallCommon, value *ssa.Call) {
	var results []reg
	if value != nil {
		results = l.results(value)
	}
	if b, ok := c.Value.(*ssa.Builtin); ok {
		var dst reg
		if len(results) > 0 {
			dst = results[0]
		}
		l.builtin(b.Name(), c.Args, dst)
		return
	}
	o := op{Args: l.all(c.Args), Results: results}
	for _, arg := range c.Args {
		o.FloatArgs = append(o.FloatArgs, l.products(arg))
	}
	if value != nil {
		o.FloatResults = l.floatResults(value)
	}
	switch fn, static := c.Value.(*ssa.Function); {
	case c.IsInvoke():
		o.Code, o.Src, o.Name = opInvoke, l.receiver(c.Value), methodName(c.Method)
		o.Text = describeValue(c.Value) + "." + c.Method.Name()
		if t := c.Value.Type(); !isInterface(t) {
			o.Src = l.f.newReg()
			l.emit(op{Code: opBox, Dst: o.Src, Src: l.reg(c.Value), Types: []*typ{l.describe(t)}})
		}
	case static && fn.Parent() == nil && !isWrapper(fn):
		o.Code = opCall
		o.Name, o.Types = l.callee(fn)
		if name, ok := strings.CutPrefix(o.Name.Ident, "_Cfunc_"); ok {
			l.note(Unknown, "calls C."+name, o.Args...)
			return
		}
		if o.Name.Pkg == "sync/atomic" && value != nil {
			defer l.published(value)
		}
	default:
		o.Code, o.Src, o.Text = opCallValue, l.reg(c.Value), describeValue(c.Value)
	}
	if !c.Pos().IsValid() && len(c.Args) == 1 { // the call behind a range over a function
		if body, ok := c.Args[0].(*ssa.MakeClosure); ok {
			l.pos = body.Fn.Pos()
		}
	}
	l.emit(o)
}

// published makes the stores through a pointer, after call has put it in an
// atomic variable, count as writes behind that variable.
func (l *lowerer) published(call *ssa.Call) {
	args := call.Call.Args
	pointer := args[len(args)-1]
	if box, ok := pointer.(*ssa.MakeInterface); ok {
		pointer = box.X
	}
	if len(args) < 2 || l.content(pointer.Type()) != references {
		return
	}
	var shared reg
	eachAfter(call, pointer, func(instr ssa.Instruction) {
		if s, ok := instr.(*ssa.Store); ok && elementAddress(s.Addr).base == pointer {
			if shared == 0 {
				shared = l.f.newReg()
				l.emit(op{Code: opLoad, Dst: shared, Addr: l.reg(args[0])})
			}
			l.pos = s.Pos()
			l.emit(op{Code: opStore, Addr: shared, Text: "assigns " + describeVariable(s.Addr)})
		}
	})
}

// eachAfter visits the instructions that may follow from, until v is next defined.
func eachAfter(from ssa.Instruction, v ssa.Value, visit func(ssa.Instruction)) {
	seen := map[*ssa.BasicBlock]bool{}
	var walk func(b *ssa.BasicBlock, start int)
	walk = func(b *ssa.BasicBlock, start int) {
		for _, instr := range b.Instrs[start:] {
			if defined, _ := instr.(ssa.Value); defined == v {
				return
			}
			visit(instr)
		}
		for _, next := range b.Succs {
			if !seen[next] {
				seen[next] = true
				walk(next, 0)
			}
		}
	}
	walk(from.Block(), slices.Index(from.Block().Instrs, from)+1)
}

func (l *lowerer) builtin(name string, args []ssa.Value, dst reg) {
	write := func(verb string, src reg) {
		l.emit(op{Code: opStore, Addr: l.reg(args[0]), Src: src, Text: verb + " " + describeValue(args[0])})
	}
	switch name {
	case "append":
		l.append(args[0], args[1], dst)
	case "copy":
		write("copies into", l.elements(args[1]))
	case "clear":
		write("clears", 0)
	case "delete":
		write("deletes from", 0)
	case "close":
		l.note(Concurrency, "closes a channel")
	case "len", "cap":
		if _, ok := termOf[*types.Chan](args[0].Type()); ok {
			l.note(Concurrency, "asks a channel's length")
		}
	case "panic":
		l.panics(args[0])
	case "recover":
		addr := l.f.newReg()
		l.emit(op{Code: opPanics, Dst: addr})
		l.emit(op{Code: opLoad, Dst: dst, Addr: addr})
	case "ssa:wrapnilchk":
		l.move(dst, l.reg(args[0]))
	case "min", "max", "real", "imag", "complex", "print", "println", "ssa:deferstack", "Sizeof", "Alignof", "Offsetof":
	case "Add", "Slice", "SliceData", "String", "StringData":
		l.note(Unknown, "uses unsafe."+name)
		l.move(dst, l.reg(args[0]))
	default:
		l.note(Unknown, "calls the unknown builtin "+name, l.all(args)...)
	}
}

// elements reads the elements of s, a slice or a string, and returns their register.
func (l *lowerer) elements(s ssa.Value) reg {
	t, ok := termOf[*types.Slice](s.Type())
	if !ok || l.reg(s) == 0 {
		return 0
	}
	r := l.regFor(t.Elem())
	l.load(r, l.reg(s), "", t.Elem())
	return r
}

// append counts as a write to s unless s is known to have no room.
func (l *lowerer) append(s, more ssa.Value, dst reg) {
	grown, added := l.alloc(), l.elements(more)
	for _, src := range []reg{l.elements(s), added} {
		if src != 0 {
			l.emit(op{Code: opStore, Addr: grown, Src: src, Quiet: true})
		}
	}
	l.move(dst, grown)
	full, empty := hasNoRoom(s)
	if !full && l.reg(s) != 0 {
		l.emit(op{Code: opStore, Addr: l.reg(s), Src: added, Text: "appends to " + describeValue(s)})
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
		return fn != nil && calleeName(fn) == Name{"slices", "Clip"}, false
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

// sameValue reports whether a and b are spelt alike, and so are equal if
// nothing is stored between them.
func sameValue(a, b ssa.Value) bool {
	if a == b {
		return true
	}
	switch a := a.(type) {
	case *ssa.Const:
		b, ok := b.(*ssa.Const)
		return ok && a.Value != nil && b.Value != nil && a.Value.Kind() == b.Value.Kind() && constant.Compare(a.Value, token.EQL, b.Value)
	case *ssa.Call:
		b, ok := b.(*ssa.Call)
		return ok && isLen(a) && isLen(b) && sameValue(a.Call.Args[0], b.Call.Args[0])
	case *ssa.UnOp:
		b, ok := b.(*ssa.UnOp)
		return ok && a.Op == token.MUL && b.Op == token.MUL && sameValue(a.X, b.X)
	case *ssa.FieldAddr:
		b, ok := b.(*ssa.FieldAddr)
		return ok && a.Field == b.Field && sameValue(a.X, b.X)
	case *ssa.IndexAddr:
		b, ok := b.(*ssa.IndexAddr)
		return ok && sameValue(a.X, b.X) && sameValue(a.Index, b.Index)
	case *ssa.Field:
		b, ok := b.(*ssa.Field)
		return ok && a.Field == b.Field && sameValue(a.X, b.X)
	}
	return false
}

func isLen(c *ssa.Call) bool {
	b, ok := c.Call.Value.(*ssa.Builtin)
	return ok && b.Name() == "len"
}
