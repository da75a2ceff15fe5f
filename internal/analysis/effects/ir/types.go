package ir

import "slices"

// A TypeKind says which fields of a [Type] count.
type TypeKind uint8

// The kinds of type.
const (
	OtherType     TypeKind = iota // Name.Ident tells some apart; none has methods
	ParamType                     // type parameter number Index
	NamedType                     // Name[Args]
	PointerType                   // to Args[0]
	SliceType                     // of Args[0]
	ArrayType                     // of Args[0]
	MapType                       // from Args[0] to Args[1]
	StructType                    // with Fields of types Args: only those that a [Formatter] can see
	InterfaceType                 // never the type of a value
	HiddenType                    // some implementation, in modelled code, of interface Name
	FuncType                      // only as a [Dynamic]'s signature: Args has Index parameters, then the results
)

// A Type is as much of a Go type as it takes to find methods.
type Type struct {
	Kind   TypeKind
	Name   Name
	Home   string // NamedType: the package whose summary has the declaration
	Args   []*Type
	Fields []Path
	Index  int
	Embeds bool // StructType: it may have promoted methods
}

// A TypeDecl describes a named type, in terms of its own type parameters.
type TypeDecl struct {
	Name       Name
	Underlying *Type // nil for a type of a modelled package
	Methods    []Method
	Test       bool // declared in a test file
}

// A Method is a member of the method set of a pointer to a named type.
type Method struct {
	Name        Name // Pkg is set if the method is not exported
	Func        Name // unset if an embedded interface supplies the method
	TypeArgs    []*Type
	Via         []Embedding
	PointerRecv bool
	PointerOnly bool // not in the method set of the named type itself
}

// An Embedding is an embedded field on the way to a promoted method.
type Embedding struct {
	Field   Path
	Pointer bool
}

// Method returns the method with the given name, or nil.
func (d *TypeDecl) Method(name Name) *Method {
	if i := slices.IndexFunc(d.Methods, func(m Method) bool { return m.Name == name }); i >= 0 {
		return &d.Methods[i]
	}
	return nil
}

var typePrefixes = [...]string{
	OtherType: "other:", ParamType: "T", PointerType: "ptr", SliceType: "slice", ArrayType: "array",
	MapType: "map", StructType: "struct", InterfaceType: "interface", HiddenType: "hidden:", FuncType: "func",
}

// String spells t. Identical types are spelt alike; the converse need not hold.
func (t *Type) String() string {
	if t.Name.Pkg == "" {
		return typePrefixes[t.Kind] + t.Name.Ident + TypeList(t.Args)
	}
	return typePrefixes[t.Kind] + t.Name.Pkg + "." + t.Name.Ident + TypeList(t.Args)
}

// TypeList spells a list of type arguments, in brackets unless it is empty.
func TypeList(ts []*Type) string {
	if len(ts) == 0 {
		return ""
	}
	list := "[" + ts[0].String()
	for _, t := range ts[1:] {
		list += ", " + t.String()
	}
	return list + "]"
}

// With returns t with args in place of the type parameters that they cover.
func (t *Type) With(args []*Type) *Type {
	switch {
	case t.Kind == ParamType && t.Index < len(args):
		return args[t.Index]
	case len(args) == 0 || len(t.Args) == 0:
		return t
	}
	u := *t
	u.Args = AllWith(t.Args, args)
	return &u
}

// AllWith applies [Type.With] to each of ts.
func AllWith(ts, args []*Type) []*Type {
	out := make([]*Type, len(ts))
	for i, t := range ts {
		out[i] = t.With(args)
	}
	return out
}

// Vague reports whether t could stand for more than one type.
func (t *Type) Vague() bool {
	return t.Kind == ParamType || t.Kind == HiddenType || slices.ContainsFunc(t.Args, (*Type).Vague)
}
