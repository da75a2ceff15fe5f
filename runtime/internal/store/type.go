package store

import (
	"cmp"
	"fmt"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/ecsgen/ecsgen/runtime/internal/shape"
)

// Flags are the options of a declaration.
type Flags uint8

// The flags.
const (
	Enableable Flags = 1 << iota
	Cascade          // a relation's entity dies with its target
	Hierarchy        // a relation that admits no cycle, and that Clone follows
	References       // the graph was derived knowing that the type holds references
	Transient        // values are left out of snapshots
)

// A Type describes a declared Go type. Its zero value is a valid variable to
// declare into, so it works during package initialisation in any order.
type Type struct {
	ready atomic.Bool
	Kind  Kind
	Flags Flags
	Traits
	// pointers is set when the collector must see a value.
	pointers bool
	// simple is set when moving a row is copying stride bytes.
	simple bool
	// plain is set when every leaf is of kind Plain or Scope, owns nothing and has no hooks.
	plain bool
	// assignable is set for a plain type that is no bundle.
	assignable bool
	// owns is set when a value, or a buffer's element, has owned fields.
	owns bool
	// hooked is set when some leaf has hooks.
	hooked bool
	// disables is set for the tag ecs.Disabled.
	disables bool
	// id depends on the order of first use, so it must never decide a result.
	id     int
	Size   uintptr
	stride uintptr // between rows: 0 unless the kind has a value a row
	memory memory
	leaves []leaf // a bundle's components, or the component itself
	layout layout
	Go     reflect.Type

	target  uintptr       // Relates: the offset of Target
	links   *Type         // a leaf that is a relation with many targets, if there is one
	element *Type         // Buffer
	inline  int           // Buffer
	lists   lists         // Buffer
	sharing func() sharer // Shared
	scope   *Type         // State
	state   *Type         // Scope

	hooks *[2]typeHook // by moment, if it is a component that has any

	gathering sync.Pool // of pointers to zero values, for Gather

	once  sync.Once
	shape atomic.Pointer[shape.Shape] // made when first saved
}

// A leaf is a component within a value.
type leaf struct {
	typ    *Type
	offset uintptr
}

var lastID atomic.Int64

// Ready reports whether t has been declared.
func (t *Type) Ready() bool { return t.ready.Load() }

// String returns the type's name as users write it.
func (t *Type) String() string {
	if t.Kind == Buffer {
		return "ecs.Buffer[" + t.element.String() + "]"
	}
	if t.Kind == Scope {
		return "ecs.Scope[" + t.state.String() + "]"
	}
	return t.Go.String()
}

// Declare makes t describe T, unless it already does.
func Declare[T any](t *Type, kind Kind, flags Flags) {
	t.declare(reflect.TypeFor[T](), typed[T]{}, kind, flags, nil)
}

// DeclareShared is [Declare] for a shared component.
func DeclareShared[T comparable](t *Type, flags Flags) {
	t.declare(reflect.TypeFor[T](), typed[T]{}, Shared, flags, func() {
		t.sharing = newSharedValues[T]
	})
}

// DeclareBuffer is [Declare] for B, a struct whose only field is a []E.
func DeclareBuffer[B, E any](t *Type, flags Flags, inline int) {
	t.declare(reflect.TypeFor[B](), typed[B]{}, Buffer, flags, func() {
		t.element, t.inline, t.lists = new(Type), inline, listsOf[E]{}
		Declare[E](t.element, Plain, flags&References)
		t.owns = t.element.owns
	})
}

func (t *Type) declare(rt reflect.Type, m memory, kind Kind, flags Flags, finish func()) {
	t.once.Do(func() {
		t.Go, t.memory, t.Kind, t.Flags, t.Size = rt, m, kind, flags, rt.Size()
		t.Traits = kind.Traits()
		t.id = int(lastID.Add(1) - 1)
		t.layout = layoutOf(rt)
		t.pointers, t.owns = t.layout.pointers(), len(t.layout.owned) > 0
		t.Gathered = t.Gathered || t.owns
		t.simple = !t.pointers && flags&Enableable == 0
		t.leaves, t.plain = []leaf{{t, 0}}, (kind == Plain || kind == Scope) && !t.owns
		t.assignable = t.plain
		if t.Many {
			t.links = t
		} else if !t.Uniform {
			t.stride = t.Size
		}
		switch kind {
		case Bundle:
			t.flatten()
		case Relation, ManyRelation:
			t.target = fieldOffset(rt, "Target")
		case Plain, Shared, PerChunk, Buffer, Resource, Event, State, Scope:
		}
		if finish != nil {
			finish()
		}
		t.ready.Store(true)
	})
}

func (t *Type) flatten() {
	t.leaves, t.plain = nil, true
	for f := range t.Go.Fields() {
		member := ComponentFor(f.Type)
		if member == nil {
			panic(fmt.Sprintf("ecs: field %s of bundle %s is not a component; run go generate", f.Name, t))
		}
		for _, l := range member.leaves {
			t.leaves = append(t.leaves, leaf{l.typ, f.Offset + l.offset})
		}
		t.plain, t.links = t.plain && member.plain, cmp.Or(t.links, member.links)
		t.hooked = t.hooked || member.hooked
	}
}

// Stale reports whether the type has gained references since it was generated.
func (t *Type) Stale() bool { return t.shares() && t.Flags&References == 0 }

// shares reports whether a copy of a value may still refer to the original's memory.
func (t *Type) shares() bool {
	if t.Kind == Buffer {
		return t.element.shares()
	}
	return t.layout.shares
}
