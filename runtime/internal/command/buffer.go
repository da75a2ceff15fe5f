// Package command records structural changes, to be played back when no system runs.
package command

import (
	"sync/atomic"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

type verb uint8

const (
	spawn verb = iota
	part       // one value of the spawnMix that follows
	spawnMix
	clone
	set
	remove
	unlink // of the target of its value
	enable
	disable
	despawn
	setAll
	removeAll
	despawnAll
	setState
)

type command struct {
	verb   verb
	entity entity.Entity
	value  store.Value
}

// A Buffer is one recording. One goroutine uses it at a time. It keeps its
// memory from frame to frame.
type Buffer struct {
	world    *store.World
	lease    *store.Lease
	commands []command
	lists    []store.List // the values, a list for each type
	views    []store.View // of the batch commands, in order
	// stamp tells this recording's provisional handles from those of any other.
	stamp  uint32
	spawns uint32

	peak int // the most commands since the last trimming

	// During playback.
	next, nextView int
	made           []entity.Entity // the real handles so far
	mix            []store.Value
}

var lastStamp atomic.Uint32

// Bind readies b to record for w, on behalf of the holder of lease.
func (b *Buffer) Bind(w *store.World, lease *store.Lease) { b.world, b.lease = w, lease }

// Empty reports whether nothing is recorded.
func (b *Buffer) Empty() bool { return len(b.commands) == 0 }

func (b *Buffer) record(c command) {
	if b.world == nil {
		panic("ecs: a zero Commands would never be played back; take *ecs.Commands as a system's parameter")
	}
	b.lease.Check("the Commands")
	b.commands = append(b.commands, c)
}

// Place returns memory for a value of t, which the caller must write and then record.
func (b *Buffer) Place(t *store.Type) unsafe.Pointer { return b.list(t).Push() }

func (b *Buffer) places(t *store.Type, n int) unsafe.Pointer { return b.list(t).Extend(n) }

func (b *Buffer) list(t *store.Type) *store.List {
	for i := range b.lists {
		if b.lists[i].Type == t {
			return &b.lists[i]
		}
	}
	b.lists = append(b.lists, store.List{Type: t})
	return &b.lists[len(b.lists)-1]
}

// own copies the elements of v's buffers and owned fields, which may change before playback.
func (b *Buffer) own(v store.Value) store.Value {
	if !v.Type.AllPlain() {
		v.Type.DetachInto(v.Ptr, b.places)
	}
	return v
}

func (b *Buffer) provisional() entity.Entity {
	if b.spawns == 0 {
		b.stamp = lastStamp.Add(1)
	}
	b.spawns++
	return entity.Provisional(b.stamp, b.spawns-1)
}

// mine reports whether e is a provisional handle of this recording.
func (b *Buffer) mine(e entity.Entity) bool {
	return entity.Index(e) < b.spawns && e == entity.Provisional(b.stamp, entity.Index(e))
}

// Exists reports whether a command on e could do anything.
func (b *Buffer) Exists(e entity.Entity) bool { return b.world == nil || b.world.Alive(e) || b.mine(e) }

// Spawn records a spawn from v, which lies in memory from Place.
func (b *Buffer) Spawn(v store.Value) entity.Entity {
	b.record(command{verb: spawn, value: b.own(v)})
	return b.provisional()
}

// SpawnMix records a spawn from values of any component or bundle types.
func (b *Buffer) SpawnMix(values []any) entity.Entity {
	b.mix = b.mix[:0]
	for _, v := range values {
		b.mix = append(b.mix, b.own(store.ValueOf(v, b.Place)))
	}
	store.MustBeDistinct(b.mix)
	for _, v := range b.mix {
		b.record(command{verb: part, value: v})
	}
	b.record(command{verb: spawnMix})
	return b.provisional()
}

// Clone records a clone of e.
func (b *Buffer) Clone(e entity.Entity) entity.Entity {
	b.record(command{verb: clone, entity: e})
	return b.provisional()
}

// Set records a set of v, which lies in memory from Place.
func (b *Buffer) Set(e entity.Entity, v store.Value) {
	b.record(command{set, e, b.own(v)})
}

// Remove records a removal, and reports whether e exists.
func (b *Buffer) Remove(e entity.Entity, t *store.Type) bool {
	return b.recordOn(command{remove, e, store.Value{Type: t}})
}

// Unlink records the removal of a link, and reports whether e exists.
func (b *Buffer) Unlink(e entity.Entity, t *store.Type, target entity.Entity) bool {
	t.MustHaveManyTargets()
	return b.Exists(e) && b.recordOn(command{unlink, e, t.Aim(b.Place(t), target)})
}

// SetEnabled records the flip of an enable bit, and reports whether e exists.
func (b *Buffer) SetEnabled(e entity.Entity, t *store.Type, on bool) bool {
	t.MustBeEnableable()
	c := command{disable, e, store.Value{Type: t}}
	if on {
		c.verb = enable
	}
	return b.recordOn(c)
}

// Despawn records a despawn, and reports whether e exists.
func (b *Buffer) Despawn(e entity.Entity) bool { return b.recordOn(command{verb: despawn, entity: e}) }

func (b *Buffer) recordOn(c command) bool {
	if !b.Exists(c.entity) {
		return false
	}
	b.record(c)
	return true
}

// SetAll records a set of v, which lies in memory from Place, on all that q matches at playback.
func (b *Buffer) SetAll(q store.View, v store.Value) { b.recordAll(setAll, q, b.own(v)) }

// RemoveAll records a removal from all that q matches at playback.
func (b *Buffer) RemoveAll(q store.View, t *store.Type) {
	b.recordAll(removeAll, q, store.Value{Type: t})
}

// DespawnAll records a despawn of all that q matches at playback.
func (b *Buffer) DespawnAll(q store.View) { b.recordAll(despawnAll, q, store.Value{}) }

func (b *Buffer) recordAll(verb verb, q store.View, v store.Value) {
	q = q.Unleased()
	b.record(command{verb: verb, value: v})
	b.views = append(b.views, q)
}

// SetState records the wish for a change of state to v, which lies in memory from Place.
func (b *Buffer) SetState(v store.Value) { b.record(command{verb: setState, value: v}) }

// Reset drops the recording.
func (b *Buffer) Reset() {
	for i := range b.lists {
		b.lists[i].Clear()
	}
	// Commands may point into memory that a list has outgrown.
	clear(b.commands)
	b.peak = max(b.peak, len(b.commands))
	clear(b.mix[:cap(b.mix)])
	b.commands, b.views, b.spawns = b.commands[:0], b.views[:0], 0
	b.next, b.nextView = 0, 0
}

// Trim gives back room. The recording must be empty.
func (b *Buffer) Trim(how store.Trimming) {
	for i := range b.lists {
		b.lists[i].Trim(how)
	}
	b.commands, b.made = store.Trimmed(b.commands, b.peak, how), store.Trimmed(b.made[:0], b.peak, how)
	b.views, b.peak = store.Trimmed(b.views, b.peak, how), 0
}
