package model

import (
	"fmt"
	"maps"
	"slices"
)

// A Kind says what a declared type is. The zero Kind is none.
type Kind uint8

// The kinds. [Package.Hash] depends on their values, so a new one goes last.
const (
	Plain    Kind = iota + 1 // one value an entity
	Shared                   // one value for all the entities that have an equal one
	PerChunk                 // one value a chunk
	Buffer                   // the name is the element's; the component is ecs.Buffer of it
	Relation                 // a struct with a Target
	Bundle
	Resource
	Event
	State
	Scoped // the name is the state's; the component is ecs.Scope of it

	ManyRelation // a relation of which an entity has one value for each of its targets
)

// A Storage says where the values of a kind are kept.
type Storage uint8

// The ways to store.
const (
	PerRow    Storage = iota + 1 // a column, with a value for each entity
	PerRun                       // one value for all the rows that a system gets at once
	PerWorld                     // one value
	Queued                       // a queue for each sender, so senders do not conflict
	InMembers                    // only as its fields, so it is not saved either
)

// Writers says what may write the values of a kind in place.
type Writers uint8

// The sets of writers.
const (
	AllWriters   Writers = iota + 1 // systems, queries and lookups
	ChunkSystems                    // only a parameter of a chunk system
	NoWriters
)

// A KindInfo describes a Kind.
type KindInfo struct {
	Noun string // in messages
	// Directive follows //ecs:. Where kinds share one, all but the first have a
	// Flag that chooses them, and the first has the Options of all.
	Directive, Flag string
	Options         []string // those that take values end in "="

	Storage Storage
	Writers Writers
	Remedy  string    // with NoWriters, what to do in place of a write
	Param   ParamKind // what a parameter of the type itself is, if it can be one
	Wrapper string    // the generic type of package ecs that stands for it in signatures, if any
	Of      Kind      // the kind whose directive declares this one too, and which Wrapper takes
	ByValue bool      // a parameter cannot be a pointer, even one that is only read

	Struct  bool // the type must be a struct
	Target  bool // with the field Target ecs.Entity
	Many    bool // an entity has any number of values, so no parameter, field or lookup can give it one
	Grouped bool // entities are grouped by its value, so it is comparable and queries get a Where method

	Marker string // the method that generated code gives the type
	// Constant is the kind's name for ecsimpl.Declare. A kind has that, or a Declarer of its own there.
	Constant, Declarer string
}

var kinds = map[Kind]KindInfo{
	Plain: {
		Noun: "component", Directive: "component", Options: []string{"enableable", "shared", "chunk", "hooks", "transient", "was="},
		Storage: PerRow, Writers: AllWriters, Param: ComponentParam,
		Marker: "ECSComponent", Constant: "Component",
	},
	Shared: {
		Noun: "shared component", Directive: "component", Flag: "shared",
		Storage: PerRun, Writers: NoWriters, Remedy: "change it with ecs.Set", Param: ComponentParam, Grouped: true,
		Marker: "ECSComponent", Declarer: "DeclareShared",
	},
	PerChunk: {
		Noun: "chunk component", Directive: "component", Flag: "chunk",
		Storage: PerRun, Writers: ChunkSystems, Param: ComponentParam,
		Marker: "ECSComponent", Constant: "PerChunk",
	},
	Buffer: {
		Noun: "buffer element", Directive: "buffer", Options: []string{"inline=", "transient", "was="},
		Storage: PerRow, Writers: AllWriters, Param: ComponentParam, Wrapper: "Buffer",
		Marker: "ECSElement", Declarer: "DeclareBuffer",
	},
	Relation: {
		Noun: "relation", Directive: "relation", Options: []string{"cascade", "many", "was="},
		Storage: PerRow, Writers: NoWriters, Remedy: "change it with ecs.Set", Param: ComponentParam, Struct: true, Target: true,
		Marker: "ECSComponent", Constant: "Relation",
	},
	Bundle: {
		Noun: "bundle", Directive: "bundle",
		Storage: InMembers, Writers: NoWriters, Remedy: "name its components one by one", Struct: true,
		Marker: "ECSComponent", Constant: "Bundle",
	},
	Resource: {
		Noun: "resource", Directive: "resource", Options: []string{"transient", "was="},
		Storage: PerWorld, Writers: AllWriters, Param: ResourceParam,
		Marker: "ECSResource", Constant: "Resource",
	},
	Event: {
		Noun: "event", Directive: "event", Options: []string{"transient", "was="},
		Storage: Queued, Writers: NoWriters, Remedy: "work on a copy, as other systems read the same event",
		Marker: "ECSEvent", Constant: "Event",
	},
	State: {
		Noun: "state", Directive: "state", Options: []string{"was="},
		Storage: PerWorld, Writers: NoWriters, Remedy: "change it with ecs.SetState", Param: ResourceParam, ByValue: true,
		Marker: "ECSState", Declarer: "DeclareState",
	},
	Scoped: {
		Noun: "scope", Directive: "state", Of: State,
		Storage: PerRow, Writers: NoWriters, Remedy: "change it with ecs.Set", Param: ComponentParam, Wrapper: "Scope",
		Marker: "ECSComponent", Declarer: "DeclareState",
	},
	ManyRelation: {
		Noun: "many-target relation", Directive: "relation", Flag: "many",
		Storage: PerRow, Writers: NoWriters, Remedy: "change it with ecs.Link", Struct: true, Target: true, Many: true,
		Marker: "ECSComponent", Constant: "ManyRelation",
	},
}

// Kinds lists every Kind in order, ComponentKinds those that entities can have, and
// ValueKinds those of which they have one value.
var (
	Kinds          = slices.Sorted(maps.Keys(kinds))
	ComponentKinds = slices.DeleteFunc(slices.Clone(Kinds), func(k Kind) bool { return !k.IsComponent() })
	ValueKinds     = slices.DeleteFunc(slices.Clone(ComponentKinds), func(k Kind) bool { return k.Info().Many })
)

// Info returns the kind's descriptor. It panics if k is not a kind.
func (k Kind) Info() KindInfo { return describe(kinds, k) }

func describe[K ~uint8, Info any](table map[K]Info, kind K) Info {
	info, ok := table[kind]
	if !ok {
		panic(fmt.Sprintf("%T(%d) has no descriptor", kind, uint8(kind)))
	}
	return info
}

// String returns the kind as a message would name it.
func (k Kind) String() string { return k.Info().Noun }

// Method returns the name of the marker method that a type of this kind is given.
func (k Kind) Method() string { return k.Info().Marker }

// IsComponent reports whether entities can have values of this kind.
func (k Kind) IsComponent() bool { return k.Info().Storage == PerRow || k.Info().Storage == PerRun }
