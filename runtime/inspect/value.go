package inspect

import (
	"fmt"
	"iter"
	"reflect"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// A value is a Go value as text, or as a tree of it.
//
// Only memory that the world owns is read: a value's own bytes, the elements of
// a buffer component, and strings, which nobody writes. Whatever else it refers
// to may be in another goroutine's hands, and its methods could do anything.
type value struct {
	Name string `json:"name,omitempty"`
	// Kind is number, string, entity, struct, list, or note for what is not shown.
	Kind  string  `json:"kind"`
	Text  string  `json:"text,omitempty"`
	Parts []value `json:"parts,omitempty"`
	More  int     `json:"more,omitempty"`  // parts left out
	Off   bool    `json:"off,omitempty"`   // a disabled component
	Hooks bool    `json:"hooks,omitempty"` // a component that has hooks
}

// A budget bounds what is shown of one component or resource.
type budget struct{ parts, elements, letters int }

var (
	inBrief = budget{parts: 12, elements: 4, letters: 40}
	inFull  = budget{parts: 1000, elements: 100, letters: 1000}
)

// show returns an addressable component or resource of type t.
func show(t *store.Type, v reflect.Value, b budget) value {
	var out value
	switch {
	case t.Kind == store.Buffer:
		out = b.list(v.Field(0))
	case t.Kind == store.State || t.Kind == store.Scope:
		out = stateValue(t, v)
	default:
		out = b.value(v)
	}
	out.Name, out.Hooks = t.String(), t.Hooked()
	return out
}

// showLinks returns an entity's links of the relation t, as a list.
func showLinks(t *store.Type, links iter.Seq[reflect.Value], b budget) value {
	out := value{Name: t.String(), Kind: "list"}
	for link := range links {
		if len(out.Parts) == b.elements || b.parts == 0 {
			out.More++
			continue
		}
		b.parts--
		out.Parts = append(out.Parts, b.value(link))
	}
	return out
}

// stateValue shows a state, or a scope of one, by the name of its constant if it has one.
func stateValue(t *store.Type, v reflect.Value) value {
	p := v.Addr().UnsafePointer()
	if name := t.Shape().NameOf(shape.LoadBits(p, t.Size)); name != "" {
		return number(name)
	}
	return new(budget).value(t.Shape().Value(p))
}

func note(format string, args ...any) value {
	return value{Kind: "note", Text: fmt.Sprintf(format, args...)}
}

func number(text string) value { return value{Kind: "number", Text: text} }

var (
	entityType   = reflect.TypeFor[ecs.Entity]()
	durationType = reflect.TypeFor[time.Duration]()
	timeType     = reflect.TypeFor[time.Time]()
)

// as returns the address of v, whose underlying type is that of T, also where v is unexported.
func as[T any](v reflect.Value) *T { return (*T)(v.Addr().UnsafePointer()) }

func (b *budget) value(v reflect.Value) value {
	switch t := v.Type(); {
	case t == durationType:
		return number(time.Duration(v.Int()).String())
	case v.CanInt():
		return number(strconv.FormatInt(v.Int(), 10))
	case v.CanUint():
		return number(strconv.FormatUint(v.Uint(), 10))
	case v.CanFloat():
		return number(strconv.FormatFloat(v.Float(), 'g', -1, t.Bits()))
	case v.CanComplex():
		return number(strconv.FormatComplex(v.Complex(), 'g', -1, t.Bits()))
	case t.Kind() == reflect.Bool:
		return number(strconv.FormatBool(v.Bool()))
	case t.Kind() == reflect.String:
		return b.text(v.String())
	case t.Kind() == reflect.Array:
		return b.list(v)
	case t.Kind() == reflect.Struct:
		return b.structure(v)
	case v.IsNil():
		return note("nil")
	case t.Kind() == reflect.Slice:
		return note("%s, len %d", t, v.Len())
	case t.Kind() == reflect.Interface:
		return note("%s", v.Elem().Type())
	default:
		return note("%s", t)
	}
}

func (b *budget) text(s string) value {
	text := fmt.Sprintf("%.*q", b.letters, s)
	if len(s) > 4*b.letters || len([]rune(s)) > b.letters {
		text += fmt.Sprintf("… %d bytes", len(s))
	}
	return value{Kind: "string", Text: text}
}

func (b *budget) list(v reflect.Value) value {
	out := value{Kind: "list"}
	for i := 0; i < min(v.Len(), b.elements) && b.parts > 0; i++ {
		b.parts--
		out.Parts = append(out.Parts, b.value(v.Index(i)))
	}
	out.More = v.Len() - len(out.Parts)
	return out
}

func (b *budget) structure(v reflect.Value) value {
	t := v.Type()
	switch {
	case t.ConvertibleTo(entityType):
		return value{Kind: "entity", Text: as[ecs.Entity](v).String()}
	case t.ConvertibleTo(timeType):
		return number(as[time.Time](v).UTC().Format(time.RFC3339Nano))
	case synchronizes(t):
		return loadAtomic(v)
	case holdsLock(t):
		return note("%s, behind its lock", t)
	}
	out := value{Kind: "struct"}
	for i := range t.NumField() {
		switch name := t.Field(i).Name; {
		case name == "_":
		case b.parts == 0:
			out.More++
		default:
			b.parts--
			part := b.value(v.Field(i))
			part.Name = name
			out.Parts = append(out.Parts, part)
		}
	}
	return out
}

// synchronizes reports whether the struct t is, or is defined as, one from sync or sync/atomic.
func synchronizes(t reflect.Type) bool {
	if t.NumField() == 0 {
		return false
	}
	from := t.Field(0).PkgPath
	return from == "sync" || from == "sync/atomic"
}

// holdsLock reports whether a struct's fields are likely to be written by
// whoever holds a lock among them, whatever the app is doing.
func holdsLock(t reflect.Type) bool {
	for f := range t.Fields() {
		lock := f.Type
		if lock.Kind() == reflect.Pointer {
			lock = lock.Elem()
		}
		if name := lock.Name(); lock.PkgPath() == "sync" && (name == "Mutex" || name == "RWMutex" || name == "Locker" || name == "Once") {
			return true
		}
	}
	return false
}

func is[T any](v reflect.Value) bool { return v.Type().ConvertibleTo(reflect.TypeFor[T]()) }

// loadAtomic shows a value that other goroutines may be writing now.
func loadAtomic(v reflect.Value) value {
	switch {
	case v.Type() == reflect.TypeFor[atomic.Bool](): // it has the fields of a Uint32
		return number(fmt.Sprint(as[atomic.Bool](v).Load()))
	case is[atomic.Int32](v):
		return number(fmt.Sprint(as[atomic.Int32](v).Load()))
	case is[atomic.Int64](v):
		return number(fmt.Sprint(as[atomic.Int64](v).Load()))
	case is[atomic.Uint32](v):
		return number(fmt.Sprint(as[atomic.Uint32](v).Load()))
	case is[atomic.Uint64](v):
		return number(fmt.Sprint(as[atomic.Uint64](v).Load()))
	}
	return note("%s", v.Type())
}
