package snapshot

import (
	"hash/crc32"
	"sync"

	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

// A summer hashes an image. It leaves out all that merely looking at a world
// can change: ticks and stamps, what draw systems remember, and events that are
// kept only for them or for readers outside systems.
//
// The hash is two CRCs with different polynomials, which CPUs compute as fast
// as they read, and which together make one of 64 bits.
type summer struct {
	shape.Encoder
	image     Image
	high, low uint32
}

var summers = sync.Pool{New: func() any {
	s := new(summer)
	s.Sum, s.image.Shallow = true, true
	return s
}}

var castagnoli = sync.OnceValue(func() *crc32.Table { return crc32.MakeTable(crc32.Castagnoli) })

// Checksum returns a hash of w's state.
func Checksum(w *world.World) uint64 {
	s := summers.Get().(*summer)
	defer summers.Put(s)
	s.Reset()
	s.high, s.low = 0, 0
	if err := s.world(w); err != nil {
		panic("ecs: Checksum: " + err.Error())
	}
	return world.Mix(uint64(s.high)<<32 | uint64(s.low))
}

func (s *summer) flush() {
	s.high, s.low = crc32.Update(s.high, castagnoli(), s.Bytes), crc32.Update(s.low, crc32.IEEETable, s.Bytes)
	s.Bytes = s.Bytes[:0]
}

func (s *summer) name(t *store.Type) { s.Text(t.Declared().String()) }

func (s *summer) values(t *store.Type, v store.Values) {
	s.Count(v.Len)
	if s.Values(t.Shape(), v.First, v.Len); len(s.Bytes) > 8<<10 {
		s.flush()
	}
}

func (s *summer) list(vs []store.Value) {
	s.Count(len(vs))
	for _, v := range vs {
		s.name(v.Type)
		s.values(v.Type, store.Values{First: v.Ptr, Len: 1})
	}
}

func (s *summer) world(w *world.World) (err error) {
	img := &s.image
	if err := Capture(w, img); err != nil {
		return err
	}
	defer shape.Catch(&err)
	c := img.Clock
	for _, n := range [...]uint64{img.Seed, c.Frame, c.Tick, uint64(c.Delta), uint64(c.Elapsed), uint64(c.FixedElapsed), uint64(c.Owed)} {
		s.Uint64(n)
	}
	s.Entities(img.Dead)
	s.list(img.Shared)
	s.list(img.Resources)
	s.Count(len(img.Archetypes))
	for i := range img.Archetypes {
		s.archetype(&img.Archetypes[i])
	}
	s.Count(len(img.Relations))
	for _, r := range img.Relations {
		s.name(r.Type)
		s.Count(len(r.Sources))
		for _, index := range r.Sources {
			s.Count(int(index))
		}
	}
	for _, q := range img.Queues {
		if fresh := from(q, q.Settled); fresh.Len > 0 {
			s.name(q.Type)
			s.values(q.Type, fresh)
		}
	}
	s.Count(0)
	for i := range img.Systems {
		if !img.Systems[i].Draw {
			s.system(&img.Systems[i])
		}
	}
	s.flush()
	return nil
}

// from returns the events of q from the i'th on.
func from(q event.QueueImage, i int) store.Values {
	if i >= q.Events.Len {
		return store.Values{}
	}
	return store.Values{First: q.Type.At(q.Events.First, i), Len: q.Events.Len - i}
}

func (s *summer) archetype(a *store.ArchetypeImage) {
	s.Count(len(a.Types))
	for _, t := range a.Types {
		s.name(t)
	}
	s.Count(len(a.Chunks))
	for _, c := range a.Chunks {
		s.Entities(c.Entities)
		s.Count(c.Opening)
		for i, col := range c.Columns {
			s.Count(col.Shared)
			s.Count(len(col.Off))
			for _, word := range col.Off {
				s.Uint64(word)
			}
			s.values(a.Types[i], col.Values)
		}
	}
}

// system adds nothing for a system that an app has only just brought.
func (s *summer) system(m *world.SystemImage) {
	part := func(kind int) {
		s.Text(m.Name)
		s.Count(kind)
	}
	if m.Started {
		part(0)
		return
	}
	for _, c := range m.Cursors {
		waiting := from(s.image.Queue(c.Type), c.Next)
		if !c.Closed && (c.Paused || m.Ran && waiting.Len > 0) {
			part(1)
			s.name(c.Type)
			s.Flags(c.Paused)
			s.values(c.Type, c.Held)
			s.values(c.Type, waiting)
		}
	}
	if !m.Ran {
		return
	}
	for _, b := range m.Baselines {
		part(2)
		s.name(b.Type)
		s.Entities(b.Remembered)
		s.Entities(b.Lost)
		s.values(b.Type, b.Values)
	}
	if len(m.Resources) > 0 {
		part(3)
		s.list(m.Resources)
	}
}
