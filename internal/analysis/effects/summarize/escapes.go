package summarize

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// Where other packages can set a func or an interface too, no search of one package
// tells its targets. This file lists what the package adds to them: [ir.Targets].

// A listing is an entry of those lists, so that none is repeated.
type listing struct {
	target string // its key; none for a move
	ir.Move
}

func (p *summarizer) isUnlisted(entry listing) bool {
	if p.listed[entry] {
		return false
	}
	p.listed[entry] = true
	return true
}

// dynamic describes t, if it is the type of a func or of an interface with methods.
func (p *summarizer) dynamic(t types.Type) (d ir.Dynamic, ok bool) {
	if sig, isFunc := termOf[*types.Signature](t); isFunc {
		d.Signature = p.funcType(sig)
	} else if isInterface(t) {
		d.Methods = methodIdents(t)
	}
	if named, isNamed := types.Unalias(t).(*types.Named); isNamed && named.Obj().Pkg() != nil {
		d.Declarer = named.Obj().Pkg().Path()
		if p.isCallback(t) {
			d.Callback = ir.Name{Pkg: d.Declarer, Ident: named.Obj().Name()}
		}
	}
	return d, d.Signature != nil || d.Methods != nil
}

func (p *summarizer) isCallback(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Pkg() != nil && p.Callback != nil && p.Callback(ir.Name{Pkg: named.Obj().Pkg().Path(), Ident: named.Obj().Name()})
}

func (p *summarizer) funcType(sig *types.Signature) *ir.Type {
	t := &ir.Type{Kind: ir.FuncType, Index: sig.Params().Len()}
	for _, v := range slices.Concat(slices.Collect(sig.Params().Variables()), slices.Collect(sig.Results().Variables())) {
		t.Args = append(t.Args, p.describe(v.Type()))
	}
	return t
}

func methodIdents(t types.Type) (idents []string) {
	for sel := range types.NewMethodSet(t).Methods() {
		idents = append(idents, sel.Obj().Name())
	}
	slices.Sort(idents)
	return idents
}

// dynamicOf describes v, a func or an interface that is called or handed on.
func (p *summarizer) dynamicOf(v ssa.Value) *ir.Dynamic {
	d, ok := p.dynamic(v.Type())
	if param, isParam := types.Unalias(v.Type()).(*types.TypeParam); isParam && !ok { // its argument may be an interface
		d.Methods = methodIdents(param.Underlying())
		ok = d.Methods != nil
	}
	if !ok {
		return nil
	}
	d.Slots = p.slotsOf(v)
	return &d
}

// listTargets lists what one instruction adds.
func (l *lowerer) listTargets(instr ssa.Instruction) {
	if l.inTest(l.pos) || l.fn.Synthetic != "" && l.inGenerated(l.pos) || l.Modelled(l.Pkg.Path()) {
		return
	}
	for _, operand := range instr.Operands(nil) {
		if global, ok := (*operand).(*ssa.Global); ok {
			l.listReceived(global.Pkg.Pkg, pointee(global.Type()), slotAt(global), true)
		}
	}
	l.eachSink(instr, l.listMoves)
	switch v := instr.(type) {
	case *ssa.Field, *ssa.FieldAddr:
		field := selectedField(v.(ssa.Value))
		l.listReceived(field.Pkg(), field.Origin().Type(), fieldSlot(field), true)
	case *ssa.ChangeType, *ssa.MakeInterface, *ssa.ChangeInterface:
		l.listConversion(v.(ssa.Value), firstOperand(v.(ssa.Value)), v.(ssa.Value).Type())
	case *ssa.MapUpdate:
		if box, ok := v.Value.(*ssa.MakeInterface); ok && is[*types.Signature](box.X.Type()) {
			l.listMoves(box.X, ir.FuncEntries)
		}
	case *ssa.TypeAssert:
		if isInterface(v.AssertedType) {
			l.listConversion(v, v.X, v.AssertedType)
		}
	case ssa.CallInstruction:
		if fn := calledFunc(v.Common()); fn != nil {
			for i, result := range slices.Collect(fn.Signature().Results().Variables()) {
				l.listReceived(fn.Pkg(), result.Type(), resultSlot(fn, i), true)
			}
			for param := range fn.Signature().Params().Variables() {
				l.listReceived(fn.Pkg(), param.Type(), ir.Anywhere, false)
			}
		}
	}
}

func (p *summarizer) inGenerated(pos token.Pos) bool {
	return p.Generated != nil && slices.ContainsFunc(p.Files, func(f *ast.File) bool { return f.FileStart <= pos && pos <= f.FileEnd && p.Generated(f) })
}

// listMoves lists what comes to a slot with v.
func (l *lowerer) listMoves(v ssa.Value, to ir.Slot) {
	eachSource(v, func(from ir.Slot) { l.listMove(from, to) }, func(made ssa.Value) {
		t, ok := l.target(made)
		if !ok || !l.isUnlisted(listing{t.Key(), ir.Move{To: to}}) {
			return
		}
		t.Slots = []ir.Slot{to}
		l.out.Targets.Made = append(l.out.Targets.Made, t)
	})
}

func (l *lowerer) listMove(from, to ir.Slot) {
	if move := (ir.Move{From: from, To: to}); from != to && l.isUnlisted(listing{Move: move}) {
		l.out.Targets.Moves = append(l.out.Targets.Moves, move)
	}
}

// target describes v, if it makes a func or an interface with methods.
func (l *lowerer) target(v ssa.Value) (t ir.Target, ok bool) {
	t.At = l.locate(l.pos)
	switch v := v.(type) {
	case *ssa.MakeInterface:
		t.Type, t.Methods = l.describe(v.X.Type()), methodIdents(v.X.Type())
		return t, t.Methods != nil
	case *ssa.MakeClosure:
		return l.target(v.Fn)
	case *ssa.Function:
		t.Func, t.TypeArgs = l.callee(v)
		t.Signature = l.funcType(v.Signature)
		return t, v.Synthetic != "range-over-func yield"
	}
	return t, false
}

// A receipt is a question that listReceived has answered.
type receipt struct {
	from  *types.Package
	t     types.Type
	slot  ir.Slot
	given bool
}

// listReceived lists the funcs and interfaces that another package can hand over by way of a t in
// a slot. If given is set the value is that package's to give; otherwise it is given to that package.
func (l *lowerer) listReceived(from *types.Package, t types.Type, slot ir.Slot, given bool) {
	if from == nil || from == l.Pkg || l.content(t) != references || l.received[receipt{from, t, slot, given}] {
		return
	}
	l.received[receipt{from, t, slot, given}] = true
	if given && isCallable(t) {
		d, _ := l.dynamic(t)
		d.Slots = []ir.Slot{slot}
		l.out.Targets.Received = append(l.out.Targets.Received, ir.Receipt{Dynamic: d, From: from.Path()})
	}
	switch u := t.Underlying().(type) {
	case *types.Signature:
		if named, ok := t.(*types.Named); ok && named.Obj().Pkg().Path() == "iter" {
			return // a yield func is of no use once its loop has ended
		}
		for v := range u.Params().Variables() {
			l.listReceived(from, v.Type(), ir.Anywhere, !given)
		}
		for v := range u.Results().Variables() {
			l.listReceived(from, v.Type(), ir.Anywhere, given)
		}
	case *types.Map:
		l.listReceived(from, u.Key(), ir.Anywhere, true)
		l.listReceived(from, u.Elem(), ir.Anywhere, true)
	case interface{ Elem() types.Type }:
		l.listReceived(from, u.Elem(), ir.Anywhere, true)
	}
}

// listConversion lists the conversion of x to a type, if that is a callback, or a pointer to one.
func (l *lowerer) listConversion(v, x ssa.Value, to types.Type) {
	elem, pointer := ir.Deref(to)
	if !l.isCallback(elem) || types.Identical(x.Type(), to) {
		return
	}
	d, _ := l.dynamic(elem)
	c := ir.Conversion{To: d.Callback, At: l.locate(l.conversionPos(v, x)), From: d}
	c.From.Callback = ir.Name{}
	if isInterface(elem) {
		c.Methods = methodsOf(elem)
	}
	c.From.Slots = l.slotsOf(x)
	search := targetSearch{targetFinder: l.targets, seen: map[ssa.Value]bool{}, seenFields: map[string]bool{}}
	switch {
	case pointer:
		c.From.Slots = []ir.Slot{ir.Anywhere}
	case isInterface(to) && !isInterface(x.Type()):
		search.types = []types.Type{x.Type()}
	case !search.run(x) || search.once:
		search.funcs, search.types = nil, nil
	}
	for _, fn := range search.funcs {
		if t, ok := l.target(fn); ok && !isInterface(to) && sameShape(fn.Signature, to.Underlying().(*types.Signature)) {
			c.Targets = append(c.Targets, t)
		}
	}
	for _, t := range search.types {
		if iface, ok := to.Underlying().(*types.Interface); ok && hasMethodsOf(t, iface) && !l.describe(t).Vague() {
			c.Targets = append(c.Targets, ir.Target{Type: l.describe(t), At: c.At})
		}
	}
	l.out.Targets.Conversions = append(l.out.Targets.Conversions, c)
}

// conversionPos returns the place of v, a conversion of x. One that is not written out is where its result goes.
func (l *lowerer) conversionPos(v, x ssa.Value) token.Pos {
	if closure, ok := x.(*ssa.MakeClosure); ok {
		x = closure.Fn
	}
	if fn, ok := x.(*ssa.Function); ok && fn.Parent() != nil {
		return fn.Pos()
	}
	pos := v.Pos()
	for _, use := range *v.Referrers() {
		pos = cmp.Or(pos, use.Pos())
	}
	return cmp.Or(pos, l.pos)
}
