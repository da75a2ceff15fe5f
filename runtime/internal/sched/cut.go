package sched

import (
	"math"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

const (
	// partsPerWorker leaves a worker that is early something to steal.
	partsPerWorker = 4
	// maxParts bounds the parts of one system, and with them its recordings.
	maxParts = 256
	// maxInterleavedParts is what a [share] can count.
	maxInterleavedParts = 1 << 15
	// blockRows is how many rows interleaved systems take at a time, so that the next finds them in the cache.
	blockRows = store.ChunkRows
	// runWeight is the cost of starting on a chunk, in rows of a small system.
	runWeight = 16
	// recutRuns is how many runs a cut is kept while entities come and go within the same chunks.
	recutRuns = 32
	// alignRows is a multiple of a kernel's lanes, and keeps two workers off one cache line.
	alignRows = 16
)

// A cutter divides the rows of a stage into parts of about equal work. Each part
// is a stretch of the world's rows in their order, and what it records is joined
// in that order, so no result depends on where the cuts fall.
type cutter struct {
	parts int
	// blockParts is how many parts make a block.
	blockParts int
	// The world's chunk version plus one, and its version, when the cut was made.
	chunkVersion, version uint64
	workers               int // that it was made for
	runs                  int // since then
}

// cut sets the bounds of the tasks, unless they still serve, and returns the number of parts.
func (c *cutter) cut(tasks []*task, workers int) int {
	first := tasks[0]
	w := first.app.world.Store()
	c.runs++
	if first.selective || c.workers != workers || c.chunkVersion != w.ChunkVersion()+1 || c.version != w.Version() && c.runs > recutRuns {
		c.chunkVersion, c.version, c.runs = w.ChunkVersion()+1, w.Version(), 0
		c.workers = workers
		c.recut(tasks, workers)
	}
	return c.parts
}

func (c *cutter) recut(tasks []*task, workers int) {
	total, most := 0, 0
	for _, t := range tasks {
		t.refreshSpans()
		t.bounds, t.cursor = append(t.bounds[:0], store.Position{}), 0
		if workers == 1 && len(tasks) == 1 {
			continue
		}
		rows := 0
		for _, s := range t.spans {
			rows, total = rows+s.Len(), total+weight(s)
		}
		most = max(most, rows)
	}
	blocks := max(1, (most+blockRows-1)/blockRows)
	parts := min(blocks, maxInterleavedParts)
	if len(tasks) == 1 {
		parts = min(parts, maxParts)
	}
	// A chunk is divided only if it is a good deal of one worker's share.
	large := math.MaxInt
	if workers > 1 {
		parts = max(parts, min(partsPerWorker*workers, maxParts))
		if tasks[0].divisible() {
			large = total / (4 * partsPerWorker * workers)
		}
	}
	if parts > 1 {
		placeBounds(tasks, parts, total, large)
	}
	for _, t := range tasks {
		t.bounds = append(t.bounds, store.Position{Span: int32(len(t.spans))})
	}
	c.parts = len(tasks[0].bounds) - 1
	c.blockParts = (c.parts + blocks - 1) / blocks
}

func weight(s store.Span) int {
	if s.Len() == 0 {
		return 0
	}
	return s.Len() + runWeight
}

// divisible reports whether the system's rows of one chunk may go to several workers.
// A chunk system is promised whole runs, and reduce= a value for each chunk.
func (t *task) divisible() bool { return t.sys.PerEntity && len(t.sys.Reduce) == 0 }

// placeBounds walks the chunks of all the tasks in the world's order, and gives
// each task a bound wherever another share of the total weight has gone by.
// Only a chunk that weighs more than large gets bounds inside it.
func placeBounds(tasks []*task, parts, total, large int) {
	passed, made := 0, 1
	goal := func() int { return int(int64(total) * int64(made) / int64(parts)) }
	for made < parts {
		chunk, heft := nextChunk(tasks)
		if heft < 0 {
			return
		}
		last := -1 // the row of the last bound in this chunk
		if passed == 0 {
			last = 0
		}
		for ; heft > 0 && made < parts && goal() < passed+heft; made++ {
			row := int(int64(max(goal()-passed, 0)) * int64(chunk.Len()) / int64(heft))
			if heft <= large && 2*row > chunk.Len() {
				break // the chunk's end is nearer
			}
			if heft <= large {
				row = 0
			} else if chunk.Len() >= 2*alignRows*parts {
				row -= row % alignRows
			}
			if row > last {
				addBound(tasks, chunk, row)
				last = row
			}
		}
		passed += heft
		for _, t := range tasks {
			if t.isAt(chunk) {
				t.cursor++
			}
		}
	}
}

// nextChunk returns the earliest span that a task's cursor is at, and its weight
// for all the tasks together, which is negative if none is left.
func nextChunk(tasks []*task) (chunk store.Span, heft int) {
	first, count := uint64(math.MaxUint64), 0
	for _, t := range tasks {
		if t.cursor == len(t.spans) {
			continue
		}
		switch s := t.spans[t.cursor]; {
		case s.Order() < first:
			chunk, first, count = s, s.Order(), 1
		case s.Order() == first:
			count++
		}
	}
	if count == 0 {
		return chunk, -1
	}
	return chunk, count * weight(chunk)
}

func (t *task) isAt(chunk store.Span) bool {
	return t.cursor < len(t.spans) && t.spans[t.cursor].SameChunk(chunk)
}

func addBound(tasks []*task, chunk store.Span, row int) {
	for _, t := range tasks {
		bound := store.Position{Span: int32(t.cursor)}
		if t.isAt(chunk) {
			bound.Row = int32(row)
		}
		t.bounds = append(t.bounds, bound)
	}
}
