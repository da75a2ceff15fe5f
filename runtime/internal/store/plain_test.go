package store

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDescribedMemory(t *testing.T) {
	type text struct {
		Flag  bool
		Names [2]string
		N     int16
	}
	testMemory(t, [3]int16{1, 2, 3}, [3]int16{4, 5, 6})
	testMemory(t, text{true, [2]string{"a", "b"}, 1}, text{false, [2]string{"c", "d"}, 2})
	testMemory(t, []int{1}, []int{2})
}

func testMemory[T any](t *testing.T, a, b T) {
	typ := new(Type)
	DeclarePlain(typ, (*T)(nil), Plain, 0)
	l := List{Type: typ}
	for _, v := range []T{a, a, b, a, b} {
		*(*T)(l.Push()) = v
	}
	l.Drop(1)
	typ.Copy(l.At(0), l.At(1))
	typ.Zero(l.At(1))
	var zero T
	for i, want := range []T{b, zero, a, b} {
		assert.Equal(t, want, *(*T)(l.At(i)))
	}
}
