package store

import "fmt"

// A Kind says how values of a type are stored.
type Kind uint8

// The kinds.
const (
	Plain Kind = iota
	Shared
	PerChunk
	Buffer
	Relation
	Bundle
	Resource
	Event
	State
	Scope
	ManyRelation
)

// Traits are what code that is the same for several kinds needs to know of one.
type Traits struct {
	Noun      string // in messages
	Component bool   // an entity can have one, in a column
	Uniform   bool   // one value serves all the rows of a chunk
	Interned  bool   // that value is its group's, and the column has no page
	Mutable   bool   // a value may be changed in place
	Gathered  bool   // Get must put a value together, and cannot copy it as it lies
	Relates   bool   // a value has a Target, by which the world indexes it
	Many      bool   // an entity has any number of values, which lie in that index and not in its column
}

var kinds = map[Kind]Traits{
	Plain:    {Noun: "component", Component: true, Mutable: true},
	Shared:   {Noun: "shared component", Component: true, Uniform: true, Interned: true},
	PerChunk: {Noun: "chunk component", Component: true, Uniform: true, Mutable: true},
	Buffer:   {Noun: "buffer", Component: true, Mutable: true, Gathered: true},
	Relation: {Noun: "relation", Component: true, Relates: true},
	Bundle:   {Noun: "bundle", Gathered: true},
	Resource: {Noun: "resource", Mutable: true},
	Event:    {Noun: "event"},
	State:    {Noun: "state"},
	Scope:    {Noun: "scope", Component: true},

	ManyRelation: {Noun: "many-target relation", Component: true, Gathered: true, Relates: true, Many: true},
}

// Traits returns the kind's descriptor. It panics if k is not a kind.
func (k Kind) Traits() Traits {
	traits, ok := kinds[k]
	if !ok {
		panic(fmt.Sprintf("ecs: kind %d of type has no descriptor; run go generate", k))
	}
	return traits
}

// PerWorld reports whether a world has one value of each type of the kind.
func (k Kind) PerWorld() bool { return k == Resource || k == State }

// chunkOwned reports whether each chunk has one value of its own.
func (t Traits) chunkOwned() bool { return t.Uniform && !t.Interned }
