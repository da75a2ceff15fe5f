package store

import "unsafe"

// A List is a growing slice of values of one Type.
type List struct {
	Type     *Type
	first    unsafe.Pointer
	len, cap int
	peak     int // the greatest length before a Drop, since the last trimming
}

// Len returns the number of values.
func (l *List) Len() int { return l.len }

// Full reports whether the next value needs more memory.
func (l *List) Full() bool { return l.len == l.cap }

// At returns the i'th value.
func (l *List) At(i int) unsafe.Pointer { return l.Type.At(l.first, i) }

// Push adds a value, which the caller must then write whole.
func (l *List) Push() unsafe.Pointer {
	if l.len == l.cap {
		l.grow(1)
	}
	l.len++
	return l.At(l.len - 1)
}

// Extend adds n > 0 values, which the caller must then write whole. Pointers to
// earlier values stay valid, but may no longer be part of the list.
func (l *List) Extend(n int) unsafe.Pointer {
	if l.len+n > l.cap {
		l.grow(n)
	}
	l.len += n
	return l.At(l.len - n)
}

func (l *List) grow(n int) {
	l.cap = max(2*l.cap, l.len+n, 4)
	first := l.Type.Alloc(l.cap)
	l.Type.memory.copy(first, l.first, l.len)
	l.first = first
}

// Append adds the values of src from index i on.
func (l *List) Append(src *List, i int) {
	if n := src.len - i; n > 0 {
		l.Type.memory.copy(l.Extend(n), src.At(i), n)
	}
}

// Drop removes the first n values.
func (l *List) Drop(n int) {
	if n == 0 {
		return
	}
	l.peak = max(l.peak, l.len)
	rest := l.len - n
	if rest > 0 {
		l.Type.memory.copy(l.first, l.At(n), rest)
	}
	l.Type.Release(l.At(rest), n)
	l.len = rest
}

// truncate removes all but the first n values.
func (l *List) truncate(n int) {
	if n < l.len {
		l.Type.Release(l.At(n), l.len-n)
		l.peak, l.len = max(l.peak, l.len), n
	}
}

// Clear removes all values and keeps the memory.
func (l *List) Clear() { l.Drop(l.len) }

// Trim gives back room.
func (l *List) Trim(how Trimming) {
	n := how.needed(l.len, l.peak)
	l.peak = 0
	if n >= l.cap || !how.frees(uintptr(l.cap-n)*l.Type.Size, uintptr(n)*l.Type.Size) {
		return
	}
	old := *l
	*l = List{Type: l.Type}
	if n > 0 {
		l.grow(n)
		l.Append(&old, 0)
	}
}
