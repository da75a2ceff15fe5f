package summarize

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// A func or an interface that is found in a region could be anything. But if it
// comes from a variable or a field that only this package can set, the package's
// own code says what it may be. That is how a table of handlers, or the state of
// a state machine, has known targets.

// maxTargetWork bounds one search. Past it the targets are unknown.
const maxTargetWork = 4000

// A targetFinder indexes a package, tests aside, for searches.
type targetFinder struct {
	*summarizer
	callers  map[*ssa.Function][]*ssa.CallCommon
	uses     map[ssa.Value][]ssa.Instruction // of package variables, and of functions as values
	fields   map[string][]ssa.Value          // selections of the fields that can hold targets, by name
	methods  map[string][]*ssa.Function
	dynamic  map[string]bool     // the names of methods that are called other than statically
	exposed  map[string]bool     // the names of fields that another package can reach
	public   map[types.Type]bool // the types that another package can have values of
	boxes    []types.Type        // the types that are put in interfaces
	asserted []*types.Interface  // the interfaces that get values of types not in boxes
	carries  map[types.Type]carrying
}

// A carrying says how a type holds funcs or interfaces, its struct fields aside.
type carrying uint8

const (
	carriesNone   carrying = iota
	carriesValue           // it is one, or an array of them
	carriesShared          // it refers to memory that holds them
)

func newTargetFinder(p *summarizer) *targetFinder {
	t := &targetFinder{
		summarizer: p,
		callers:    map[*ssa.Function][]*ssa.CallCommon{},
		uses:       map[ssa.Value][]ssa.Instruction{},
		fields:     map[string][]ssa.Value{},
		methods:    map[string][]*ssa.Function{},
		dynamic:    map[string]bool{},
		exposed:    map[string]bool{},
		public:     map[types.Type]bool{},
		carries:    map[types.Type]carrying{},
	}
	for _, fn := range p.funcs {
		if p.inTest(fn.Pos()) {
			continue
		}
		if fn.Signature.Recv() != nil {
			t.methods[fn.Name()] = append(t.methods[fn.Name()], fn)
		}
		for _, b := range fn.Blocks {
			for _, instr := range b.Instrs {
				if !p.inTest(instr.Pos()) {
					t.index(instr)
				}
			}
		}
	}
	if p.Pkg.Name() != "main" {
		for _, name := range p.Pkg.Scope().Names() {
			if obj := p.Pkg.Scope().Lookup(name); obj.Exported() && !p.inTest(obj.Pos()) {
				t.expose(obj.Type())
			}
		}
	}
	return t
}

func (t *targetFinder) index(instr ssa.Instruction) {
	operands := instr.Operands(nil)
	if call, ok := instr.(ssa.CallInstruction); ok {
		c := call.Common()
		if fn, ok := c.Value.(*ssa.Function); ok && !isWrapper(fn) {
			t.callers[origin(fn)] = append(t.callers[origin(fn)], c)
			operands = operands[1:]
		} else if c.IsInvoke() {
			t.dynamic[c.Method.Name()] = true
		}
	}
	for _, operand := range operands {
		switch v := (*operand).(type) {
		case *ssa.Global:
			t.uses[v] = append(t.uses[v], instr)
		case *ssa.Function:
			t.uses[origin(v)] = append(t.uses[origin(v)], instr)
			if isWrapper(v) {
				t.dynamic[v.Object().Name()] = true
			}
		}
	}
	v, _ := instr.(ssa.Value)
	switch instr := instr.(type) {
	case *ssa.MakeInterface, *ssa.ChangeInterface, *ssa.ChangeType:
		t.indexConversion(firstOperand(v).Type(), v.Type())
	case *ssa.TypeAssert:
		t.indexConversion(instr.X.Type(), instr.AssertedType)
	case *ssa.Field, *ssa.FieldAddr:
		if f := selectedField(v); t.carrying(f.Type()) != carriesNone {
			t.fields[f.Name()] = append(t.fields[f.Name()], v)
		}
	}
}

func (t *targetFinder) indexConversion(from, to types.Type) {
	iface, ok := to.Underlying().(*types.Interface)
	switch {
	case !ok: // from another package's struct, it would bring that package's targets
		if elem, _ := ir.Deref(from); !types.Identical(from, to) && !isInterface(from) {
			if s, ok := elem.Underlying().(*types.Struct); ok && s.NumFields() > 0 && s.Field(0).Pkg() != t.Pkg {
				t.expose(s)
			}
		}
	case iface.Empty() || types.Identical(from, to):
	case types.IsInterface(from) || t.describe(from).Vague():
		t.asserted = append(t.asserted, iface)
	case !slices.ContainsFunc(t.boxes, func(b types.Type) bool { return types.Identical(b, from) }):
		t.boxes = append(t.boxes, from)
	}
}

// private reports whether an interface type gets its values only from t.boxes:
// no other package can have one, and this one makes none from another interface.
func (t *targetFinder) private(typ types.Type) bool {
	named, ok := types.Unalias(typ).(*types.Named)
	return ok && named.Obj().Pkg() == t.Pkg && named.TypeParams().Len() == 0 && isInterface(named) && !t.public[named] &&
		!slices.ContainsFunc(t.asserted, func(iface *types.Interface) bool { return types.Identical(iface, named.Underlying()) })
}

// expose records the exported fields that the holder of a typ can reach.
func (t *targetFinder) expose(typ types.Type) {
	typ = types.Unalias(typ)
	if t.public[typ] {
		return
	}
	t.public[typ] = true
	var parts []types.Type
	switch typ := typ.(type) {
	case *types.Named:
		parts = slices.Collect(typ.TypeArgs().Types())
		if typ.Obj().Pkg() == t.Pkg {
			parts = append(parts, typ.Origin().Underlying())
			for m := range typ.Origin().Methods() {
				if m.Exported() {
					parts = append(parts, m.Type())
				}
			}
		}
	case *types.Struct:
		for f := range typ.Fields() {
			if f.Exported() && t.carrying(f.Type()) != carriesNone {
				t.exposed[f.Name()] = true
			}
			if f.Exported() || f.Embedded() {
				parts = append(parts, f.Type())
			}
		}
	case *types.Signature:
		parts = append(parts, typ.Params(), typ.Results())
	case *types.Tuple:
		for v := range typ.Variables() {
			parts = append(parts, v.Type())
		}
	case *types.Interface:
		for m := range typ.Methods() {
			parts = append(parts, m.Type())
		}
	case *types.Map:
		parts = append(parts, typ.Key(), typ.Elem())
	case interface{ Elem() types.Type }:
		parts = append(parts, typ.Elem())
	}
	for _, part := range parts {
		t.expose(part)
	}
}

func (t *targetFinder) carrying(typ types.Type) carrying {
	c, ok := t.carries[typ]
	if ok {
		return c
	}
	t.carries[typ] = carriesNone
	shared := func(elems ...types.Type) {
		if slices.ContainsFunc(elems, func(e types.Type) bool { return t.carrying(e) != carriesNone }) {
			c = carriesShared
		}
	}
	switch u := typ.Underlying().(type) {
	case *types.Signature:
		c = carriesValue
	case *types.Interface:
		c = carriesValue
		if !isInterface(typ) { // a type parameter, so perhaps a map of them
			c = carriesShared
		}
	case *types.Array:
		c = t.carrying(u.Elem())
	case *types.Map:
		shared(u.Key(), u.Elem())
	case interface{ Elem() types.Type }:
		shared(u.Elem())
	}
	t.carries[typ] = c
	return c
}

// narrowed returns the register in which to put v, a value taken from memory
// or from another value. If its targets are known, they are attached on the way
// to v's own register.
func (l *lowerer) narrowed(v ssa.Value) ir.Reg {
	dst := l.reg(v)
	iface, _ := v.Type().Underlying().(*types.Interface)
	sig, _ := v.Type().Underlying().(*types.Signature)
	if sig == nil && (!isInterface(v.Type()) || iface.Empty()) || !fromMemory(v) || l.isCallback(v.Type()) {
		return dst
	}
	s := targetSearch{targetFinder: l.targets, seen: map[ssa.Value]bool{}, seenFields: map[string]bool{}}
	closed := s.run(v)
	if !closed && !s.private(v.Type()) {
		return dst
	} else if !closed {
		s.types = s.boxes
	}
	o := ir.Op{Code: ir.OpNarrow, Dst: dst}
	if s.once && sig != nil {
		o.Funcs = append(o.Funcs, ir.Name{Ident: library.OnceFunc})
	}
	for _, fn := range s.funcs {
		if sig != nil && sameShape(fn.Signature, sig) {
			name, _ := l.callee(fn)
			o.Funcs = append(o.Funcs, name)
		}
	}
	if iface != nil {
		o.Types = l.implementers(s.types, iface)
	}
	if len(o.Funcs)+len(o.Types) == 0 {
		return dst
	}
	o.Src = l.f.NewReg()
	l.emit(o)
	return o.Src
}

// receiver returns the register of v, an interface whose method is called. If
// its type is private its targets are known, whatever code it came through.
func (l *lowerer) receiver(v ssa.Value) ir.Reg {
	if !l.targets.private(v.Type()) || l.isCallback(v.Type()) {
		return l.reg(v)
	}
	o := ir.Op{Code: ir.OpNarrow, Src: l.reg(v), Types: l.implementers(l.targets.boxes, v.Type().Underlying().(*types.Interface))}
	if len(o.Types) == 0 {
		return o.Src
	}
	return l.compute(o)
}

func (p *summarizer) implementers(candidates []types.Type, iface *types.Interface) (found []*ir.Type) {
	for _, t := range candidates {
		if hasMethodsOf(t, iface) {
			found = append(found, p.describe(t))
		}
	}
	return found
}

func fromMemory(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.Extract:
		switch v.Tuple.(type) {
		case *ssa.Lookup, *ssa.Next:
			return true
		}
		return false
	case *ssa.UnOp:
		switch v.X.(type) {
		case *ssa.Alloc, *ssa.FreeVar:
			return false
		}
	}
	return true
}

// sameShape errs towards true, as either signature may have type parameters.
func sameShape(a, b *types.Signature) bool {
	return a.Params().Len() == b.Params().Len() && a.Results().Len() == b.Results().Len()
}

func hasMethodsOf(t types.Type, iface *types.Interface) bool {
	for m := range iface.Methods() {
		if obj, _, _ := types.LookupFieldOrMethod(t, false, m.Pkg(), m.Name()); obj == nil {
			return false
		}
	}
	return true
}
