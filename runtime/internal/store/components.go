package store

import (
	"reflect"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// Components returns a copy of each of e's components, as [Gather] makes it, in the
// order of their names. It writes nothing of the world's, so readers may call it at once.
func (w *World) Components(e entity.Entity) []any {
	if !w.Alive(e) {
		return nil
	}
	c, row := w.row(e)
	values := make([]any, 0, len(c.columns))
	for _, t := range slices.SortedFunc(slices.Values(c.arch.types), CompareTypes) {
		v := reflect.New(t.Go)
		t.Copy(v.UnsafePointer(), c.column(t).at(row))
		t.detach(v.UnsafePointer())
		values = append(values, v.Elem().Interface())
	}
	return values
}
