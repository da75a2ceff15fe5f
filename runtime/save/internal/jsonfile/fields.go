package jsonfile

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/save/internal/migrate"
)

func (r *valueReader) structure(n node, s *shape.Shape, p unsafe.Pointer) {
	outer, start := r.field, len(r.given)
	// In a save a field's own name has the better claim, so other keys wait for a second pass.
	others := false
	for item := range n.items {
		switch f := ownField(s, item.key()); {
		case f != nil:
			r.give(item, s, f, p, start)
		case r.saved:
			others = true
		default:
			r.give(item, s, r.otherField(item, s), p, start)
		}
	}
	if others {
		for item := range n.items {
			if ownField(s, item.key()) == nil {
				r.give(item, s, r.otherField(item, s), p, start)
			}
		}
	}
	r.field, r.given = outer, r.given[:start]
}

// give reads a member of an object into f, or passes over it if that is nil. The struct's given fields begin at start.
func (r *valueReader) give(item node, s *shape.Shape, f *shape.Field, p unsafe.Pointer, start int) {
	switch {
	case f == nil:
	case !slices.ContainsFunc(r.given[start:], func(o *shape.Field) bool { return o.Offset < f.Offset+f.Size && f.Offset < o.Offset+o.Size }):
		if f.Size > 0 {
			r.given = append(r.given, f)
		}
		r.field = f.Name
		r.value(item, f.Shape, unsafe.Add(p, f.Offset))
	case r.saved && item.key() != f.Name:
		r.lost.add(item, s, item.key(), "field %s of %s, whose place field %s has taken", item.key(), s.Go, f.Name)
	default:
		item.fail("field %s is given twice; remove one", f.Name)
	}
}

func ownField(s *shape.Shape, key string) *shape.Field {
	for i := range s.Fields {
		if s.Fields[i].Name == key {
			return &s.Fields[i]
		}
	}
	return nil
}

type fieldKey struct {
	shape *shape.Shape
	key   string
}

// otherField returns the field that item's key names in another way than by its spelling. If
// there is none it returns nil, and notes a loss unless the field is transient or held nothing.
func (r *valueReader) otherField(item node, s *shape.Shape) *shape.Field {
	key := fieldKey{s, item.key()}
	if f, ok := r.fields[key]; ok {
		return f
	}
	var found *shape.Field
	f, ok := item.field(s)
	switch {
	case ok:
		found = new(f)
	case slices.ContainsFunc(s.Transient, func(name string) bool { return migrate.Alike(name, key.key) }):
	case r.saved && item.isBlank():
		return nil
	default:
		r.lost.add(item, s, key.key, "field %.200s of %s, which is not declared%s", key.key, s.Go, fieldNames{s})
	}
	if len(r.fields) < maxNames {
		r.fields[key] = found
	}
	return found
}

// fieldNames prints as a remark on the fields that a struct has.
type fieldNames struct{ *shape.Shape }

func (s fieldNames) String() string {
	var names []string
	for _, f := range s.Fields {
		names = append(names, f.Name)
	}
	if len(names) == 0 {
		return ""
	}
	return " (it has " + strings.Join(names, ", ") + ")"
}

// field returns the field of s, or of a struct embedded in it, that n's key names.
func (n node) field(s *shape.Shape) (shape.Field, bool) {
	if f := ownField(s, n.key()); f != nil {
		return *f, true
	}
	key := n.key()
	for _, answer := range []func(shape.Field) (shape.Field, bool){
		func(f shape.Field) (shape.Field, bool) { return f, migrate.Alike(f.Name, key) },
		func(f shape.Field) (shape.Field, bool) {
			return f, slices.ContainsFunc(f.Was, func(was string) bool { return migrate.Alike(was, key) })
		},
		func(f shape.Field) (inner shape.Field, ok bool) {
			if f.Embedded && f.Saved() == shape.Struct {
				inner, ok = n.field(f.Shape)
				inner.Offset += f.Offset
			}
			return inner, ok
		},
	} {
		var found []shape.Field
		var through []string
		for _, f := range s.Fields {
			if inner, ok := answer(f); ok {
				found, through = append(found, inner), append(through, f.Name)
			}
		}
		if len(found) > 1 {
			n.fail("this could be %s; spell it as it is declared", strings.Join(through, " or "))
		}
		if len(found) == 1 {
			return found[0], true
		}
	}
	return shape.Field{}, false
}
