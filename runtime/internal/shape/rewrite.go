package shape

import (
	"reflect"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// A Reach says how much of what a value refers to a [Rewriter] copies.
type Reach uint8

// The reaches.
const (
	// Whole is for a value whose original stays in use: all that can be copied is.
	Whole Reach = iota
	// Private is for a value that has just been read or unmarshalled. What it
	// shares, it is meant to, so only what may hold a handle is copied.
	Private
	// fromClone is Private for the result of a Clone method, which may still point to what other goroutines use.
	fromClone
	// Compared is for a value that is never written, and that == must find equal to
	// its original if it can. Only what is declared to hold a handle is copied.
	Compared
	// lists is for what is transient or a library's own: slices and maps, but nothing behind a pointer.
	lists
)

// A Rewriter turns shallow copies of values into those that another world can have, and
// replaces the handles in them. Unlike a [Copier] it takes any type, and keeps what is transient.
//
// It never writes through a reference of the original: what it must change, it copies
// first. Each pointer, map and slice is copied once, so the copies share what the originals did.
type Rewriter struct {
	// Rename gives what a handle becomes. A map's entry is dropped if that makes a handle in its key zero.
	Rename func(entity.Entity) entity.Entity

	module string // of the type that is being rewritten
	copies map[reference]reflect.Value
	// pending is the copies whose contents are still the originals'. A chain may be millions deep.
	pending []unfinished
	lost    bool // some handle has become zero
}

// A reference identifies a pointer, map or slice.
type reference struct {
	to    unsafe.Pointer
	len   int
	typ   reflect.Type
	reach Reach
}

// An unfinished is a new pointer or slice, or an empty map with the one to fill it from.
type unfinished struct {
	copy, original reflect.Value
	reach          Reach
}

// Rewrite deals with the value of type rt at p. declared is the type that carries
// the directive, and transient its option. A type's own methods may [Fail].
func (r *Rewriter) Rewrite(rt, declared reflect.Type, p unsafe.Pointer, transient bool, reach Reach) {
	r.module = moduleOf(declared.PkgPath())
	if transient && reach == Whole {
		reach = lists
	}
	r.value(reflect.NewAt(rt, p).Elem(), reach)
	for n := len(r.pending); n > 0; n = len(r.pending) {
		next := r.pending[n-1]
		r.pending = r.pending[:n-1]
		switch next.copy.Kind() {
		case reflect.Pointer:
			r.value(next.copy.Elem(), next.reach)
		case reflect.Slice:
			r.elements(next.copy, next.reach)
		default:
			r.entries(next.copy, next.original, next.reach)
		}
	}
}

// value changes v, which is memory of the copy's own.
func (r *Rewriter) value(v reflect.Value, reach Reach) {
	c := contentsOf(v.Type())
	switch s := c.shape; {
	case s.Kind == Entity:
		e := (*entity.Entity)(v.Addr().UnsafePointer())
		to := r.Rename(*e)
		*e, r.lost = to, r.lost || to.IsZero() && !e.IsZero()
	case v.Kind() == reflect.Interface && (reach != Whole || !s.cloned):
		r.boxed(v, reach)
	case !c.needs(reach):
	case s.cloned && reach == Whole:
		r.clone(s, v)
	case v.Kind() == reflect.Struct:
		for _, f := range c.fields {
			inner := reach
			if f.transient || r.isSealed(f.module, f.typ) {
				inner = lists
			}
			if inner != reach && reach != Whole && !contentsOf(f.typ).entities {
				continue
			}
			r.value(reflect.NewAt(f.typ, unsafe.Add(v.Addr().UnsafePointer(), f.offset)).Elem(), inner)
		}
	case v.Kind() == reflect.Array:
		r.elements(v, reach)
	case v.IsNil():
	case v.Kind() != reflect.Pointer || r.follows(c, reach):
		v.Set(r.copyOf(v, reach))
	}
}

func (r *Rewriter) elements(list reflect.Value, reach Reach) {
	if elem := list.Type().Elem(); elem.Kind() == reflect.Interface || contentsOf(elem).needs(reach) {
		for i := range list.Len() {
			r.value(list.Index(i), reach)
		}
	}
}

func (r *Rewriter) entries(to, from reflect.Value, reach Reach) {
	key, elem := reflect.New(to.Type().Key()).Elem(), reflect.New(to.Type().Elem()).Elem()
	for it := from.MapRange(); it.Next(); {
		key.SetIterKey(it)
		r.lost = false
		r.value(key, reach)
		if r.lost { // several keys could become equal, and the map's order would choose among them
			continue
		}
		elem.SetIterValue(it)
		r.value(elem, reach)
		to.SetMapIndex(key, elem)
	}
}

func (r *Rewriter) boxed(v reflect.Value, reach Reach) {
	// Errors are compared by identity, and nobody writes one.
	if v.IsNil() || v.Type() == errorType && reach == Whole && !contentsOf(v.Elem().Type()).entities {
		return
	}
	if contentsOf(v.Elem().Type()).needs(reach) {
		held := reflect.New(v.Elem().Type()).Elem()
		held.Set(v.Elem())
		r.value(held, reach)
		v.Set(held)
	}
}

var errorType = reflect.TypeFor[error]()

// isSealed reports whether a value that the module keeps to itself is a library's own business, which may depend on addresses.
func (r *Rewriter) isSealed(module string, rt reflect.Type) bool {
	return module != "" && module != r.module && !contentsOf(rt).entities
}

// follows reports whether a pointer leads to data, and not to something that lives a life of its own.
func (r *Rewriter) follows(pointer *contents, reach Reach) bool {
	target := contentsOf(pointer.shape.Go.Elem())
	switch {
	case reach == lists || target.shape.Size == 0:
		return false
	case reach == Private && target.entities: // even if it has a lock, nobody else has it yet
		return true
	}
	return !target.live && !r.isSealed(target.module, target.shape.Go)
}

// copyOf returns the copy of a pointer, slice or map that is not nil.
func (r *Rewriter) copyOf(v reflect.Value, reach Reach) reflect.Value {
	key := referenceOf(v, reach)
	if earlier, ok := r.copies[key]; ok {
		return earlier
	}
	next := unfinished{reach: reach}
	switch rt := v.Type(); v.Kind() {
	case reflect.Pointer:
		next.copy = reflect.New(rt.Elem())
		next.copy.Elem().Set(v.Elem())
	case reflect.Slice:
		next.copy = reflect.MakeSlice(rt, v.Len(), v.Len())
		reflect.Copy(next.copy, v)
	default:
		next.copy, next.original = reflect.MakeMapWithSize(rt, v.Len()), valueNow(v)
	}
	r.remember(key, next.copy)
	r.pending = append(r.pending, next)
	return next.copy
}

// valueNow returns the value that the variable v has now.
func valueNow(v reflect.Value) reflect.Value { return reflect.ValueOf(v.Interface()) }

func referenceOf(v reflect.Value, reach Reach) reference {
	key := reference{to: v.UnsafePointer(), typ: v.Type(), reach: reach}
	if v.Kind() == reflect.Slice {
		key.len = v.Len()
	}
	return key
}

func (r *Rewriter) remember(key reference, copied reflect.Value) {
	if r.copies == nil {
		r.copies = map[reference]reflect.Value{}
	}
	r.copies[key] = copied
}

// clone has a type copy itself, as in a snapshot, and then replaces the handles in the result.
func (r *Rewriter) clone(s *Shape, v reflect.Value) {
	original := reflect.New(v.Type())
	original.Elem().Set(v)
	from := pointerIn(original.Elem())
	if from.IsValid() {
		if earlier, ok := r.copies[referenceOf(from, Whole)]; ok {
			v.Set(earlier)
			return
		}
	}
	s.clone(v.Addr().UnsafePointer(), original.UnsafePointer())
	reach := Private
	if s.clones {
		reach = fromClone
	}
	switch to := pointerIn(v); {
	case !from.IsValid() || !to.IsValid():
		r.value(v, reach)
	case to.UnsafePointer() != from.UnsafePointer(): // a Clone that returns its receiver asks for it to be shared
		if to.Type() == from.Type() {
			r.remember(referenceOf(from, Whole), to)
		}
		r.pending = append(r.pending, unfinished{copy: to, reach: reach})
	}
}

// pointerIn returns the pointer that v is or holds, unless there is none or it is nil.
func pointerIn(v reflect.Value) reflect.Value {
	if v.Kind() != reflect.Pointer && v.Kind() != reflect.Interface {
		return reflect.Value{}
	}
	if held := valueNow(v); held.Kind() == reflect.Pointer && !held.IsNil() {
		return held
	}
	return reflect.Value{}
}
