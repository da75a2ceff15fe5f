package save

import (
	"fmt"
	"io"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/snapshot"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

// Write writes w in the binary format. It writes nothing if w cannot be saved.
// dst needs no buffer.
func Write(dst io.Writer, w *ecs.World) error {
	return export(w, func(d *desk) error {
		out := writer{Encoder: shape.Encoder{Bytes: d.bytes[:0]}, numbers: map[*store.Type]int{}}
		out.reserve(&d.image)
		out.world(&d.image)
		d.bytes = out.Bytes
		return writeFrame(dst, tables(out.types), out.Bytes)
	})
}

// A writer encodes an image, and numbers its types as it meets them.
type writer struct {
	shape.Encoder
	types   []*store.Type
	numbers map[*store.Type]int
}

// reserve makes room for the bulk of the bytes, so that they are not copied as they grow.
func (w *writer) reserve(img *snapshot.Image) {
	n := 1<<10 + 8*len(img.Dead)
	for _, a := range img.Archetypes {
		for _, c := range a.Chunks {
			n += 8 * len(c.Entities)
			for i, col := range c.Columns {
				if n += 32 + 8*len(col.Off); a.Types[i].Shape().Shallow {
					n += col.Len * int(a.Types[i].Size)
				}
			}
		}
	}
	if cap(w.Bytes) < n {
		w.Bytes = make([]byte, 0, n+n/16)
	}
}

func (w *writer) typ(t *store.Type) {
	n, ok := w.numbers[t]
	if !ok {
		n = len(w.types)
		w.numbers[t], w.types = n, append(w.types, t)
	}
	w.Count(n)
}

func (w *writer) values(t *store.Type, v store.Values) {
	if v.Len > shape.MaxLen {
		shape.Fail(fmt.Errorf("there are %d values of %s in one list, over the limit of %d", v.Len, t, shape.MaxLen))
	}
	w.Count(v.Len)
	w.Values(t.Shape(), v.First, v.Len)
}

func (w *writer) singles(list []store.Value) {
	w.Count(len(list))
	for _, v := range list {
		w.typ(v.Type)
		w.Values(v.Type.Shape(), v.Ptr, 1)
	}
}

func (w *writer) world(img *snapshot.Image) {
	c := img.Clock
	for _, n := range [...]uint64{img.Seed, c.Frame, c.Tick, uint64(c.Delta), uint64(c.Elapsed), uint64(c.FixedElapsed), uint64(c.Owed), img.Tick} {
		w.Uint64(n)
	}
	w.Entities(img.Dead)
	w.singles(img.Resources)
	w.singles(img.Shared)
	w.Count(len(img.Archetypes))
	for i := range img.Archetypes {
		w.archetype(&img.Archetypes[i])
	}
	w.Count(len(img.Relations))
	for _, r := range img.Relations {
		w.typ(r.Type)
		w.Count(len(r.Sources))
		for _, index := range r.Sources {
			w.Bytes = le.AppendUint32(w.Bytes, index)
		}
	}
	w.Count(len(img.Queues))
	for _, q := range img.Queues {
		w.typ(q.Type)
		w.values(q.Type, q.Events)
		w.Count(q.Settled)
	}
	w.Count(len(img.Systems))
	for i := range img.Systems {
		w.system(&img.Systems[i])
	}
}

func (w *writer) archetype(a *store.ArchetypeImage) {
	w.Count(len(a.Types))
	for _, t := range a.Types {
		w.typ(t)
	}
	w.Count(len(a.Chunks))
	for _, c := range a.Chunks {
		w.Entities(c.Entities)
		w.Count(c.Opening)
		for i, col := range c.Columns {
			w.Uint64(col.Stamp)
			w.Flags(len(col.Off) > 0)
			for _, word := range col.Off {
				w.Uint64(word)
			}
			if t := a.Types[i]; t.Kind == store.Shared {
				w.Count(col.Shared)
			} else {
				w.Values(t.Shape(), col.First, col.Len)
			}
		}
	}
}

func (w *writer) system(s *world.SystemImage) {
	w.Text(s.Package)
	w.Text(s.Name)
	w.Flags(s.Ran, s.Started, s.Draw)
	w.Uint64(s.LastRun)
	w.Count(len(s.Cursors))
	for _, c := range s.Cursors {
		w.typ(c.Type)
		w.Flags(c.Paused, c.Closed)
		w.Count(c.Next)
		w.values(c.Type, c.Held)
	}
	w.Count(len(s.Baselines))
	for _, b := range s.Baselines {
		w.typ(b.Type)
		w.Flags(b.Primed, b.HasValues)
		w.Uint64(b.Since)
		w.Entities(b.Remembered)
		w.Entities(b.Lost)
		w.Values(b.Type.Shape(), b.Values.First, b.Values.Len)
	}
	w.singles(s.Resources)
}

// tables returns the encoding of the types and of their shapes.
func tables(types []*store.Type) []byte {
	var (
		shapes, list, all shape.Encoder
		queue             []*shape.Shape
		numbers           = map[*shape.Shape]int{}
	)
	number := func(s *shape.Shape) int {
		if _, ok := numbers[s]; !ok {
			numbers[s], queue = len(queue), append(queue, s)
		}
		return numbers[s]
	}
	list.Count(len(types))
	for _, t := range types {
		name, s := nameOf(t), t.Shape()
		if t.Check(shape.InFile) != nil { // then the world has no value of it
			s = shape.Transient(t.Go)
		}
		list.Text(name.path)
		list.Text(name.pkg)
		list.Text(name.ident)
		list.Count(roleOf(t))
		list.Count(number(s))
	}
	for i := 0; i < len(queue); i++ {
		s := queue[i]
		shapes.Count(int(s.Saved()))
		switch s.Saved() {
		case shape.Int, shape.Uint, shape.Float, shape.Complex:
			shapes.Count(s.Width)
		case shape.Array:
			shapes.Count(s.Len)
			shapes.Count(number(s.Elem))
		case shape.Slice:
			shapes.Count(number(s.Elem))
		case shape.Map:
			shapes.Count(number(s.Key))
			shapes.Count(number(s.Elem))
		case shape.Struct:
			shapes.Count(len(s.Fields))
			for _, f := range s.Fields {
				shapes.Text(f.Name)
				shapes.Count(number(f.Shape))
			}
		}
	}
	all.Count(len(queue))
	return append(append(all.Bytes, shapes.Bytes...), list.Bytes...)
}
