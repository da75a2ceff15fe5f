package store

import (
	"reflect"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// Components returns a copy of each of e's components and links, as [Gather] makes it, in the
// order of their names. It writes nothing of the world's, so readers may call it at once.
func (w *World) Components(e entity.Entity) []any {
	if !w.Alive(e) {
		return nil
	}
	c, row := w.row(e)
	values := make([]any, 0, len(c.columns))
	for _, t := range slices.SortedFunc(slices.Values(c.arch.types), CompareTypes) {
		if col := c.column(t); t.Many {
			for link := range col.state.relation.linksOf(e) {
				values = append(values, link.boxed())
			}
		} else {
			values = append(values, Value{t, col.at(row)}.boxed())
		}
	}
	return values
}

// boxed returns a copy of a component, as [Value.copyDetached] makes it.
func (v Value) boxed() any {
	box := reflect.New(v.Type.Go)
	v.copyDetached(box.UnsafePointer())
	return box.Elem().Interface()
}
