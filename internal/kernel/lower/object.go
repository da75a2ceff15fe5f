package lower

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
	"github.com/ecsgen/ecsgen/internal/model"
)

// An object is a value or a variable of any type. At most one of the fields
// after typ is set; with none, it is something that can only be passed around.
type object struct {
	typ types.Type

	v       *vectorize.Var // a number or a bool that never changes
	local   *vectorize.Var // one that may
	parts   []*object      // a struct's fields or an array's elements
	mem     *memory
	pick    *pick
	view    *view
	target  *object // of a pointer
	fn      *closure
	slot    *slot
	service *service
	yields  *iterator
	code    *code  // of a value that only Go can make, such as a string
	unfit   string // a parameter that no kernel can take, and why

	// present is set beside target if the pointer may be nil.
	present *vectorize.Var
}

// maxParts bounds the structs and arrays that are taken apart.
const maxParts = 1024

var basicTypes = map[types.BasicKind]ir.Type{
	types.Bool: ir.Bool, types.Float32: ir.Float32, types.Float64: ir.Float64,
	types.Int8: ir.Int8, types.Int16: ir.Int16, types.Int32: ir.Int32, types.Int64: ir.Int64, types.Int: ir.Int,
	types.Uint8: ir.Uint8, types.Uint16: ir.Uint16, types.Uint32: ir.Uint32, types.Uint64: ir.Uint64, types.Uint: ir.Uint,
}

func basicType(t types.Type) (ir.Type, bool) {
	b, ok := types.Default(t).Underlying().(*types.Basic)
	if !ok {
		return 0, false
	}
	basic, ok := basicTypes[b.Kind()]
	return basic, ok
}

func isBasic(t types.Type) bool {
	_, ok := basicType(t)
	return ok
}

func (l *lowerer) basic(n ast.Node, t types.Type) ir.Type {
	basic, ok := basicType(t)
	if !ok {
		l.refuseType(n, t)
	}
	return basic
}

func (l *lowerer) refuseType(n ast.Node, t types.Type) {
	l.refuse(n, "it uses a value of type %s; use numbers, bools, and structs and arrays of them, or remove simd", l.spell(t))
}

// as returns o with another type of the same shape.
func (o *object) as(t types.Type) *object {
	same := *o
	same.typ = t
	return &same
}

// setName gives the numbers in o that have none a name for generated code.
func (o *object) setName(name string) {
	if v := cmp.Or(o.v, o.local); v != nil && v.Name == "" {
		v.Name = name
	}
	for i, part := range o.parts {
		if s, ok := o.typ.Underlying().(*types.Struct); ok {
			part.setName(name + model.Capitalize(s.Field(i).Name()))
		} else {
			part.setName(name)
		}
	}
}

// partCount returns how many fields or elements t has, or -1 if it is no struct or array.
func (l *lowerer) partCount(n ast.Node, t types.Type) int {
	switch u := t.Underlying().(type) {
	case *types.Struct:
		return u.NumFields()
	case *types.Array:
		if u.Len() > maxParts || l.Len() > maxInstructions {
			l.refuse(n, "it copies a value with too many elements (%s); use it in place, through a pointer", l.spell(t))
		}
		return int(u.Len())
	}
	return -1
}

func partType(t types.Type, i int) types.Type {
	if s, ok := t.Underlying().(*types.Struct); ok {
		return s.Field(i).Type()
	}
	return t.Underlying().(*types.Array).Elem()
}

// isBlank reports whether the i'th part of t is a field named _.
func isBlank(t types.Type, i int) bool {
	s, ok := t.Underlying().(*types.Struct)
	return ok && s.Field(i).Name() == "_"
}

// part returns the i'th field or element of o.
func (l *lowerer) part(o *object, i int) *object {
	t := partType(o.typ, i)
	switch {
	case o.parts != nil:
		return o.parts[i].as(t)
	case o.pick != nil:
		return o.mapOptions(t, func(option *object) *object { return l.part(option, i) })
	case o.mem == nil:
		return l.zero(t)
	}
	if named := namedBehind(o.mem.typ); named != nil {
		l.origin.holders = ir.AppendNew[types.Object](l.origin.holders, named.Obj())
	}
	if s, ok := o.typ.Underlying().(*types.Struct); ok {
		return &object{typ: t, mem: l.fieldOf(o.mem, s, i)}
	}
	l.guardLength(o)
	size, length := ir.Sizes.Sizeof(t), o.typ.Underlying().(*types.Array).Len()
	return &object{typ: t, mem: o.mem.then(t, ir.Step{Kind: ir.Element, Index: int64(i), Offset: int64(i) * size, Size: size, Len: length})}
}

// mapParts returns the struct or array that has f of each of o's parts, or nil
// if o is neither.
func (l *lowerer) mapParts(n ast.Node, o *object, f func(ast.Node, *object) *object) *object {
	count := l.partCount(n, o.typ)
	if count < 0 {
		return nil
	}
	result := &object{typ: o.typ, parts: make([]*object, count)}
	for i := range count {
		result.parts[i] = f(n, l.part(o, i))
	}
	return result
}

// zero returns the zero value. That of a struct or an array has its parts made on demand.
func (l *lowerer) zero(t types.Type) *object {
	if basic, ok := basicType(t); ok {
		return &object{typ: t, v: l.Const(basic, 0)}
	}
	return &object{typ: t}
}

// scalar returns the present value of a number or a bool.
func (l *lowerer) scalar(n ast.Node, o *object) *vectorize.Var {
	t := l.basic(n, o.typ)
	switch {
	case o.local != nil:
		return l.Local(o.local)
	case o.mem != nil:
		return l.load(n, o)
	case o.pick != nil:
		v := l.Local(l.Const(t, 0))
		l.eachOption(o.pick, func(option *object) { l.Set(v, l.scalar(n, option)) })
		return l.Local(v)
	}
	return o.v
}

// isOpaque reports whether o is a number that generated code cannot reach.
func (o *object) isOpaque() bool { return o.mem != nil && o.mem.hidden != nil }

// snapshot returns the present value of o, which later assignments do not change.
func (l *lowerer) snapshot(n ast.Node, o *object) *object {
	switch {
	case o.slot != nil:
		return l.readSlot(o)
	case o.pick != nil && needsSlot(o.typ):
		return o.mapOptions(o.typ, func(option *object) *object { return l.snapshot(n, option) })
	case o.mem != nil && !l.isWritable(o.mem) && !l.holdsTotal(o.mem), o.isOpaque():
		return o
	case isBasic(o.typ):
		return &object{typ: o.typ, v: l.scalar(n, o)}
	case o.isTotalSlice():
		m := *o.mem
		m.copied = true
		return &object{typ: o.typ, mem: &m}
	case o.parts == nil && o.mem == nil && o.pick == nil:
		return o
	}
	if whole := l.mapParts(n, o, l.snapshot); whole != nil {
		return whole
	}
	return o
}

// variable returns a new variable that starts with the value of o.
func (l *lowerer) variable(n ast.Node, o *object) *object {
	if isBasic(o.typ) && !o.isOpaque() {
		return &object{typ: o.typ, local: l.Local(l.scalar(n, o))}
	}
	if needsSlot(o.typ) {
		return l.newSlot(n, l.snapshot(n, o))
	}
	if whole := l.mapParts(n, o, l.variable); whole != nil {
		return whole
	}
	return o
}

// assign stores the snapshot src in the variable dst.
func (l *lowerer) assign(n ast.Node, dst, src *object) {
	src = src.as(dst.typ)
	if dst.mem != nil && dst.mem.same(src.mem) {
		return // a copy of the row is being put back
	}
	count := l.partCount(n, dst.typ)
	switch {
	case count >= 0:
		for i := range count {
			if !isBlank(dst.typ, i) {
				l.assign(n, l.part(dst, i), l.part(src, i))
			}
		}
	case dst.slot != nil:
		l.assignSlot(n, dst.slot, src)
	case dst.pick != nil:
		l.eachOption(dst.pick, func(option *object) { l.assign(n, option, src) })
	case !isBasic(dst.typ):
		l.refuseAssignment(n, dst.typ)
	case dst.mem != nil:
		l.store(n, dst, src)
	default:
		l.Set(dst.local, l.scalar(n, src))
	}
}

func (l *lowerer) refuseAssignment(n ast.Node, t types.Type) {
	remedy := "assign only numbers and bools, field by field"
	if _, isFunc := t.Underlying().(*types.Signature); isFunc {
		remedy = "call each func by name, in a branch of its own"
	} else if isString(t) {
		remedy = "keep a number for which it is"
	}
	l.refuse(n, "it assigns a value of type %s; %s, or remove simd", l.spell(t), remedy)
}

// isZero reports whether o is known to be the zero value.
func (o *object) isZero() bool {
	if o.v != nil {
		bits, ok := o.v.Const()
		return ok && bits == 0
	}
	return o.local == nil && o.mem == nil && o.pick == nil && o.view == nil && o.target == nil && o.fn == nil &&
		o.slot == nil && o.service == nil && o.yields == nil && o.code == nil && !slices.ContainsFunc(o.parts, func(part *object) bool { return !part.isZero() })
}
