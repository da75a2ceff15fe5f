package snapshot

import (
	"hash/crc32"
	"sync"

	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

// A hasher is the Format of a checksum. It leaves out all that merely looking at
// a world can change: ticks and stamps, what draw systems remember, and events
// that are kept only for them or for readers outside systems.
//
// The hash is two CRCs with different polynomials, which CPUs compute as fast
// as they read, and which together make one of 64 bits.
type hasher struct {
	Encoder
	image     Image
	high, low uint32
}

var hashers = sync.Pool{New: func() any {
	h := new(hasher)
	h.Dialect, h.Out.Sum, h.image.Shallow = h, true, true
	return h
}}

var castagnoli = sync.OnceValue(func() *crc32.Table { return crc32.MakeTable(crc32.Castagnoli) })

// Checksum returns a hash of w's state.
func Checksum(w *world.World) uint64 {
	h := hashers.Get().(*hasher)
	defer hashers.Put(h)
	var err error
	w.Store().SetUp(func() { err = Capture(w, &h.image) })
	if err == nil {
		err = h.hash()
	}
	if err != nil {
		panic("ecs: Checksum: " + err.Error())
	}
	return world.Mix(uint64(h.high)<<32 | uint64(h.low))
}

func (h *hasher) hash() (err error) {
	defer shape.Catch(&err)
	h.Out.Reset()
	h.high, h.low = 0, 0
	// A checksum has shared values before resources, where a file has them after.
	h.image.Shared, h.image.Resources = h.image.Resources, h.image.Shared
	h.image.Walk(h)
	h.flush()
	return nil
}

func (h *hasher) flush() {
	h.high, h.low = crc32.Update(h.high, castagnoli(), h.Out.Bytes), crc32.Update(h.low, crc32.IEEETable, h.Out.Bytes)
	h.Out.Bytes = h.Out.Bytes[:0]
}

func (h *hasher) Medium() Medium     { return Hash }
func (h *hasher) Type(t *store.Type) { h.Out.Text(t.Declared().String()) }

func (h *hasher) Values(_ string, t *store.Type, v *store.Values) {
	h.Out.Count(v.Len)
	h.Out.Values(t.Shape(), v.First, v.Len)
	if len(h.Out.Bytes) > 8<<10 {
		h.flush()
	}
}

func (h *hasher) Column(t *store.Type, col *store.ColumnImage) {
	h.Out.Count(col.Shared)
	h.Out.Count(len(col.Off))
	for _, word := range col.Off {
		h.Out.Uint64(word)
	}
	h.Values("", t, &col.Values)
	h.Links(col)
}

func (h *hasher) Queues(queues *[]event.QueueImage) {
	for _, q := range *queues {
		if fresh := q.From(q.Settled); fresh.Len > 0 {
			h.Type(q.Type)
			h.Values("", q.Type, &fresh)
		}
	}
	h.Out.Count(0)
}

func (h *hasher) Systems(systems *[]world.SystemImage) {
	for i := range *systems {
		if s := &(*systems)[i]; !s.Draw {
			h.system(s)
		}
	}
}

func (h *hasher) Transitions(list *[]store.TransitionImage) {
	if len(*list) > 0 {
		WalkTransitions(h, list)
	}
}

// system stands in for WalkSystem, since a system that an app has only just brought must add nothing.
func (h *hasher) system(s *world.SystemImage) {
	part := func(kind int) {
		h.Out.Text(s.Name)
		h.Out.Count(kind)
	}
	if s.Started {
		part(0)
		return
	}
	if s.Done {
		part(4)
	}
	if s.Reached != 0 {
		part(5)
		h.Duration("", &s.Reached)
	}
	for i, c := range s.Cursors {
		waiting := h.image.Queue(c.Type).From(c.Next)
		if !c.Closed && (c.Paused || s.Ran && waiting.Len > 0) {
			part(1)
			h.Type(c.Type)
			walkCursor(h, &s.Cursors[i])
			h.Values("", c.Type, &waiting)
		}
	}
	if !s.Ran {
		return
	}
	for i, b := range s.Baselines {
		part(2)
		h.Type(b.Type)
		walkBaseline(h, &s.Baselines[i])
	}
	if len(s.Resources) > 0 {
		part(3)
		h.Resources("", &s.Resources)
	}
}
