// Package shape works out, once for each Go type, how its values are copied
// deeply and how they are written as bytes that are the same on every platform.
//
// Values move as unsafe.Pointer, so that unexported fields are reached and plain
// data needs no reflection. Every pointer given with a Shape must point at Go
// memory of that Shape's type, and every reference is stored through a typed
// assignment, so the collector sees it.
package shape

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// A Kind is a class of types that are saved alike. Save files hold these numbers.
type Kind uint8

// The kinds.
const (
	Bool Kind = iota + 1
	Int
	Uint
	Float
	Complex
	Entity
	String
	Array
	Slice
	Map
	Struct
	// Binary is what a type's MarshalBinary gives. Only [Shape.Saved] returns it.
	Binary
	// Reference is a pointer, interface, func or channel. It is never in a file.
	Reference
)

// A Shape describes a Go type. It never changes.
type Shape struct {
	Go     reflect.Type
	Kind   Kind
	Size   uintptr
	Width  int    // up to Entity: bytes in a file
	Len    int    // Array
	Key    *Shape // Map
	Elem   *Shape // Array, Slice, Map
	Fields []Field
	// Constants name the values of an [Enum].
	Constants []Constant
	// Transient names the fields of a Struct that are not saved.
	Transient []string
	// Buffer is set for an ecs.Buffer, a Slice that does not tell nil from empty.
	Buffer bool
	// Shallow is set when assignment copies a value fully.
	Shallow bool
	// Filled is the bytes of a value's own memory that a file has something for. A value that marshals itself counts as one.
	Filled uintptr

	methods
	partial bool  // Struct: some field is transient
	bytes   bool  // Shallow, and without strings
	flat    *flat // nil unless values can be written by moving bytes
	faults  [2]error
	shares  bool // a value may refer to the same memory as another
	calls   bool // copying a value may call a method

	// These are made when first needed.
	list   atomic.Pointer[reflect.Type] // a slice of the type
	target atomic.Pointer[Shape]        // what a pointer leads to
}

// A Field is a field that is saved.
type Field struct {
	*Shape
	Name     string
	Was      []string
	Offset   uintptr
	Embedded bool
	Owned    bool
}

// Saved returns the kind that values have in a file.
func (s *Shape) Saved() Kind {
	if s.binary {
		return Binary
	}
	return s.Kind
}

// At returns the i'th of the values that start at p.
func (s *Shape) At(p unsafe.Pointer, i int) unsafe.Pointer { return unsafe.Add(p, uintptr(i)*s.Size) }

// Value returns the value at p, settable even if it is an unexported field.
func (s *Shape) Value(p unsafe.Pointer) reflect.Value { return reflect.NewAt(s.Go, p).Elem() }

// A header is any slice. Its data is a pointer, so assigning one is a typed assignment.
type header struct {
	data     unsafe.Pointer
	len, cap int
}

// Items returns the elements of the slice at p. first is nil for a nil slice.
func (s *Shape) Items(p unsafe.Pointer) (first unsafe.Pointer, n int) {
	return (*header)(p).data, (*header)(p).len
}

// IsNil reports whether the slice or map at p is nil, which a buffer never is.
func (s *Shape) IsNil(p unsafe.Pointer) bool {
	// Both begin with the pointer that tells.
	return *(*unsafe.Pointer)(p) == nil && !s.Buffer
}

// Make sets the slice at p to n new zero elements, and returns the first.
func (s *Shape) Make(p unsafe.Pointer, n int) unsafe.Pointer {
	*(*header)(p) = header{reflect.MakeSlice(s.Go, n, n).UnsafePointer(), n, n}
	return (*header)(p).data
}

var (
	known    sync.Map // reflect.Type → *Shape
	building sync.Mutex
)

// Of returns the shape of rt.
func Of(rt reflect.Type) *Shape {
	if s, ok := known.Load(rt); ok {
		return s.(*Shape)
	}
	building.Lock()
	defer building.Unlock()
	// A type may hold itself, so all are outlined before any is judged.
	b := builder{}
	root := b.outline(rt)
	for _, step := range []func(*Shape){(*Shape).chooseMethods, (*Shape).plan} {
		for _, s := range b {
			step(s)
		}
	}
	for rt, s := range b {
		known.Store(rt, s)
	}
	return root
}

// Transient returns a shape for rt by which nothing is saved.
func Transient(rt reflect.Type) *Shape {
	s := &Shape{Go: rt, Kind: Struct, Size: rt.Size(), partial: true}
	s.plan()
	return s
}

type builder map[reflect.Type]*Shape

var (
	entityType = reflect.TypeFor[entity.Entity]()
	timeType   = reflect.TypeFor[time.Time]()
)

func (b builder) outline(rt reflect.Type) *Shape {
	if s, ok := known.Load(rt); ok {
		return s.(*Shape)
	}
	if s := b[rt]; s != nil {
		return s
	}
	s := &Shape{Go: rt, Size: rt.Size(), Width: int(rt.Size())}
	b[rt] = s
	switch zero := reflect.Zero(rt); {
	case rt.Kind() == reflect.Bool:
		s.Kind = Bool
	case zero.CanInt():
		s.Kind = Int
	case zero.CanUint():
		s.Kind = Uint
	case zero.CanFloat():
		s.Kind = Float
	case zero.CanComplex():
		s.Kind = Complex
	default:
		s.Width = 0
		b.outlineComposite(s)
	}
	if k := rt.Kind(); k == reflect.Int || k == reflect.Uint || k == reflect.Uintptr {
		s.Width = 8
	}
	s.methods = methodsOf(s.Go)
	return s
}

func (b builder) outlineComposite(s *Shape) {
	switch rt := s.Go; rt.Kind() {
	case reflect.String:
		s.Kind = String
	case reflect.Array:
		s.Kind, s.Len, s.Elem = Array, rt.Len(), b.outline(rt.Elem())
	case reflect.Slice:
		s.Kind, s.Elem = Slice, b.outline(rt.Elem())
	case reflect.Map:
		s.Kind, s.Key, s.Elem = Map, b.outline(rt.Key()), b.outline(rt.Elem())
	case reflect.Struct:
		b.outlineStruct(s)
	default:
		s.Kind = Reference
	}
}

func (b builder) outlineStruct(s *Shape) {
	switch rt := s.Go; {
	case rt.ConvertibleTo(entityType):
		s.Kind, s.Width = Entity, 8
	case rt.ConvertibleTo(timeType):
		s.Kind, s.Go = Reference, timeType
	case rt.NumField() == 1 && rt.Field(0).Name == "items" && rt.Field(0).PkgPath == bufferPackage:
		// A pointer to a struct of one field is a pointer to that field.
		s.Go = rt.Field(0).Type
		s.Kind, s.Buffer, s.Elem = Slice, true, b.outline(s.Go.Elem())
	default:
		s.Kind = Struct
		for f := range rt.Fields() {
			transient, owned, was := readTag(f)
			if transient {
				s.partial, s.Transient = true, append(append(s.Transient, f.Name), was...)
			} else if f.Name != "_" {
				s.Fields = append(s.Fields, Field{b.outline(f.Type), f.Name, was, f.Offset, f.Anonymous, owned})
			}
		}
	}
}

var bufferPackage = strings.TrimSuffix(entityType.PkgPath(), "internal/entity") + "ecs"

// readTag reads `ecs:"transient"`, `ecs:"owned"` and `ecs:"was=A,B"`. ecsgen reports any other word.
func readTag(f reflect.StructField) (transient, owned bool, was []string) {
	for word := range strings.FieldsFuncSeq(f.Tag.Get("ecs"), func(r rune) bool { return r == ',' || r == ' ' }) {
		switch name, naming := strings.CutPrefix(word, "was="); {
		case word == "transient":
			transient = true
		case word == "owned" && (f.Type.Kind() == reflect.Slice || f.Type.Kind() == reflect.Map):
			owned = true
		case naming || was != nil:
			was = append(was, name)
		}
	}
	return transient, owned, was
}

// Owned reports whether f is a slice or map tagged `ecs:"owned"`.
func Owned(f reflect.StructField) bool {
	_, owned, _ := readTag(f)
	return owned
}

// plan needs the methods of all parts to have been chosen.
func (s *Shape) plan() {
	s.Shallow = s.within(func(p *Shape) bool { return p.Kind <= String })
	s.bytes = s.within(func(p *Shape) bool { return p.Kind < String })
	s.shares = s.mayShare(s.Buffer, map[*Shape]bool{})
	s.calls = s.Reaches(func(p *Shape) bool { return p.cloned && p.Go != timeType })
	s.Filled, s.flat = s.filled(), flatten(s)
	for _, use := range []Use{InMemory, InFile} {
		if !s.serves(use) {
			s.faults[use] = s.fault(use)
		}
	}
}

func (s *Shape) filled() (size uintptr) {
	switch s.Saved() {
	case Binary:
		return 1
	case Array:
		return uintptr(s.Len) * s.Elem.filled()
	case Struct:
		for _, f := range s.Fields {
			size += f.filled()
		}
		return size
	}
	return s.Size
}

// mayShare reports whether a value holds a reference that is not its own. seen has the structs that have been looked at.
func (s *Shape) mayShare(owned bool, seen map[*Shape]bool) bool {
	switch s.Kind {
	case Reference:
		return s.Go != timeType
	case Array, Slice, Map:
		return s.Kind != Array && !owned || s.Elem.mayShare(s.Elem.Buffer, seen) || s.Key != nil && s.Key.mayShare(false, seen)
	}
	if seen[s] {
		return false
	}
	seen[s] = true
	return slices.ContainsFunc(s.Fields, func(f Field) bool { return f.mayShare(f.Owned || f.Buffer, seen) })
}

// Reaches reports whether is holds for s, or for the shape of any part of its values that is saved.
func (s *Shape) Reaches(is func(*Shape) bool) bool {
	seen := map[*Shape]bool{nil: true}
	var visit func(*Shape) bool
	visit = func(s *Shape) bool {
		if seen[s] {
			return false
		}
		seen[s] = true
		return is(s) || visit(s.Key) || visit(s.Elem) || slices.ContainsFunc(s.Fields, func(f Field) bool { return visit(f.Shape) })
	}
	return visit(s)
}

// within reports whether no field in the value's own memory is transient, and ok holds for each leaf.
func (s *Shape) within(ok func(*Shape) bool) bool {
	switch s.Kind {
	case Array:
		return s.Elem.within(ok)
	case Struct:
		for _, f := range s.Fields {
			if !f.within(ok) {
				return false
			}
		}
		return !s.partial
	}
	return ok(s)
}

// IsZero reports whether all that is saved of the value at p is zero.
func (s *Shape) IsZero(p unsafe.Pointer) bool {
	if s.binary || s.cloned || s.Kind == Reference || s.Kind == Map {
		return s.Value(p).IsZero()
	}
	switch s.Kind {
	case String:
		return *(*string)(p) == ""
	case Slice:
		first, n := s.Items(p)
		return first == nil || s.Buffer && n == 0
	case Array:
		for i := range s.Len {
			if !s.Elem.IsZero(s.Elem.At(p, i)) {
				return false
			}
		}
	case Struct:
		for _, f := range s.Fields {
			if !f.IsZero(unsafe.Add(p, f.Offset)) {
				return false
			}
		}
	default:
		for _, b := range bytesAt(p, s.Size) {
			if b != 0 {
				return false
			}
		}
	}
	return true
}

// bytesAt views memory that holds no pointers.
func bytesAt(p unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(p), size) }
