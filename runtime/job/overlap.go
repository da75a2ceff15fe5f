package job

import (
	"fmt"
	"reflect"
)

// A reference is a slice or pointer in a loop's context. Whether it shares
// memory with the loop's slice is often known only at run time.
type reference struct {
	path  string
	value reflect.Value
}

// references appends those in v's own bytes to refs.
func references(refs []reference, path string, v reflect.Value) []reference {
	switch v.Kind() {
	case reflect.Slice, reflect.Pointer:
		refs = append(refs, reference{path, v})
	case reflect.Struct:
		for i := range v.NumField() {
			refs = references(refs, path+"."+v.Type().Field(i).Name, v.Field(i))
		}
	case reflect.Array:
		before := len(refs)
		for i := range v.Len() {
			refs = references(refs, fmt.Sprintf("%s[%d]", path, i), v.Index(i))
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

func checkDisjoint(s reflect.Value, refs []reference) {
	start, end := extent(s)
	for _, r := range refs {
		if from, to := extent(r.value); from != 0 && max(start, from) < min(end, to) {
			panic(fmt.Sprintf("job: %s overlaps the slice that the loop cuts into parts, so one part could read "+
				"what another writes; leave it out of the context, or write to a second slice", r.path))
		}
	}
}
