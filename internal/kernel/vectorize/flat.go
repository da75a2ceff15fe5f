package vectorize

import "github.com/ecsgen/ecsgen/internal/kernel/ir"

// isFlat reports whether k meets the conditions of [ir.Kernel.Flat].
func isFlat(k *ir.Kernel) bool {
	for _, s := range k.Body {
		switch s := s.(type) {
		case *ir.Value:
		case *ir.Store:
			size := s.Fields[0].Type.Size()
			f := flatness{size: size, known: map[string]bool{}}
			if size < 4 || !f.tiles(s.Fields) || !f.alike(s.Values) {
				return false
			}
		default:
			return false
		}
	}
	return len(k.Body) > 0 && len(k.Scratch) == 0
}

type flatness struct {
	size  int64 // of each field
	known map[string]bool
}

// tiles reports whether the places are, in order, the whole of one column.
func (f *flatness) tiles(places []*ir.Place) bool {
	for i, p := range places {
		if p.Root != places[0].Root || p.Type != places[0].Type || p.Type.Size() != f.size || p.Offset() != int64(i)*f.size {
			return false
		}
	}
	return places[0].Root.Size == int64(len(places))*f.size
}

// alike reports whether each field's value comes the same way from the same
// field of other columns, and from invariants, which may differ between fields.
func (f *flatness) alike(fields []*ir.Value) bool {
	key := ir.Key(fields)
	if _, ok := f.known[key]; !ok {
		f.known[key] = f.compare(fields)
	}
	return f.known[key]
}

func (f *flatness) compare(fields []*ir.Value) bool {
	first := fields[0]
	var places []*ir.Place
	for _, v := range fields {
		if v.Type != first.Type || v.Invariant != first.Invariant || !v.Invariant && v.Op != first.Op {
			return false
		}
		places = append(places, v.Place)
	}
	switch {
	case first.Invariant:
		return true
	case first.Op == ir.Load:
		return f.tiles(places)
	case first.Op == ir.Fetch:
		return false
	}
	for i := range first.Args {
		if !f.alike(ir.NthArgs(fields, i)) {
			return false
		}
	}
	return true
}
