package jsonfile

import (
	"bytes"
	"encoding"
	"encoding/base64"
	"fmt"
	"reflect"
	"time"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/save/internal/format"
)

type textual interface {
	encoding.TextMarshaler
	encoding.TextUnmarshaler
}

// hasText reports whether a type that marshals itself can do so as text.
func hasText(s *shape.Shape) bool { return shape.Implements(s.Go, reflect.TypeFor[textual]()) }

// marshal writes a value's text if that gives the same value back, and otherwise its bytes.
func (p *printer) marshal(s *shape.Shape, at unsafe.Pointer) {
	data, ok := s.Marshal(at)
	if !ok {
		p.print("null")
		return
	}
	encoded := base64.StdEncoding.EncodeToString(data)
	if !hasText(s) {
		p.string(encoded)
		return
	}
	text, err := textOf(s.Receiver(at, false).(textual))
	if back, ok := fromText(s, text); err == nil && ok && same(s, back, at, data) {
		p.string(string(text))
		return
	}
	if _, ambiguous := fromText(s, []byte(encoded)); ambiguous {
		shape.Fail(fmt.Errorf("MarshalText of %s gives %.40q, which is not all of the value; mend that, or use the binary format", s.Go, text))
	}
	p.needs = max(p.needs, format.BytesForText)
	p.string(encoded)
}

// textOf tells UTC from another zone that is level with it, such as a server's Local, as MarshalBinary does.
func textOf(v textual) ([]byte, error) {
	text, err := v.MarshalText()
	if t, ok := v.(*time.Time); ok && t.Location() != time.UTC {
		text = bytes.Replace(text, []byte("Z"), []byte("+00:00"), 1)
	}
	return text, err
}

// fromText returns the address of a new value, and whether text is one.
func fromText(s *shape.Shape, text []byte) (unsafe.Pointer, bool) {
	p := reflect.New(s.Go).UnsafePointer()
	return p, s.Receiver(p, true).(textual).UnmarshalText(bytes.Clone(text)) == nil
}

// same reports whether two values are alike, of which the second marshals as data. A type may give other bytes each time.
func same(s *shape.Shape, a, b unsafe.Pointer, data []byte) bool {
	again, _ := s.Marshal(a)
	return bytes.Equal(again, data) || reflect.DeepEqual(s.Value(a).Interface(), s.Value(b).Interface())
}

func (r *valueReader) unmarshal(n node, s *shape.Shape, p unsafe.Pointer) {
	text, ok := r.text(n, s)
	if !ok {
		return
	}
	var err error
	if hasText(s) {
		err = s.Receiver(p, true).(textual).UnmarshalText([]byte(text))
		if err == nil {
			return
		}
		s.Value(p).SetZero()
	}
	data, bad := base64.StdEncoding.DecodeString(text)
	switch {
	case err != nil && (bad != nil || !r.saved): // a person's slip may happen to be base64
	case bad != nil:
		r.mismatch(n, s, "the result of MarshalBinary in base64")
		return
	default:
		failure := s.Unmarshal(p, data)
		if failure == nil {
			return
		}
		if err == nil {
			n.fail("%w", failure)
		}
		s.Value(p).SetZero()
		err = fmt.Errorf("%w, and %w", err, failure)
	}
	r.lose(n, s, "%v", err)
}
