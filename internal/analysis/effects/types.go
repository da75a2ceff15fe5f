package effects

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

type typeKind uint8

const (
	otherType     typeKind = iota // Name.Ident tells some apart; none has methods
	paramType                     // type parameter number Index
	namedType                     // Name[Args]
	pointerType                   // to Args[0]
	sliceType                     // of Args[0]
	arrayType                     // of Args[0]
	mapType                       // from Args[0] to Args[1]
	structType                    // with Fields of types Args: only those that a printer can see
	interfaceType                 // never the type of a value
	hiddenType                    // some implementation, in modelled code, of interface Name
)

// A typ is as much of a Go type as it takes to find methods. Identical types
// have equal keys; the converse need not hold.
type typ struct {
	Kind   typeKind
	Name   Name
	Home   string // namedType: the package whose summary has the declaration
	Args   []*typ
	Fields []string
	Index  int
	Embeds bool // structType: it may have promoted methods
}

// A typeDecl describes a named type, in terms of its own type parameters.
type typeDecl struct {
	Name       Name
	Underlying *typ // nil for a type of a modelled package
	Methods    []method
	Test       bool // declared in a test file
}

// A method is a member of the method set of a pointer to a named type.
type method struct {
	Name        Name // Pkg is set if the method is not exported
	Func        Name // unset if an embedded interface supplies the method
	TypeArgs    []*typ
	Via         []embedding
	PointerRecv bool
	PointerOnly bool // not in the method set of the named type itself
}

// An embedding is an embedded field on the way to a promoted method.
type embedding struct {
	Field   path
	Pointer bool
}

func (d *typeDecl) method(name Name) *method {
	if i := slices.IndexFunc(d.Methods, func(m method) bool { return m.Name == name }); i >= 0 {
		return &d.Methods[i]
	}
	return nil
}

func (t *typ) key() string {
	var b strings.Builder
	t.writeKey(&b)
	return b.String()
}

func (t *typ) writeKey(b *strings.Builder) {
	b.WriteByte('a' + byte(t.Kind))
	if t.Kind == interfaceType {
		return
	}
	b.WriteString(t.Name.Pkg)
	b.WriteByte(' ')
	b.WriteString(t.Name.Ident)
	for _, a := range t.Args {
		b.WriteByte('(')
		a.writeKey(b)
		b.WriteByte(')')
	}
}

// with returns t with args in place of the type parameters that they cover.
func (t *typ) with(args []*typ) *typ {
	switch {
	case t.Kind == paramType && t.Index < len(args):
		return args[t.Index]
	case len(args) == 0 || len(t.Args) == 0:
		return t
	}
	u := *t
	u.Args = allWith(t.Args, args)
	return &u
}

func allWith(ts, args []*typ) []*typ {
	if len(args) == 0 {
		return ts
	}
	out := make([]*typ, len(ts))
	for i, t := range ts {
		out[i] = t.with(args)
	}
	return out
}

// vague reports whether t could stand for more than one type.
func (t *typ) vague() bool {
	return t.Kind == paramType || t.Kind == hiddenType || slices.ContainsFunc(t.Args, (*typ).vague)
}

// describe returns the typ for t.
func (p *summarizer) describe(t types.Type) *typ {
	t = types.Unalias(t)
	if d, ok := p.described[t]; ok {
		return d
	}
	d := new(typ)
	p.described[t] = d
	of := func(kind typeKind, args ...types.Type) {
		d.Kind = kind
		for _, a := range args {
			d.Args = append(d.Args, p.describe(a))
		}
	}
	switch t := t.(type) {
	case *types.TypeParam:
		d.Kind, d.Index = paramType, t.Index()
	case *types.Interface:
		d.Kind = interfaceType
	case *types.Named:
		if types.IsInterface(t) {
			d.Kind = interfaceType
			break
		}
		d.Name = p.typeName(t.Obj())
		d.Home = d.Name.Pkg
		if p.Modelled(d.Home) {
			d.Home = p.Pkg.Path()
			p.undeclared = append(p.undeclared, t.Origin())
		}
		of(namedType, slices.Collect(t.TypeArgs().Types())...)
	case *types.Pointer:
		of(pointerType, t.Elem())
	case *types.Slice:
		of(sliceType, t.Elem())
	case *types.Array:
		of(arrayType, t.Elem())
	case *types.Map:
		of(mapType, t.Key(), t.Elem())
	case *types.Struct:
		d.Kind = structType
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

// typeName tells types that are declared in functions apart by their place.
func (p *summarizer) typeName(obj *types.TypeName) Name {
	name := Name{Ident: obj.Name()}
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
func (p *summarizer) declare(t *types.Named) *typeDecl {
	d := &typeDecl{Name: p.typeName(t.Obj())}
	if t.Obj().Pkg() == p.Pkg {
		d.Underlying = p.describe(t.Underlying())
		d.Test = p.inTest(t.Obj().Pos())
	}
	for sel := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		fn := sel.Obj().(*types.Func)
		m := method{Name: methodName(fn)}
		holder, indirect := types.Type(t), false
		for _, i := range sel.Index()[:len(sel.Index())-1] {
			field := holder.Underlying().(*types.Struct).Field(i)
			var pointer bool
			holder, pointer = deref(field.Type())
			indirect = indirect || pointer
			m.Via = append(m.Via, embedding{field.Name() + ".", pointer})
		}
		if !types.IsInterface(holder) {
			m.Func = FuncName(fn)
			_, m.PointerRecv = deref(fn.Signature().Recv().Type())
			m.PointerOnly = m.PointerRecv && !indirect
			if len(m.Via) > 0 {
				m.TypeArgs = p.describe(holder).Args
			}
		}
		d.Methods = append(d.Methods, m)
	}
	return d
}

// FuncName returns the name by which summaries and models know fn.
func FuncName(fn *types.Func) Name {
	name := Name{Ident: fn.Name()}
	if fn.Pkg() != nil {
		name.Pkg = fn.Pkg().Path()
	}
	if recv := fn.Signature().Recv(); recv != nil {
		t, _ := deref(recv.Type())
		if named, ok := t.(*types.Named); ok {
			name.Ident = named.Obj().Name() + "." + name.Ident
		}
	}
	return name
}

func methodName(fn *types.Func) Name {
	if fn.Exported() {
		return Name{Ident: fn.Name()}
	}
	return Name{fn.Pkg().Path(), fn.Name()}
}

// deref returns what t points to, or else t, without aliases.
func deref(t types.Type) (elem types.Type, pointer bool) {
	t = types.Unalias(t)
	if ptr, ok := t.(*types.Pointer); ok {
		return types.Unalias(ptr.Elem()), true
	}
	return t, false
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
		if term, ok = u.(T); ok {
			break
		}
	}
	return term, ok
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
