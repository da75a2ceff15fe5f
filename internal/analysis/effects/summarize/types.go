package summarize

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// describe returns the IR's type for t.
func (p *summarizer) describe(t types.Type) *ir.Type {
	t = types.Unalias(t)
	if d, ok := p.described[t]; ok {
		return d
	}
	d := new(ir.Type)
	p.described[t] = d
	of := func(kind ir.TypeKind, args ...types.Type) { d.Kind, d.Args = kind, p.describeAll(args...) }
	switch t := t.(type) {
	case *types.TypeParam:
		d.Kind, d.Index = ir.ParamType, p.paramIndex(t)
	case *types.Interface:
		d.Kind = ir.InterfaceType
	case *types.Named:
		if types.IsInterface(t) {
			d.Kind = ir.InterfaceType
			break
		}
		d.Name = p.typeName(t.Obj())
		d.Home = d.Name.Pkg
		if p.Modelled(d.Home) {
			d.Home = p.Pkg.Path()
			p.undeclared = append(p.undeclared, t.Origin())
		}
		of(ir.NamedType, slices.Collect(t.TypeArgs().Types())...)
	case *types.Pointer:
		of(ir.PointerType, t.Elem())
	case *types.Slice:
		of(ir.SliceType, t.Elem())
	case *types.Array:
		of(ir.ArrayType, t.Elem())
	case *types.Map:
		of(ir.MapType, t.Key(), t.Elem())
	case *types.Struct:
		d.Kind = ir.StructType
		for f := range t.Fields() {
			d.Embeds = d.Embeds || f.Embedded()
			if _, basic := f.Type().(*types.Basic); !basic && (f.Exported() || f.Embedded()) {
				d.Fields = append(d.Fields, f.Name()+".")
				d.Args = append(d.Args, p.describe(f.Type()))
			}
		}
	case *types.Basic:
		d.Name.Ident = types.Typ[t.Kind()].Name()
	}
	return d
}

// paramIndex returns the place of a type parameter's argument among those of a call. The type
// checker counts a generic method's own parameters from zero, though its receiver's come first.
func (p *summarizer) paramIndex(t *types.TypeParam) int { return p.receiverParams[t] + t.Index() }

func (p *summarizer) describeAll(ts ...types.Type) (all []*ir.Type) {
	for _, t := range ts {
		all = append(all, p.describe(t))
	}
	return all
}

// typeName tells types that are declared in functions apart by their place.
func (p *summarizer) typeName(obj *types.TypeName) ir.Name {
	name := ir.Name{Ident: obj.Name()}
	if pkg := obj.Pkg(); pkg != nil {
		name.Pkg = pkg.Path()
		if pkg == p.Pkg && obj.Parent() != pkg.Scope() {
			at := p.Fset.Position(obj.Pos())
			name.Ident += fmt.Sprintf("@%d:%d:%d", p.fileNumber(at.Filename), at.Line, at.Column)
		}
	}
	return name
}

// declare returns the declaration of t, which is not an instance.
func (p *summarizer) declare(t *types.Named) *ir.TypeDecl {
	d := &ir.TypeDecl{Name: p.typeName(t.Obj())}
	if t.Obj().Pkg() == p.Pkg {
		d.Underlying = p.describe(t.Underlying())
		d.Test = p.inTest(t.Obj().Pos())
	}
	for sel := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		fn := sel.Obj().(*types.Func)
		if fn.Signature().TypeParams() != nil {
			continue // no interface has a generic method, and reflection does not see one
		}
		m := ir.Method{Name: methodName(fn)}
		holder, indirect := types.Type(t), false
		for _, i := range sel.Index()[:len(sel.Index())-1] {
			field := holder.Underlying().(*types.Struct).Field(i)
			var pointer bool
			holder, pointer = ir.Deref(field.Type())
			indirect = indirect || pointer
			m.Via = append(m.Via, ir.Embedding{Field: field.Name() + ".", Pointer: pointer})
		}
		if !types.IsInterface(holder) {
			m.Func = ir.FuncName(fn)
			_, m.PointerRecv = ir.Deref(fn.Signature().Recv().Type())
			m.PointerOnly = m.PointerRecv && !indirect
			if len(m.Via) > 0 {
				m.TypeArgs = p.describe(holder).Args
			}
		}
		d.Methods = append(d.Methods, m)
	}
	return d
}

func methodName(fn *types.Func) ir.Name {
	if fn.Exported() {
		return ir.Name{Ident: fn.Name()}
	}
	return ir.Name{Pkg: fn.Pkg().Path(), Ident: fn.Name()}
}

// terms returns the underlying types that t may have: one, or for a type
// parameter those that its constraint lists.
func terms(t types.Type) []types.Type {
	if _, ok := types.Unalias(t).(*types.TypeParam); !ok {
		return []types.Type{t.Underlying()}
	}
	var out []types.Type
	var add func(types.Type)
	add = func(t types.Type) {
		switch t := t.Underlying().(type) {
		case *types.Interface:
			for e := range t.EmbeddedTypes() {
				add(e)
			}
		case *types.Union:
			for term := range t.Terms() {
				add(term.Type())
			}
		default:
			out = append(out, t)
		}
	}
	add(t)
	return out
}

// termOf returns an underlying type of t that is a T.
func termOf[T types.Type](t types.Type) (term T, ok bool) {
	for _, u := range terms(t) {
		if term, ok := u.(T); ok {
			return term, true
		}
	}
	return term, false
}

// is reports whether an underlying type of t is a T.
func is[T types.Type](t types.Type) bool {
	_, ok := termOf[T](t)
	return ok
}

// isInterface reports whether t is an interface, and not a type parameter.
func isInterface(t types.Type) bool {
	_, param := types.Unalias(t).(*types.TypeParam)
	return !param && types.IsInterface(t)
}

// A content says what the values of a type can hold.
type content uint8

const (
	nothing    content = iota
	tracked            // values of a tracked type, but no reference
	references         // a pointer, slice, map, channel, func or interface
)

func (p *summarizer) content(t types.Type) content {
	if c, ok := p.contents[t]; ok {
		return c
	}
	c := references
	switch u := t.Underlying().(type) {
	case *types.Basic:
		if u.Kind() != types.UnsafePointer {
			c = nothing
		}
	case *types.Array:
		c = p.content(u.Elem())
	case *types.Struct:
		c = nothing
		for f := range u.Fields() {
			c = max(c, p.content(f.Type()))
		}
	case *types.Tuple:
		c = nothing
	case *types.Interface:
		if ts := terms(t); !isInterface(t) && len(ts) > 0 && !slices.ContainsFunc(ts, notBasic) {
			c = nothing
		}
	}
	if c == nothing && p.Tracked != nil && p.Tracked(t) {
		c = tracked
	}
	p.contents[t] = c
	return c
}

func notBasic(t types.Type) bool {
	b, ok := t.(*types.Basic)
	return !ok || b.Kind() == types.UnsafePointer
}

func isUnsafe(t types.Type) bool {
	return slices.ContainsFunc(terms(t), func(u types.Type) bool { return types.Identical(u, types.Typ[types.UnsafePointer]) })
}

func (p *summarizer) shape(t types.Type) ir.Shape {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Slice, *types.Map, *types.Chan:
		return ir.OneReference
	}
	if p.content(t) == tracked {
		return ir.NoReference
	}
	return ir.AnyShape
}
