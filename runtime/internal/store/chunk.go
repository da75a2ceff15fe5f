package store

import (
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// A Chunk holds up to ChunkRows entities of one group, without gaps.
type Chunk struct {
	entities []entity.Entity // its capacity is the chunk's
	columns  []column        // as in arch.types
	arch     *archetype
	group    *group
	arrived  uint64 // the tick at which a row last came in
	id       uint32 // in World.chunks
	position int32  // in arch.chunks
	opening  int32  // in group.open, or -1 when full
	class    uint8
	waits    bool    // it is in World.sparse
	listed   []int32 // in the chunks of each of group.values
}

// Len returns the number of rows in use.
func (c *Chunk) Len() int { return len(c.entities) }

// order returns a number that rises in the order of iteration.
func (c *Chunk) order() uint64 { return uint64(c.arch.rank)<<32 | uint64(c.position) }

// column returns the chunk's column for t, or nil.
func (c *Chunk) column(t *Type) *column {
	if i := c.arch.find(t); i >= 0 {
		return &c.columns[i]
	}
	return nil
}

// touched reports whether a column may hold something new since the given tick.
func (c *Chunk) touched(col *column, since uint64) bool {
	return later(col.version, since) || later(c.arrived, since)
}

var entityType = func() *Type {
	t := new(Type)
	Declare[entity.Entity](t, Plain, 0)
	return t
}()

// newChunk adds an empty chunk to g.
func (w *World) newChunk(g *group, class uint8) *Chunk {
	var c *Chunk
	if n := len(w.spare); n > 0 {
		c, w.spare = w.spare[n-1], w.spare[:n-1]
	} else {
		c = &Chunk{id: uint32(len(w.chunks))}
		w.chunks = append(w.chunks, c)
		for _, x := range w.indexes {
			x.extend()
		}
	}
	w.chunkPeak = max(w.chunkPeak, len(w.chunks)-len(w.spare))
	c.class = class
	c.entities = w.entityPage(class)
	c.columns = resized(c.columns, len(g.arch.types))
	for i, t := range g.arch.types {
		c.columns[i].open(w.stateOf(t), class)
	}
	w.join(c, g)
	return c
}

// resized returns s with length n. It keeps the memory if it can, but not the contents.
func resized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n)
	}
	return s[:n]
}

func (w *World) entityPage(class uint8) []entity.Entity {
	return unsafe.Slice((*entity.Entity)(w.entityPages.get(entityType, class).data), 1<<class)[:0]
}

func (w *World) putEntityPage(c *Chunk) {
	w.entityPages.put(page{data: unsafe.Pointer(unsafe.SliceData(c.entities))}, c.class)
}

// join makes c, whose columns are those of g's archetype, one of g's chunks.
func (w *World) join(c *Chunk, g *group) {
	a := g.arch
	w.chunkVersion++
	c.arch, c.group, c.arrived = a, g, w.lease.Tick
	c.position, c.opening = int32(len(a.chunks)), -1
	a.chunks = append(a.chunks, c)
	g.chunks++
	if c.Len() < ChunkRows {
		g.markOpen(c)
	}
	if len(a.shared) > 0 {
		c.list()
	}
	for i, at := range a.shared {
		col := &c.columns[at]
		col.shared, col.data = g.values[i], g.values[i].ptr
	}
	for i := range c.columns {
		col := &c.columns[i]
		col.version = w.lease.Tick
		col.state.index.note(c, col)
	}
}

// leave undoes join.
func (w *World) leave(c *Chunk) {
	a, g := c.arch, c.group
	w.chunkVersion++
	w.sparse.remove(c)
	last := a.chunks[len(a.chunks)-1]
	if len(a.shared) > 0 {
		c.unlist()
		last.reordered()
	}
	a.leftAt = w.lease.Tick
	a.chunks[c.position], last.position = last, c.position
	a.chunks = a.chunks[:len(a.chunks)-1]
	if c.opening >= 0 {
		g.markFull(c)
	}
	for i := range c.columns {
		c.columns[i].state.index.note(c, nil)
	}
	g.chunks--
	if g.chunks == 0 && len(a.shared) > 0 {
		w.dropGroup(g)
	}
	c.arch, c.group = nil, nil
}

// release takes a chunk out of use. Its entities must be dead or elsewhere.
func (w *World) release(c *Chunk) {
	w.leave(c)
	for i := range c.columns {
		c.columns[i].close(c.Len(), c.class)
	}
	w.putEntityPage(c)
	c.entities = nil
	w.spare = append(w.spare, c)
}

// resize gives a chunk pages of another class.
func (w *World) resize(c *Chunk, class uint8) {
	w.chunkVersion++
	w.sparse.remove(c)
	for i := range c.columns {
		if col := &c.columns[i]; col.stride > 0 {
			col.state.pages.put(col.repage(c.Len(), class), c.class)
			col.state.index.note(c, col)
		}
	}
	entities := append(w.entityPage(class), c.entities...)
	w.putEntityPage(c)
	c.entities, c.class = entities, class
}

// roomy returns the chunk that g's next row goes to, or nil if that takes [World.vacancy].
func (g *group) roomy() *Chunk {
	if n := len(g.open); n > 0 {
		if c := g.open[n-1]; len(c.entities) < cap(c.entities) {
			return c
		}
	}
	return nil
}

// vacancy returns the chunk that g's next row goes to, with room for as many of n rows as a chunk can take.
func (w *World) vacancy(g *group, n int) *Chunk {
	if len(g.open) == 0 {
		return w.newChunk(g, max(g.arch.startClass(g.chunks), classFor(n)))
	}
	c := g.open[len(g.open)-1]
	if class := classFor(c.Len() + n); class > c.class {
		w.resize(c, max(class, g.arch.nextClass(c.class)))
	}
	return c
}

// store gives a row the components of the value at src, which are all plain.
func (c *Chunk) store(row int, places []placement, src unsafe.Pointer) {
	columns, rest := c.columns, false
	// This loop makes no call, which keeps it in registers.
	for _, p := range places {
		switch data, from := columns[p.column].data, unsafe.Add(src, p.offset); {
		case p.small == 16:
			put[[16]byte](data, row, from)
		case p.small == 8:
			put[[8]byte](data, row, from)
		case p.small == 4:
			put[[4]byte](data, row, from)
		case p.small == 12:
			put[[12]byte](data, row, from)
		default:
			rest = true
		}
	}
	for i := 0; rest && i < len(places); i++ {
		if p := places[i]; p.small == 0 {
			col := &columns[p.column]
			col.typ.Copy(col.at(row), unsafe.Add(src, p.offset))
		}
	}
}

func put[T smallValue](page unsafe.Pointer, row int, src unsafe.Pointer) {
	*(*T)(unsafe.Add(page, uintptr(row)*unsafe.Sizeof(*new(T)))) = *(*T)(src)
}

// clear removes all rows, whose entities must be dead or elsewhere. A large
// chunk is not kept, so that its pages can serve another archetype.
func (w *World) clear(c *Chunk) {
	if c.Len() >= minWhole {
		w.release(c)
		return
	}
	for i := range c.columns {
		if col := &c.columns[i]; !col.simple {
			col.vacate(0, c.Len())
		}
	}
	c.entities = c.entities[:0]
	w.emptied(c)
}

// occupy adds n rows to a chunk with room for them, and returns the first.
func (w *World) occupy(c *Chunk, n int) int {
	row := len(c.entities)
	c.entities = c.entities[:row+n]
	c.arrived = w.lease.Tick
	if row+n == ChunkRows {
		c.group.markFull(c)
	}
	return row
}

// dropRow removes a row, and fills the gap with the chunk's last row.
func (w *World) dropRow(c *Chunk, row int) {
	last := len(c.entities) - 1
	for i := range c.columns {
		if col := &c.columns[i]; col.simple {
			copyBytes(col.at(row), col.at(last), uintptr(col.stride))
		} else {
			col.closeGap(row, last)
		}
	}
	if w.dropEntity(c, row, last) {
		w.shortened(c)
	}
}

// dropEntity is the part of dropRow that follows the columns'. If it returns
// true, the caller must call shortened. The entity's own slot is left as it is.
func (w *World) dropEntity(c *Chunk, row, last int) bool {
	if row != last {
		e := c.entities[last]
		c.entities[row] = e
		w.entities.Slot(e).Row = uint32(row)
	}
	c.entities = c.entities[:last]
	return last&(last-1) == 0 || last == ChunkRows-1
}
