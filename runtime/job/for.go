package job

import (
	"fmt"
	"reflect"
)

// For cuts s into parts of size elements, the last perhaps shorter, and calls fn
// for each, in parallel. A size of 0 makes up to 64 parts. first is the index in
// s of part[0]. For returns when all calls have; if any panicked, it then panics
// with the [*Panic] of the earliest part.
//
// fn may write its part and nothing else, and may not read the rest of s. For
// panics if ctx is, or has as a field, a slice or pointer that overlaps s.
func For[T, C any](p *Pool, s []T, size int, ctx C, fn func(ctx C, first int, part []T)) {
	b := borrow[forBody[T, C]](p)
	defer func() {
		b.forget()
		b.fn = nil
		p.spares.put(b)
	}()
	b.fn = fn
	b.run(p, b, b.cut(s, size, ctx))
}

type forBody[T, C any] struct {
	loop
	partition[T, C]
	fn func(C, int, []T)
}

func (b *forBody[T, C]) part(i int) { b.fn(b.ctx, i*b.size, b.slice(i)) }

// Reduce is [For] with a result for each part. It combines them from left to
// right with merge, on the calling goroutine, so even a sum of floats is the
// same at any worker count. For an empty s it returns the zero R.
func Reduce[T, C, R any](p *Pool, s []T, size int, ctx C, fn func(ctx C, first int, part []T) R, merge func(a, b R) R) R {
	b := borrow[reduceBody[T, C, R]](p)
	defer func() {
		b.forget()
		clear(b.results)
		b.fn, b.results = nil, b.results[:0]
		p.spares.put(b)
	}()
	b.fn = fn
	b.results = resized(b.results, b.cut(s, size, ctx))
	b.run(p, b, len(b.results))
	var total R
	for i := range b.results {
		if i == 0 {
			total = b.results[0].value
		} else {
			total = merge(total, b.results[i].value)
		}
	}
	return total
}

type reduceBody[T, C, R any] struct {
	loop
	partition[T, C]
	fn      func(C, int, []T) R
	results []result[R]
}

type result[R any] struct {
	value R
	_     pad
}

func (b *reduceBody[T, C, R]) part(i int) { b.results[i].value = b.fn(b.ctx, i*b.size, b.slice(i)) }

// defaultParts is enough to balance uneven work over the cores of a desktop.
const defaultParts = 64

// A partition is a slice cut into parts, and the context that goes with each.
type partition[T, C any] struct {
	s    []T
	size int
	ctx  C
	// For finding overlap: s, and the slices and pointers in ctx. They refer to
	// the fields above, so they follow what is assigned to those.
	whole reflect.Value
	refs  []reference
}

// cut takes a loop's arguments, and returns the number of parts.
func (c *partition[T, C]) cut(s []T, size int, ctx C) int {
	if size < 0 {
		panic(fmt.Sprintf("job: the part size is %d; give a positive one, or 0 for the default", size))
	}
	if size == 0 {
		size = max(ceilDiv(len(s), defaultParts), 1)
	}
	c.s, c.size, c.ctx = s, size, ctx
	if !c.whole.IsValid() {
		c.whole = reflect.ValueOf(&c.s).Elem()
		c.refs = references(nil, "ctx", reflect.ValueOf(&c.ctx).Elem())
	}
	if len(c.refs) > 0 {
		checkDisjoint(c.whole, c.refs)
	}
	return ceilDiv(len(s), size)
}

func (c *partition[T, C]) slice(i int) []T {
	start, end := bounds(i, c.size, len(c.s))
	return c.s[start:end:end]
}

// forget drops the arguments, so that a spare body keeps nothing alive.
func (c *partition[T, C]) forget() {
	var zero C
	c.s, c.ctx = nil, zero
}

// bounds returns the range of part i, when n elements are cut into parts of size.
func bounds(i, size, n int) (start, end int) {
	start = i * size
	return start, start + min(size, n-start)
}

func ceilDiv(n, d int) int {
	if n == 0 {
		return 0
	}
	return (n-1)/d + 1
}

// resized returns a slice of n elements with any contents, in the memory of s
// if that is enough. It leaves room to spare, as inputs tend to grow by degrees.
func resized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, max(n, 2*cap(s)))
	}
	return s[:n]
}
