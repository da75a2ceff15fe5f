package job

import (
	"fmt"
	"math"
	"math/bits"
)

// A Multimap lists, for each bucket, the elements of a slice that fell into it.
// [Group] fills it, and any number of goroutines may then read it. The zero
// value has no buckets.
type Multimap struct {
	starts  []int32 // bucket k is indices[starts[k]:starts[k+1]]
	indices []int32
}

// Buckets returns the number of buckets.
func (m *Multimap) Buckets() int { return max(len(m.starts)-1, 0) }

// Bucket returns the indices of the elements whose key is k, in rising order,
// or none if there is no such bucket. The slice is the multimap's own memory,
// good until the next Group.
func (m *Multimap) Bucket(k int) []int32 {
	if k < 0 || k >= m.Buckets() {
		return nil
	}
	start, end := m.starts[k], m.starts[k+1]
	return m.indices[start:end:end]
}

// Flat returns all the buckets end to end: bucket k is indices[starts[k]:starts[k+1]].
// Both slices are the multimap's own memory, and are empty before the first Group.
func (m *Multimap) Flat() (indices, starts []int32) { return m.indices, m.starts }

// Group replaces the contents of m with the elements of s, each in the bucket
// that key gives, from 0 to buckets-1. It is a counting sort, and takes time in
// proportion to len(s) plus buckets.
//
// key is called once for each element, in parallel, and may write nothing. If
// it panics or is out of range, Group panics with a [*Panic] and m is unchanged.
func Group[T, C any](p *Pool, m *Multimap, s []T, buckets int, ctx C, key func(ctx C, item T) int) {
	if buckets < 0 || buckets >= math.MaxInt32 || len(s) > math.MaxInt32 {
		panic(fmt.Sprintf("job: Group of %d elements into %d buckets; both must be from 0 to about 2^31", len(s), buckets))
	}
	b := borrow[groupBody[T, C]](p)
	defer func() {
		var zero C
		b.s, b.ctx, b.key, b.sorter.Multimap = nil, zero, nil, Multimap{}
		p.spares.put(b)
	}()
	b.s, b.ctx, b.key = s, ctx, key
	g := &b.sorter
	g.prepare(len(s), buckets, len(p.workers))
	b.run(p, b, len(g.counts))

	m.starts, m.indices = resized(m.starts, buckets+1), resized(m.indices, len(s))
	g.Multimap = *m
	g.sort(p, &b.loop)
}

// A groupBody finds the keys, and counts them for the sorter.
type groupBody[T, C any] struct {
	loop
	s      []T
	ctx    C
	key    func(C, T) int
	sorter sorter
}

func (b *groupBody[T, C]) part(i int) {
	g := &b.sorter
	start, end := bounds(i, groupPart, len(b.s))
	keys := g.keys[start:end]
	for j, item := range b.s[start:end] {
		k := b.key(b.ctx, item)
		if uint(k) >= uint(g.buckets) {
			panic(fmt.Sprintf("job: element %d has key %d, but there are %d buckets; reduce the key to that range", start+j, k, g.buckets))
		}
		keys[j] = int32(k)
	}
	if g.alone {
		return
	}
	var counts [bands]int32
	for _, k := range keys {
		counts[k>>(g.shift&31)&(bands-1)]++
	}
	g.counts[i] = counts
}

const (
	groupPart    = 4096
	aloneBuckets = 1 << 17
	bandBits     = 5
	bands        = 1 << bandBits
)

// A sorter orders indices by key in two parallel passes: into bands of
// neighbouring buckets, then within each band. One pass would need a count for
// every bucket in every part, and adding those up would outweigh the rest.
type sorter struct {
	Multimap
	buckets    int
	shift      uint           // from a key to its band
	keys       []int32        // by element
	counts     [][bands]int32 // by part; then where in banded its elements go
	banded     []entry
	bandStarts [bands + 1]int32
	inBands    bool // the first pass is over
	alone      bool // there is one pass, on the caller
}

type entry struct{ key, index int32 }

func (g *sorter) prepare(n, buckets, workers int) {
	g.buckets = buckets
	// Even one worker gains from bands once the counts outgrow its cache.
	g.alone = (workers == 1 || n <= groupPart) && buckets <= aloneBuckets
	g.shift = uint(max(bits.Len(uint(max(buckets-1, 0)))-bandBits, 0))
	g.keys = resized(g.keys, n)
	if !g.alone {
		g.banded = resized(g.banded, n)
	}
	g.counts = resized(g.counts, ceilDiv(n, groupPart))
}

func (g *sorter) sort(p *Pool, l *loop) {
	if g.alone {
		g.sortAlone()
		return
	}
	var next int32
	for band := range bands {
		for i := range g.counts {
			g.counts[i][band], next = next, next+g.counts[i][band]
		}
		g.bandStarts[band+1] = next
	}
	g.inBands = false
	l.run(p, g, len(g.counts))
	g.inBands = true
	g.starts[0] = 0
	l.run(p, g, ceilDiv(g.buckets, 1<<g.shift))
}

func (g *sorter) sortAlone() {
	clear(g.starts)
	cursors, indices := g.starts[1:], g.indices // as in sortBand
	for _, k := range g.keys {
		cursors[k]++
	}
	startCursors(cursors, 0)
	for i, k := range g.keys {
		at := cursors[k]
		cursors[k] = at + 1
		indices[at] = int32(i)
	}
}

// startCursors turns the counts of some buckets into the places where they start.
func startCursors(cursors []int32, next int32) {
	for k, count := range cursors {
		cursors[k], next = next, next+count
	}
}

func (g *sorter) part(i int) {
	if g.inBands {
		g.sortBand(i)
		return
	}
	start, end := bounds(i, groupPart, len(g.keys))
	next, banded, shift := g.counts[i], g.banded, g.shift
	for j, k := range g.keys[start:end] {
		band := k >> (shift & 31) & (bands - 1)
		at := next[band]
		next[band] = at + 1
		banded[at] = entry{k, int32(start + j)}
	}
}

func (g *sorter) sortBand(band int) {
	first, end := bounds(band, 1<<g.shift, g.buckets)
	next := g.bandStarts[band]
	entries := g.banded[next:g.bandStarts[band+1]]
	// Bucket k's cursor is starts[k+1]: when the bucket is full, it has moved
	// on to where the next one starts.
	cursors, indices := g.starts[first+1:end+1], g.indices
	clear(cursors)
	for _, e := range entries {
		cursors[int(e.key)-first]++
	}
	startCursors(cursors, next)
	for _, e := range entries {
		cursor := &cursors[int(e.key)-first]
		at := *cursor
		*cursor = at + 1
		indices[at] = e.index
	}
}
