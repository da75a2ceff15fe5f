package binaryfile

import (
	"fmt"
	"io"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/snapshot"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
	"github.com/ecsgen/ecsgen/runtime/save/internal/format"
	"github.com/ecsgen/ecsgen/runtime/save/internal/migrate"
)

// Write writes a file of img. It reuses *buffer, and may shape.Fail.
func Write(dst io.Writer, img *snapshot.Image, contents format.Contents, buffer *[]byte) error {
	if n := bulkSize(img); cap(*buffer) < n {
		*buffer = make([]byte, 0, n+n/16)
	}
	w := &writer{numbers: map[*store.Type]int{}}
	w.Dialect, w.Out.Bytes = w, (*buffer)[:0]
	img.Walk(w)
	*buffer = w.Out.Bytes
	head := tables(w.types)
	err := migrate.ReadBack(func(lost *migrate.Losses) error {
		if slices.ContainsFunc(w.types, doubtful) {
			return readBody(slices.Concat(head, w.Out.Bytes), snapshot.NewBuilder(), contents, lost)
		}
		in := newInput(head)
		in.forms()
		return nil
	})
	if err != nil {
		return err
	}
	version := uint32(max(format.Version, img.SystemsVersion()))
	for _, t := range w.types {
		version = max(version, uint32(migrate.FirstVersion(t.Kind)))
	}
	return writeFrame(dst, contents, version, head, w.Out.Bytes)
}

// doubtful reports whether only reading tells if values of t can be read. Elements that take
// no bytes have a limit of their own, and keys that are not saved whole may come back equal.
func doubtful(t *store.Type) bool {
	empty := func(s *shape.Shape) bool { return s.Filled == 0 && s.Size > 0 }
	return t.Kind == store.Event && empty(t.Shape()) || t.Shape().Reaches(func(s *shape.Shape) bool {
		return s.Saved() == shape.Slice && empty(s.Elem) || s.Saved() == shape.Map && (empty(s.Elem) || !s.Key.Shallow)
	})
}

// bulkSize returns room for most of the bytes, so that they are not copied as they grow.
func bulkSize(img *snapshot.Image) int {
	n := 1<<10 + 8*len(img.Dead)
	for _, a := range img.Archetypes {
		for _, c := range a.Chunks {
			n += 8 * len(c.Entities)
			for i, col := range c.Columns {
				n += 32 + 8*len(col.Off)
				if a.Types[i].Shape().Shallow {
					n += col.Len * int(a.Types[i].Size)
				}
			}
		}
	}
	return n
}

// A writer is the snapshot.Format that writes a file's state. It numbers types as it meets them.
type writer struct {
	snapshot.Encoder
	types   []*store.Type
	numbers map[*store.Type]int
}

func (w *writer) Medium() snapshot.Medium { return snapshot.Binary }

func (w *writer) Type(t *store.Type) {
	n, ok := w.numbers[t]
	if !ok {
		n = len(w.types)
		w.numbers[t], w.types = n, append(w.types, t)
	}
	w.Out.Count(n)
}

func (w *writer) Text(_ string, s *string) {
	if len(*s) > maxName {
		shape.Fail(fmt.Errorf("the name %.40q… is longer than the limit of %d bytes", *s, maxName))
	}
	w.Out.Text(*s)
}

func (w *writer) Values(_ string, t *store.Type, v *store.Values) {
	if v.Len > shape.MaxLen {
		shape.Fail(fmt.Errorf("there are %d values of %s in one list, over the limit of %d", v.Len, t, shape.MaxLen))
	}
	w.Out.Count(v.Len)
	w.Out.Values(t.Shape(), v.First, v.Len)
}

func (w *writer) Column(t *store.Type, col *store.ColumnImage) {
	w.Out.Uint64(col.Stamp)
	w.Out.Count(min(len(col.Off), 1))
	for _, word := range col.Off {
		w.Out.Uint64(word)
	}
	switch {
	case t.Interned:
		w.Out.Count(col.Shared)
	case t.Many:
		w.Values("", t, &col.Values)
		w.Links(col)
	default:
		w.Out.Values(t.Shape(), col.First, col.Len)
	}
}

func (w *writer) Queues(queues *[]event.QueueImage) {
	w.Out.Count(len(*queues))
	for _, q := range *queues {
		w.Type(q.Type)
		w.Values("", q.Type, &q.Events)
		w.Out.Count(q.Settled)
	}
}

func (w *writer) Systems(systems *[]world.SystemImage) {
	w.Out.Count(len(*systems))
	for i := range *systems {
		snapshot.WalkSystem(w, &(*systems)[i])
	}
}

// Transitions is part of a file only if its table of types has a state.
func (w *writer) Transitions(list *[]store.TransitionImage) {
	if len(*list) > 0 || slices.ContainsFunc(w.types, func(t *store.Type) bool { return t.Kind == store.State }) {
		snapshot.WalkTransitions(w, list)
	}
}

// roles are the kinds of type. A file holds an index into them.
var roles = []store.Kind{
	store.Plain, store.Shared, store.PerChunk, store.Buffer, store.Relation, store.Resource, store.Event,
	store.State, store.Scope, store.ManyRelation,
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
		name, s, role := migrate.NameOf(t), t.Shape(), slices.Index(roles, t.Kind)
		if role < 0 {
			shape.Fail(fmt.Errorf("the binary format has no role for %s %s", t.Noun, name))
		}
		if t.Check(shape.InFile) != nil { // then the world has no value of it
			s = shape.Transient(t.Go)
		}
		list.Text(name.Path)
		list.Text(name.Package)
		list.Text(name.Ident)
		list.Count(role)
		list.Count(number(s))
	}
	for i := 0; i < len(queue); i++ {
		s := queue[i]
		if len(s.Constants) > 0 {
			shapes.Count(named)
		}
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
		if len(s.Constants) > 0 {
			writeNames(&shapes, s)
		}
	}
	all.Count(len(queue))
	return append(append(all.Bytes, shapes.Bytes...), list.Bytes...)
}
