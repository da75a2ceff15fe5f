package ecs

import (
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
)

// A Buffer is a component: a list of T that its entity owns. Declare T with
// //ecs:buffer; with inline=N, lists of up to N elements lie in the chunk.
//
// [Spawn], [Set], [Get] and [World.Clone] copy the elements, so no two entities
// ever share them. Do not assign one entity's Buffer to another's; use Clear and Append.
type Buffer[T any] struct{ items []T }

// BufferOf returns a buffer that holds a copy of items.
func BufferOf[T any](items ...T) Buffer[T] { return Buffer[T]{slices.Clone(items)} }

// ECSComponent makes Buffer a component.
func (*Buffer[T]) ECSComponent(*Buffer[T]) *ecsimpl.Decl {
	element, ok := any((*T)(nil)).(interface{ ECSElement(*T) *ecsimpl.Decl })
	if !ok {
		panic(fmt.Sprintf("ecs: %s is not a buffer's element; mark it //ecs:buffer and run go generate", reflect.TypeFor[T]()))
	}
	return element.ECSElement(nil)
}

// Len returns the number of elements.
func (b Buffer[T]) Len() int { return len(b.items) }

// At returns the i'th element.
func (b Buffer[T]) At(i int) T { return b.items[i] }

// All yields each index and element.
func (b Buffer[T]) All() iter.Seq2[int, T] { return slices.All(b.items) }

// Items returns the elements themselves, good until the buffer's length or the
// world's structure changes.
func (b Buffer[T]) Items() []T { return slices.Clip(b.items) }

// Set replaces the i'th element.
func (b *Buffer[T]) Set(i int, item T) { b.items[i] = item }

// Append adds elements at the end.
func (b *Buffer[T]) Append(items ...T) { b.items = append(b.items, items...) }

// Insert adds elements before the i'th.
func (b *Buffer[T]) Insert(i int, items ...T) { b.items = slices.Insert(b.items, i, items...) }

// RemoveAt removes the i'th element, and keeps the order of the rest.
func (b *Buffer[T]) RemoveAt(i int) { b.items = slices.Delete(b.items, i, i+1) }

// Truncate removes all but the first n elements.
func (b *Buffer[T]) Truncate(n int) {
	if n < len(b.items) {
		b.items = slices.Delete(b.items, n, len(b.items))
	}
}

// Clear removes all elements, and keeps the memory for reuse.
func (b *Buffer[T]) Clear() { b.Truncate(0) }
