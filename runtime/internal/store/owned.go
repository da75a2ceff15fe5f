package store

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// An ownedField is a slice or map within a value, which a copy of the value must not share.
type ownedField struct {
	offset uintptr
	*container
}

// A container describes the type of an owned slice or map. Every pointer that
// its methods are given points at a variable of that type.
type container struct {
	Go        reflect.Type
	key, elem layout // a slice's key is empty
	names     bool   // a handle may lie in it, at any depth
}

// containers are those that one type leads to. A type may own a list of itself.
type containers map[reflect.Type]*container

func (known containers) of(rt reflect.Type) *container {
	if c := known[rt]; c != nil {
		return c
	}
	c := &container{Go: rt}
	known[rt] = c
	if rt.Kind() == reflect.Map {
		c.key.add(rt.Key(), 0, known)
	}
	if elem := rt.Elem(); elem.Kind() == reflect.Slice || elem.Kind() == reflect.Map {
		// It has no field to tag, so it is copied with its container. Systems may still share it.
		c.elem = layout{owned: []ownedField{{0, known.of(elem)}}, references: true, shares: true}
	} else {
		c.elem.add(elem, 0, known)
	}
	return c
}

// settle passes what is known of each container on to those that hold it.
func (known containers) settle() {
	for range len(known) {
		for _, c := range known {
			c.names = c.key.names() || c.elem.names()
		}
	}
}

// names reports whether a value may hold a handle, in itself or in what it owns.
func (l *layout) names() bool {
	return len(l.entities) > 0 || slices.ContainsFunc(l.owned, func(f ownedField) bool { return f.names })
}

func (c *container) isMap() bool { return c.Go.Kind() == reflect.Map }

func (c *container) value(p unsafe.Pointer) reflect.Value { return reflect.NewAt(c.Go, p).Elem() }

// variable returns a new variable of type rt, with its address.
func variable(rt reflect.Type) (reflect.Value, unsafe.Pointer) {
	v := reflect.New(rt)
	return v.Elem(), v.UnsafePointer()
}

// maxNesting bounds how deep owned fields lie in one another, so that a cycle is a panic and not a stack overflow.
const maxNesting = 100_000

// detach gives the value at p copies of all that it owns.
func (l *layout) detach(p unsafe.Pointer, depth int) {
	for _, f := range l.owned {
		if depth > maxNesting {
			panic(fmt.Sprintf("ecs: an owned %s holds itself, so it cannot be copied; break the cycle, or remove the tag", f.Go))
		}
		switch v := f.value(unsafe.Add(p, f.offset)); {
		case v.IsNil():
		case f.isMap():
			f.detachMap(v, depth+1)
		default:
			f.detachSlice(v, depth+1)
		}
	}
}

func (c *container) detachSlice(v reflect.Value, depth int) {
	from, n, size := v.UnsafePointer(), v.Len(), c.Go.Elem().Size()
	if n == 0 { // it may have room, and must not turn nil
		v.Set(reflect.MakeSlice(c.Go, 0, 0))
		return
	}
	v.SetZero()
	v.Grow(n)
	v.SetLen(n)
	to := v.UnsafePointer()
	if !c.elem.pointers() {
		copyBytes(to, from, uintptr(n)*size)
		return
	}
	reflect.Copy(v, reflect.SliceAt(c.Go.Elem(), from, n))
	for i := range uintptr(n) {
		c.elem.detach(unsafe.Add(to, i*size), depth)
	}
}

func (c *container) detachMap(v reflect.Value, depth int) {
	c.rebuild(v, func(_, elem unsafe.Pointer) bool {
		c.elem.detach(elem, depth)
		return true
	})
}

// rebuild replaces the map v by a new one, with each entry as edit leaves it, if that returns true.
func (c *container) rebuild(v reflect.Value, edit func(key, elem unsafe.Pointer) bool) {
	to := reflect.MakeMapWithSize(c.Go, v.Len())
	key, keyAt := variable(c.Go.Key())
	elem, elemAt := variable(c.Go.Elem())
	for it := v.MapRange(); it.Next(); {
		key.SetIterKey(it)
		elem.SetIterValue(it)
		if edit(keyAt, elemAt) {
			to.SetMapIndex(key, elem)
		}
	}
	v.Set(to)
}

// rename replaces each handle in the slice or map at p.
func (c *container) rename(p unsafe.Pointer, r Renamer) {
	switch v := c.value(p); {
	case v.Len() == 0:
	case c.isMap():
		c.rebuild(v, func(key, elem unsafe.Pointer) bool {
			c.elem.rename(elem, r)
			return c.renameKey(key, r)
		})
	default:
		first, size := v.UnsafePointer(), c.Go.Elem().Size()
		for i := range uintptr(v.Len()) {
			c.elem.rename(unsafe.Add(first, i*size), r)
		}
	}
}

// renameKey reports false if a handle turns zero. Several keys could, and the map's order would choose among them.
func (c *container) renameKey(key unsafe.Pointer, r Renamer) bool {
	for _, offset := range c.key.entities {
		e := (*entity.Entity)(unsafe.Add(key, offset))
		to := r.Rename(*e)
		if to.IsZero() && !e.IsZero() {
			return false
		}
		*e = to
	}
	return true
}

// same is [Type.SameBits] for the slices or maps at a and b.
func (c *container) same(a, b unsafe.Pointer) bool {
	x, y := c.value(a), c.value(b)
	if x.Len() != y.Len() || x.IsNil() != y.IsNil() {
		return false
	}
	if c.isMap() {
		return x.Len() == 0 || c.sameEntries(x, y)
	}
	a, b = x.UnsafePointer(), y.UnsafePointer()
	size := c.Go.Elem().Size()
	for i := range uintptr(x.Len()) {
		if !c.elem.same(unsafe.Add(a, i*size), unsafe.Add(b, i*size)) {
			return false
		}
	}
	return true
}

func (c *container) sameEntries(x, y reflect.Value) bool {
	key, _ := variable(c.Go.Key())
	mine, mineAt := variable(c.Go.Elem())
	theirs, theirsAt := variable(c.Go.Elem())
	for it := x.MapRange(); it.Next(); {
		key.SetIterKey(it)
		other := y.MapIndex(key)
		if !other.IsValid() {
			return false
		}
		mine.SetIterValue(it)
		theirs.Set(other)
		if !c.elem.same(mineAt, theirsAt) {
			return false
		}
	}
	return true
}

// detachOwned gives the component at p copies of its owned fields, or of those of its elements.
func (t *Type) detachOwned(p unsafe.Pointer) {
	if t.Kind != Buffer {
		t.layout.detach(p, 0)
		return
	}
	items, n := t.lists.items(p)
	for i := range n {
		t.element.layout.detach(t.element.At(items, i), 0)
	}
}
