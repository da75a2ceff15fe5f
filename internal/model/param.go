package model

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

// A Param is a parameter of a system or a condition.
type Param struct {
	Name     string // may be empty or "_"
	Pos      Pos
	Kind     ParamKind
	Form     Form
	Data     Data   // the component, resource or event, for the kinds that have one
	Query    *Query // for QueryParam
	Write    bool
	Optional bool
	Reduce   bool
	// UsedWhole is set for an ecs.Time that the system's body is seen to copy, as by passing it to a helper.
	UsedWhole bool
}

// Label returns how a message names the parameter.
func (p Param) Label() string {
	if p.Name == "" || p.Name == "_" {
		return "an unnamed parameter"
	}
	return "parameter " + p.Name
}

// Uniform reports whether p is a component with one value for a whole run of rows.
func (p Param) Uniform() bool {
	return p.Kind.Info().Scope == OwnRows && p.Data.Kind.Info().Storage == PerRun
}

// IsColumn reports whether p is plain data of which each entity has its own value.
func (p Param) IsColumn() bool {
	return p.Kind.Info().PerEntity && p.Kind.Info().InKernel && !p.Uniform()
}

// Companion names what a kernel is given beside p, if it needs more than p itself.
func (p Param) Companion() string {
	name := strings.TrimPrefix(p.Name, "_")
	switch {
	case p.Optional:
		return "has" + Capitalize(cmp.Or(name, p.Data.Name.Ident))
	case p.Kind == RandParam:
		return "randKey"
	}
	return cmp.Or(name, "all") + "Rows"
}

// A Form says how a parameter is passed.
type Form uint8

// The forms. A uniform component is never a Slice: it is one value in either mode.
const (
	Value Form = iota
	Pointer
	Slice
)

// Prefix returns what stands before a type in this form.
func (f Form) Prefix() string { return map[Form]string{Value: "", Pointer: "*", Slice: "[]"}[f] }

// A ParamKind says what a system's parameter is. The zero ParamKind is none.
type ParamKind uint8

// The kinds of parameter. [Package.Hash] depends on their values, so a new one goes last.
const (
	ComponentParam ParamKind = iota + 1
	EntityParam
	ResourceParam
	TimeParam
	QueryParam
	LookupParam
	RelatedParam
	OldParam
	CommandsParam
	EventReaderParam
	EventWriterParam
	RandParam
	ArenaParam
	PoolParam
	WorldParam
	LinksParam
)

// A Scope says which values a parameter gives access to, and so which edges its system gets.
type Scope uint8

// The scopes.
const (
	NoValues   Scope = iota + 1
	OwnRows          // its Data, on the entities that the system visits
	AllValues        // its Data, wherever that is
	NewValues        // it adds values of its Data, and sees none
	QueryRows        // the fields of its Query, on the entities that match
	WholeWorld       // everything, which makes the system Exclusive and Sync
)

// A SplitRule says when a parameter lets its system be split over workers.
type SplitRule uint8

// The rules.
const (
	Splits        SplitRule = iota + 1 // always
	SplitsIfRead                       // if its one value is only read, or is in reduce=
	SplitsIfApart                      // if it only reads other entities, and nothing that the system writes
)

// A ParamInfo describes a ParamKind.
type ParamInfo struct {
	Noun string // in messages
	Note string // what explain says of it, besides its accesses

	// Package and Type name the runtime's type for it, if it is not one of the
	// user's. WriteType replaces Type where it may write, and may equal it.
	Package, Type, WriteType string
	Takes                    []Kind // the kinds of the type argument, if there is one; messages name the first
	Form                     Form   // unless it is Direct
	Direct                   bool   // it is the value itself, in a Form of the user's choice, and readonly= applies

	Scope       Scope
	Split       SplitRule
	PerEntity   bool // it makes its system run for each entity or chunk
	Structural  bool // it can spawn, despawn, add and remove
	Repeatable  bool // a system may take it twice for one type, as nested loops need
	InCondition bool // an if= function may take it
	InKernel    bool // it is plain data, which a kernel, a block of rows or a pure system can take

	// Getter is the method of ecsimpl.Call that gives it, unless the runner has
	// code of its own. Field is the list or flag of ecsimpl.System that asks for it.
	Getter, Field string
}

var paramKinds = map[ParamKind]ParamInfo{
	ComponentParam: {
		Noun: "a component", Direct: true,
		Scope: OwnRows, Split: Splits, PerEntity: true, InKernel: true,
	},
	EntityParam: {
		Noun: "ecs.Entity", Package: ECSPath, Type: "Entity", Direct: true,
		Scope: NoValues, Split: Splits, PerEntity: true, InKernel: true,
	},
	ResourceParam: {
		Noun: "a resource", Direct: true,
		Scope: AllValues, Split: SplitsIfRead, InCondition: true, InKernel: true, Field: "Resources",
	},
	TimeParam: {
		Noun: "ecs.Time", Package: ECSPath, Type: "Time",
		Scope: NoValues, Split: Splits, InCondition: true, InKernel: true, Getter: "Time",
	},
	QueryParam: {
		Noun:  "a query",
		Scope: QueryRows, Split: SplitsIfApart, Repeatable: true, Getter: "View", Field: "Queries",
	},
	LookupParam: {
		Noun: "a lookup", Package: ECSPath, Type: "Lookup", WriteType: "LookupRW", Takes: ValueKinds,
		Scope: AllValues, Split: SplitsIfApart, Repeatable: true, Getter: "Lookup", Field: "Lookups",
	},
	RelatedParam: {
		Noun: "ecs.Related", Package: ECSPath, Type: "Related", Takes: []Kind{Relation, ManyRelation},
		Scope: AllValues, Split: Splits, Repeatable: true, Getter: "Related", Field: "Related",
	},
	LinksParam: {
		Noun: "ecs.Links", Package: ECSPath, Type: "Links", Takes: []Kind{ManyRelation},
		Scope: AllValues, Split: Splits, Repeatable: true, Getter: "Links", Field: "Links",
	},
	OldParam: {
		Noun: "ecs.Old", Package: ECSPath, Type: "Old", Takes: ValueKinds,
		Scope: AllValues, Split: Splits, PerEntity: true, Field: "Old",
	},
	CommandsParam: {
		Noun: "ecs.Commands", Note: "records commands", Package: ECSPath, Type: "Commands", Form: Pointer,
		Scope: NoValues, Split: Splits, Structural: true, Getter: "Commands", Field: "Commands",
	},
	EventReaderParam: {
		Noun: "an event reader", Package: ECSPath, Type: "EventReader", Takes: []Kind{Event},
		Scope: AllValues, Split: Splits, Field: "Reads",
	},
	EventWriterParam: {
		Noun: "an event writer", Package: ECSPath, Type: "EventWriter", WriteType: "EventWriter", Takes: []Kind{Event}, Form: Pointer,
		Scope: NewValues, Split: Splits, Getter: "Outbox", Field: "Sends",
	},
	RandParam: {
		Noun: "ecs.Rand", Package: ECSPath, Type: "Rand", Form: Pointer,
		Scope: NoValues, Split: Splits, Getter: "Rand", Field: "Rand",
	},
	ArenaParam: {
		Noun: "an arena", Package: ArenaPath, Type: "Arena", Form: Pointer,
		Scope: NoValues, Split: Splits, Getter: "Arena",
	},
	PoolParam: {
		Noun: "a job pool", Package: JobPath, Type: "Pool", Form: Pointer,
		Scope: NoValues, Split: Splits, Getter: "Pool",
	},
	WorldParam: {
		Noun: "the world", Package: ECSPath, Type: "World", Form: Pointer,
		Scope: WholeWorld, Split: Splits, Structural: true, Getter: "World", Field: "TakesWorld",
	},
}

// ParamKinds lists every ParamKind, in order.
var ParamKinds = slices.Sorted(maps.Keys(paramKinds))

// Info returns the kind's descriptor. It panics if k is not a kind.
func (k ParamKind) Info() ParamInfo { return describe(paramKinds, k) }

// Spell returns the runtime's type as a signature has it, with arg as the type argument if it takes one.
func (info ParamInfo) Spell(arg string) string {
	text := info.Form.Prefix() + path.Base(info.Package) + "." + info.Type
	if info.Takes != nil {
		text += "[" + arg + "]"
	}
	return text
}
