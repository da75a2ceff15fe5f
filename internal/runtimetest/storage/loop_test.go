package storage

import (
	"maps"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
	"github.com/ecsgen/ecsgen/runtime/job"
)

const (
	loopWorkers = 4
	crowd       = 6
)

// loopCalls are all that the body of a parallel loop may ask of a world. Each is
// given an entity with its ID, and reports whether it got the right answer.
var loopCalls = map[string]func(w *ecs.World, e ecs.Entity, id ID) bool{
	"Len":     func(w *ecs.World, e ecs.Entity, _ ID) bool { return w.Len() == 2*crowd && w.Alive(e) },
	"Has":     func(w *ecs.World, e ecs.Entity, _ ID) bool { return ecs.Has[Body](w, e) == ecs.Has[Big](w, e) },
	"Enabled": func(w *ecs.World, e ecs.Entity, _ ID) bool { return ecs.Enabled[Switch](w, e) },
	"Get": func(w *ecs.World, e ecs.Entity, id ID) bool {
		got, _ := ecs.Get[ID](w, e)
		_, big := ecs.Get[Big](w, e)
		return got == id && !big
	},
	"Get a bundle": func(w *ecs.World, e ecs.Entity, id ID) bool {
		place, _ := ecs.Get[Place](w, e)
		packer, _ := ecs.Get[Packer](w, e)
		return place == Place{id, Pos{N: int64(id)}} && unpack(packer.Pack).n == int(id)
	},
	"Get a buffer": func(w *ecs.World, e ecs.Entity, id ID) bool {
		b, _ := ecs.Get[ecs.Buffer[Pocket]](w, e)
		return b.Len() == int(id)+1
	},
	"Mut":      func(w *ecs.World, e ecs.Entity, id ID) bool { return ecs.Mut[Pos](w, e).N == int64(id) },
	"Resource": func(w *ecs.World, _ ecs.Entity, _ ID) bool { return *ecs.Resource[Level](w) == 0 },
	"Checksum": func(w *ecs.World, _ ecs.Entity, _ ID) bool {
		first := w.Checksum()
		return w.Checksum() == first
	},
	"Lookup": func(w *ecs.World, e ecs.Entity, id ID) bool {
		p, _ := ecs.NewLookup[Pos](w).Get(e)
		return p.N == int64(id) && !ecs.NewLookup[Mute](w).Has(e) && ecs.NewLookup[Switch](w).Enabled(e)
	},
	"LookupRW": func(w *ecs.World, e ecs.Entity, id ID) bool { return ecs.NewLookupRW[Pos](w).Mut(e).N == int64(id) },
	"Related": func(w *ecs.World, e ecs.Entity, _ ID) bool {
		return ecs.NewRelated[Likes](w).Len(e) == 0 && len(slices.Collect(ecs.NewRelated[ecs.ChildOf](w).Of(e))) == 1
	},
	"EventReader": func(w *ecs.World, _ ecs.Entity, _ ID) bool {
		return slices.Equal(slices.Collect(ecs.NewEventReader[Ping](w).All()), []Ping{7})
	},
	"query Len": func(w *ecs.World, _ ecs.Entity, _ ID) bool { return NewActiveQuery(w).Len() == crowd },
	"query All": func(w *ecs.World, _ ecs.Entity, _ ID) bool {
		return len(slices.Collect(NewPlacedQuery(w).All())) == crowd
	},
	"query Chunks": func(w *ecs.World, _ ecs.Entity, _ ID) bool {
		return len(slices.Collect(NewPlacedQuery(w).Chunks())) == crowd
	},
	"query Get": func(w *ecs.World, e ecs.Entity, id ID) bool {
		row, _ := NewPlacedQuery(w).Get(e)
		return row.ID == id
	},
	"query Get, as released": func(w *ecs.World, e ecs.Entity, _ ID) bool {
		return NewPlacedQuery(w).ECSQuery().Find(e, new(ecsimpl.Rows))
	},
	"query Where": func(w *ecs.World, _ ecs.Entity, id ID) bool {
		row, _ := NewTeamedQuery(w).WhereTeam(Team{int(id)}).Single()
		return row.ID == id
	},
}

// TestLoopsDoNotRace is for -race. It makes each call the first of its kind on a
// world, from several workers at once, and then does so with all of them mixed.
func TestLoopsDoNotRace(t *testing.T) {
	names := slices.Sorted(maps.Keys(loopCalls))
	for _, name := range names {
		t.Run(name, func(t *testing.T) { callInLoop(t, []string{name}) })
	}
	for i := range names {
		callInLoop(t, slices.Concat(names[i:], names[:i]))
	}
}

func callInLoop(t *testing.T, names []string) {
	w := ecs.NewWorld()
	var all []ecs.Entity
	for n := range crowd {
		all = append(all, w.Spawn(ID(n), Pos{N: int64(n)}, Switch{}, Team{n}, pack(value{n: n}), pockets(value{n: n})))
		w.Spawn(ecs.ChildOf{Target: all[n]})
	}
	require.NoError(t, start(t, w).Update(0)) // so that every stamp is out of date
	ecs.Send(w, Ping(7))

	pool := job.NewPool(loopWorkers)
	defer pool.Close()
	var arrived sync.WaitGroup
	arrived.Add(loopWorkers)
	job.For(pool, make([]int, loopWorkers), 1, w, func(w *ecs.World, worker int, _ []int) {
		arrived.Done()
		arrived.Wait()
		for i := range names {
			name := names[(i+worker*len(names)/loopWorkers)%len(names)]
			for id, e := range all {
				if !loopCalls[name](w, e, ID(id)) {
					assert.Fail(t, "wrong answer", "%s, for entity %d", name, id)
				}
			}
		}
	})
}
