package storage

import (
	"cmp"
	"slices"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// A link is one of those in a cell of the model.
type link struct {
	n      int
	target ID
	made   int // rises with time; the links of one batch have the same
}

// A linkKind is a relation with many targets. Of the functions of its kind, set links and get is unused.
type linkKind struct {
	*kind
	unlink func(ed ecs.Editor, e, target ecs.Entity) bool
	from   func(*ecs.World, ecs.Entity) []value
	find   func(w *ecs.World, e, target ecs.Entity) bool
}

func linkKindOf[T any, P ecs.Component[T]](k kind, from func(value) T, to func(T) value) linkKind {
	return linkKind{
		kind: kindOf[T, P](k, from, to), unlink: ecs.Unlink[T, P],
		from: func(w *ecs.World, e ecs.Entity) (all []value) {
			for l := range ecs.NewLinks[T, P](w).From(e) {
				all = append(all, to(l))
			}
			return all
		},
		find: func(w *ecs.World, e, target ecs.Entity) bool {
			l, ok := ecs.NewLinks[T, P](w).Get(e, target)
			return ok && to(l).target == target
		},
	}
}

var linkKinds = []linkKind{
	linkKindOf(kind{name: "Knows", numbers: 1000, refers: true},
		func(v value) Knows { return Knows{ref(v), v.target, []ecs.Entity{v.target}} },
		func(k Knows) value { return agreed(value{*k.Ref.N, k.Target}, k.Again[0] == k.Target) }),
	linkKindOf(kind{name: "Leans", numbers: 1, refers: true, cascade: true},
		func(v value) Leans { return Leans{v.target} }, func(l Leans) value { return value{target: l.Target} }),
}

func (m model) link(id ID, k *kind, l link) bool {
	if m[id] == nil || m[l.target] == nil {
		return false
	}
	links := m[id][k].links
	if i := slices.IndexFunc(links, func(o link) bool { return o.target == l.target }); i >= 0 {
		links[i].n = l.n
	} else {
		m[id][k] = cell{links: append(links, l)}
	}
	return true
}

// unlink removes the links whose targets match, and reports whether there were any.
func (r row) unlink(k *kind, match func(ID) bool) bool {
	had := r[k].links
	left := slices.DeleteFunc(had, func(l link) bool { return match(l.target) })
	if delete(r, k); len(left) > 0 {
		r[k] = cell{links: left}
	}
	return len(left) < len(had)
}

// dropDeadLinks reports whether the entity dies with one of their targets.
func (m model) dropDeadLinks(r row) (dies bool) {
	for _, k := range linkKinds {
		dies = r.unlink(k.kind, func(target ID) bool { return m[target] == nil }) && k.cascade || dies
	}
	return dies
}

// editLinks is part of [history.edit]. It returns the results of the world and of the model.
func (h *history) editLinks(ed ecs.Editor) (got, want bool) {
	id, k := h.someID(), linkKinds[h.rng.IntN(5)/4]
	e, c := h.handles[id], h.someCell(k.kind)
	h.clock++
	l := link{c.n, c.target, h.clock}
	queries := h.queries()
	q := queries[h.rng.IntN(len(queries))]
	switch roll := h.rng.IntN(100); {
	case roll < 65:
		return k.set(ed, e, h.value(c)), h.model.link(id, k.kind, l)
	case roll < 85:
		if links := h.model[id][k.kind].links; len(links) > 0 && roll < 80 {
			c.target = links[h.rng.IntN(len(links))].target
		}
		if h.handles[c.target].IsZero() { // not known yet
			break
		}
		return k.unlink(ed, e, h.handles[c.target]), h.model[id].unlink(k.kind, func(target ID) bool { return target == c.target })
	case roll < 90:
		return k.remove(ed, e), h.model.remove(id, k.kind)
	case roll < 97 && !k.cascade:
		k.setAll(ed, q.query, h.value(c))
		for _, id := range h.model.matching(q.match) {
			h.model.link(id, k.kind, l)
		}
	case roll >= 97:
		k.removeAll(ed, q.query)
		for _, id := range h.model.matching(q.match) {
			h.model.remove(id, k.kind)
		}
	}
	return false, false
}

// cloneLinks gives a copy's row links of its own. Copies get their IDs, and their links, in the order of the family.
func (h *history) cloneLinks(r row, id ID, copies map[ID]ID) {
	for _, k := range linkKinds {
		var links []link
		for _, l := range r[k.kind].links {
			links = append(links, link{l.n, cmp.Or(copies[l.target], l.target), h.clock + int(id)})
		}
		if links != nil {
			r[k.kind] = cell{links: links}
		}
	}
}

func (h *history) checkLinks(k linkKind) {
	made := map[ID]map[ID]int{} // by target and source
	for id, r := range h.model {
		var want []value
		for _, l := range r[k.kind].links {
			want = append(want, value{l.n, h.handles[l.target]})
			if made[l.target] == nil {
				made[l.target] = map[ID]int{}
			}
			made[l.target][id] = l.made
		}
		e := h.handles[id]
		if got := k.from(h.w, e); !slices.Equal(got, want) || k.enabled(h.w, e) != (want != nil) {
			h.t.Fatalf("entity %d: the links of %s are %v; want %v", id, k.name, got, want)
		}
	}
	for id := range h.model {
		sources, last := k.sources(h.w, h.handles[id]), 0
		if len(sources) != len(made[id]) {
			h.t.Fatalf("entity %d: the sources of %s are %v; want %v", id, k.name, sources, made[id])
		}
		for _, source := range sources {
			at := made[id][h.owners[source]]
			if at < max(last, 1) || !k.find(h.w, source, h.handles[id]) {
				h.t.Fatalf("entity %d: %v is out of place among the sources of %s", id, source, k.name)
			}
			last = at
		}
	}
	source, target := h.someID(), h.someID()
	require.Equal(h.t, made[target][source] > 0, k.find(h.w, h.handles[source], h.handles[target]))
}
