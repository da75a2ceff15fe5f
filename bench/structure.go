package main

import (
	"github.com/ecsgen/ecsgen/bench/work"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

var structureRows = []row{
	{"add then remove a component", "flat tables", few, flatAddRemove, addRemove},
	{"the same for a whole query", "flat tables", few, flatAddRemove, addRemoveAll},
	{"spawn then despawn", "flat tables", few, flatSpawnDespawn, spawnDespawn},
	{"the same in a batch", "flat tables", few, flatSpawnDespawn, spawnDespawnAll},
	{"random access through a lookup", "flat, by index", few, flatFollow, follow},
	{"random access through ecs.NewLookup", "a system's lookup", few, follow, followOutside(lookUp)},
	{"random access through ecs.Get", "a system's lookup", few, follow, followOutside(getFromWorld)},
	{"random access through a query's Get", "a system's lookup", few, follow, followOutside(getFromQuery)},
	{"enable or disable a tag, in a system", "add or remove it by command", few, switching("tag"), switching("flip", work.Lit{})},
	{"disable then enable a tag, on the world", "add then remove it", few, tagging, flipping},
}

// A flatTable is what hand-written code would keep for one kind of entity: no
// generations, and no types but these.
type flatTable struct {
	ids        []int32
	positions  []work.Pos64
	velocities []work.Vel64 // nil for a kind without
}

func (t *flatTable) push(rows []int32, id int32, p work.Pos64) {
	rows[id] = int32(len(t.ids))
	t.ids, t.positions = append(t.ids, id), append(t.positions, p)
}

func (t *flatTable) pop(rows []int32, id int32) work.Pos64 {
	row, last := rows[id], len(t.ids)-1
	p := t.positions[row]
	t.ids[row], t.positions[row], rows[t.ids[last]] = t.ids[last], t.positions[last], row
	t.ids, t.positions = t.ids[:last], t.positions[:last]
	if t.velocities != nil {
		t.velocities[row] = t.velocities[last]
		t.velocities = t.velocities[:last]
	}
	return p
}

func flatAddRemove(n int) side {
	var still, moving flatTable
	rows := make([]int32, n)
	for id := range int32(n) {
		still.push(rows, id, pos64(int(id)))
	}
	return side{run: func() {
		for id := range int32(n) {
			moving.push(rows, id, still.pop(rows, id))
			moving.velocities = append(moving.velocities, work.Vel64{X: 1})
		}
		for id := range int32(n) {
			still.push(rows, id, moving.pop(rows, id))
		}
	}, result: func() float64 { return sum(still.positions, pos64Sum)() }}
}

func placed(n int) (*ecs.World, []ecs.Entity) {
	w := ecs.NewWorld()
	return w, table(n, func(i int) ecs.Entity { return ecs.Spawn(w, pos64(i)) })
}

func addRemove(n int) side {
	w, es := placed(n)
	return side{run: func() {
		for _, e := range es {
			ecs.Set(w, e, work.Vel64{X: 1})
		}
		for _, e := range es {
			ecs.Remove[work.Vel64](w, e)
		}
	}, result: sumOf(w, es, pos64Sum)}
}

func addRemoveAll(n int) side {
	w, es := placed(n)
	q := work.NewPlacedQuery(w)
	return side{run: func() {
		ecs.SetAll(w, q, work.Vel64{X: 1})
		ecs.RemoveAll[work.Vel64](w, q)
	}, result: sumOf(w, es, pos64Sum)}
}

// The result of the spawning sides is how many entities there were at the peak.

func flatSpawnDespawn(n int) side {
	var moving flatTable
	rows, peak := make([]int32, n), 0
	return side{run: func() {
		for id := range int32(n) {
			moving.push(rows, id, work.Pos64{X: float64(id)})
			moving.velocities = append(moving.velocities, work.Vel64{X: 1})
		}
		peak = len(moving.ids)
		for id := range int32(n) {
			moving.pop(rows, id)
		}
	}, result: func() float64 { return float64(peak) }}
}

func body(i int) work.Body { return work.Body{Pos: work.Pos64{X: float64(i)}, Vel: work.Vel64{X: 1}} }

func spawnDespawn(n int) side {
	w, es, peak := ecs.NewWorld(), make([]ecs.Entity, n), 0
	return side{run: func() {
		for i := range es {
			es[i] = ecs.Spawn(w, body(i))
		}
		peak = w.Len()
		for _, e := range es {
			w.Despawn(e)
		}
	}, result: func() float64 { return float64(peak) }}
}

func spawnDespawnAll(n int) side {
	w, peak := ecs.NewWorld(), 0
	q := work.NewPlacedQuery(w)
	return side{run: func() {
		ecs.SpawnN(w, n, body)
		peak = w.Len()
		w.DespawnAll(q)
	}, result: func() float64 { return float64(peak) }}
}

func flatFollow(n int) side {
	positions, peers, total := table(n, pos64), ecs.NewRand(1).Perm(n), 0.0
	return side{run: func() {
		sum := 0.0
		for _, peer := range peers {
			sum += positions[peer].X
		}
		total += sum
	}, result: func() float64 { return total }}
}

func follow(n int) side {
	w, es := placed(n)
	for _, peer := range ecs.NewRand(1).Perm(n) {
		ecs.Spawn(w, work.Peer{Entity: es[peer]})
	}
	return framed(w, totalOf(w), "follow")
}

func followOutside(sumX func(*ecs.World, []work.Peer) float64) func(int) side {
	return func(n int) side {
		w, es := placed(n)
		order, total := ecs.NewRand(1).Perm(n), 0.0
		peers := table(n, func(i int) work.Peer { return work.Peer{Entity: es[order[i]]} })
		return side{run: func() { total += sumX(w, peers) }, result: func() float64 { return total }}
	}
}

func lookUp(w *ecs.World, peers []work.Peer) (sum float64) {
	positions := ecs.NewLookup[work.Pos64](w)
	for _, peer := range peers {
		p, _ := positions.Get(peer.Entity)
		sum += p.X
	}
	return sum
}

func getFromWorld(w *ecs.World, peers []work.Peer) (sum float64) {
	for _, peer := range peers {
		p, _ := ecs.Get[work.Pos64](w, peer.Entity)
		sum += p.X
	}
	return sum
}

func getFromQuery(w *ecs.World, peers []work.Peer) (sum float64) {
	q := work.NewPlacedQuery(w)
	for _, peer := range peers {
		p, _ := q.Get(peer.Entity)
		sum += p.Pos.X
	}
	return sum
}

func totalOf(w *ecs.World) func() float64 {
	return func() float64 { return ecs.Resource[work.Total](w).Sum }
}

func bodies(n int, tags ...any) (*ecs.World, []ecs.Entity) {
	w := ecs.NewWorld()
	return w, table(n, func(i int) ecs.Entity { return w.Spawn(append(tags, body(i))...) })
}

func switching(system string, tags ...any) func(int) side {
	return func(n int) side {
		w, es := bodies(n, tags...)
		phase := ecs.Resource[work.Phase](w)
		on := sum(es, func(e ecs.Entity) float64 {
			if ecs.Has[work.Tag0](w, e) || ecs.Enabled[work.Lit](w, e) {
				return 1
			}
			return 0
		})
		return before(framed(w, on, system), func() { phase.On = !phase.On })
	}
}

func tagging(n int) side {
	w, es := bodies(n)
	return side{run: func() {
		for _, e := range es {
			ecs.Set(w, e, work.Tag0{})
		}
		for _, e := range es {
			ecs.Remove[work.Tag0](w, e)
		}
	}, result: sumOf(w, es, pos64Sum)}
}

func flipping(n int) side {
	w, es := bodies(n, work.Lit{})
	return side{run: func() {
		for _, e := range es {
			ecs.SetEnabled[work.Lit](w, e, false)
		}
		for _, e := range es {
			ecs.SetEnabled[work.Lit](w, e, true)
		}
	}, result: sumOf(w, es, pos64Sum)}
}
