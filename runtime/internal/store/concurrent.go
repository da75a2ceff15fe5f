package store

import "sync/atomic"

// The workers of a parallel loop may all use one world, query or lookup at once, though
// never beside a structural change. So what they call writes only in these ways:
//
//   - What is made on first use is made under World.setup, or under the query's own
//     mutex. It is then read under that too, or found through an atomic value.
//     World.states is not atomic, so only structural changes read it without the mutex.
//   - Versions are stamped atomically.
//   - Nothing is staged in the world's scratch memory.

// SetUp calls f while no other goroutine makes anything on first use. It is for
// doing so, and for reading all that has been made. It must not be nested.
func (w *World) SetUp(f func()) {
	w.setup.Lock()
	defer w.setup.Unlock()
	f()
}

// published returns the latest copy of a table that is never changed in place, or its zero value.
func published[Table any](p *atomic.Pointer[Table]) (table Table) {
	if latest := p.Load(); latest != nil {
		table = *latest
	}
	return table
}

// stamp marks the column as written. Whoever does so at the same time has the same
// tick. An atomic store is dear, so only the first of a tick makes one.
func (c *column) stamp(tick uint64) {
	if atomic.LoadUint64(&c.version) != tick {
		atomic.StoreUint64(&c.version, tick)
	}
}

// stampTogether is [match.stamp] for a chunk that the other workers of a parallel loop may be in, all with the same tick.
func (m *match) stampTogether(c *Chunk, tick uint64) {
	for _, i := range m.writes {
		c.columns[i].stamp(tick)
	}
}

// stampLatest is stampTogether for workers whose ticks may differ. The latest tick wins, whoever comes last.
func (m *match) stampLatest(c *Chunk, tick uint64) {
	for _, i := range m.writes {
		version := &c.columns[i].version
		for old := atomic.LoadUint64(version); later(tick, old) && !atomic.CompareAndSwapUint64(version, old, tick); {
			old = atomic.LoadUint64(version)
		}
	}
}
