package shape

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// MaxLen is the most elements of a slice or map, and bytes of a string, in a file.
const MaxLen = 1 << 30

// An Encoder appends values to Bytes, in the form that docs/save-format.md specifies.
// Its methods may [Fail].
type Encoder struct {
	Bytes []byte
	// Sum is set when the bytes are for a checksum. Then all NaNs are one, what
	// a Clone method looks after is followed, and other references are left out.
	Sum bool

	depth int
	// seen numbers the pointers followed within one cloned value. It is nil outside any.
	seen map[any]int
}

// Reset empties Bytes, also after a failure.
func (e *Encoder) Reset() { *e = Encoder{Bytes: e.Bytes[:0], Sum: e.Sum} }

// Count appends a number that is not negative.
func (e *Encoder) Count(n int) { e.Bytes = binary.AppendUvarint(e.Bytes, uint64(n)) }

// Uint64 appends eight bytes.
func (e *Encoder) Uint64(n uint64) { e.Bytes = binary.LittleEndian.AppendUint64(e.Bytes, n) }

// Text appends a length and the bytes of s.
func (e *Encoder) Text(s string) {
	e.Count(len(s))
	e.Bytes = append(e.Bytes, s...)
}

// Entities appends a length and the handles.
func (e *Encoder) Entities(list []entity.Entity) {
	e.Count(len(list))
	e.Values(Of(entityType), unsafe.Pointer(unsafe.SliceData(list)), len(list))
}

// Values appends n values. Unless Sum is set, s must pass Check(InFile).
func (e *Encoder) Values(s *Shape, p unsafe.Pointer, n int) {
	if s.flat == nil {
		for i := range n {
			e.value(s, s.At(p, i))
		}
		return
	}
	start := len(e.Bytes)
	e.Bytes = s.pack(e.Bytes, p, n)
	if e.Sum {
		s.flat.eachRun(e.Bytes[start:], 4, settleNaNs32)
		s.flat.eachRun(e.Bytes[start:], 8, settleNaNs64)
	}
}

func (e *Encoder) value(s *Shape, p unsafe.Pointer) {
	if s.cloned && !s.binary && e.seen == nil && e.Sum {
		e.seen = map[any]int{}
		defer func() { e.seen = nil }()
	}
	switch s.Saved() {
	case String:
		e.length(s, len(*(*string)(p)), 0)
		e.Bytes = append(e.Bytes, *(*string)(p)...)
	case Array:
		e.Values(s.Elem, p, s.Len)
	case Struct:
		for i := range s.Fields {
			e.Values(s.Fields[i].Shape, unsafe.Add(p, s.Fields[i].Offset), 1)
		}
	case Slice, Map:
		e.collection(s, p)
	case Binary:
		if data, ok := s.Marshal(p); ok {
			e.length(s, len(data), 1)
			e.Bytes = append(e.Bytes, data...)
			e.checkReadable(s, data)
		} else {
			e.Count(0)
		}
	case Reference:
		e.follow(s.Value(p))
	default:
		e.number(s, p)
	}
}

// checkReadable fails if a type refuses its own bytes, which would spoil the whole file.
func (e *Encoder) checkReadable(s *Shape, data []byte) {
	if e.Sum || s.Go == timeType {
		return
	}
	if err := s.Unmarshal(reflect.New(s.Go).UnsafePointer(), bytes.Clone(data)); err != nil {
		Fail(fmt.Errorf("the file could not be read back: %w; it must accept all that MarshalBinary gives", err))
	}
}

func (e *Encoder) length(s *Shape, n, plus int) {
	if n > MaxLen && !e.Sum {
		Fail(fmt.Errorf("a %s has length %d, over the limit of %d; split it", s.Go, n, MaxLen))
	}
	e.Count(n + plus)
}

// number is for platforms whose memory is not the encoding.
func (e *Encoder) number(s *Shape, p unsafe.Pointer) {
	start := len(e.Bytes)
	switch s.Kind {
	case Entity:
		e.Uint64(entity.Bits(*(*entity.Entity)(p)))
	case Complex:
		e.Uint64(LoadBits(p, s.Size/2))
		e.Bytes = e.Bytes[:start+s.Width/2]
		e.Uint64(LoadBits(unsafe.Add(p, s.Size/2), s.Size/2))
	case Int:
		e.Uint64(uint64(Extend(LoadBits(p, s.Size), int(s.Size))))
	default:
		e.Uint64(LoadBits(p, s.Size))
	}
	e.Bytes = e.Bytes[:start+s.Width]
	switch {
	case !e.Sum:
	case s.Kind == Float && s.Width == 4, s.Kind == Complex && s.Width == 8:
		settleNaNs32(e.Bytes[start:])
	case s.Kind == Float, s.Kind == Complex:
		settleNaNs64(e.Bytes[start:])
	}
}

func (e *Encoder) collection(s *Shape, p unsafe.Pointer) {
	if s.IsNil(p) {
		e.Count(0)
		return
	}
	e.depth = s.Deeper(e.depth)
	if s.Kind == Slice {
		first, n := s.Items(p)
		e.length(s, n, 1)
		e.Values(s.Elem, first, n)
	} else {
		e.length(s, s.Value(p).Len(), 1)
		for _, entry := range e.Sorted(s, p) {
			e.Values(s.Key, entry.Key, 1)
			e.Values(s.Elem, entry.Elem, 1)
		}
	}
	e.depth--
}

// Sorted returns shallow copies of the entries of the map at p, in the order of
// their keys' encodings, and where those are equal, of their elements'.
func (e *Encoder) Sorted(s *Shape, p unsafe.Pointer) []Entry {
	type keyed struct {
		Entry
		key []byte
	}
	aside := Encoder{Sum: e.Sum, depth: e.depth}
	encode := func(s *Shape, p unsafe.Pointer) []byte {
		start := len(aside.Bytes)
		aside.Values(s, p, 1)
		return aside.Bytes[start:]
	}
	list := make([]keyed, 0, s.Value(p).Len())
	for it := s.Value(p).MapRange(); it.Next(); {
		entry := s.NewEntry()
		entry.read(it)
		list = append(list, keyed{entry, encode(s.Key, entry.Key)})
	}
	slices.SortFunc(list, func(a, b keyed) int {
		if c := bytes.Compare(a.key, b.key); c != 0 {
			return c
		}
		return bytes.Compare(encode(s.Elem, a.Elem), encode(s.Elem, b.Elem))
	})
	entries := make([]Entry, len(list))
	for i, k := range list {
		entries[i] = k.Entry
	}
	return entries
}

// follow appends what a reference within a cloned value leads to.
func (e *Encoder) follow(v reflect.Value) {
	if e.seen == nil || v.Kind() != reflect.Pointer && v.Kind() != reflect.Interface {
		return
	}
	if v.IsNil() {
		e.Count(0)
		return
	}
	target := v.Elem()
	if v.Kind() == reflect.Interface {
		e.Text(target.Type().String())
		target = reflect.New(target.Type()).Elem()
		target.Set(v.Elem())
	} else if target.Type().Size() > 0 { // empty values may or may not share an address
		n := e.seen[v.Interface()]
		e.Count(n + 1)
		if n > 0 {
			return
		}
		e.seen[v.Interface()] = len(e.seen) + 1
	}
	e.Values(Of(target.Type()), target.Addr().UnsafePointer(), 1)
}

// LoadBits returns the bits of the number of the given size at p.
func LoadBits(p unsafe.Pointer, size uintptr) uint64 {
	switch size {
	case 1:
		return uint64(*(*uint8)(p))
	case 2:
		return uint64(*(*uint16)(p))
	case 4:
		return uint64(*(*uint32)(p))
	}
	return *(*uint64)(p)
}

// StoreBits sets the number of the given size at p to the low bits.
func StoreBits(p unsafe.Pointer, size uintptr, bits uint64) {
	switch size {
	case 1:
		*(*uint8)(p) = uint8(bits)
	case 2:
		*(*uint16)(p) = uint16(bits)
	case 4:
		*(*uint32)(p) = uint32(bits)
	default:
		*(*uint64)(p) = bits
	}
}

// Extend returns the signed number that the low bytes of bits hold.
func Extend(bits uint64, bytes int) int64 { return int64(bits<<(64-8*bytes)) >> (64 - 8*bytes) }
