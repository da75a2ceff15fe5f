package jsonfile

import (
	"encoding/json"
	"reflect"
	"strings"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/save/internal/format"
	"github.com/ecsgen/ecsgen/runtime/save/internal/migrate"
)

// A valueReader sets values from nodes. A node that does not fit its type is a loss, and gives the nearest value or zero.
type valueReader struct {
	lost   *losses
	ids    *ids
	memory format.Allowance
	// saved is set for a scene that a program wrote, whose values are thus of some earlier type.
	saved bool

	field  string         // the innermost that is being read
	given  []*shape.Field // those read so far, of each struct that is being read
	fields map[fieldKey]*shape.Field
}

// scalar returns n as a bool, number, duration or string.
func scalar[T any](n node) T {
	if n.missing() {
		return *new(T)
	}
	v := new(T)
	(&valueReader{memory: format.NewAllowance(format.SceneMemory, len(n.doc.text))}).value(n, shape.Of(reflect.TypeFor[T]()), unsafe.Pointer(v))
	return *v
}

// natural returns n as a count.
func (n node) natural() int {
	v := scalar[uint32](n)
	if v > shape.MaxLen {
		n.fail("%d is over the limit of %d", v, shape.MaxLen)
	}
	return int(v)
}

func (r *valueReader) lose(n node, s *shape.Shape, format string, args ...any) {
	r.lost.add(n, s, r.field, format, args...)
}

func (r *valueReader) mismatch(n node, s *shape.Shape, want string) {
	r.lose(n, s, "found %s; write %s", n, want)
}

// fits reports ok, and notes a loss unless it is set.
func (r *valueReader) fits(ok bool, n node, s *shape.Shape, want string) bool {
	if !ok {
		r.mismatch(n, s, want)
	}
	return ok
}

// spend must come before memory is taken for count values of the given size.
func (r *valueReader) spend(n node, count int, size uintptr) {
	if err := r.memory.Spend(count, size); err != nil {
		n.fail("%w; write the values out, or use the binary format", err)
	}
}

// isBlank reports whether n is {}, as is written for what is transient or empty.
func (n node) isBlank() bool { return n.isObject() && n.doc.text[n.doc.next(n.at+1)] == '}' }

// value sets the zero value at p.
func (r *valueReader) value(n node, s *shape.Shape, p unsafe.Pointer) {
	// A null in place of a number is more likely a lost NaN than a zero.
	if n.absent() && s.Saved() > shape.Complex {
		return
	}
	if r.saved && n.isBlank() && s.Saved() != shape.Map { // the type was transient, or had no fields
		return
	}
	switch s.Saved() {
	case shape.Bool:
		*(*bool)(p) = r.fits(n.first() == 't' || n.first() == 'f', n, s, "true or false") && n.first() == 't'
	case shape.Int, shape.Uint, shape.Float:
		shape.StoreBits(p, s.Size, r.number(n, s, s.Kind, int(s.Size)))
	case shape.Complex:
		parts, ok := n.pair()
		if r.fits(ok, n, s, "an array of the real and the imaginary part") {
			for i, part := range parts {
				shape.StoreBits(unsafe.Add(p, uintptr(i)*s.Size/2), s.Size/2, r.number(part, s, shape.Float, int(s.Size/2)))
			}
		}
	case shape.Entity:
		*(*entity.Entity)(p) = r.entity(n, s)
	case shape.String:
		text, _ := r.text(n, s)
		*(*string)(p) = strings.Clone(text)
	case shape.Array, shape.Slice:
		if r.fits(n.isArray(), n, s, "an array") {
			r.list(n, s, p)
		}
	case shape.Map:
		if r.fits(n.isObject() || n.isArray(), n, s, "an object, or an array of [key, value] pairs") {
			r.entries(n, s, p)
		}
	case shape.Struct:
		if r.fits(n.isObject(), n, s, "an object") {
			r.structure(n, s, p)
		}
	case shape.Binary:
		r.unmarshal(n, s, p)
		if r.ids.renumbered {
			r.ids.renameWithin(s, p)
		}
	default:
		r.lose(n, s, "the type %s cannot be read from a file; leave it out", s.Go)
	}
}

func (r *valueReader) entity(n node, s *shape.Shape) entity.Entity {
	if !r.fits(n.isString() || n.isNumber(), n, s, "the id of an entity") {
		return entity.Entity{}
	}
	if !r.saved {
		return r.ids.need(n)
	}
	e, ok := r.ids.find(n)
	if !ok {
		r.lose(n, s, unknownID, n.id())
	}
	return e
}

func (r *valueReader) list(n node, s *shape.Shape, p unsafe.Pointer) {
	room := s.Len
	if s.Kind == shape.Slice {
		room = n.len()
		r.spend(n, room, s.Elem.Size)
		p = s.Make(p, room)
	}
	i := 0
	for item := range n.items {
		if i == room {
			r.lose(n, s, "the elements of %s beyond the first %d", s.Go, s.Len)
			return
		}
		r.value(item, s.Elem, s.Elem.At(p, i))
		i++
	}
}

var bytesShape = shape.Of(reflect.TypeFor[[]byte]())

// text returns a string, which is an array of its bytes if it is not UTF-8.
func (r *valueReader) text(n node, s *shape.Shape) (string, bool) {
	if n.isArray() && (node{doc: n.doc, at: n.doc.next(n.at + 1)}).isNumber() {
		var data []byte
		r.list(n, bytesShape, unsafe.Pointer(&data))
		return string(data), true
	}
	if !r.fits(n.isString(), n, s, "a string") {
		return "", false
	}
	return n.unquoted(), true
}

func (r *valueReader) entries(n node, s *shape.Shape, p unsafe.Pointer) {
	count := n.len()
	r.spend(n, count, s.Key.Size+s.Elem.Size)
	m := s.MakeMap(p, count)
	if count == 0 {
		return
	}
	entry := s.NewEntry()
	for item := range n.items {
		parts, ok := [2]node{{}, item}, true
		if n.isArray() {
			parts, ok = item.pair()
		} else {
			parts[0] = item.keyNode(s.Key)
		}
		if !r.fits(ok, item, s, "a [key, value] pair") {
			continue
		}
		r.value(parts[0], s.Key, entry.Key)
		r.value(parts[1], s.Elem, entry.Elem)
		if !entry.Store(m) {
			r.lose(item, s, "the key is given twice, or is now equal to another; remove one")
		}
	}
}

// keyNode returns the key of a member of an object, as a value for a map with such keys.
func (n node) keyNode(s *shape.Shape) node {
	key := node{n.doc, n.keyAt, n.keyAt}
	inner := node{n.doc, n.keyAt + 1, n.keyAt}
	if migrate.IsNumber(s.Kind) && inner.isNumber() &&
		len(inner.source())+2 == len(key.source()) && json.Valid([]byte(inner.source())) {
		return inner
	}
	return key
}
