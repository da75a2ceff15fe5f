package inspect

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// An order names the column by which a list is sorted. The zero order is the list's own.
type order struct {
	column     string
	descending bool
}

// parseOrder reads a column's name, with a minus before it for the greatest first.
func parseOrder(text string) order {
	column, descending := strings.CutPrefix(text, "-")
	return order{column, descending}
}

// direct turns the result of an ascending comparison to the order's direction.
func (o order) direct(c int) int {
	if o.descending {
		return -c
	}
	return c
}

// A sortKey stands for a value in a sort. One of its fields is used, and has the value's order.
type sortKey struct {
	number uint64
	text   string
}

const signBit = 1 << 63

// sortKeyOf returns the function that makes keys of values of type t, or nil if they have no order.
func sortKeyOf(t reflect.Type) func(reflect.Value) sortKey {
	switch kind := t.Kind(); {
	case reflect.Int <= kind && kind <= reflect.Int64:
		return func(v reflect.Value) sortKey { return sortKey{number: uint64(v.Int()) ^ signBit} }
	case reflect.Uint <= kind && kind <= reflect.Uintptr:
		return func(v reflect.Value) sortKey { return sortKey{number: v.Uint()} }
	case kind == reflect.Float32 || kind == reflect.Float64:
		return func(v reflect.Value) sortKey { return floatKey(v.Float()) }
	case kind == reflect.Bool:
		return func(v reflect.Value) sortKey { return sortKey{text: strconv.FormatBool(v.Bool())} }
	case kind == reflect.String:
		return func(v reflect.Value) sortKey { return sortKey{text: v.String()} }
	case kind == reflect.Struct && t.ConvertibleTo(entityType):
		return func(v reflect.Value) sortKey { return sortKey{number: uint64(entity.Index(*as[entity.Entity](v)))} }
	}
	return nil
}

// floatKey puts NaN above all numbers.
func floatKey(x float64) sortKey {
	switch {
	case math.IsNaN(x):
		return sortKey{number: math.MaxUint64}
	case x < 0:
		return sortKey{number: ^math.Float64bits(x)}
	}
	return sortKey{number: math.Float64bits(x) | signBit}
}

// A candidate is an entity that may belong on a sorted page.
type candidate struct {
	key   sortKey
	lacks bool // the component to sort by
	index uint32
	chunk store.ChunkInfo
	row   int
}

// compare puts entities without the component last in either direction, and breaks ties by index.
func (o order) compare(a, b candidate) int {
	switch {
	case a.lacks && !b.lacks:
		return 1
	case b.lacks && !a.lacks:
		return -1
	case a.key.number != b.key.number:
		return o.direct(cmp.Compare(a.key.number, b.key.number))
	case a.key.text != b.key.text:
		return o.direct(strings.Compare(a.key.text, b.key.text))
	}
	return cmp.Compare(a.index, b.index)
}

// handleColumn is the column of the entities themselves. No component can have its name.
const handleColumn = "#"

// chunkKeys returns what gives the key of each row of a chunk, or nil for a chunk without the component.
type chunkKeys func(store.ChunkInfo) func(row int) sortKey

// keys returns nil unless the world has a column of that name that can be sorted.
func (o order) keys(census store.Census) chunkKeys {
	if o.column == "" {
		return nil
	}
	if o.column == handleColumn {
		return func(c store.ChunkInfo) func(int) sortKey {
			return func(row int) sortKey { return sortKey{number: uint64(entity.Index(c.Entities()[row]))} }
		}
	}
	f, err := resolveField(census, o.column)
	if err != nil {
		return nil
	}
	keyOf := sortKeyOf(f.typ)
	if keyOf == nil || f.component.Many {
		return nil
	}
	return func(c store.ChunkInfo) func(int) sortKey {
		if !slices.Contains(c.Archetype().Types(), f.component) {
			return nil
		}
		read := f.reader(c)
		return func(row int) sortKey { return keyOf(read(row)) }
	}
}

// A selection finds the elements that sorting would put from first to end. It
// works from the nearer end of the list, and keeps at most twice what lies
// between that end and the far side of the range.
type selection[T any] struct {
	compare    func(a, b T) int
	first, end int
	reversed   bool
	kept       []T
	trimmed    bool // kept begins with the least end elements so far, in order
}

// newSelection must be offered exactly total elements.
func newSelection[T any](compare func(a, b T) int, first, end, total int) *selection[T] {
	if total-first < end {
		return &selection[T]{compare: func(a, b T) int { return compare(b, a) }, first: total - end, end: total - first, reversed: true}
	}
	return &selection[T]{compare: compare, first: first, end: end}
}

func (s *selection[T]) offer(v T) {
	if s.trimmed && s.compare(v, s.kept[s.end-1]) > 0 {
		return
	}
	s.kept = append(s.kept, v)
	if len(s.kept) == 2*s.end {
		slices.SortFunc(s.kept, s.compare)
		s.kept, s.trimmed = s.kept[:s.end], true
	}
}

func (s *selection[T]) elements() []T {
	slices.SortFunc(s.kept, s.compare)
	out := s.kept[s.first:s.end]
	if s.reversed {
		slices.Reverse(out)
	}
	return out
}
