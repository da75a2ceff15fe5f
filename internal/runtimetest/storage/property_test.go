package storage

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

var seeds = flag.Int("seeds", 12, "how many histories TestAgainstModel tries")

// TestAgainstModel applies one random history to a world and to a model.
func TestAgainstModel(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			h := newHistory(t, uint64(seed))
			// A third of the histories fill several chunks; the rest are small, and so long.
			rounds := 150
			h.crowded = seed%3 == 0
			if h.crowded {
				rounds = 20
			}
			for round := range rounds {
				if h.rng.IntN(2) == 0 {
					h.edit(h.w)
					h.editDirectly()
				} else {
					h.frame(func(cmd *ecs.Commands) { h.edit(cmd) })
				}
				if round%4 == 0 {
					runtime.GC()
				}
				h.check()
			}
		})
	}
}

type history struct {
	t       *testing.T
	rng     *rand.Rand
	w       *ecs.World
	app     *ecs.App
	model   model
	crowded bool
	clock   int          // of the last link
	handles []ecs.Entity // by ID; provisional while commands wait, zero if not known
	owners  map[ecs.Entity]ID
	seen    map[ecs.Entity]int // the enabled Switches at the last frame
}

func newHistory(t *testing.T, seed uint64) *history {
	h := &history{
		t: t, rng: rand.New(rand.NewPCG(seed, 1)), w: ecs.NewWorld(), model: model{},
		handles: make([]ecs.Entity, 1), owners: map[ecs.Entity]ID{},
	}
	h.app = start(t, h.w)
	return h
}

func (h *history) newID() ID {
	h.handles = append(h.handles, ecs.Entity{})
	return ID(len(h.handles) - 1)
}

// someID favours recent entities, which are the likeliest to be alive or provisional.
func (h *history) someID() ID {
	n := len(h.handles)
	id := h.rng.IntN(n)
	if h.rng.IntN(3) > 0 {
		id = n - 1 - h.rng.IntN(min(n, 12))
	}
	if h.handles[id].IsZero() { // made by SpawnN, which gives no handles
		return 0
	}
	return ID(id)
}

func (h *history) someKind() *kind { return kinds[h.rng.IntN(len(kinds))] }

func (h *history) someCell(k *kind) cell {
	c := cell{n: h.rng.IntN(k.numbers)}
	if k.refers {
		c.target = h.someID()
	}
	return c
}

func (h *history) value(c cell) value { return value{c.n, h.handles[c.target]} }

// edit makes changes that a world and commands both offer. The model takes them
// at once, which is the same as playing them back in order.
func (h *history) edit(ed ecs.Editor) {
	direct := ed == ecs.Editor(h.w)
	for range 1 + h.rng.IntN(25) {
		id, k := h.someID(), h.someKind()
		e, c := h.handles[id], h.someCell(k)
		var got, want bool
		switch roll := h.rng.IntN(100); {
		case roll < 25:
			h.spawn(ed)
		case roll < 30:
			h.spawnMany(ed)
		case roll < 65 && !h.model.closesCycle(id, k, c):
			got, want = k.set(ed, e, h.value(c)), h.model.set(id, k, c)
		case roll < 80 && roll%2 == 0 && k.switched:
			got = k.setEnabled(ed, e, roll%4 == 0)
			c, want = h.model[id][k]
			if want {
				c.off = roll%4 != 0
				h.model[id][k] = c
			}
		case roll < 80:
			got, want = k.remove(ed, e), h.model.remove(id, k)
		case roll < 90:
			got, want = ed.Despawn(e), h.model[id] != nil
			h.model.despawn(id)
		default:
			h.batch(ed, k, c)
		}
		linked, wantLinked := h.editLinks(ed)
		if direct {
			require.Equal(h.t, []bool{want, wantLinked}, []bool{got, linked})
		}
	}
}

func (h *history) spawn(ed ecs.Editor) {
	r := row{}
	for range h.rng.IntN(6) {
		k := h.someKind()
		r[k] = h.someCell(k)
	}
	id := h.newID()
	values := []any{id}
	for _, k := range kinds {
		if c, ok := r[k]; ok {
			values = append(values, k.box(h.value(c)))
		}
	}
	h.handles[id] = ed.Spawn(values...)
	for _, v := range values {
		scribble(v)
	}
	h.model.spawn(id, r)
}

func (h *history) spawnMany(ed ecs.Editor) {
	n := h.rng.IntN(6)
	if h.crowded && len(h.model) < 6000 {
		n = h.rng.IntN(6000)
	}
	body := func(i int) Body {
		id, v := h.newID(), value{n: i % 1000}
		h.model.spawn(id, row{posKind: {n: v.n}, refKind: {n: v.n}, tagKind: {}})
		return Body{id, Pos{int8(v.n), int64(v.n)}, ref(v), Tag{}}
	}
	switch h.rng.IntN(5) {
	case 0, 1:
		ecs.SpawnN(ed, n, body)
		return
	case 2:
		template := Packer{Pack: pack(value{n: 2}), Pockets: pockets(value{n: 1})}
		ecs.SpawnN(ed, min(n, 300), func(int) Packer {
			template.ID = h.newID()
			h.model.spawn(template.ID, row{packKind: {n: 2}, pocketsKind: {n: 1}})
			return template
		})
		scribble(template.Pack)
		scribble(template.Pockets)
		return
	}
	ecs.SpawnN(ed, n, func(i int) Soldier {
		s := Soldier{body(i), Team{i / 2000}, items(value{n: i % 5})}
		h.model[s.ID][teamKind], h.model[s.ID][itemsKind] = cell{n: s.team.N}, cell{n: i % 5}
		return s
	})
}

func (h *history) batch(ed ecs.Editor, k *kind, c cell) {
	queries := h.queries()
	q := queries[h.rng.IntN(len(queries))]
	ids := h.model.matching(q.match)
	switch roll := h.rng.IntN(10); {
	case roll < 6 && k != childKind:
		k.setAll(ed, q.query, h.value(c))
		for _, id := range ids {
			h.model.set(id, k, c)
		}
	case roll < 9:
		k.removeAll(ed, q.query)
		for _, id := range ids {
			h.model.remove(id, k)
		}
	default:
		ed.DespawnAll(q.query)
		h.model.despawn(ids...)
	}
}

// editDirectly makes the changes that only a world offers.
func (h *history) editDirectly() {
	h.learnHandles()
	stripe := 1 + h.rng.IntN(130)
	for _, id := range h.model.matching(func(row) bool { return true }) {
		for _, k := range []*kind{switchKind, muteKind} {
			if c, has := h.model[id][k]; int(id)/stripe%3 == 0 && h.rng.IntN(20) > 0 {
				c.off = !c.off
				require.Equal(h.t, has, k.setEnabled(h.w, h.handles[id], !c.off))
				if has {
					h.model[id][k] = c
				}
			}
		}
	}
	if id := h.someID(); h.model[id].has(posKind) {
		*ecs.Mut[Pos](h.w, h.handles[id]) = Pos{5, 5}
		h.model.set(id, posKind, cell{n: 5})
	}
	switch roll := h.rng.IntN(40); {
	case roll < 10:
		h.reimport(h.someID())
	case roll < 20:
		h.clone(h.someID())
	case roll < 24:
		h.w.Shrink()
	case roll == 24:
		h.w.Reset()
		clear(h.model)
		h.seen = nil
	}
}

// renumber gives new IDs to a copied family, whose members still have their originals'.
func (h *history) renumber(twin ecs.Entity) (copies map[ID]ID) {
	copies = map[ID]ID{}
	for todo := []ecs.Entity{twin}; len(todo) > 0; todo = todo[1:] {
		id := ecs.Mut[ID](h.w, todo[0])
		copies[*id] = h.newID()
		*id = copies[*id]
		todo = append(todo, childKind.sources(h.w, todo[0])...)
	}
	return copies
}

func (h *history) clone(root ID) {
	twin := h.w.Clone(h.handles[root])
	if h.model[root] == nil {
		require.Zero(h.t, twin)
		return
	}
	copies := h.renumber(twin)
	family := h.model.matching(func(r row) bool { return copies[r[childKind].target] != 0 })
	require.Len(h.t, copies, len(family)+1)
	for from, to := range copies {
		h.model[to] = maps.Clone(h.model[from])
		for k, c := range h.model[to] {
			if copies[c.target] != 0 {
				c.target = copies[c.target]
				h.model[to][k] = c
			}
		}
		h.cloneLinks(h.model[to], to, copies)
	}
	h.clock += len(h.handles)
}

// frame plays back what record records, and checks what the post systems saw.
func (h *history) frame(record func(*ecs.Commands)) {
	first := len(h.handles)
	ecs.Resource[Script](h.w).Record = record
	require.NoError(h.t, h.app.Update(0))
	clear(h.handles[first:])
	h.learnHandles()

	now, want, positions := map[ecs.Entity]int{}, map[Change]int{}, Found{}
	for id, r := range h.model {
		e, n := h.handles[id], r[switchKind].n
		if r.has(posKind) {
			positions[e] = r[posKind].n
			require.True(h.t, r.asleep() || positions[e] == (*ecs.Resource[Mirror](h.w))[e], "touched= missed a change")
		}
		if r.asleep() { // the filters keep what they last saw
			if old, had := h.seen[e]; had {
				now[e] = old
			}
			continue
		}
		if !r.has(switchKind) {
			continue
		}
		now[e] = n
		if old, had := h.seen[e]; !had {
			want[Change{"added", e, 0, n}]++
		} else if old != n {
			want[Change{"changed", e, old, n}]++
		}
	}
	for e, old := range h.seen {
		if _, has := now[e]; !has {
			want[Change{"removed", e, old, 0}]++
		}
	}
	got := map[Change]int{}
	for _, c := range *ecs.Resource[Changes](h.w) {
		got[c]++
	}
	require.Equal(h.t, want, got)
	require.Equal(h.t, positions, *ecs.Resource[Found](h.w))
	*ecs.Resource[Changes](h.w), h.seen = nil, now
}
