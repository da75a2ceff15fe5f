package ir

import "slices"

// A func or an interface that was in memory before a system ran has the targets that the program
// can have put there. Each package lists those that it makes, and how it moves such values between slots.

// A Slot holds funcs, or interfaces with methods. It is all the fields of one name, a package variable,
// or a parameter or result of a function or of all the methods of one name.
type Slot string

// Anywhere stands for all other places, such as the elements of slices and maps.
const Anywhere Slot = ""

// FuncEntries stands for the entries of maps that hold funcs as empty interfaces, as a template's does.
const FuncEntries Slot = "entry"

// FieldSlot goes by name alone, which also covers conversions between struct types.
func FieldSlot(name string) Slot { return Slot("." + name) }

// A Move takes values from one slot to another.
type Move struct{ From, To Slot }

// A Dynamic is the type of a func or an interface, with where it is found.
type Dynamic struct {
	Signature *Type    // of a func
	Methods   []string // of an interface, sorted
	Declarer  string   // the package of the type, if it is named
	Callback  Name     // the type, if it is declared a callback
	Slots     []Slot   // where it may come from
	// Contracted says that what the standard library makes of the type is accounted for. Only the module's own are asked for, from any slot unless some are listed.
	Contracted bool
	// Own asks only for what the module's packages make, so that no other module has to be read.
	Own bool
}

// With returns d with args in place of the type parameters that they cover.
func (d Dynamic) With(args []*Type) Dynamic {
	if d.Signature != nil {
		d.Signature = d.Signature.With(args)
	}
	return d
}

// Accepts reports whether a value of type v may be one of type d. For a generic func it returns the type arguments that make it so.
func (d Dynamic) Accepts(v Dynamic) (typeArgs []*Type, ok bool) {
	if d.Signature != nil || v.Signature != nil {
		ok = d.Signature != nil && v.Signature != nil && unify(v.Signature, d.Signature, &typeArgs)
		return typeArgs, ok
	}
	return nil, !slices.ContainsFunc(d.Methods, func(m string) bool { return !slices.Contains(v.Methods, m) })
}

// unify reports whether two types may be the same, and binds the parameters of the first.
func unify(generic, other *Type, args *[]*Type) bool {
	switch {
	case generic.Kind == ParamType:
		for len(*args) <= generic.Index {
			*args = append(*args, &Type{Kind: ParamType, Index: len(*args)})
		}
		(*args)[generic.Index] = other
		return true
	case other.Kind == ParamType:
		return true
	case generic.Kind != other.Kind || generic.Name != other.Name || generic.Index != other.Index:
		return false
	}
	return generic.Kind == StructType || slices.EqualFunc(generic.Args, other.Args, func(a, b *Type) bool { return unify(a, b, args) })
}

// A Target is a function as a func value, or a type in an interface.
type Target struct {
	Dynamic          // its type, and the one slot that it is put in
	Func     Name    // if it is a function
	TypeArgs []*Type // of that, unless they are those of the function around it
	Type     *Type   // if it is not
	At       Position
}

// Key tells a target from others, wherever it is made.
func (t Target) Key() string {
	if t.Type != nil {
		return t.Type.String()
	}
	return t.Func.Pkg + "." + t.Func.Ident + TypeList(t.TypeArgs)
}

// Targets holds what a package adds to the targets of calls. Its tests add nothing.
type Targets struct {
	// Made lists the targets that it makes, and does not just call.
	Made  []Target
	Moves []Move
	// Received lists the types of the funcs and interfaces that it may get from other packages.
	Received []Receipt
	// Conversions lists where it makes callbacks.
	Conversions []Conversion
	// Complete is unset if the summarizer failed on some of the package, which may then add anything.
	Complete bool
}

// A Receipt is a type of func or interface, with its slot, and the package that gives it.
type Receipt struct {
	Dynamic
	From string
}

// A Conversion makes a callback of a value.
type Conversion struct {
	To Name
	At Position
	// Targets are all that the value can be or, if there are none, From is its type.
	Targets []Target
	From    Dynamic
	// Possible is set if there may be no conversion at all, as in generic code that is given the type.
	Possible bool
	// Methods are the callback's, if it is an interface.
	Methods []Name
}
