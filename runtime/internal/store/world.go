package store

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// A World holds entities, their components and resources.
type World struct {
	entities entity.Table
	chunks   []*Chunk     // by id, spare ones too
	states   []*typeState // by type id
	// version counts structural changes.
	version uint64
	// chunkVersion counts those that add, drop or resize a chunk, which few do.
	chunkVersion uint64
	// lease is that of code outside systems. Its tick is the world's.
	lease  Lease
	locked bool
	// refusal is what a structural change panics with while the world is locked.
	refusal string

	order       archetypeOrder
	archetypes  []*archetype // those that are not retired; new ones go last
	byKey       map[string]*archetype
	era         uint64 // counts the times that archetypes have been dropped or retired
	spare       []*Chunk
	sparse      sparseChunks
	entityPages pagePool
	indexes     []*columnIndex
	relations   []*relation
	tracked     bool       // some type is a relation, or has a baseline
	disabled    *typeState // of the tag ecs.Disabled, once it is in use
	hooks       hookState
	lastShared  uint64
	transitions []*transition // by name; they are added under setup

	// What has been needed since the last trimming.
	trimmedAt uint64 // its tick
	chunkPeak int
	listPeak  int // of doomed, singles and wholes

	// See concurrent.go.
	setup            sync.Mutex
	archetypeVersion uint64 // differs once an archetype has been added or dropped
	views            atomic.Pointer[map[any]View]
	resources        atomic.Pointer[[]unsafe.Pointer] // by type id
	shortcuts        [shortcuts]atomic.Pointer[Shortcut]

	// Scratch memory, kept so that a steady frame allocates nothing.
	key     []byte
	pinned  []*sharedValue
	picked  []*sharedValue
	values  []Value
	types   []*Type
	columns []column
	doomed  []entity.Entity
	singles []entity.Entity
	wholes  []*Chunk
}

// A typeState is what one world keeps about one type.
type typeState struct {
	typ       *Type
	index     *columnIndex
	pages     pagePool
	baselines []*Baseline
	relation  *relation
	sharer    sharer
	alone     *archetype     // of an entity spawned from this type
	places    []placement    // of the type's leaves in alone
	value     unsafe.Pointer // a resource, or the staging place of any other type
	held      unsafe.Pointer // the value of a Set, while hooks run
	batch     Values         // the staging place of SpawnN
}

// Init readies a zero World.
func (w *World) Init() {
	w.byKey = map[string]*archetype{}
	w.refusal = "ecs: a system changed the world's structure directly; take *ecs.Commands and record the change there"
}

func (w *World) stateOf(t *Type) *typeState {
	if ts := w.knownState(t); ts != nil {
		return ts
	}
	return w.newState(t)
}

// knownState is the part of stateOf that can be inlined.
func (w *World) knownState(t *Type) *typeState {
	if uint(t.id) < uint(len(w.states)) {
		return w.states[t.id]
	}
	return nil
}

func (w *World) mustBeMade() {
	if w.byKey == nil {
		panic("ecs: a zero World cannot be used; make one with ecs.NewWorld")
	}
}

func (w *World) newState(t *Type) *typeState {
	w.mustBeMade()
	if t.id >= len(w.states) {
		w.states = append(w.states, make([]*typeState, t.id+1-len(w.states))...)
	}
	ts := &typeState{typ: t}
	switch t.Kind {
	case Shared:
		ts.sharer = t.sharing()
	case Relation, ManyRelation:
		ts.relation, w.tracked = w.newRelation(t), true
	case Plain, PerChunk, Buffer, Bundle, Resource, Event, State, Scope:
	}
	if t.disables {
		w.noteDisabled(ts)
	}
	w.states[t.id] = ts
	return ts
}

// Len returns the number of live entities.
func (w *World) Len() int { return w.entities.Len() }

// Alive reports whether e is one of the world's entities.
func (w *World) Alive(e entity.Entity) bool { return w.entities.Find(e) != nil }

// Version returns a number that differs after every structural change.
func (w *World) Version() uint64 { return w.version }

// ChunkVersion returns a number that differs once a chunk has been added, dropped or resized.
func (w *World) ChunkVersion() uint64 { return w.chunkVersion }

// Tick returns what writes from outside systems are stamped with.
func (w *World) Tick() uint64 { return w.lease.Tick }

// Advance moves the tick on by n.
func (w *World) Advance(n int) { w.lease.Tick += uint64(n) }

// Lock sets whether a structural change panics.
func (w *World) Lock(locked bool) { w.locked = locked }

// change must come before each structural change.
func (w *World) change() {
	w.mustBeUnlocked()
	w.version++
}

func (w *World) mustBeUnlocked() {
	if w.locked {
		panic(w.refusal)
	}
}

// Resource returns the world's value of t. Its address never changes.
func (w *World) Resource(t *Type) unsafe.Pointer {
	if known := w.resources.Load(); known != nil && uint(t.id) < uint(len(*known)) && (*known)[t.id] != nil {
		return (*known)[t.id]
	}
	return w.newResource(t)
}

func (w *World) newResource(t *Type) unsafe.Pointer {
	w.setup.Lock()
	defer w.setup.Unlock()
	value, old := w.Stage(t), published(&w.resources)
	known := make([]unsafe.Pointer, max(len(old), t.id+1))
	copy(known, old)
	known[t.id] = value
	w.resources.Store(&known)
	return value
}

// Stage returns a place to put a value on its way into the world. A value
// cannot be passed by its own address, which would move it to the heap.
func (w *World) Stage(t *Type) unsafe.Pointer {
	if ts := w.knownState(t); ts != nil && ts.value != nil {
		return ts.value
	}
	ts := w.stateOf(t)
	ts.value = t.Alloc(1)
	return ts.value
}

// locate returns the column and row of e's t. The column is nil if there is none.
func (w *World) locate(e entity.Entity, t *Type) (*column, int) {
	s := w.entities.Find(e)
	if s == nil {
		return nil, 0
	}
	return w.chunks[s.Chunk].column(t), int(s.Row)
}

// row returns the place of a live entity.
func (w *World) row(e entity.Entity) (*Chunk, int) {
	s := w.entities.Slot(e)
	return w.chunks[s.Chunk], int(s.Row)
}

// Get returns e's value of the component t, for reading, or nil.
func (w *World) Get(e entity.Entity, t *Type) unsafe.Pointer {
	col, row := w.locate(e, t)
	if col == nil {
		return nil
	}
	return col.at(row)
}

// Gather returns a copy of e's value of t, which is T, if e has all of its components.
func Gather[T any](w *World, e entity.Entity, t *Type) (value T, ok bool) {
	t.mustHaveOneValue()
	if !t.pointers {
		ok = w.gatherBytes(e, t, unsafe.Pointer(&value))
		return value, ok
	}
	if !w.Has(e, t) {
		return value, false
	}
	// The collector must see the copies, and passing &value to what makes them would move it to the heap.
	staged, _ := t.gathering.Get().(*T)
	if staged == nil {
		staged = new(T)
	}
	w.gather(e, t, unsafe.Pointer(staged))
	value, *staged = *staged, value
	t.gathering.Put(staged)
	return value, true
}

func (w *World) gather(e entity.Entity, t *Type, dst unsafe.Pointer) {
	for _, l := range t.leaves {
		p := unsafe.Add(dst, l.offset)
		l.typ.Copy(p, w.Get(e, l.typ))
		l.typ.detach(p)
	}
}

// gatherBytes is gather for a type without pointers. It reports whether e has it.
func (w *World) gatherBytes(e entity.Entity, t *Type, dst unsafe.Pointer) bool {
	if !w.Has(e, t) {
		return false
	}
	for _, l := range t.leaves {
		copyBytes(unsafe.Add(dst, l.offset), w.Get(e, l.typ), l.typ.Size)
	}
	return true
}

// Has reports whether e is alive and has the component, or all those of the bundle.
func (w *World) Has(e entity.Entity, t *Type) bool {
	s := w.entities.Find(e)
	return s != nil && !slices.ContainsFunc(t.leaves, func(l leaf) bool { return w.chunks[s.Chunk].column(l.typ) == nil })
}

// Mut returns e's value of t, for writing, or nil.
func (w *World) Mut(e entity.Entity, t *Type) unsafe.Pointer {
	t.MustBeMutable()
	col, row := w.locate(e, t)
	if col == nil {
		return nil
	}
	col.stamp(w.lease.Tick)
	return col.at(row)
}

// Enabled reports whether e has t and it is not disabled.
func (w *World) Enabled(e entity.Entity, t *Type) bool {
	col, row := w.locate(e, t)
	return col != nil && col.enabled(row)
}

// SetEnabled enables or disables e's t, and reports whether e has one.
func (w *World) SetEnabled(e entity.Entity, t *Type, on bool) bool {
	t.MustBeEnableable()
	s := w.entities.Find(e)
	if s == nil {
		return false
	}
	col := w.chunks[s.Chunk].column(t)
	if col == nil {
		return false
	}
	col.version = w.lease.Tick
	col.setEnabled(int(s.Row), on)
	return true
}

// MustBeMutable panics unless a value of t can be changed in place.
func (t *Type) MustBeMutable() {
	if !t.Mutable {
		t.panicImmutable()
	}
}

func (t *Type) panicImmutable() {
	t.mustHaveOneValue()
	panic(fmt.Sprintf("ecs: %s cannot be changed in place; use ecs.Set", t))
}

// MustBeEnableable panics unless t can be disabled.
func (t *Type) MustBeEnableable() {
	if t.Flags&Enableable == 0 {
		t.panicNotEnableable()
	}
}

func (t *Type) panicNotEnableable() {
	panic(fmt.Sprintf("ecs: %s cannot be enabled or disabled; declare it //ecs:component enableable", t))
}

// Reset ends every entity and zeroes every resource that is not transient, and keeps the memory.
// It calls no hook: see [World.Replace].
func (w *World) Reset() {
	w.change()
	for _, r := range slices.Backward(w.order.ranks) {
		for a := r.live; a != nil && len(a.chunks) > 0; {
			c := a.chunks[len(a.chunks)-1]
			w.entities.FreeRun(c.entities)
			w.release(c)
		}
	}
	for _, ts := range w.states {
		if ts == nil {
			continue
		}
		if ts.value != nil && ts.typ.Flags&Transient == 0 {
			ts.typ.Zero(ts.value)
		}
		if ts.relation != nil {
			ts.relation.reset()
		}
		for _, b := range ts.baselines {
			b.reset()
		}
	}
	for _, tr := range w.transitions {
		tr.reset()
	}
}
