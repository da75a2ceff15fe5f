package jsonfile

import (
	"encoding"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/save/internal/migrate"
)

// The methods of node shape.Fail with the line and path of a mistake.

func (n *node) fail(format string, args ...any) {
	shape.Fail(fmt.Errorf("%s%w", n.where(), fmt.Errorf(format, args...)))
}

func (n *node) want(ok bool, what string) {
	if !ok {
		n.fail("found %s; write %s", n, what)
	}
}

// absent reports whether n is missing or null, which both mean zero.
func (n *node) absent() bool { return n == nil || n.token == nil }

func (n *node) array() []*node {
	if n.absent() {
		return nil
	}
	n.want(n.isArray(), "an array")
	return n.items
}

func (n *node) object() []*node {
	if n.absent() {
		return nil
	}
	n.want(n.isObject(), "an object")
	return n.items
}

// member returns the first member of an object with that key, or nil.
func (n *node) member(key string) *node {
	key = migrate.Fold(key)
	for _, item := range n.object() {
		if migrate.Fold(item.key) == key {
			return item
		}
	}
	return nil
}

// checkKeys allows an object each of the known keys once, and comments.
func (n *node) checkKeys(known ...string) {
	for _, item := range n.object() {
		i := slices.IndexFunc(known, func(key string) bool { return migrate.Fold(key) == migrate.Fold(item.key) })
		switch {
		case i >= 0 && n.member(item.key) != item:
			item.fail("%s is given twice; remove one", known[i])
		case i < 0 && migrate.Fold(item.key) != "comment":
			item.fail("unknown key; the keys here are %s", strings.Join(known, ", "))
		}
	}
}

// scalar returns n as a bool, number, duration or string.
func scalar[T any](n *node) (v T) {
	new(valueReader).value(n, shape.Of(reflect.TypeFor[T]()), unsafe.Pointer(&v))
	return v
}

// natural returns n as a count.
func (n *node) natural() int {
	v := scalar[uint32](n)
	if v > shape.MaxLen {
		n.fail("%d is over the limit of %d", v, shape.MaxLen)
	}
	return int(v)
}

// A valueReader sets values from nodes.
type valueReader struct {
	lost *migrate.Losses
	ids  *ids
}

type textual interface {
	encoding.TextMarshaler
	encoding.TextUnmarshaler
}

var durationType = reflect.TypeFor[time.Duration]()

// hasText reports whether a type that marshals itself can do so as text.
func hasText(s *shape.Shape) bool { return shape.Implements(s.Go, reflect.TypeFor[textual]()) }

// value sets the zero value at p.
func (r *valueReader) value(n *node, s *shape.Shape, p unsafe.Pointer) {
	// A null in place of a number is more likely a lost NaN than a zero.
	if n == nil || n.token == nil && s.Saved() > shape.Complex {
		return
	}
	switch s.Saved() {
	case shape.Bool:
		on, ok := n.token.(bool)
		n.want(ok, "true or false")
		*(*bool)(p) = on
	case shape.Int, shape.Uint:
		shape.StoreBits(p, s.Size, n.integer(s))
	case shape.Float:
		shape.StoreBits(p, s.Size, n.float(int(s.Size)))
	case shape.Complex:
		n.want(n.isArray() && len(n.items) == 2, "an array of the real and the imaginary part")
		for i, part := range n.items {
			shape.StoreBits(unsafe.Add(p, uintptr(i)*s.Size/2), s.Size/2, part.float(int(s.Size/2)))
		}
	case shape.Entity:
		*(*entity.Entity)(p) = r.ids.find(n)
	case shape.String:
		*(*string)(p) = n.text()
	case shape.Array:
		if len(n.array()) > s.Len {
			r.lost.Add(n.where(), "the elements of %s beyond the first %d", s.Go, s.Len)
		}
		r.values(n.items[:min(len(n.items), s.Len)], s.Elem, p)
	case shape.Slice:
		r.values(n.array(), s.Elem, s.Make(p, len(n.array())))
	case shape.Map:
		r.entries(n, s, p)
	case shape.Struct:
		r.fields(n, s, p)
	case shape.Binary:
		n.unmarshal(s, p)
	default:
		n.fail("the type %s cannot be read from a file; leave it out", s.Go)
	}
}

func (r *valueReader) values(items []*node, s *shape.Shape, first unsafe.Pointer) {
	for i, item := range items {
		r.value(item, s, s.At(first, i))
	}
}

func (n *node) text() string {
	if n.isArray() && len(n.items) > 0 { // bytes that are not UTF-8
		if _, ok := n.items[0].token.(json.Number); ok {
			return string(scalar[[]byte](n))
		}
	}
	text, ok := n.token.(string)
	n.want(ok, "a string")
	return text
}

func (n *node) integer(s *shape.Shape) uint64 {
	if text, ok := n.token.(string); ok && s.Go == durationType {
		d, err := time.ParseDuration(text)
		n.want(err == nil, `a duration, such as "1.5s"`)
		return uint64(d)
	}
	number, ok := n.token.(json.Number)
	n.want(ok, "a whole number")
	digits, negative := strings.CutPrefix(string(number), "-")
	magnitude, err := strconv.ParseUint(digits, 10, 64)
	if errors.Is(err, strconv.ErrSyntax) { // as in 3.0 and 1e6
		f, _ := strconv.ParseFloat(digits, 64)
		n.want(f == math.Trunc(f), "a whole number")
		n.want(f < 1<<53, "a number this large in digits alone")
		magnitude, err = uint64(f), nil
	}
	bits, fits := migrate.Integer{Negative: negative && magnitude > 0, Magnitude: magnitude}.Bits(s.Kind, int(s.Size))
	if err != nil || !fits {
		n.fail("%s is out of the range of %s", n, migrate.Describe(s.Kind, int(s.Size)))
	}
	return bits
}

var nonFinite = map[json.Token]float64{"NaN": math.NaN(), "+Inf": math.Inf(1), "-Inf": math.Inf(-1)}

func (n *node) float(size int) uint64 {
	if f, ok := nonFinite[n.token]; ok {
		return migrate.BitsOf(f, size)
	}
	number, ok := n.token.(json.Number)
	n.want(ok, "a number")
	f, err := strconv.ParseFloat(string(number), 8*size)
	if err != nil {
		n.fail("%s is out of the range of %s", n, migrate.Describe(shape.Float, size))
	}
	return migrate.BitsOf(f, size)
}

func (n *node) unmarshal(s *shape.Shape, p unsafe.Pointer) {
	var err error
	if text := n.text(); hasText(s) {
		err = s.Receiver(p, true).(textual).UnmarshalText([]byte(text))
	} else {
		data, bad := base64.StdEncoding.DecodeString(text)
		n.want(bad == nil, "the result of MarshalBinary in base64")
		err = s.Unmarshal(p, data)
	}
	if err != nil {
		n.fail("%w", err)
	}
}

func (r *valueReader) entries(n *node, s *shape.Shape, p unsafe.Pointer) {
	n.want(n.isObject() || n.isArray(), "an object, or an array of [key, value] pairs")
	m, entry := s.MakeMap(p, len(n.items)), s.NewEntry()
	for _, item := range n.items {
		key, value := item.keyNode(s.Key), item
		if n.isArray() {
			item.want(item.isArray() && len(item.items) == 2, "a [key, value] pair")
			key, value = item.items[0], item.items[1]
		}
		r.value(key, s.Key, entry.Key)
		r.value(value, s.Elem, entry.Elem)
		if !entry.Store(m) {
			item.fail("the key is given twice; remove one")
		}
	}
}

// keyNode returns the key of a member of an object, as a value for a map with such keys.
func (n *node) keyNode(s *shape.Shape) *node {
	key := *n
	key.token, key.items = n.key, nil
	if migrate.IsNumber(s.Kind) && s.Go != durationType && n.key != "" {
		if _, err := json.Marshal(json.Number(n.key)); err == nil {
			key.token = json.Number(n.key)
		}
	}
	return &key
}

func (r *valueReader) fields(n *node, s *shape.Shape, p unsafe.Pointer) {
	var given []shape.Field
	for _, item := range n.object() {
		f, found := item.field(s)
		switch {
		case !found && !slices.ContainsFunc(s.Transient, func(name string) bool { return migrate.Fold(name) == migrate.Fold(item.key) }):
			r.lost.Add(item.where(), "field %s of %s, which is not declared%s", item.key, s.Go, fieldNames(s))
		case !found:
		case slices.ContainsFunc(given, func(o shape.Field) bool { return o.Offset < f.Offset+f.Size && f.Offset < o.Offset+o.Size }):
			item.fail("field %s is given twice; remove one", f.Name)
		default:
			given = append(given, f)
			r.value(item, f.Shape, unsafe.Add(p, f.Offset))
		}
	}
}

func fieldNames(s *shape.Shape) string {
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
func (n *node) field(s *shape.Shape) (shape.Field, bool) {
	for _, f := range s.Fields {
		if f.Name == n.key {
			return f, true
		}
	}
	key := migrate.Fold(n.key)
	for _, answer := range []func(shape.Field) (shape.Field, bool){
		func(f shape.Field) (shape.Field, bool) { return f, migrate.Fold(f.Name) == key },
		func(f shape.Field) (shape.Field, bool) {
			return f, slices.ContainsFunc(f.Was, func(was string) bool { return migrate.Fold(was) == key })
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
