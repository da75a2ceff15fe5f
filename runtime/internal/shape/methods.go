package shape

import (
	"encoding"
	"fmt"
	"reflect"
	"unsafe"
)

// A Use is a place that values are saved to.
type Use uint8

// The uses.
const (
	InMemory Use = iota
	InFile
)

// methods says how a type can save itself. They are used only where its parts
// cannot be saved one by one, so that a type does not change its form in files
// by gaining a method.
type methods struct {
	clones, marshals bool // it has them
	cloned, binary   bool // they are used
	// cloneFunc takes a pointer, and is invalid for an interface. Finding a method costs more than calling it.
	cloneFunc reflect.Value
}

type marshaler interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

var marshalerType = reflect.TypeFor[marshaler]()

// subject returns the type that rt's methods are declared on.
func subject(rt reflect.Type) reflect.Type {
	if rt.Kind() == reflect.Pointer {
		return rt.Elem()
	}
	return rt
}

func methodsOf(rt reflect.Type) methods {
	t := subject(rt)
	self, receivers := reflect.PointerTo(t), 1
	if rt.Kind() == reflect.Interface {
		self, receivers = rt, 0
	}
	// The name is a constant, so the linker keeps this method and no other.
	m, ok := self.MethodByName("Clone")
	clones := ok && m.Type.NumIn() == receivers && m.Type.NumOut() == 1 && (m.Type.Out(0) == t || m.Type.Out(0) == self)
	return methods{clones: clones, marshals: Implements(rt, marshalerType), cloneFunc: m.Func}
}

func (s *Shape) serves(use Use) bool { return s.marshals || s.clones && use == InMemory }

func (s *Shape) chooseMethods() {
	s.cloned = s.serves(InMemory) && s.fault(InMemory) != nil
	s.binary = s.serves(InFile) && s.fault(InFile) != nil
}

// Check returns an error that names a field which cannot be saved, if there is one.
func (s *Shape) Check(use Use) error { return s.faults[use] }

// fault is Check without the help of the type's own methods.
func (s *Shape) fault(use Use) error {
	path, bare := s.bare(use, map[*Shape]bool{})
	if bare == nil {
		return nil
	}
	remedy := "a Clone method"
	if use == InFile {
		remedy = "the methods MarshalBinary and UnmarshalBinary"
	}
	return fmt.Errorf("%s%s has type %s, which cannot be saved; give it or a type around it %s, "+
		"or leave it out with the field tag `ecs:\"transient\"` or the directive's option transient", s.Go, path, bare.Go, remedy)
}

// bare returns a reference that no method looks after, and the way to it.
func (s *Shape) bare(use Use, seen map[*Shape]bool) (path string, found *Shape) {
	if s.Kind == Reference {
		return "", s
	}
	seen[s] = true
	try := func(step string, part *Shape) {
		if found == nil && part != nil && !seen[part] && !part.serves(use) {
			path, found = part.bare(use, seen)
			path = step + path
		}
	}
	try("[key]", s.Key)
	try("[]", s.Elem)
	for _, f := range s.Fields {
		try("."+f.Name, f.Shape)
	}
	return path, found
}

// Marshals reports whether the type has MarshalBinary and UnmarshalBinary.
func (s *Shape) Marshals() bool { return s.marshals }

// Receiver returns the pointer on which to call the methods of the value at p.
// For a pointer type that is the value itself, which is made if it is nil and
// create is set. Otherwise a nil pointer gives nil.
func (s *Shape) Receiver(p unsafe.Pointer, create bool) any {
	v := s.Value(p)
	switch {
	case v.Kind() != reflect.Pointer:
		return v.Addr().Interface()
	case v.IsNil() && !create:
		return nil
	case v.IsNil():
		v.Set(reflect.New(s.Go.Elem()))
	}
	return v.Convert(reflect.PointerTo(s.Go.Elem())).Interface()
}

// Marshal returns the bytes of the value at p, or false for a nil pointer.
func (s *Shape) Marshal(p unsafe.Pointer) ([]byte, bool) {
	m, ok := s.Receiver(p, false).(marshaler)
	if !ok {
		return nil, false
	}
	data, err := m.MarshalBinary()
	if err != nil {
		Fail(fmt.Errorf("MarshalBinary of %s: %w", s.Go, err))
	}
	return data, true
}

// Unmarshal sets the zero value at p.
func (s *Shape) Unmarshal(p unsafe.Pointer, data []byte) error {
	if err := s.Receiver(p, true).(marshaler).UnmarshalBinary(data); err != nil {
		return fmt.Errorf("UnmarshalBinary of %s: %w", s.Go, err)
	}
	return nil
}

// clone copies a value by its methods.
func (s *Shape) clone(dst, src unsafe.Pointer) {
	to, from := s.Value(dst), s.Value(src)
	to.SetZero()
	switch {
	// A time's Location is never written. A zero value may lie between two slices, where Clone never expected one.
	case s.Go == timeType || from.IsZero():
		to.Set(from)
	case !s.clones:
		data, _ := s.Marshal(src)
		if err := s.Unmarshal(dst, data); err != nil {
			Fail(err)
		}
	case from.Kind() == reflect.Interface:
		assign(to, from.MethodByName("Clone").Call(nil)[0])
	default:
		receiver := reflect.Indirect(from).Addr()
		assign(to, s.cloneFunc.Call([]reflect.Value{receiver})[0])
	}
}

// assign sets a T or *T from a T or *T.
func assign(to, from reflect.Value) {
	switch {
	case from.Type().AssignableTo(to.Type()):
		to.Set(from)
	case to.Kind() == reflect.Pointer:
		to.Set(reflect.New(from.Type()))
		to.Elem().Set(from)
	case !from.IsNil():
		to.Set(from.Elem())
	}
}

// A failure carries an error out of a walk over values.
type failure struct{ error }

// Fail ends a walk with err. Whoever began the walk must have deferred [Catch].
func Fail(err error) { panic(failure{err}) }

// Catch, deferred, stores the error of a [Fail] in *err. Any other panic goes on.
func Catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case failure:
		*err = r.error
	default:
		panic(r)
	}
}

// MaxDepth is how deeply slices and maps may nest in one value.
const MaxDepth = 10_000

// Deeper returns depth+1, for entering a slice or map of this shape.
func (s *Shape) Deeper(depth int) int {
	if depth >= MaxDepth {
		Fail(fmt.Errorf("a %s holds itself, or nests more than %d deep; refer to its parts by index instead", s.Go, MaxDepth))
	}
	return depth + 1
}
