package store

import (
	"bytes"
	"reflect"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// A layout says what lies where in a value, so that no hot path needs reflection.
type layout struct {
	spans      []span    // the bytes that carry meaning: no padding, strings or references
	strings    []uintptr // offsets
	entities   []uintptr // offsets
	references bool
}

type span struct{ offset, size uintptr }

func layoutOf(rt reflect.Type) layout {
	var l layout
	l.add(rt, 0)
	return l
}

func (l *layout) add(rt reflect.Type, offset uintptr) {
	switch rt.Kind() {
	case reflect.Struct:
		if rt.ConvertibleTo(entityGoType) {
			l.entities = append(l.entities, offset)
		}
		for f := range rt.Fields() {
			l.add(f.Type, offset+f.Offset)
		}
	case reflect.Array:
		l.addArray(rt, offset)
	case reflect.String:
		l.strings = append(l.strings, offset)
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Chan, reflect.Func, reflect.Interface, reflect.UnsafePointer:
		l.references = true
	default:
		l.addSpan(offset, rt.Size())
	}
}

func (l *layout) addArray(rt reflect.Type, offset uintptr) {
	size := rt.Elem().Size()
	if el := layoutOf(rt.Elem()); len(el.entities) == 0 && len(el.spans) == 1 && el.spans[0].size == size {
		l.addSpan(offset, rt.Size())
		return
	}
	for i := uintptr(0); i < rt.Size(); i += size {
		l.add(rt.Elem(), offset+i)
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

// SameBits reports whether two values without references hold the same bits.
// Padding is left out, and strings and buffers are compared by content.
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
	for _, s := range t.layout.spans {
		if !bytes.Equal(bytesAt(unsafe.Add(a, s.offset), s.size), bytesAt(unsafe.Add(b, s.offset), s.size)) {
			return false
		}
	}
	for _, offset := range t.layout.strings {
		if *(*string)(unsafe.Add(a, offset)) != *(*string)(unsafe.Add(b, offset)) {
			return false
		}
	}
	return true
}

// A Renamer replaces entity handles.
type Renamer interface {
	Rename(entity.Entity) entity.Entity
}

// Rename replaces each handle in the fields, arrays and buffers of the value at p.
func (t *Type) Rename(p unsafe.Pointer, r Renamer) {
	for _, offset := range t.layout.entities {
		e := (*entity.Entity)(unsafe.Add(p, offset))
		*e = r.Rename(*e)
	}
	if t.plain {
		return
	}
	for _, l := range t.leaves {
		if el := l.typ.element; el != nil && len(el.layout.entities) > 0 {
			items, n := l.typ.lists.items(unsafe.Add(p, l.offset))
			for i := range n {
				el.Rename(el.At(items, i), r)
			}
		}
	}
}
