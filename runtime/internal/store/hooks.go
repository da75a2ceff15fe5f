package store

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// A hook never runs in the middle of a change. All the OnRemove calls of a change come
// before it and all the OnAdd calls after, so each sees a whole world. Nor can a hook
// cut a change short: if one panics, the rest is done while the panic is on its way.

// A Hook is given one stored value, and the owner of its world.
type Hook func(value unsafe.Pointer, owner any, e entity.Entity)

// A moment says which of a type's two hooks is meant.
type moment uint8

const (
	onAdd moment = iota
	onRemove
)

// A typeHook is one of a type's hooks, with what a structural change in it panics with.
type typeHook struct {
	call    Hook // nil if the type lacks it
	refusal string
}

// hookState is what a world keeps for hooks.
type hookState struct {
	used    bool // some archetype has, or had, a component with hooks
	running bool
	owner   any
	made    entity.Entity // by the change whose OnAdd calls are under way
	marks   []uint64      // a bit for each entity index; zero between uses

	restoring bool // the OnAdd calls under way end a restore
	saved     savedPart
}

// DeclareHooked is [Declare] for a plain component with hooks, either of which may be nil.
func DeclareHooked[T any](t *Type, flags Flags, add, remove Hook) {
	t.declare(reflect.TypeFor[T](), typed[T]{}, Plain, flags, func() {
		const refusal = "ecs: %s.%s made a structural change, which a hook may not; " +
			"write with ecs.Mut, or send an event and make the change in a system"
		t.hooks = &[2]typeHook{
			onAdd:    {add, fmt.Sprintf(refusal, t, "OnAdd")},
			onRemove: {remove, fmt.Sprintf(refusal, t, "OnRemove")},
		}
		// The quick ways in are for plain types, and so need not look for hooks.
		t.hooked, t.plain, t.assignable = true, false, false
	})
}

// Hooked reports whether t is a component with hooks, or a bundle that has one.
func (t *Type) Hooked() bool { return t.hooked }

// hookedAmong returns those of types that have hooks, by name.
func hookedAmong(types []*Type) (hooked []*Type) {
	for _, t := range types {
		if t.hooked {
			hooked = append(hooked, t)
		}
	}
	slices.SortFunc(hooked, CompareTypes)
	return hooked
}

// SetOwner gives the value that hooks are handed.
func (w *World) SetOwner(owner any) { w.hooks.owner = owner }

// InHook reports whether a hook is running.
func (w *World) InHook() bool { return w.hooks.running }

// mustNotBeInHook must come before what a locked world allows but a hook may not do: whatever
// would change whom a cascade ends, or use the scratch memory of a batch.
func (w *World) mustNotBeInHook() {
	if w.hooks.running {
		panic(w.refusal)
	}
}

// complete calls step for each number below n. If one call panics or ends the
// goroutine, the rest are still made, and their own panics are dropped.
func complete(n int, step func(i int)) {
	i := 0
	defer func() {
		for i++; i < n; i++ {
			muted(step, i)
		}
	}()
	for ; i < n; i++ {
		step(i)
	}
}

func muted(step func(i int), i int) {
	defer func() { _ = recover() }()
	step(i)
}

// between makes a change between two rounds of hooks. The second is left out
// only if the change itself fails.
func between(before, change, after func()) {
	changed := false
	complete(3, func(i int) {
		switch {
		case i == 0:
			before()
		case i == 1:
			change()
			changed = true
		case changed:
			after()
		}
	})
}

// callHooks calls one hook of each of e's components, or of those that are also of's if that is
// not nil. They go by name, and backwards for OnRemove.
func (w *World) callHooks(at moment, e entity.Entity, of *Type) {
	c, row := w.row(e)
	hooked := c.arch.hooked
	if len(hooked) == 0 {
		return
	}
	complete(len(hooked), func(i int) {
		if at == onRemove {
			i = len(hooked) - 1 - i
		}
		if t := hooked[i]; t.hooks[at].call != nil && (of == nil || of.includes(t)) {
			w.callHook(at, c.column(t), row, e)
		}
	})
}

func (t *Type) includes(component *Type) bool {
	return slices.ContainsFunc(t.leaves, func(l leaf) bool { return l.typ == component })
}

func (w *World) callHook(at moment, col *column, row int, e entity.Entity) {
	t, value := col.typ, col.at(row)
	defer func(locked bool, refusal string) { w.locked, w.refusal, w.hooks.running = locked, refusal, false }(w.locked, w.refusal)
	w.locked, w.refusal, w.hooks.running = true, t.hooks[at].refusal, true
	if w.hooks.restoring {
		w.hooks.saved.note(t, value)
		defer w.settleRestored(col, value, e)
	}
	t.hooks[at].call(value, w.hooks.owner, e)
}

// CallOnAdd ends a change that has made the entities, and has called no hook for them.
func (w *World) CallOnAdd(made []entity.Entity) {
	if !w.hooks.used || len(made) == 0 {
		return
	}
	w.hooks.made = made[0]
	complete(len(made), func(i int) { w.callHooks(onAdd, made[i], nil) })
	w.hooks.made = entity.Entity{}
}

// TakeMade returns, just once, the entity that a spawn or a clone would have returned had
// an OnAdd not panicked. Otherwise it returns the zero handle.
func (w *World) TakeMade() (e entity.Entity) {
	e, w.hooks.made = w.hooks.made, entity.Entity{}
	return e
}
