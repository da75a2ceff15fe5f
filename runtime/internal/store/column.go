package store

import "unsafe"

// A Mask has a bit for each row of a chunk.
type Mask [ChunkRows / 64]uint64

func (m *Mask) has(row int) bool { return m[row>>6]>>(row&63)&1 != 0 }
func (m *Mask) set(row int)      { m[row>>6] |= 1 << (row & 63) }

// A column is one component's values in one chunk. It fills a cache line, since
// systems that run at once stamp the versions of neighbouring columns.
type column struct {
	page
	// version is the tick at which somebody last had write access. Workers write it atomically, so on 32 bits it must be aligned.
	version  uint64
	off      *Mask // the disabled rows; nil until there is one
	typ      *Type
	state    *typeState
	shared   *sharedValue
	stride   uint32
	disabled int16 // bits set in off
	simple   bool  // as in typ
}

// later reports whether tick a comes after tick b, also across a wrap.
func later(a, b uint64) bool { return int64(a-b) > 0 }

func (c *column) at(row int) unsafe.Pointer {
	return unsafe.Add(c.data, uintptr(row)*uintptr(c.stride))
}

func (c *column) roomAt(row int) unsafe.Pointer {
	if c.room == nil {
		return nil
	}
	return c.typ.element.At(c.room, row*c.typ.inline)
}

func (c *column) enabled(row int) bool { return c.disabled == 0 || !c.off.has(row) }

// enabledAt is at, but nil for a disabled row.
func (c *column) enabledAt(row int) unsafe.Pointer {
	if !c.enabled(row) {
		return nil
	}
	return c.at(row)
}

func (c *column) setEnabled(row int, on bool) {
	if c.off == nil {
		if on {
			return
		}
		c.off = new(Mask)
	}
	word, bit := &c.off[uint(row)/64%uint(len(c.off))], uint64(1)<<(row&63)
	if on == (*word&bit != 0) {
		delta := int16(1)
		if on {
			delta = -1
		}
		*word ^= bit
		c.disabled += delta
	}
}

// offWord returns the disabled bits of 64 rows.
func (c *column) offWord(word int) uint64 {
	if c.disabled == 0 {
		return 0
	}
	return c.off[word]
}

// take moves a row's value from src, which must then be overwritten or vacated.
func (c *column) take(row int, src *column, srcRow int) {
	t := c.typ
	switch {
	case c.stride == 0:
	case t.Kind == Buffer:
		t.lists.move(c.at(row), src.at(srcRow), c.roomAt(row), src.roomAt(srcRow), t.inline)
	default:
		t.Copy(c.at(row), src.at(srcRow))
	}
	if t.Flags&Enableable != 0 {
		c.setEnabled(row, src.enabled(srcRow))
	}
}

// takeRun is take for n rows.
func (c *column) takeRun(row int, src *column, srcRow, n int) {
	if c.simple {
		copyBytes(c.at(row), src.at(srcRow), uintptr(n)*uintptr(c.stride))
		return
	}
	for i := range n {
		c.take(row+i, src, srcRow+i)
	}
}

// closeGap moves the last row over one that is leaving.
func (c *column) closeGap(row, last int) {
	if row != last {
		c.take(row, c, last)
	}
	c.vacate(last, 1)
}

// vacate readies n rows, from row on, for their next occupants.
func (c *column) vacate(row, n int) {
	t := c.typ
	if c.stride > 0 && n > 0 {
		t.Release(c.at(row), n)
		if c.room != nil {
			t.element.Release(c.roomAt(row), n*t.inline)
		}
	}
	for i := row; c.disabled > 0 && i < row+n; i++ {
		c.setEnabled(i, true)
	}
}

// assign gives a row a copy of the value at src. A shared value is set by the
// choice of chunk instead.
func (c *column) assign(row int, src unsafe.Pointer) {
	switch t := c.typ; {
	case t.Interned:
	case t.Kind == Buffer:
		t.lists.assign(c.at(row), src, c.roomAt(row), t.inline)
	default:
		t.Copy(c.at(row), src)
	}
	if c.typ.owns {
		c.typ.detachOwned(c.at(row))
	}
}

// pageClass returns the size of the column's page in a chunk of the given class.
func (c *column) pageClass(class uint8) uint8 {
	if c.stride == 0 {
		return 0
	}
	return class
}

// open gives the column its page. Shared columns have none of their own.
func (c *column) open(ts *typeState, class uint8) {
	*c = column{typ: ts.typ, state: ts, stride: uint32(ts.typ.stride), simple: ts.typ.simple}
	if !ts.typ.Interned {
		c.page = ts.pages.get(ts.typ, c.pageClass(class))
	}
}

// close gives back the page of a column with n rows in use.
func (c *column) close(n int, class uint8) {
	c.vacate(0, n)
	if c.typ.chunkOwned() {
		c.typ.Zero(c.data)
	}
	if !c.typ.Interned {
		c.state.pages.put(c.page, c.pageClass(class))
	}
	*c = column{}
}

// repage moves n rows to a page of another class, and returns the old page, vacated.
func (c *column) repage(n int, class uint8) page {
	t, old := c.typ, *c
	c.page = c.state.pages.get(t, class)
	if c.room == nil {
		t.memory.copy(c.data, old.data, n)
	} else {
		for row := range n {
			t.lists.move(c.at(row), old.at(row), c.roomAt(row), old.roomAt(row), t.inline)
		}
	}
	old.disabled = 0 // the bits stay with c
	old.vacate(0, n)
	return old.page
}
