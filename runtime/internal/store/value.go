package store

import (
	"fmt"
	"reflect"
	"slices"
	"sync"
	"unsafe"
)

var byGoType sync.Map // reflect.Type → *Type

// ComponentFor returns the component or bundle that rt is, or nil.
func ComponentFor(rt reflect.Type) *Type {
	if t, ok := byGoType.Load(rt); ok {
		return t.(*Type)
	}
	// The name is a constant, so the linker keeps this method and no other.
	marker := reflect.New(rt).MethodByName("ECSComponent")
	// A method promoted from an embedded component takes that component instead.
	self := reflect.PointerTo(rt)
	if !marker.IsValid() || marker.Type().NumIn() != 1 || marker.Type().In(0) != self {
		return nil
	}
	t := marker.Call([]reflect.Value{reflect.Zero(self)})[0].Interface().(*Type)
	byGoType.Store(rt, t)
	return t
}

// ValueOf copies v, a component or bundle of any type, to the memory that
// place gives. It panics if v is neither.
func ValueOf(v any, place func(*Type) unsafe.Pointer) Value {
	if v == nil {
		panic("ecs: Spawn was given nil; pass component or bundle values")
	}
	rt := reflect.TypeOf(v)
	t := ComponentFor(rt)
	switch {
	case t != nil:
	case rt.Kind() == reflect.Pointer && ComponentFor(rt.Elem()) != nil:
		panic(fmt.Sprintf("ecs: Spawn was given the pointer %s; pass the %s itself", rt, rt.Elem()))
	default:
		panic(fmt.Sprintf("ecs: Spawn was given %s, which is not a component; mark it //ecs:component or //ecs:bundle and run go generate", rt))
	}
	p := place(t)
	reflect.NewAt(rt, p).Elem().Set(reflect.ValueOf(v))
	return Value{t, p}
}

// A Value is a component or bundle in memory of its type.
type Value struct {
	Type *Type
	Ptr  unsafe.Pointer
}

// MustBeDistinct panics if two of the values have a component in common, other than a relation with many targets.
func MustBeDistinct(vs []Value) {
	for i, v := range vs {
		for _, l := range v.Type.leaves {
			if l.typ.Many {
				continue
			}
			for _, earlier := range vs[:i] {
				if slices.ContainsFunc(earlier.Type.leaves, func(o leaf) bool { return o.typ == l.typ }) {
					panicTwice(l.typ)
				}
			}
		}
	}
}

func panicTwice(t *Type) {
	panic(fmt.Sprintf("ecs: %s is given twice for one entity; give each component once", t))
}

// Release lets the collector have what a staged value refers to.
func (v Value) Release() { v.Type.Release(v.Ptr, 1) }

// copyDetached copies a component to p. The copy shares nothing that the component owns.
func (v Value) copyDetached(p unsafe.Pointer) {
	v.Type.Copy(p, v.Ptr)
	v.Type.detach(p)
}
