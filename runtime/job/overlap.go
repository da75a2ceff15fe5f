package job

import (
	"reflect"
	"slices"
)

// references appends the slices and pointers in v's own bytes to refs.
func references(refs []reflect.Value, v reflect.Value) []reflect.Value {
	switch v.Kind() {
	case reflect.Slice, reflect.Pointer:
		refs = append(refs, v)
	case reflect.Struct:
		for i := range v.NumField() {
			refs = references(refs, v.Field(i))
		}
	case reflect.Array:
		before := len(refs)
		for i := range v.Len() {
			refs = references(refs, v.Index(i))
			if len(refs) == before {
				break // the other elements have none either
			}
		}
	}
	return refs
}

// extent returns the addresses that a slice or pointer covers. They are stable,
// as whatever a loop is given has escaped to the heap.
func extent(v reflect.Value) (start, end uintptr) {
	start, size := v.Pointer(), v.Type().Elem().Size()
	if v.Kind() == reflect.Slice {
		size *= uintptr(v.Len())
	}
	return start, start + size
}

// overlaps reports whether the context refers to any of the slice, so that one part could
// read what another writes. That is often known only at run time.
func (c *partition[T, C]) overlaps() bool {
	return slices.ContainsFunc(c.refs, func(ref reflect.Value) bool {
		start, end := extent(c.whole)
		from, to := extent(ref)
		return from != 0 && max(start, from) < min(end, to)
	})
}
