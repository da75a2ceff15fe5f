package jsonfile

import (
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/save/internal/migrate"
)

type typeKey struct {
	text   string
	family store.Kind
}

// lookup returns the type of a family that text names, or nil.
func (r *reader) lookup(n *node, text string, kind store.Kind) *store.Type {
	found, ok := r.found[typeKey{text, kind}]
	if !ok {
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
func (r *reader) need(n *node, text string, kind store.Kind) *store.Type {
	t := r.lookup(n, text, kind)
	if t == nil {
		r.lost.Add(n.where(), "%s %s, which is not declared", kind.Traits().Noun, text)
	}
	return t
}

// A member is a value whose key names a type.
type member struct {
	*node
	typ *store.Type
}

// members returns those of an object whose types are known, by name.
func (r *reader) members(n *node, kind store.Kind) []member {
	var list []member
	for _, item := range n.object() {
		t := r.need(item, item.key, kind)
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

func (r *reader) list(t *store.Type, items []*node) store.Values {
	v := r.image.Zeros(t, len(items))
	if t.Flags&store.Transient == 0 {
		r.values(items, t.Shape(), v.First)
	}
	return v
}

func (r *reader) single(m member) store.Value {
	return store.Value{Type: m.typ, Ptr: r.list(m.typ, []*node{m.node}).First}
}
