package storage

import (
	"iter"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func start(t *testing.T, w *ecs.World) *ecs.App {
	app, err := ecs.NewApp(w, Schedule, ecs.Workers(2))
	require.NoError(t, err)
	t.Cleanup(app.Close)
	return app
}

// A modelled is a query, with what it means in the model.
type modelled struct {
	query ecs.Query
	match func(row) bool
	len   func() int
	ids   func() []ID
	finds func(ecs.Entity) bool
}

func meaning[R any](q interface {
	ecs.Query
	All() iter.Seq[R]
	Get(ecs.Entity) (R, bool)
	Len() int
}, id func(R) ID, match func(row) bool,
) modelled {
	return modelled{q, match, q.Len, func() (ids []ID) {
		for r := range q.All() {
			ids = append(ids, id(r))
		}
		slices.Sort(ids)
		return ids
	}, func(e ecs.Entity) bool {
		_, ok := q.Get(e)
		return ok
	}}
}

func (h *history) queries() []modelled {
	all := []modelled{
		meaning(NewTaggedQuery(h.w), func(r Tagged) ID { return r.ID },
			func(r row) bool { return r.has(tagKind) }),
		meaning(NewPlacedQuery(h.w), func(r Placed) ID { return r.ID },
			func(r row) bool { return r.has(posKind) && !r.has(tagKind) }),
		meaning(NewActiveQuery(h.w), func(r Active) ID { return r.ID },
			func(r row) bool { return r.has(switchKind) && !r.has(muteKind) }),
		meaning(NewEitherQuery(h.w), func(r Either) ID { return r.ID },
			func(r row) bool { return r.has(switchKind) || r.has(muteKind) || r.has(bigKind) }),
		meaning(NewTeamedQuery(h.w).WhereTeam(Team{1}), func(r Teamed) ID { return r.ID },
			func(r row) bool { return r.has(teamKind) && r[teamKind].n == 1 }),
	}
	for i, q := range all {
		all[i].match = func(r row) bool { return q.match(r) && !r.asleep() }
	}
	return append(all, meaning(NewSleepersQuery(h.w), func(r Sleepers) ID { return r.ID }, row.asleep))
}

// learnHandles notes the handle of every live entity, and that none is ever reused.
func (h *history) learnHandles() {
	for r := range NewEveryoneQuery(h.w).All() {
		if owner, used := h.owners[r.Entity]; used && owner != r.ID {
			h.t.Fatalf("%v was the handle of %d, and is now that of %d", r.Entity, owner, r.ID)
		}
		h.handles[r.ID], h.owners[r.Entity] = r.Entity, r.ID
	}
}

// check compares everything that the world shows with the model.
func (h *history) check() {
	h.learnHandles()
	require.Equal(h.t, len(h.model), h.w.Len())
	for id, e := range h.handles {
		if h.w.Alive(e) != (h.model[ID(id)] != nil) {
			h.t.Fatalf("entity %d: Alive is %v", id, h.w.Alive(e))
		}
	}
	for _, k := range kinds {
		h.checkKind(k)
	}
	for _, k := range linkKinds {
		h.checkLinks(k)
	}
	h.checkHooks()
	h.checkUnshared()
	for i, q := range h.queries() {
		want := h.model.matching(q.match)
		require.Equal(h.t, want, q.ids(), "query %d", i)
		require.Equal(h.t, len(want), q.len(), "query %d", i)
		id := h.someID()
		require.Equal(h.t, slices.Contains(want, id), q.finds(h.handles[id]), "query %d", i)
	}
	for c := range NewEveryoneQuery(h.w).Chunks() {
		for i, id := range c.ID() {
			r := h.model[id]
			if r.has(switchKind) != (c.Switch() != nil) || c.Switch() != nil && int(c.Switch()[i].N) != r[switchKind].n {
				h.t.Fatalf("entity %d: the optional column is wrong", id)
			}
		}
	}
}

func (h *history) checkKind(k *kind) {
	sources := map[ID]int{}
	for id, r := range h.model {
		c, want := r[k]
		got, has := k.get(h.w, h.handles[id])
		// The real handle of an entity that died in the playback that made it is unknown.
		if c.target != 0 && h.handles[c.target].IsZero() && !h.w.Alive(got.target) {
			got.target = ecs.Entity{}
		}
		if has != want || got != h.value(c) || k.enabled(h.w, h.handles[id]) != r.has(k) {
			h.t.Fatalf("entity %d: %s is %v, %v; want %v, %v", id, k.name, got, has, c, want)
		}
		sources[c.target]++
	}
	if !k.relation {
		return
	}
	for id := range h.model {
		all := k.sources(h.w, h.handles[id])
		if len(all) != sources[id] || slices.ContainsFunc(all, func(e ecs.Entity) bool { return h.model[h.owners[e]][k].target != id }) {
			h.t.Fatalf("entity %d: the sources of %s are %v; want %d", id, k.name, all, sources[id])
		}
	}
}
