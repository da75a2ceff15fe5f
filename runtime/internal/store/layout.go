package store

import (
	"bytes"
	"reflect"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
)

// A layout says what lies where in a value, so that no hot path needs reflection.
type layout struct {
	spans      []span    // the bytes that carry meaning: no padding, strings or references
	strings    []uintptr // offsets
	entities   []uintptr // offsets
	identities []span    // the references, which ecsgen lets be compared only if they are handles
	owned      []ownedField
	references bool
	shares     bool // some reference, here or in what is owned, may lead to another value's memory
}

// pointers reports whether the collector must see a value.
func (l *layout) pointers() bool { return l.references || len(l.strings) > 0 }

type span struct{ offset, size uintptr }

func layoutOf(rt reflect.Type) layout {
	var l layout
	known := containers{}
	l.add(rt, 0, known)
	known.settle()
	for _, c := range known {
		l.shares = l.shares || c.key.shares || c.elem.shares
	}
	return l
}

func (l *layout) add(rt reflect.Type, offset uintptr, known containers) {
	switch rt.Kind() {
	case reflect.Struct:
		if rt.ConvertibleTo(entityGoType) {
			l.entities = append(l.entities, offset)
		}
		for f := range rt.Fields() {
			if shape.Owned(f) {
				l.owned, l.references = append(l.owned, ownedField{offset + f.Offset, known.of(f.Type)}), true
			} else {
				l.add(f.Type, offset+f.Offset, known)
			}
		}
	case reflect.Array:
		l.addArray(rt, offset, known)
	case reflect.String:
		l.strings = append(l.strings, offset)
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Chan, reflect.Func, reflect.Interface, reflect.UnsafePointer:
		l.identities = append(l.identities, span{offset, rt.Size()})
		l.references, l.shares = true, true
	default:
		l.addSpan(offset, rt.Size())
	}
}

func (l *layout) addArray(rt reflect.Type, offset uintptr, known containers) {
	size := rt.Elem().Size()
	var el layout
	if size > 0 && rt.Len() > 0 {
		el.add(rt.Elem(), 0, known)
	}
	if len(el.entities) == 0 && len(el.spans) == 1 && el.spans[0].size == size {
		l.addSpan(offset, rt.Size())
		return
	}
	for i := uintptr(0); i < rt.Size(); i += size {
		l.add(rt.Elem(), offset+i, known)
	}
}

func (l *layout) addSpan(offset, size uintptr) {
	if n := len(l.spans); n > 0 && l.spans[n-1].offset+l.spans[n-1].size == offset {
		l.spans[n-1].size += size
		return
	}
	l.spans = append(l.spans, span{offset, size})
}

var entityGoType = reflect.TypeFor[entity.Entity]()

// fieldOffset returns the offset of a field, which may be promoted from an embedded struct.
func fieldOffset(rt reflect.Type, name string) (offset uintptr) {
	f, _ := rt.FieldByName(name)
	for _, i := range f.Index {
		offset += rt.Field(i).Offset
		rt = rt.Field(i).Type
	}
	return offset
}

// SameBits reports whether two values hold the same bits. Padding is left out. Strings,
// buffers and owned fields are compared by content, and other references by identity.
func (t *Type) SameBits(a, b unsafe.Pointer) bool {
	if t.Kind == Buffer {
		pa, na := t.lists.items(a)
		pb, nb := t.lists.items(b)
		same := na == nb
		for i := 0; same && i < na; i++ {
			same = t.element.SameBits(t.element.At(pa, i), t.element.At(pb, i))
		}
		return same
	}
	return t.layout.same(a, b)
}

func (l *layout) same(a, b unsafe.Pointer) bool {
	if !sameSpans(l.spans, a, b) || !sameSpans(l.identities, a, b) {
		return false
	}
	for _, offset := range l.strings {
		if *(*string)(unsafe.Add(a, offset)) != *(*string)(unsafe.Add(b, offset)) {
			return false
		}
	}
	for _, f := range l.owned {
		if !f.same(unsafe.Add(a, f.offset), unsafe.Add(b, f.offset)) {
			return false
		}
	}
	return true
}

// sameSpans only reads, so the bytes may be those of pointers.
func sameSpans(spans []span, a, b unsafe.Pointer) bool {
	for _, s := range spans {
		if !bytes.Equal(bytesAt(unsafe.Add(a, s.offset), s.size), bytesAt(unsafe.Add(b, s.offset), s.size)) {
			return false
		}
	}
	return true
}

// A Renamer replaces entity handles.
type Renamer interface {
	Rename(entity.Entity) entity.Entity
}

// Rename replaces each handle in the fields, arrays, buffers and owned fields of the value at p.
func (t *Type) Rename(p unsafe.Pointer, r Renamer) {
	if t.plain && len(t.layout.entities) == 0 {
		return
	}
	t.layout.rename(p, r)
	for _, l := range t.leaves {
		if el := l.typ.element; el != nil && el.layout.names() {
			items, n := l.typ.lists.items(unsafe.Add(p, l.offset))
			for i := range n {
				el.layout.rename(el.At(items, i), r)
			}
		}
	}
}

func (l *layout) rename(p unsafe.Pointer, r Renamer) {
	for _, offset := range l.entities {
		e := (*entity.Entity)(unsafe.Add(p, offset))
		*e = r.Rename(*e)
	}
	for _, f := range l.owned {
		if f.names {
			f.rename(unsafe.Add(p, f.offset), r)
		}
	}
}
