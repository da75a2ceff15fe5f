package model

// A Kind says how the world stores a declared type.
type Kind uint8

// The kinds. Those up to Relation are components.
const (
	Plain    Kind = iota // one value an entity
	Shared               // one value for all the entities that have an equal one
	PerChunk             // one value a chunk
	Buffer               // the name is the element's; the component is ecs.Buffer of it
	Relation             // a struct with a Target
	Bundle
	Resource
	Event
)

// IsComponent reports whether entities can have values of this kind.
func (k Kind) IsComponent() bool { return k <= Relation }

// Data is what a user of a declared type needs to know about it.
type Data struct {
	Name       Name
	Kind       Kind
	Enableable bool
	// References is set when a value holds a pointer, slice, map, channel, func
	// or interface. For a Buffer it speaks of the element.
	References bool
	// Reaches lists, sorted, the types of the memory behind those references.
	// Two types can share memory only if their lists meet, or one has AnyMemory.
	Reaches []string
}

// AnyMemory stands in [Data.Reaches] for what an interface, a func or an
// unsafe.Pointer can reach.
const AnyMemory = "any"

// A Type is the declaration of a component, bundle, resource or event.
type Type struct {
	Data
	Pos     Pos
	Cascade bool // Relation: the entity dies with its target
	Inline  int  // Buffer: elements stored in the chunk
	// Shape spells the underlying type, so that output can assert it. It is
	// empty when the package cannot spell it the same way on every platform.
	Shape []Term
	// Members are a Bundle's own fields, each a component or a bundle.
	Members []Member
}

// A Term is a piece of a type expression: literal text, or else a named type.
type Term struct {
	Text string
	Name Name
}

// A Member is a field of a bundle.
type Member struct {
	Field string
	Data  Data
}
