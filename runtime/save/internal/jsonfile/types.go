package jsonfile

import (
	"slices"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/save/internal/format"
	"github.com/ecsgen/ecsgen/runtime/save/internal/migrate"
)

// maxNames is how many ways a scene may have to name types. Each costs a search of all that are declared.
const maxNames = 1 << 14

type typeKey struct {
	text   string
	family store.Kind
}

// lookup returns the type of a family that text names, or nil.
func (r *reader) lookup(n node, text string, kind store.Kind) *store.Type {
	if state, ok := scopedState(text); ok && kind == store.Plain {
		text, kind = state, store.Scope
	}
	found, ok := r.found[typeKey{text, kind}]
	if !ok {
		if len(r.found) == maxNames {
			n.fail("%w", format.Excess("the scene names more than the limit of %d types; it is not one of this program", maxNames))
		}
		found = migrate.Answers(r.declared, kind, text)
		r.found[typeKey{text, kind}] = found
	}
	if len(found) > 1 {
		n.fail("%s could be %s or %s; write one of those", text, found[0].Full(), found[1].Full())
	}
	if len(found) == 0 {
		return nil
	}
	return found[0].Type
}

// need is lookup for a name that data depends on.
func (r *reader) need(n node, text string, kind store.Kind) *store.Type {
	t := r.lookup(n, text, kind)
	if t == nil {
		r.lost.add(n, nil, kind.Traits().Noun+" "+text, "%s %.200s, which is not declared%s", kind.Traits().Noun, text, scopeAdvice(text))
	}
	return t
}

// A member is a value whose key names a type.
type member struct {
	node
	typ *store.Type
}

// typed returns the members of an object whose types are known, by name.
func (r *reader) typed(n node, kind store.Kind) []member {
	var list []member
	for item := range n.object().items {
		t := r.need(item, item.key(), kind)
		if slices.ContainsFunc(list, func(m member) bool { return m.typ == t }) {
			item.fail("%s is given twice; remove one", t)
		}
		if t != nil {
			list = append(list, member{item, t})
		}
	}
	slices.SortFunc(list, func(a, b member) int { return store.CompareTypes(a.typ, b.typ) })
	return list
}

// name returns a string that names a type.
func (n node) name() string {
	n.want(n.isString(), "a string")
	return n.unquoted()
}

// read sets the zero value at p.
func (r *reader) read(n node, t *store.Type, p unsafe.Pointer) {
	if t.Flags&store.Transient == 0 {
		r.value(n, t.Shape(), p)
	}
}

// readAll returns the values of an array, which may be absent.
func (r *reader) readAll(n node, t *store.Type) store.Values {
	count := n.array().len()
	r.spend(n, count, t.Size)
	v, i := r.image.Zeros(t, count), 0
	for item := range n.items {
		r.read(item, t, t.At(v.First, i))
		i++
	}
	return v
}

func (r *reader) single(m member) store.Value {
	r.spend(m.node, 1, m.typ.Size)
	p := r.image.Zeros(m.typ, 1).First
	r.read(m.node, m.typ, p)
	return store.Value{Type: m.typ, Ptr: p}
}
