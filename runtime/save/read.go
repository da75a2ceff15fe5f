package save

import (
	"io"
	"math"
	"slices"
	"time"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

// Read replaces the state of w with one that [Write] wrote. It reads no further
// than that, so a stream may hold several; at its end, the error wraps [io.EOF].
// src needs no buffer.
func Read(src io.Reader, w *ecs.World, options ...Option) error {
	return read(src, w, options, false)
}

// read wants src to end after the world if alone is set.
func read(src io.Reader, w *ecs.World, options []Option, alone bool) error {
	return replace(w, options, func(d *desk, lost *losses) (err error) {
		if d.bytes, err = readFrame(src, d.bytes); err != nil {
			return err
		}
		if alone {
			if n, _ := src.Read(make([]byte, 1)); n > 0 {
				return corrupt("more bytes follow its end")
			}
		}
		r := reader{assembly: assembly{Image: &d.image}}
		r.decoder = decoder{input{data: d.bytes, unclaimed: len(d.bytes), free: maxFree}, lost, map[pair]*conversion{}}
		r.tables()
		r.world()
		if f := d.verify(); f != nil {
			return corrupt("entity %v %s", f.entity, f.what)
		}
		return nil
	})
}

// A reader makes an image from the body of a file.
type reader struct {
	decoder
	assembly
	types  []savedType
	shared []sharedRow
}

// A sharedRow is a shared value of the file.
type sharedRow struct {
	saved *savedType
	index int // in the image
}

// anyCount bounds what the bytes of the file bound anyway.
const anyCount = math.MaxInt

func (r *reader) tables() {
	forms := r.forms()
	for range r.count(maxTable) {
		t := savedType{name: name{r.name(), r.name(), r.name()}, role: roles[r.count(len(roles)-1)]}
		t.form = &forms[r.count(len(forms)-1)]
		r.types = append(r.types, t)
	}
	resolve(r.types)
}

// typ reads the number of a type of the given kind, or of any component for Plain.
func (r *reader) typ(kind store.Kind) *savedType {
	t := &r.types[r.count(len(r.types)-1)]
	if t.kind != kind && family(t.kind) != kind {
		r.fail("%s %s is out of place", t.noun, t.name)
	}
	return t
}

// load reads n values. It returns none if the program lacks their type.
func (r *reader) load(t *savedType, n int) store.Values {
	if n == 0 {
		return store.Values{}
	}
	if t.typ == nil {
		r.lose("%s %s, %s", t.noun, t.name, t.why)
		r.skip(t.form, n, 0)
		return store.Values{}
	}
	if t.conversion == nil {
		t.conversion = &conversion{from: t.form}
		if t.typ.Flags&store.Transient == 0 {
			t.conversion = r.plan(t.form, t.typ.Shape(), nameOf(t.typ).String())
		}
	}
	if t.form.least > 0 || t.kind == store.Event { // other lists are as long as a list of handles
		r.claim(n, t.form, t.typ.Size)
	}
	v := r.Zeros(t.typ, n)
	r.values(t.conversion, v.First, n, 0)
	return v
}

func (r *reader) resources(list []store.Value) []store.Value {
	for range r.count(maxTable) {
		t := r.typ(store.Resource)
		if v := r.load(t, 1); t.typ != nil {
			list = append(list, store.Value{Type: t.typ, Ptr: v.First})
		}
	}
	return list
}

func (r *reader) duration() time.Duration { return time.Duration(r.uint64()) }

func (r *reader) world() {
	r.Seed = r.uint64()
	r.Clock = world.Clock{
		Frame: r.uint64(), Tick: r.uint64(), Delta: r.duration(), Elapsed: r.duration(), FixedElapsed: r.duration(), Owed: r.duration(),
	}
	r.Tick = r.uint64()
	r.Dead = r.entities(r.Dead, anyCount)
	r.Resources = r.resources(r.Resources)
	for range r.count(anyCount) {
		t := r.typ(store.Shared)
		r.shared = append(r.shared, sharedRow{t, len(r.Shared)})
		if v := r.load(t, 1); t.typ != nil {
			r.Shared = append(r.Shared, store.Value{Type: t.typ, Ptr: v.First})
		}
	}
	for range r.count(anyCount) {
		r.archetype()
	}
	for range r.count(maxTable) {
		r.relation()
	}
	for range r.count(maxTable) {
		t := r.typ(store.Event)
		n := r.count(shape.MaxLen)
		q := event.QueueImage{Type: t.typ, Events: r.load(t, n), Settled: r.count(n)}
		if t.typ != nil {
			r.Queues = append(r.Queues, q)
		}
	}
	for range r.count(maxTable) {
		r.Systems = append(r.Systems, r.system())
	}
	if r.at < len(r.data) {
		r.fail("more bytes follow the last system")
	}
}

func (r *reader) archetype() {
	var saved []*savedType
	var types []*store.Type
	for range r.count(len(r.types)) {
		t := r.typ(store.Plain)
		if saved = append(saved, t); t.typ == nil {
			continue
		}
		if slices.Contains(types, t.typ) {
			r.fail("an archetype has %s twice", t.name)
		}
		types = append(types, t.typ)
	}
	a := &r.Archetypes[r.archetypeOf(types)]
	for range r.count(anyCount) {
		c := store.Next(&a.Chunks)
		if c.Entities = r.entities(c.Entities, store.ChunkRows); len(c.Entities) == 0 {
			r.fail("a chunk is empty")
		}
		c.Opening, c.Columns = r.count(shape.MaxLen), slices.Grow(c.Columns[:0], len(types))[:len(types)]
		for _, t := range saved {
			if col := r.column(t, len(c.Entities)); t.typ != nil {
				c.Columns[slices.Index(a.Types, t.typ)] = col
			}
		}
	}
}

func (r *reader) column(t *savedType, rows int) store.ColumnImage {
	col := store.ColumnImage{Stamp: r.uint64()}
	var someOff bool
	if r.flags(&someOff); someOff {
		for range (rows + 63) / 64 {
			col.Off = append(col.Off, r.uint64())
		}
		if rows%64 > 0 && col.Off[rows/64]>>(rows%64) != 0 {
			r.fail("a row beyond the last is disabled")
		}
		if t.typ != nil && t.typ.Flags&store.Enableable == 0 {
			r.lose("which entities have %s disabled, as it is no longer enableable", t.name)
			col.Off = nil
		}
	}
	switch t.kind {
	case store.Shared:
		row := r.shared[r.count(len(r.shared)-1)]
		if col.Shared = row.index; row.saved != t {
			r.fail("a shared value of %s is a %s", t.name, row.saved.name)
		}
	case store.PerChunk:
		col.Values = r.load(t, 1)
	default:
		col.Values = r.load(t, rows)
	}
	return col
}

func (r *reader) relation() {
	t := r.typ(store.Relation)
	links := store.RelationImage{Type: t.typ}
	for index := range slices.Chunk(r.take(r.count(anyCount), 4), 4) {
		links.Sources = append(links.Sources, le.Uint32(index))
	}
	if t.typ != nil {
		r.Relations = append(r.Relations, links)
	}
}

func (r *reader) system() world.SystemImage {
	s := world.SystemImage{Package: r.name(), Name: r.name()}
	r.flags(&s.Ran, &s.Started, &s.Draw)
	s.LastRun = r.uint64()
	for range r.count(maxTable) {
		t := r.typ(store.Event)
		c := event.CursorImage{Type: t.typ}
		r.flags(&c.Paused, &c.Closed)
		c.Next = r.count(shape.MaxLen)
		if c.Held = r.load(t, r.count(shape.MaxLen)); t.typ != nil {
			s.Cursors = append(s.Cursors, c)
		}
	}
	for range r.count(maxTable) {
		t := r.typ(store.Plain)
		b := store.BaselineImage{Type: t.typ}
		r.flags(&b.Primed, &b.HasValues)
		b.Since, b.Remembered, b.Lost = r.uint64(), r.entities(nil, anyCount), r.entities(nil, anyCount)
		if b.HasValues {
			b.Values = r.load(t, len(b.Remembered))
		}
		if t.typ != nil {
			s.Baselines = append(s.Baselines, b)
		}
	}
	s.Resources = r.resources(nil)
	return s
}
