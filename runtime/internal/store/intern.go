package store

import (
	"math"
	"reflect"
	"slices"
	"unsafe"
)

// A sharer finds the one copy of the values of a shared component.
type sharer interface {
	intern(value unsafe.Pointer) *sharedValue
	forget(*sharedValue)
	// rebuilt returns the same sharer without the room of forgotten values and their chunks.
	rebuilt() sharer
}

// sharedValues goes by ==, except that all NaNs are one. Otherwise
// values that no file or checksum can tell apart would be in different groups.
type sharedValues[T comparable] struct {
	plain   map[T]*sharedValue
	withNaN map[nanKey[T]]*sharedValue
}

// A nanKey stands for a value that does not equal itself.
type nanKey[T comparable] struct {
	rest  T      // with zero for each NaN
	which string // a byte for each float, which is 1 for a NaN
}

func newSharedValues[T comparable]() sharer {
	return sharedValues[T]{map[T]*sharedValue{}, map[nanKey[T]]*sharedValue{}}
}

func (m sharedValues[T]) intern(p unsafe.Pointer) *sharedValue {
	value := (*T)(p)
	if s := m.plain[*value]; s != nil {
		return s
	}
	held := new(*value)
	s := &sharedValue{ptr: unsafe.Pointer(held)}
	if *held == *value {
		m.plain[*held] = s
		return s
	}
	key := nanKeyOf(*held)
	if m.withNaN[key] == nil {
		m.withNaN[key] = s
	}
	return m.withNaN[key]
}

func (m sharedValues[T]) forget(s *sharedValue) {
	if value := *(*T)(s.ptr); value == *(*T)(s.ptr) {
		delete(m.plain, value)
	} else {
		delete(m.withNaN, nanKeyOf(value))
	}
}

func (m sharedValues[T]) rebuilt() sharer {
	for _, s := range m.plain {
		s.chunks = slices.Clone(s.chunks)
	}
	return sharedValues[T]{rebuilt(m.plain), rebuilt(m.withNaN)}
}

func nanKeyOf[T comparable](value T) nanKey[T] {
	which := dropNaNs(nil, reflect.ValueOf(&value).Elem())
	return nanKey[T]{value, string(which)}
}

// dropNaNs sets each NaN in v to zero, and appends a byte for each float.
func dropNaNs(which []byte, v reflect.Value) []byte {
	drop := func(f float64) float64 {
		if math.IsNaN(f) {
			which = append(which, 1)
			return 0
		}
		which = append(which, 0)
		return f
	}
	v = reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem() // which can be set even if it is unexported
	switch {
	case v.CanFloat():
		v.SetFloat(drop(v.Float()))
	case v.CanComplex():
		v.SetComplex(complex(drop(real(v.Complex())), drop(imag(v.Complex()))))
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			which = dropNaNs(which, v.Index(i))
		}
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			which = dropNaNs(which, field)
		}
	}
	return which
}
