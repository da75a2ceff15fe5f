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
	pos := cmp.Or(posOf(instr), l.pos) // the last one may lie in another file, as all initialisers are one function
	if l.inTest(pos) || l.fn.Synthetic != "" && l.inGenerated(pos) || l.Modelled(l.Pkg.Path()) {
		return
	}
	l.eachSink(instr, l.listMoves)
	l.listReceipts(instr)
	l.listGenericUse(instr)
	switch v := instr.(type) {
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
	}
}

// posOf returns the place of an instruction. One that is not written out is where its result goes.
func posOf(instr ssa.Instruction) token.Pos {
	pos := instr.Pos()
	if v, ok := instr.(ssa.Value); ok {
		for _, use := range *v.Referrers() {
			pos = cmp.Or(pos, use.Pos())
		}
	}
	return pos
}

func (p *summarizer) inGenerated(pos token.Pos) bool {
	return p.Generated != nil && slices.ContainsFunc(p.Files, func(f *ast.File) bool { return f.FileStart <= pos && pos <= f.FileEnd && p.Generated(f) })
}

// listMoves lists what comes to a slot with v.
func (l *lowerer) listMoves(v ssa.Value, to ir.Slot) {
	eachSource(v, func(from ir.Slot) { l.listMove(from, to) }, func(made ssa.Value) {
		if t, ok := l.target(made); ok {
			l.listMade(t, to)
		}
	})
}

func (l *lowerer) listMade(t ir.Target, to ir.Slot) {
	if l.isUnlisted(listing{t.Key(), ir.Move{To: to}}) {
		t.Slots = []ir.Slot{to}
		l.out.Targets.Made = append(l.out.Targets.Made, t)
	}
}

// join lists moves both ways between a slot and all other places.
func (l *lowerer) join(slot ir.Slot) {
	l.listMove(slot, ir.Anywhere)
	l.listMove(ir.Anywhere, slot)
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
		return l.typeTarget(v.X.Type())
	case *ssa.MakeClosure:
		return l.target(v.Fn)
	case *ssa.Function:
		t.Func, t.TypeArgs = l.callee(v)
		t.Signature = l.funcType(v.Signature)
		return t, v.Synthetic != "range-over-func yield"
	}
	return t, false
}

// typeTarget describes a t in an interface, if it has methods.
func (l *lowerer) typeTarget(t types.Type) (ir.Target, bool) {
	methods := methodIdents(t)
	return ir.Target{Dynamic: ir.Dynamic{Methods: methods}, Type: l.describe(t), At: l.locate(l.pos)}, methods != nil
}

// conversionTo describes a conversion to a callback of what is in some slots.
func (l *lowerer) conversionTo(callback types.Type, from []ir.Slot, pos token.Pos) ir.Conversion {
	d, _ := l.dynamic(callback)
	c := ir.Conversion{To: d.Callback, At: l.locate(pos), From: d}
	c.From.Callback, c.From.Slots = ir.Name{}, from
	if isInterface(callback) {
		c.Methods = methodsOf(callback)
	}
	return c
}

// listConversion lists the conversion of x to a type, if that is a callback. A pointer to one
// lets anything be stored there once it has had another type, so that counts in either direction.
func (l *lowerer) listConversion(v, x ssa.Value, to types.Type) {
	elem, pointer := ir.Deref(to)
	if from, ok := ir.Deref(x.Type()); ok && l.isCallback(from) {
		elem, pointer = from, true
	}
	if !l.isCallback(elem) || types.Identical(x.Type(), to) {
		return
	}
	c := l.conversionTo(elem, l.slotsOf(x), l.conversionPos(v, x))
	search := targetSearch{targetFinder: l.targets, seen: map[ssa.Value]bool{}, seenFields: map[string]bool{}}
	switch {
	case pointer:
		c.From.Slots, c.Possible = []ir.Slot{ir.Anywhere}, true
	case isTypeParam(x.Type()):
		c.From.Slots, c.Possible = l.slotsOf(v), true
	case isInterface(to) && !isInterface(x.Type()):
		search.types = []types.Type{x.Type()}
	case !search.run(x) || search.once:
		search.funcs, search.types = nil, nil
	}
	for _, fn := range search.funcs {
		if t, ok := l.target(fn); ok && !isInterface(to) && sameShape(fn.Signature, to.Underlying().(*types.Signature)) {
			t.At = c.At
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

// conversionPos returns the place of v, a conversion of x.
func (l *lowerer) conversionPos(v, x ssa.Value) token.Pos {
	if closure, ok := x.(*ssa.MakeClosure); ok {
		x = closure.Fn
	}
	if fn, ok := x.(*ssa.Function); ok && fn.Parent() != nil {
		return fn.Pos()
	}
	return cmp.Or(posOf(v.(ssa.Instruction)), l.pos)
}
