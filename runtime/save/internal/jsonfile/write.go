package jsonfile

import (
	"io"
	"maps"
	"slices"
	"time"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/snapshot"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
	"github.com/ecsgen/ecsgen/runtime/save/internal/format"
	"github.com/ecsgen/ecsgen/runtime/save/internal/migrate"
)

// Write writes a scene of img. It may shape.Fail.
func Write(dst io.Writer, img *snapshot.Image) error {
	w := &writer{
		printer: printer{slots: img.Slots()}, history: printer{indent: 2, slots: img.Slots()},
		image: img, declared: migrate.Declarations(), names: map[*store.Type]string{},
	}
	w.block('{', func() {
		w.key("format").print(format.Version)
		digit := len(w.text) - 1
		img.Walk(w)
		w.text[digit] = '0' + max(format.Version, img.SystemsVersion(), w.needs, w.history.needs)
		w.section("history", '{', func() { w.text, w.items = append(w.text, w.history.text...), w.history.items })
	})
	text := append(w.text, '\n')
	if len(text) > maxJSON {
		return errTooLong
	}
	if slices.ContainsFunc(slices.Collect(maps.Keys(w.names)), doubtful) {
		err := migrate.ReadBack(func(lost *migrate.Losses) error { return readScene(parse(text), snapshot.NewBuilder(), lost) })
		if err != nil {
			return err
		}
	}
	_, err := dst.Write(text)
	return err
}

// doubtful reports whether only reading tells if values of t can be read. They may take more memory than
// their text allows, or refuse their own bytes; and keys that are not saved whole may come back equal.
func doubtful(t *store.Type) bool {
	// The key of a component pays for 1 KiB of inline elements, and the shortest text of a value for 8 times its size.
	return t.RowBytes() > max(t.Size, 1<<10) || t.Shape().Reaches(func(s *shape.Shape) bool {
		return s.Size > 8*s.Filled || s.Saved() == shape.Binary || s.Kind == shape.Map && !s.Key.Shallow
	})
}

// A writer is the snapshot.Format that writes a scene.
type writer struct {
	printer
	// history holds the members of that object, which comes last though the walk meets them all along.
	history  printer
	image    *snapshot.Image
	declared []migrate.Declared
	names    map[*store.Type]string
}

// inHistory has all that body prints go to the history.
func (w *writer) inHistory(body func()) {
	w.printer, w.history = w.history, w.printer
	body()
	w.printer, w.history = w.history, w.printer
}

// name has the package's path only where its name is not enough.
func (w *writer) name(t *store.Type) string {
	if w.names[t] == "" {
		w.needs = max(w.needs, migrate.FirstVersion(t.Kind))
		n := migrate.NameOf(t)
		w.names[t] = n.String()
		if slices.ContainsFunc(w.declared, func(d migrate.Declared) bool { return d.Name != n && d.String() == n.String() }) {
			w.names[t] = n.Full()
		}
		if t.Kind == store.Scope {
			w.names[t] = scopeName(w.names[t])
		}
	}
	return w.names[t]
}

func (w *writer) typeNames(types []*store.Type) {
	printEach(&w.printer, types, func(t *store.Type) { w.string(w.name(t)) })
}

func (w *writer) Medium() snapshot.Medium               { return snapshot.JSON }
func (w *writer) Uint64(key string, n *uint64)          { w.key(key).print(*n) }
func (w *writer) Duration(key string, d *time.Duration) { w.key(key).string(d.String()) }
func (w *writer) Count(key string, n *int)              { w.key(key).print(*n) }
func (w *writer) Text(key string, s *string)            { w.key(key).string(*s) }

func (w *writer) Handles(key string, list *[]entity.Entity) { printEach(w.key(key), *list, w.entity) }

func (w *writer) Flags(flags snapshot.Flags) {
	for _, flag := range flags.Used() {
		if *flag.On {
			w.key(flag.Key).print(true)
		}
	}
}

func (w *writer) Values(key string, t *store.Type, v *store.Values) {
	if v.Len > 0 {
		w.key(key).values(t.Shape(), v.First, v.Len)
	}
}

func (w *writer) ValuesOf(key string, t *store.Type, _ []entity.Entity, present *bool, v *store.Values) {
	if *present {
		w.key(key).values(t.Shape(), v.First, v.Len)
	}
}

func (w *writer) Resources(key string, list *[]store.Value) {
	section := func(key string, kind store.Kind) {
		w.section(key, '{', func() {
			for _, v := range *list {
				if v.Type.Kind == kind {
					w.key(w.name(v.Type)).value(v.Type.Shape(), v.Ptr)
				}
			}
		})
	}
	section(statesKey, store.State)
	section(key, store.Resource)
}

func (w *writer) List(key string, kind store.Kind, types []*store.Type, record func(i int, t *store.Type)) {
	short := kind != store.Plain // those of components list entities
	w.section(key, '{', func() {
		for i, t := range types {
			w.key(w.name(t)).enclose('{', short, func() { record(i, t) })
		}
	})
}

func (w *writer) Clock(c *world.Clock) {
	w.key("time").inline('{', func() { snapshot.WalkClock(w, c) })
}

func (w *writer) Dead(list *[]entity.Entity) {
	if len(*list) > 0 {
		w.inHistory(func() { w.Handles("dead", list) })
	}
}

func (w *writer) Entities(shared *[]store.Value, archetypes *[]store.ArchetypeImage) {
	w.section("entities", '[', func() {
		for _, a := range *archetypes {
			for i, c := range a.Chunks {
				for row := range c.Entities {
					w.item().block('{', func() { w.row(a.Types, *shared, c, row, row == 0 && (i > 0 || c.Opening > 0)) })
				}
			}
		}
	})
	w.inHistory(func() {
		w.section("archetypes", '[', func() {
			for _, a := range *archetypes {
				w.item()
				w.typeNames(a.Types)
			}
		})
	})
}

func (w *writer) row(types []*store.Type, shared []store.Value, c store.ChunkImage, row int, startsChunk bool) {
	w.key("id").entity(c.Entities[row])
	if startsChunk {
		w.key("chunk").print(c.Opening)
	}
	var disabled []*store.Type
	w.section("components", '{', func() {
		for i, t := range types {
			col := c.Columns[i]
			if t.Many {
				links := col.LinksOf(t, row)
				w.key(w.name(t)).values(t.Shape(), links.First, links.Len)
				continue
			}
			p := col.First
			if t.Interned {
				p = shared[col.Shared].Ptr
			} else if !t.Uniform {
				p = t.At(p, row)
			}
			w.key(w.name(t)).value(t.Shape(), p)
			if len(col.Off) > 0 && col.Off[row/64]>>(row%64)&1 != 0 {
				disabled = append(disabled, t)
			}
		}
	})
	if len(disabled) > 0 {
		w.key("disabled")
		w.typeNames(disabled)
	}
}

func (w *writer) Queues(queues *[]event.QueueImage) {
	w.section("events", '{', func() {
		for _, q := range *queues {
			w.Values(w.name(q.Type), q.Type, &q.Events)
		}
	})
	w.history.section("settled", '{', func() {
		for _, q := range *queues {
			w.history.key(w.name(q.Type)).print(q.Settled)
		}
	})
}

func (w *writer) Systems(systems *[]world.SystemImage) {
	w.inHistory(func() {
		w.section("systems", '[', func() {
			for _, s := range *systems {
				w.item().block('{', func() { snapshot.WalkSystem(w, &s) })
			}
		})
	})
}
