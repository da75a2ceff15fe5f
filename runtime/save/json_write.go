package save

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/snapshot"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

// WriteJSON writes w as a scene that people can read and edit. [ReadJSON] gives
// back a world with the same handles and checksum, in which every component
// counts as touched. It writes nothing if w cannot be saved.
func WriteJSON(dst io.Writer, w *ecs.World) error {
	return export(w, func(d *desk) error {
		out := sceneWriter{Image: &d.image, declared: declarations(), names: map[*store.Type]string{}}
		out.scene()
		switch {
		case len(out.text) > maxJSON:
			return fmt.Errorf("the JSON takes %d bytes, over the limit of %d; use the binary format", len(out.text), maxJSON)
		case !json.Valid(out.text):
			return errors.New("a value nests too deeply for JSON; use the binary format")
		}
		_, err := dst.Write(append(out.text, '\n'))
		return err
	})
}

// A sceneWriter writes an image as JSON.
type sceneWriter struct {
	printer
	*snapshot.Image
	declared []declared
	names    map[*store.Type]string
}

// name has the package's path only where its name is not enough.
func (w *sceneWriter) name(t *store.Type) string {
	if w.names[t] == "" {
		n := nameOf(t)
		w.names[t] = n.String()
		if slices.ContainsFunc(w.declared, func(d declared) bool { return d.typ != t && d.String() == n.String() }) {
			w.names[t] = n.full()
		}
	}
	return w.names[t]
}

func (w *sceneWriter) list(t *store.Type, v store.Values) { w.values(t.Shape(), v.First, v.Len) }

func (w *sceneWriter) handles(list []entity.Entity) {
	w.inline('[', func() {
		for _, e := range list {
			w.item().entity(e)
		}
	})
}

func (w *sceneWriter) resources(list []store.Value) {
	w.section("resources", '{', func() {
		for _, v := range list {
			w.key(w.name(v.Type)).value(v.Type.Shape(), v.Ptr)
		}
	})
}

func (w *sceneWriter) scene() {
	w.block('{', func() {
		w.key("format").print(version)
		w.key("seed").print(w.Seed)
		w.key("time").inline('{', func() {
			w.key("frame").print(w.Clock.Frame)
			w.key("tick").print(w.Clock.Tick)
			w.key("delta").string(w.Clock.Delta.String())
			w.key("elapsed").string(w.Clock.Elapsed.String())
			w.key("fixedElapsed").string(w.Clock.FixedElapsed.String())
			w.key("owed").string(w.Clock.Owed.String())
		})
		w.resources(w.Resources)
		w.section("entities", '[', func() {
			for _, a := range w.Archetypes {
				for i, c := range a.Chunks {
					for row := range c.Entities {
						w.item().block('{', func() { w.row(a.Types, c, row, row == 0 && (i > 0 || c.Opening > 0)) })
					}
				}
			}
		})
		w.section("events", '{', func() {
			for _, q := range w.Queues {
				w.key(w.name(q.Type))
				w.list(q.Type, q.Events)
			}
		})
		w.section("history", '{', w.history)
	})
}

func (w *sceneWriter) row(types []*store.Type, c store.ChunkImage, row int, startsChunk bool) {
	w.key("id").entity(c.Entities[row])
	if startsChunk {
		w.key("chunk").print(c.Opening)
	}
	var disabled []string
	w.section("components", '{', func() {
		for i, t := range types {
			col := c.Columns[i]
			p := col.First
			switch t.Kind {
			case store.Shared:
				p = w.Shared[col.Shared].Ptr
			case store.PerChunk:
			default:
				p = t.At(p, row)
			}
			w.key(w.name(t)).value(t.Shape(), p)
			if len(col.Off) > 0 && col.Off[row/64]>>(row%64)&1 != 0 {
				disabled = append(disabled, w.name(t))
			}
		}
	})
	if len(disabled) > 0 {
		w.key("disabled").strings(disabled)
	}
}

func (w *sceneWriter) history() {
	if len(w.Dead) > 0 {
		w.key("dead")
		w.handles(w.Dead)
	}
	w.section("archetypes", '[', func() {
		for _, a := range w.Archetypes {
			var names []string
			for _, t := range a.Types {
				names = append(names, w.name(t))
			}
			w.item().strings(names)
		}
	})
	w.section("links", '{', w.links)
	w.section("settled", '{', func() {
		for _, q := range w.Queues {
			w.key(w.name(q.Type)).print(q.Settled)
		}
	})
	w.section("systems", '[', func() {
		for _, s := range w.Systems {
			w.item().block('{', func() { w.system(s) })
		}
	})
}

func (w *sceneWriter) links() {
	live := map[uint32]entity.Entity{}
	for _, a := range w.Archetypes {
		if slices.ContainsFunc(a.Types, func(t *store.Type) bool { return t.Kind == store.Relation }) {
			for _, c := range a.Chunks {
				for _, e := range c.Entities {
					live[entity.Index(e)] = e
				}
			}
		}
	}
	for _, r := range w.Relations {
		w.key(w.name(r.Type)).inline('[', func() {
			for _, index := range r.Sources {
				w.item().entity(live[index])
			}
		})
	}
}

func (w *sceneWriter) system(s world.SystemImage) {
	w.key("package").string(s.Package)
	w.key("name").string(s.Name)
	w.flag("ran", s.Ran)
	w.flag("started", s.Started)
	w.flag("draw", s.Draw)
	w.section("reads", '{', func() {
		for _, c := range s.Cursors {
			w.key(w.name(c.Type)).inline('{', func() {
				w.key("next").print(c.Next)
				w.flag("paused", c.Paused)
				w.flag("closed", c.Closed)
				if c.Held.Len > 0 {
					w.key("held")
					w.list(c.Type, c.Held)
				}
			})
		}
	})
	w.section("watches", '{', func() {
		for _, b := range s.Baselines {
			w.key(w.name(b.Type)).block('{', func() {
				w.key("remembered")
				w.handles(b.Remembered)
				w.key("lost")
				if w.handles(b.Lost); b.HasValues {
					w.key("values")
					w.list(b.Type, b.Values)
				}
			})
		}
	})
	w.resources(s.Resources)
}
