package effects

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strconv"

	"golang.org/x/tools/go/ssa"
)

// A lowerer makes the summary of one function.
type lowerer struct {
	*summarizer
	fn          *ssa.Function
	f           *function
	regs        map[ssa.Value]reg
	tuples      map[ssa.Value][]reg
	floats      map[ssa.Value]reg // second registers
	floatTuples map[*ssa.Call][]reg
	local       map[ssa.Instruction]bool // loads and stores that lowerLocal has dealt with
	order       map[ssa.Instruction]int  // place in the block
	stores      map[address][]*ssa.Store
	reads       map[address]bool
	pos         token.Pos // of the instruction in hand
}

func (p *summarizer) lower(fn *ssa.Function) (f *function) {
	l := &lowerer{
		summarizer:  p,
		fn:          fn,
		f:           &function{Ident: p.names[fn].Ident},
		regs:        map[ssa.Value]reg{},
		tuples:      map[ssa.Value][]reg{},
		floats:      map[ssa.Value]reg{},
		floatTuples: map[*ssa.Call][]reg{},
		local:       map[ssa.Instruction]bool{},
		order:       map[ssa.Instruction]int{},
		stores:      map[address][]*ssa.Store{},
		reads:       map[address]bool{},
		pos:         fn.Pos(),
	}
	defer func() {
		if r := recover(); r != nil {
			l.note(Unknown, fmt.Sprintf("runs code that the analyzer failed on (%v)", r), l.f.Params...)
			f = l.f
		}
	}()
	if decl, ok := fn.Syntax().(*ast.FuncDecl); ok && p.Trusted != nil {
		l.f.Trusted = p.Trusted(decl)
	}
	l.signature()
	if len(fn.Blocks) == 0 {
		l.note(Unknown, "runs code with no Go body (assembly or linkname)", l.f.Params...)
		return l.f
	}
	var allocs []*ssa.Alloc
	for _, b := range fn.Blocks {
		for i, instr := range b.Instrs {
			l.order[instr] = i
			switch instr := instr.(type) {
			case *ssa.Alloc:
				allocs = append(allocs, instr)
			case *ssa.Store:
				at := addressOf(instr.Addr)
				l.stores[at] = append(l.stores[at], instr)
			}
		}
	}
	for _, a := range allocs {
		l.lowerLocal(a)
	}
	for _, b := range fn.Blocks {
		for _, instr := range b.Instrs {
			if instr.Pos().IsValid() {
				l.pos = instr.Pos()
			}
			l.instruction(instr)
		}
	}
	return l.f
}

func (l *lowerer) signature() {
	sig := l.fn.Signature
	for _, p := range l.fn.Params {
		l.f.Params = append(l.f.Params, l.reg(p))
		l.f.FloatParams = append(l.f.FloatParams, l.products(p))
	}
	for v := range sig.Results().Variables() {
		l.f.Results = append(l.f.Results, l.regFor(v.Type()))
		l.f.FloatResults = append(l.f.FloatResults, l.floatRegFor(v.Type()))
	}
	if len(l.fn.FreeVars) > 0 {
		l.f.Self = l.f.newReg()
	}
	for i, v := range l.fn.FreeVars {
		if r := l.reg(v); r != 0 {
			l.emit(op{Code: opLoad, Dst: r, Addr: l.f.Self, From: capturePath(i)})
		}
	}
}

func capturePath(i int) path { return strconv.Itoa(i) + "." }

func (l *lowerer) emit(o op) {
	if o.Text != "" || o.Code >= opCall || o.Code == opLoad {
		at := l.Fset.Position(l.pos)
		if o.pos = l.pos; at.IsValid() {
			o.File, o.Line, o.Col = l.fileNumber(at.Filename), int32(at.Line), int32(at.Column)
		}
	}
	l.f.Ops = append(l.f.Ops, o)
}

func (l *lowerer) note(kind Kind, text string, args ...reg) {
	l.emit(op{Code: opNote, Kind: kind, Text: text, Args: args})
}

func (l *lowerer) move(dst, src reg) {
	if dst != 0 && src != 0 && dst != src {
		l.emit(op{Code: opMove, Dst: dst, Src: src})
	}
}

// load emits dst = (*addr).from, for a value of type t.
func (l *lowerer) load(dst, addr reg, from path, t types.Type) {
	l.emit(op{Code: opLoad, Dst: dst, Addr: addr, From: from, Plain: l.content(t) == tracked, Pointer: isPointerLike(t)})
}

func isPointerLike(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Slice, *types.Map, *types.Chan:
		return true
	}
	return false
}

func (l *lowerer) regFor(t types.Type) reg {
	if l.content(t) == nothing {
		return 0
	}
	return l.f.newReg()
}

// alloc returns a register that points to new memory.
func (l *lowerer) alloc() reg {
	r := l.f.newReg()
	l.emit(op{Code: opAlloc, Dst: r})
	return r
}

// reg returns the register of v. Values that stand for an address or a
// function are only given their operation here, when something uses them.
func (l *lowerer) reg(v ssa.Value) reg {
	r, ok := l.regs[v]
	if ok || v == nil {
		return r
	}
	switch v := v.(type) {
	case *ssa.Const, *ssa.Builtin:
	case *ssa.IndexAddr:
		r = l.reg(v.X)
		if elem, pointer := deref(v.X.Type()); pointer && len(terms(elem)) > 1 { // an array, or else a slice
			variable := r
			r = l.f.newReg()
			l.move(r, variable)
			l.emit(op{Code: opLoad, Dst: r, Addr: variable})
		}
	case *ssa.Slice:
		r = l.reg(v.X)
	case *ssa.SliceToArrayPointer:
		r = l.reg(v.X)
	case *ssa.ChangeInterface:
		r = l.reg(v.X)
	case *ssa.Range:
		r = l.reg(v.X)
	case *ssa.Global:
		r = l.f.newReg()
		l.emit(op{Code: opGlobal, Dst: r, Name: Name{v.Pkg.Pkg.Path(), v.Name()}})
	case *ssa.Function:
		r = l.f.newReg()
		name, args := l.callee(v)
		l.emit(op{Code: opClosure, Dst: r, Name: name, Types: args})
	case *ssa.Alloc:
		r = l.f.newReg()
		l.emit(op{Code: opAlloc, Dst: r, Param: l.paramOf(v)})
	case *ssa.FieldAddr:
		r = l.f.newReg()
		at := addressOf(v)
		l.emit(op{Code: opAddr, Dst: r, Src: l.reg(at.base), To: at.path})
		l.move(r, l.watcher(v))
	default:
		r = l.regFor(v.Type())
	}
	l.regs[v] = r
	return r
}

// results returns a register for each member of v, which may be a tuple.
func (l *lowerer) results(v ssa.Value) []reg {
	tuple, ok := v.Type().(*types.Tuple)
	if !ok {
		return []reg{l.reg(v)}
	}
	if l.tuples[v] == nil {
		for member := range tuple.Variables() {
			l.tuples[v] = append(l.tuples[v], l.regFor(member.Type()))
		}
	}
	return l.tuples[v]
}

func (l *lowerer) instruction(instr ssa.Instruction) {
	switch v := instr.(type) {
	case *ssa.Alloc, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Slice, *ssa.SliceToArrayPointer, *ssa.ChangeInterface,
		*ssa.Jump, *ssa.If, *ssa.RunDefers, *ssa.DebugRef:
	case *ssa.BinOp:
		l.arithmetic(v)
	case *ssa.Phi:
		for _, e := range v.Edges {
			l.move(l.reg(v), l.reg(e))
		}
	case *ssa.Extract:
		l.move(l.narrowed(v), l.results(v.Tuple)[v.Index])
	case *ssa.Field:
		if dst, src := l.narrowed(v), l.reg(v.X); dst != 0 && src != 0 {
			l.emit(op{Code: opMove, Dst: dst, Src: src, From: fieldOf(v.X.Type(), v.Field).Name() + ".", Plain: l.content(v.Type()) == tracked, Pointer: isPointerLike(v.Type())})
		}
	case *ssa.Index:
		l.move(l.narrowed(v), l.reg(v.X))
		if _, ok := termOf[*types.Slice](v.X.Type()); ok {
			l.load(l.reg(v), l.reg(v.X), "", v.Type())
		} else if _, ok := termOf[*types.Pointer](v.X.Type()); ok {
			l.load(l.reg(v), l.reg(v.X), "", v.Type())
		}
	case *ssa.UnOp:
		l.unary(v)
	case *ssa.Store:
		l.store(v)
	case *ssa.MakeSlice, *ssa.MakeMap, *ssa.MakeChan:
		l.emit(op{Code: opAlloc, Dst: l.reg(v.(ssa.Value))})
	case *ssa.MakeClosure:
		name, _ := l.callee(v.Fn.(*ssa.Function))
		l.emit(op{Code: opClosure, Dst: l.reg(v), Name: name, Args: l.all(v.Bindings)})
	case *ssa.MakeInterface:
		l.convert(v, v.X)
	case *ssa.ChangeType:
		l.convert(v, v.X)
	case *ssa.Convert:
		l.convert(v, v.X)
	case *ssa.MultiConvert:
		l.convert(v, v.X)
	case *ssa.TypeAssert:
		if dst := l.results(v)[0]; dst != 0 {
			l.emit(op{Code: opAssert, Dst: dst, Src: l.reg(v.X), Types: []*typ{l.describe(v.AssertedType)}})
		}
	case *ssa.Lookup:
		if m, ok := termOf[*types.Map](v.X.Type()); ok && v.CommaOk {
			l.load(l.results(v)[0], l.reg(v.X), valPath, m.Elem())
		} else if ok {
			l.load(l.narrowed(v), l.reg(v.X), valPath, m.Elem())
		}
	case *ssa.MapUpdate:
		text := "assigns " + describeValue(v.Map) + "[…]"
		l.emit(op{Code: opStore, Addr: l.reg(v.Map), To: valPath, Src: l.reg(v.Value), Text: text})
		if key := l.reg(v.Key); key != 0 {
			l.emit(op{Code: opStore, Addr: l.reg(v.Map), To: keyPath, Src: key, Text: text})
		}
	case *ssa.Range:
		if _, ok := termOf[*types.Map](v.X.Type()); ok && !l.syntax.orderless[v.Pos()] {
			l.note(MapOrder, "ranges over a map")
		}
	case *ssa.Next:
		if m, ok := termOf[*types.Map](v.Iter.(*ssa.Range).X.Type()); ok {
			l.load(l.results(v)[1], l.reg(v.Iter), keyPath, m.Key())
			l.load(l.results(v)[2], l.reg(v.Iter), valPath, m.Elem())
		}
	case *ssa.Return:
		for i, r := range v.Results {
			l.move(l.f.FloatResults[i], l.products(r))
			if src := l.reg(r); src != 0 {
				l.emit(op{Code: opMove, Dst: l.f.Results[i], Src: src, Text: "returns it"})
			}
		}
	case *ssa.Panic:
		l.panics(v.X)
	case *ssa.Call:
		l.call(&v.Call, v)
	case *ssa.Defer:
		l.call(&v.Call, nil)
	case *ssa.Go:
		l.note(Concurrency, "starts a goroutine")
		l.emit(op{Code: opGo, Args: append(l.all(v.Call.Args), l.reg(v.Call.Value)), Text: "starts a goroutine"})
		l.call(&v.Call, nil)
	case *ssa.Send:
		l.send(v.Chan, v.X)
	case *ssa.Select:
		l.selectStatement(v)
	default:
		l.note(Unknown, fmt.Sprintf("runs an instruction that the analyzer does not know (%T)", instr), l.f.Params...)
	}
}

func (l *lowerer) all(vs []ssa.Value) []reg {
	regs := make([]reg, len(vs))
	for i, v := range vs {
		regs[i] = l.reg(v)
	}
	return regs
}

func (l *lowerer) unary(v *ssa.UnOp) {
	switch v.Op {
	case token.ARROW:
		l.note(Waiting, "receives from a channel")
		l.emit(op{Code: opLoad, Dst: l.results(v)[0], Addr: l.reg(v.X)})
	case token.MUL:
		if !l.local[v] {
			l.loadThrough(v)
		}
	}
}

func (l *lowerer) send(channel, v ssa.Value) {
	l.note(Concurrency, "sends on a channel")
	if src := l.reg(v); src != 0 {
		l.emit(op{Code: opStore, Addr: l.reg(channel), Src: src, Text: "sends on " + describeValue(channel)})
	}
}

func (l *lowerer) selectStatement(v *ssa.Select) {
	l.note(Waiting, "selects on channels")
	received := l.results(v)[2:]
	for _, s := range v.States {
		if s.Dir == types.SendOnly {
			l.send(s.Chan, s.Send)
			continue
		}
		l.emit(op{Code: opLoad, Dst: received[0], Addr: l.reg(s.Chan)})
		received = received[1:]
	}
}

func (l *lowerer) panics(v ssa.Value) {
	if box, ok := v.(*ssa.MakeInterface); ok && l.content(box.X.Type()) == nothing && !notBasic(box.X.Type()) {
		return // a message
	}
	addr := l.f.newReg()
	l.emit(op{Code: opPanics, Dst: addr})
	l.emit(op{Code: opStore, Addr: addr, Src: l.reg(v), Quiet: true})
}

// convert lowers every conversion of x to v.
func (l *lowerer) convert(v, x ssa.Value) {
	from, to := x.Type(), v.Type()
	if isInterface(to) && !isInterface(from) {
		l.noteBoxed(from, l.pos)
		l.emit(op{Code: opBox, Dst: l.reg(v), Src: l.reg(x), Types: []*typ{l.describe(from)}})
		return
	}
	if isUnsafe(from) != isUnsafe(to) {
		var lost []reg // a pointer that becomes a number cannot be followed
		if l.reg(v) == 0 {
			lost = append(lost, l.reg(x))
		}
		l.note(Unknown, "uses unsafe.Pointer", lost...)
	}
	dst, src := l.reg(v), l.reg(x)
	_, fromText := termOf[*types.Basic](from)
	_, fromSlice := termOf[*types.Slice](from)
	if _, toSlice := termOf[*types.Slice](to); toSlice && fromText {
		l.emit(op{Code: opAlloc, Dst: dst})
	} else if fromSlice && !toSlice {
		l.emit(op{Code: opLoad, Dst: dst, Addr: src}) // to a string or an array
	}
	l.move(dst, src)
}

func isUnsafe(t types.Type) bool {
	for _, term := range terms(t) {
		if b, ok := term.(*types.Basic); ok && b.Kind() == types.UnsafePointer {
			return true
		}
	}
	return false
}
