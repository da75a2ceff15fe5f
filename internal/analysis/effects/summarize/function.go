package summarize

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// A lowerer makes the summary of one function.
type lowerer struct {
	*summarizer
	locking
	fn           *ssa.Function
	f            *ir.Func
	regs         map[ssa.Value]ir.Reg
	tuples       map[ssa.Value][]ir.Reg
	floats       map[ssa.Value]ir.Reg // float registers
	floatTuples  map[*ssa.Call][]ir.Reg
	promoted     map[ssa.Instruction]bool   // loads and stores that localVariable has dealt with
	shallow      map[ssa.Instruction]ir.Reg // for a clone that splitClone has dealt with, and its early uses
	passed       map[argument]ir.Reg        // see alsoPass
	overwritings map[pointerKey]*overwriting
	order        map[ssa.Instruction]int // place in the block
	ranks        []ir.Rank               // of the blocks, once one is needed
	stores       map[address][]*ssa.Store
	reads        map[address]bool
	columns      map[tableColumn]bool // see repeatsEntry
	loops        map[*ssa.BasicBlock][]int32
	literalBools func() bool     // see hasOnlyLiteralBools
	block        *ssa.BasicBlock // of the instruction in hand
	pos          token.Pos       // of the same
}

func (p *summarizer) function(fn *ssa.Function) (f *ir.Func) {
	l := &lowerer{
		summarizer:   p,
		fn:           fn,
		f:            &ir.Func{Ident: p.names[fn].Ident, Wrapper: isWrapper(fn)},
		regs:         map[ssa.Value]ir.Reg{},
		tuples:       map[ssa.Value][]ir.Reg{},
		floats:       map[ssa.Value]ir.Reg{},
		floatTuples:  map[*ssa.Call][]ir.Reg{},
		promoted:     map[ssa.Instruction]bool{},
		shallow:      map[ssa.Instruction]ir.Reg{},
		passed:       map[argument]ir.Reg{},
		overwritings: map[pointerKey]*overwriting{},
		order:        map[ssa.Instruction]int{},
		stores:       map[address][]*ssa.Store{},
		reads:        map[address]bool{},
		columns:      map[tableColumn]bool{},
		loops:        loopsOf(fn),
		literalBools: sync.OnceValue(func() bool { return p.hasOnlyLiteralBools(fn) }),
		pos:          fn.Pos(),
	}
	defer func() {
		if r := recover(); r != nil {
			l.note(ir.UnknownCode, fmt.Sprintf("runs code that the analyzer failed on (%v)", r), l.f.Params...)
			f, p.out.Targets.Complete = l.f, false
		}
	}()
	if decl, ok := fn.Syntax().(*ast.FuncDecl); ok {
		l.f.Trusted = p.Trusted != nil && p.Trusted(decl)
		l.f.Reassignments = p.reassignments(decl, fn.Signature)
	}
	if len(fn.Blocks) == 0 {
		l.signature()
		l.note(ir.UnknownCode, "runs code with no Go body (assembly or linkname)", l.f.Params...)
		return l.f
	}
	var allocs []*ssa.Alloc
	var calls []*ssa.Call
	for _, b := range fn.Blocks {
		for i, instr := range b.Instrs {
			l.order[instr] = i
			switch instr := instr.(type) {
			case *ssa.Alloc:
				allocs = append(allocs, instr)
			case *ssa.Call:
				calls = append(calls, instr)
			case *ssa.Store:
				at := addressOf(instr.Addr)
				l.stores[at] = append(l.stores[at], instr)
			}
		}
	}
	l.noteRenewals()
	l.controlFlow()
	l.signature()
	for _, call := range calls {
		l.splitClone(call)
	}
	for _, a := range allocs {
		l.localVariable(a)
	}
	for _, b := range fn.Blocks {
		l.block = b
		l.enterBlock(b)
		for _, instr := range b.Instrs {
			l.enterInstruction(instr)
			if instr.Pos().IsValid() {
				l.pos = instr.Pos()
			}
			l.instruction(instr)
			l.listTargets(instr)
			l.variations(instr)
		}
	}
	l.instr = nil
	l.setOnce()
	l.sourceVariations()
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
		l.f.Self = l.f.NewReg()
	}
	for i, v := range l.fn.FreeVars {
		if r := l.reg(v); r != 0 {
			l.emit(ir.Op{Code: ir.OpLoad, Dst: r, Addr: l.f.Self, From: ir.IndexPath(i)})
		}
	}
}

// emit adds o to the summary, with its position if a message could show it.
func (l *lowerer) emit(o ir.Op) {
	switch o.Code {
	case ir.OpReturn, ir.OpLoad, ir.OpStore, ir.OpCall, ir.OpCallValue, ir.OpInvoke, ir.OpGo, ir.OpNote, ir.OpGlobal:
		o.At = l.locate(l.pos)
	}
	switch o.Code {
	case ir.OpStore, ir.OpCall, ir.OpCallValue, ir.OpInvoke:
		o.Loops = l.loops[l.block]
	}
	l.place(&o)
	l.f.Ops = append(l.f.Ops, o)
}

func (p *summarizer) locate(pos token.Pos) ir.Position {
	at := p.Fset.Position(pos)
	if !at.IsValid() {
		return ir.Position{}
	}
	return ir.Locate(p.fileNumber(at.Filename), at, pos)
}

// compute emits o with a new register for its result.
func (l *lowerer) compute(o ir.Op) ir.Reg {
	o.Dst = l.f.NewReg()
	l.emit(o)
	return o.Dst
}

func (l *lowerer) note(kind ir.Kind, text string, args ...ir.Reg) {
	l.emit(ir.Op{Code: ir.OpNote, Kind: kind, Text: text, Args: args})
}

func (l *lowerer) move(dst, src ir.Reg) {
	if dst != 0 && src != 0 && dst != src {
		l.emit(ir.Op{Code: ir.OpMove, Dst: dst, Src: src})
	}
}

// load emits dst = (*addr).from, for a value of type t.
func (l *lowerer) load(dst, addr ir.Reg, from ir.Path, t types.Type) {
	l.emit(ir.Op{Code: ir.OpLoad, Dst: dst, Addr: addr, From: from, Shape: l.shape(t)})
}

func (l *lowerer) regFor(t types.Type) ir.Reg {
	if l.content(t) == nothing {
		return 0
	}
	return l.f.NewReg()
}

// reg returns the register of v. Values that stand for an address or a
// function are only given their operation here, when something uses them.
func (l *lowerer) reg(v ssa.Value) ir.Reg {
	r, ok := l.regs[v]
	if ok || v == nil {
		return r
	}
	switch v := v.(type) {
	case *ssa.Const, *ssa.Builtin:
	case *ssa.IndexAddr:
		r = l.collection(v)
		if elem, pointer := ir.Deref(v.X.Type()); pointer && len(terms(elem)) > 1 { // an array, or else a slice
			variable := r
			r = l.f.NewReg()
			l.move(r, variable)
			l.emit(ir.Op{Code: ir.OpLoad, Dst: r, Addr: variable})
		}
	case *ssa.Slice:
		r = l.sliced(v)
	case *ssa.Range:
		r = l.collection(v)
	case *ssa.SliceToArrayPointer, *ssa.ChangeInterface:
		r = l.reg(firstOperand(v))
	case *ssa.Global:
		r = l.compute(ir.Op{Code: ir.OpGlobal, Name: ir.Name{Pkg: v.Pkg.Pkg.Path(), Ident: v.Name()}})
	case *ssa.Function:
		name, args := l.callee(v)
		r = l.compute(ir.Op{Code: ir.OpClosure, Name: name, Types: args})
	case *ssa.Alloc:
		r = l.compute(ir.Op{Code: ir.OpAlloc, Param: int32(l.paramOf(v)), Hint: sizeHint(v), Loops: l.loops[v.Block()], Point: l.pointOf(v)})
	case *ssa.FieldAddr:
		at := addressOf(v)
		r = l.compute(ir.Op{Code: ir.OpAddr, Src: l.reg(at.base), To: at.path})
		l.move(r, l.watchedRegion(v))
	default:
		r = l.regFor(v.Type())
	}
	r = l.noteValue(v, r)
	l.regs[v] = r
	return r
}

// results returns a register for each member of v, which may be a tuple.
func (l *lowerer) results(v ssa.Value) []ir.Reg {
	tuple, ok := v.Type().(*types.Tuple)
	if !ok {
		return []ir.Reg{l.reg(v)}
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
		*ssa.Jump, *ssa.If, *ssa.RunDefers, *ssa.DebugRef, *ssa.BinOp, *ssa.Range:
	case *ssa.Phi:
		l.phi(v)
	case *ssa.Extract:
		l.move(l.narrowed(v), l.results(v.Tuple)[v.Index])
	case *ssa.Field:
		if dst, src := l.narrowed(v), l.reg(v.X); dst != 0 && src != 0 {
			l.emit(ir.Op{Code: ir.OpMove, Dst: dst, Src: src, From: fieldPath(v), Shape: l.shape(v.Type())})
		}
	case *ssa.Index:
		l.move(l.narrowed(v), l.reg(v.X))
		if is[*types.Slice](v.X.Type()) || is[*types.Pointer](v.X.Type()) {
			l.load(l.reg(v), l.reg(v.X), "", v.Type())
		}
	case *ssa.UnOp:
		if v.Op == token.ARROW {
			l.receive(v)
		} else if isLoad(v) && !l.promoted[v] && !isIdle(v) {
			l.loadThrough(v)
		}
	case *ssa.Store:
		l.store(v)
	case *ssa.MakeSlice, *ssa.MakeMap, *ssa.MakeChan:
		l.emit(ir.Op{Code: ir.OpAlloc, Dst: l.reg(v.(ssa.Value)), Hint: sizeHint(v.(ssa.Value)), Loops: l.loops[l.block]})
	case *ssa.MakeClosure:
		name, _ := l.callee(v.Fn.(*ssa.Function))
		l.emit(ir.Op{Code: ir.OpClosure, Dst: l.reg(v), Name: name, Args: l.regsOf(v.Bindings)})
	case *ssa.MakeInterface, *ssa.ChangeType, *ssa.Convert, *ssa.MultiConvert:
		l.convert(v.(ssa.Value))
	case *ssa.TypeAssert:
		if dst := l.results(v)[0]; dst != 0 {
			l.emit(ir.Op{Code: ir.OpAssert, Dst: dst, Src: l.reg(v.X), Types: l.describeAll(v.AssertedType)})
		}
	case *ssa.Lookup:
		if m, ok := termOf[*types.Map](v.X.Type()); ok && v.CommaOk {
			l.load(l.results(v)[0], l.collection(v), ir.MapValue, m.Elem())
		} else if ok && !l.promoted[v] {
			l.load(l.narrowed(v), l.collection(v), ir.MapValue, m.Elem())
		}
	case *ssa.MapUpdate:
		entry := describeValue(v.Map) + "[…]"
		l.assign(entry, ir.Op{Addr: l.reg(v.Map), To: ir.MapValue, Src: l.reg(v.Value)})
		if key := l.reg(v.Key); key != 0 {
			l.assign(entry, ir.Op{Addr: l.reg(v.Map), To: ir.MapKey, Src: key})
		}
	case *ssa.Next:
		if m, ok := termOf[*types.Map](v.Iter.(*ssa.Range).X.Type()); ok {
			l.load(l.results(v)[1], l.reg(v.Iter), ir.MapKey, m.Key())
			l.load(l.results(v)[2], l.reg(v.Iter), ir.MapValue, m.Elem())
		}
	case *ssa.Return:
		for i, r := range v.Results {
			l.returnFloats(i, r)
			if src := l.takeOn(r, edge{from: v.Block()}); src != 0 {
				l.emit(ir.Op{Code: ir.OpReturn, Dst: l.f.Results[i], Src: src, Text: "returns it"})
			}
		}
	case *ssa.Panic:
		l.panics(v.X)
	case *ssa.Call:
		l.call(&v.Call, v)
	case *ssa.Defer:
		l.call(&v.Call, nil)
	case *ssa.Go:
		l.note(ir.Concurrency, "starts a goroutine")
		l.emit(ir.Op{Code: ir.OpGo, Args: append(l.regsOf(v.Call.Args), l.reg(v.Call.Value)), Text: "starts a goroutine"})
		l.call(&v.Call, nil)
	case *ssa.Send:
		l.send(v)
	case *ssa.Select:
		l.selectStatement(v)
	default:
		l.note(ir.UnknownCode, fmt.Sprintf("runs an instruction that the analyzer does not know (%T)", instr), l.f.Params...)
	}
}

func (l *lowerer) regsOf(vs []ssa.Value) (regs []ir.Reg) {
	for _, v := range vs {
		regs = append(regs, l.reg(v))
	}
	return regs
}

func (l *lowerer) panics(v ssa.Value) {
	if box, ok := v.(*ssa.MakeInterface); ok && l.content(box.X.Type()) == nothing && !notBasic(box.X.Type()) {
		return // a message
	}
	l.emit(ir.Op{Code: ir.OpFill, Addr: l.compute(ir.Op{Code: ir.OpPanics}), Src: l.reg(v)})
}

// convert lowers every kind of conversion.
func (l *lowerer) convert(v ssa.Value) {
	x := firstOperand(v)
	from, to := x.Type(), v.Type()
	if isInterface(to) && !isInterface(from) {
		l.noteBoxed(from, l.pos)
		if elem, pointer := ir.Deref(from); pointer && l.content(elem) == references { // a decoder may fill it
			l.emit(ir.Op{Code: ir.OpMove, Src: l.reg(x), Hint: ir.Reslice})
		}
		l.emit(ir.Op{Code: ir.OpBox, Dst: l.reg(v), Src: l.reg(x), Types: l.describeAll(from), Funcs: methodsOf(to)})
		return
	}
	if isUnsafe(from) != isUnsafe(to) && (isUnsafe(from) || l.reg(x) == 0 || !l.onlyHandedOn(v)) {
		var lost []ir.Reg // a pointer that becomes a number cannot be followed
		if l.reg(v) == 0 {
			lost = append(lost, l.reg(x))
		}
		l.note(ir.UnknownCode, "uses unsafe.Pointer", lost...)
	}
	dst, src := l.reg(v), l.reg(x)
	if is[*types.Basic](from) && is[*types.Slice](to) {
		l.emit(ir.Op{Code: ir.OpAlloc, Dst: dst, Loops: l.loops[l.block]})
	} else if is[*types.Slice](from) && !is[*types.Slice](to) {
		l.emit(ir.Op{Code: ir.OpLoad, Dst: dst, Addr: src}) // to a string or an array
	}
	l.move(dst, src)
}
