package store

import "unsafe"

// A buffer is a bare slice, with no room to note its greatest length, and one that is filled and
// drained in each frame is always empty when it is trimmed. So a trimming leaves a mark in the
// spare capacity, a quarter of the way in. Appending overwrites the mark and removing zeroes it,
// so one that is still there shows a buffer that has been no fuller since.

// markedBytes is the least capacity that is worth a mark.
const markedBytes = 64

// The mark is the address of unusedMark, which is harmless where the collector expects a pointer.
var unusedMark byte

func mark() uintptr { return uintptr(unsafe.Pointer(&unusedMark)) }

// markIn returns the place for a mark in the memory of a buffer, or nil if that is in use.
func markIn(elements []byte) *uintptr {
	const word = int(unsafe.Sizeof(uintptr(0)))
	at := cap(elements) / 4 / word * word
	if cap(elements) < markedBytes || len(elements) > at {
		return nil
	}
	// Go aligns an allocation of this size to a word. The place is beyond the length, where nothing
	// reads and every pointer is nil, so a write there needs no barrier.
	return (*uintptr)(unsafe.Pointer(&elements[:cap(elements)][at]))
}

// trimBuffers gives back the spare capacity of the buffers of type t.
func (w *World) trimBuffers(t *Type, how Trimming) {
	var idle, needed uintptr
	unused := func(elements []byte) bool {
		place := markIn(elements)
		return how == All || place != nil && *place == mark()
	}
	w.eachOutgrown(t, func(_ *column, _ int, elements []byte) {
		if unused(elements) {
			idle, needed = idle+uintptr(cap(elements)-len(elements)), needed+uintptr(len(elements))
		} else {
			needed += uintptr(cap(elements))
		}
	})
	if idle+needed == 0 {
		return
	}
	frees := how == All || how.frees(idle, needed)
	if frees {
		w.version++
	}
	w.eachOutgrown(t, func(col *column, row int, elements []byte) {
		if frees && unused(elements) {
			t.lists.shrink(col.at(row), col.roomAt(row), t.inline)
		} else if place := markIn(elements); place != nil {
			*place = mark()
		}
	})
}

// eachOutgrown visits the buffers of type t whose elements lie outside their chunk.
func (w *World) eachOutgrown(t *Type, visit func(col *column, row int, elements []byte)) {
	room := t.inline * int(t.element.Size)
	for _, a := range w.archetypes {
		i := a.find(t)
		if i < 0 {
			continue
		}
		for _, c := range a.chunks {
			for col, row := &c.columns[i], 0; row < c.Len(); row++ {
				if elements := t.lists.bytes(col.at(row)); cap(elements) > room {
					visit(col, row, elements)
				}
			}
		}
	}
}
