package store

import (
	"bytes"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
)

// Replace calls replace, which puts other entities in the place of all the world's.
// The old ones have their OnRemove before it, and the new ones their OnAdd after.
func (w *World) Replace(replace func()) {
	w.mustBeUnlocked()
	between(func() { w.callEverywhere(onRemove) }, replace, func() {
		w.hooks.restoring = true
		defer func() { w.hooks.restoring = false }()
		w.callEverywhere(onAdd)
	})
}

// callEverywhere calls one hook of every value in the world, in the order of iteration.
func (w *World) callEverywhere(at moment) {
	if !w.hooks.used {
		return
	}
	chunks := w.wholes[:0]
	for a := range w.order.all {
		if len(a.hooked) > 0 {
			chunks = append(chunks, a.chunks...)
		}
	}
	w.wholes, w.listPeak = chunks, max(w.listPeak, len(chunks))
	complete(len(chunks), func(i int) {
		complete(chunks[i].Len(), func(row int) { w.callHooks(at, chunks[i].entities[row], nil) })
	})
}

// settleRestored comes after the OnAdd of a restored value. Any other change that calls OnAdd has marked the value
// as written already. A restore wakes no filter, and neither may a hook that only fills in what is not saved,
// or the frames that follow a rollback would differ from those that it replays.
func (w *World) settleRestored(col *column, value unsafe.Pointer, e entity.Entity) {
	t := col.typ
	if !w.hooks.saved.same(t, value) {
		col.version = w.lease.Tick
		return
	}
	for _, b := range col.state.baselines {
		if s, i := b.find(e); s != nil && b.values && w.hooks.saved.same(t, s.value(t, i)) {
			b.overwrite(s.value(t, i), value)
		}
	}
}

// A savedPart is what a checksum takes in of one value, which leaves out what is transient.
type savedPart struct {
	noted, other shape.Encoder
	err          error // from encoding the noted value
}

func (p *savedPart) note(t *Type, value unsafe.Pointer) { p.err = encodeSaved(&p.noted, t, value) }

// same reports whether value is known to be the noted one, but for what is transient.
func (p *savedPart) same(t *Type, value unsafe.Pointer) bool {
	return p.err == nil && encodeSaved(&p.other, t, value) == nil && bytes.Equal(p.noted.Bytes, p.other.Bytes)
}

func encodeSaved(out *shape.Encoder, t *Type, value unsafe.Pointer) (err error) {
	defer shape.Catch(&err)
	out.Sum = true
	out.Reset()
	out.Values(t.Shape(), value, 1)
	return nil
}
