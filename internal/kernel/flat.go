package kernel

import (
	"fmt"
	"strings"
)

// isFlat reports whether k meets the conditions of [Kernel.Flat].
func isFlat(k *Kernel) bool {
	for _, s := range k.Body {
		switch s := s.(type) {
		case *Value:
		case *Store:
			size := s.Fields[0].Type.Size()
			f := flatness{size: size, known: map[string]bool{}}
			if size < 4 || !f.tiles(s.Fields) || !f.alike(s.Values) {
				return false
			}
		default:
			return false
		}
	}
	return len(k.Body) > 0
}

type flatness struct {
	size  int64 // of each field
	known map[string]bool
}

// tiles reports whether the places are, in order, the whole of one column.
func (f *flatness) tiles(places []*Place) bool {
	for i, p := range places {
		if p.Root != places[0].Root || p.Type != places[0].Type || p.Type.Size() != f.size || p.Offset() != int64(i)*f.size {
			return false
		}
	}
	return places[0].Root.Size == int64(len(places))*f.size
}

// alike reports whether each field's value comes the same way from the same
// field of other columns, and from invariants, which may differ between fields.
func (f *flatness) alike(fields []*Value) bool {
	key := Key(fields)
	if _, ok := f.known[key]; !ok {
		f.known[key] = f.compare(fields)
	}
	return f.known[key]
}

func (f *flatness) compare(fields []*Value) bool {
	first := fields[0]
	var places []*Place
	for _, v := range fields {
		if v.Type != first.Type || v.Invariant != first.Invariant || !v.Invariant && v.Op != first.Op {
			return false
		}
		places = append(places, v.Place)
	}
	switch {
	case first.Invariant:
		return true
	case first.Op == Load:
		return f.tiles(places)
	case first.Op == Fetch:
		return false
	}
	for i := range first.Args {
		if !f.alike(Operand(fields, i)) {
			return false
		}
	}
	return true
}

// Operand returns the i'th argument of each value.
func Operand(values []*Value, i int) []*Value {
	args := make([]*Value, len(values))
	for n, v := range values {
		args[n] = v.Args[i]
	}
	return args
}

// Key returns a map key for a list of one kernel's values.
func Key(values []*Value) string {
	var b strings.Builder
	for _, v := range values {
		fmt.Fprint(&b, v.ID, ",")
	}
	return b.String()
}
