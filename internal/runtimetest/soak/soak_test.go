package soak

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

var seeds = flag.Int("seeds", 2, "how many histories TestSoak tries")

// The bounds that docs/world.md states.
const (
	heapMultiple  = 3
	heapAllowance = 2 << 20
	slotBytes     = 12 + 2*24 // for each entity at the peak: its slot, and its place in two relations
	chunkMultiple = 4
	quietFrames   = 384
)

// A game is a world with its app.
type game struct {
	*ecs.World
	app *ecs.App
}

func newGame(t *testing.T, workers int) game {
	w := ecs.NewWorld()
	app, err := ecs.NewApp(w, Schedule, ecs.Workers(workers))
	require.NoError(t, err)
	return game{w, app}
}

func (g game) frames(t *testing.T, n int) {
	for range n {
		if err := g.app.Update(0); !ecs.Resource[fault](g.World).on {
			require.NoError(t, err)
		}
	}
}

func (g game) all() (es []ecs.Entity) {
	for r := range newEveryoneQuery(g.World).All() {
		es = append(es, r.Entity)
	}
	return es
}

// chunks counts what a frame has to visit, beside the rows.
func (g game) chunks() (n int) {
	for range newEveryoneQuery(g.World).Chunks() {
		n++
	}
	return n
}

func heap() int {
	var m runtime.MemStats
	runtime.GC()
	runtime.GC() // for what sync.Pools hold
	runtime.ReadMemStats(&m)
	return int(m.HeapAlloc)
}

// A kind is a component that any entity may have.
type kind struct {
	toggle func(*ecs.World, ecs.Entity)
	copy   func(to, from *ecs.World, twin, e ecs.Entity)
}

func kindOf[T any, P ecs.Component[T]]() kind {
	return kind{
		toggle: func(w *ecs.World, e ecs.Entity) {
			if !ecs.Remove[T, P](w, e) {
				ecs.Set[T, P](w, e, *new(T))
			}
		},
		copy: func(to, from *ecs.World, twin, e ecs.Entity) {
			if v, ok := ecs.Get[T, P](from, e); ok {
				ecs.Set[T, P](to, twin, v)
			}
		},
	}
}

var (
	tags = []kind{
		kindOf[tag0](), kindOf[tag1](), kindOf[tag2](), kindOf[tag3](), kindOf[tag4](),
		kindOf[tag5](), kindOf[tag6](), kindOf[tag7](), kindOf[tag8](), kindOf[tag9](),
	}
	others = []kind{kindOf[body](), kindOf[brain](), kindOf[shield](), kindOf[cell](), kindOf[ecs.Buffer[waypoint]]()}
)

// rebuilt returns a new game with the same entities. It is shrunk, as they pass through other archetypes on their way in.
func (g game) rebuilt(t *testing.T) game {
	to, twins := newGame(t, 2), map[ecs.Entity]ecs.Entity{}
	for _, e := range g.all() {
		twins[e] = to.Spawn()
		for _, k := range append(others, tags...) {
			k.copy(to.World, g.World, twins[e], e)
		}
	}
	for e, twin := range twins {
		if of, ok := ecs.Get[ecs.ChildOf](g.World, e); ok {
			ecs.Set(to.World, twin, ecs.ChildOf{Target: twins[of.Target]})
		}
		for b := range ecs.NewLinks[bond](g.World).From(e) {
			ecs.Link(to.World, twin, bond{Target: twins[b.Target]})
		}
	}
	to.Shrink()
	to.frames(t, 1)
	return to
}

// wave spawns n entities, of which one in so many lasts.
func (g game) wave(rng *rand.Rand, n, lasting int, with func(i int, e ecs.Entity)) {
	for i := range n {
		b := body{life: 2 + rng.Int32N(6)}
		if rng.IntN(lasting) == 0 {
			b.life = 0
		}
		with(i, g.Spawn(b, fresh{}))
	}
	ecs.RemoveAll[fresh](g.World, newNewcomersQuery(g.World))
}

// episode does one of the things that could leave memory or chunks behind.
func (g game) episode(t *testing.T, rng *rand.Rand, which int) {
	w := g.World
	switch which {
	case 0:
		for range 12 {
			g.wave(rng, 300+rng.IntN(3000), 50, func(int, ecs.Entity) {})
			g.frames(t, 1)
		}
	case 1: // a crowd passes through many archetypes, and some stay behind
		crowd := make([]ecs.Entity, 1100)
		for i := range crowd {
			crowd[i] = g.Spawn(body{life: 3})
		}
		for range 150 {
			tag := tags[rng.IntN(len(tags))]
			for _, e := range crowd {
				tag.toggle(w, e)
			}
			if rng.IntN(30) == 0 {
				ecs.Set(w, crowd[0], body{})
				crowd = crowd[1:]
			}
		}
	case 2:
		first := rng.IntN(1 << 30)
		g.wave(rng, 8000, 500, func(i int, e ecs.Entity) { ecs.Set(w, e, cell(first+i)) })
		w.DespawnAll(newResidentsQuery(w).WhereCell(cell(first)))
	case 3:
		g.wave(rng, 30_000, 300, func(i int, e ecs.Entity) {
			if ecs.Set(w, e, shield{}); i%8 == 0 {
				ecs.Set(w, e, brain{})
			}
			ecs.SetEnabled[shield](w, e, i%5 != 0)
		})
	case 4:
		var parent ecs.Entity
		g.wave(rng, 6000, 3, func(i int, e ecs.Entity) {
			ecs.Set(w, e, ecs.BufferOf(make([]waypoint, rng.IntN(6))...))
			if ecs.Set(w, e, ecs.ChildOf{Target: parent}); i%20 == 0 {
				ecs.Remove[ecs.ChildOf](w, e)
				parent = e
			}
		})
	case 5:
		g.wave(rng, 5000, 100, func(int, ecs.Entity) {})
		ecs.Resource[fault](w).on = true
		g.frames(t, 20)
		ecs.Resource[fault](w).on = false
	case 6:
		var s ecs.Snapshot
		require.NoError(t, w.Save(&s))
		g.wave(rng, 20_000, 2, func(int, ecs.Entity) {})
		g.frames(t, 2)
		require.NoError(t, w.Restore(&s))
	case 7: // every buffer is long for a moment
		ecs.Set(w, g.Spawn(body{}), ecs.BufferOf(waypoint{1, 2}))
		ecs.Resource[errand](w).steps = 1000
		g.frames(t, 1)
		ecs.Resource[errand](w).steps = 1
	case 8: // the links that last lie scattered among many that do not
		var met []ecs.Entity
		g.wave(rng, 2000, 10, func(_ int, e ecs.Entity) {
			met = append(met, e)
			for range 40 {
				ecs.Link(w, e, bond{Target: met[rng.IntN(len(met))]})
			}
		})
	}
}

const episodes = 9

func TestSoak(t *testing.T) {
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			base, rng, peak := heap(), rand.New(rand.NewPCG(seed, 4)), 0
			g := newGame(t, 2)
			defer g.app.Close()
			for round := range 3 {
				for _, which := range rng.Perm(episodes) {
					g.episode(t, rng, which)
					peak = max(peak, g.Len())
					g.frames(t, 4+rng.IntN(8))
				}
				g.frames(t, 8)
				chunks := g.chunks()
				g.frames(t, quietFrames)
				used := heap() - base
				twin := g.rebuilt(t)
				needed := heap() - base - used
				t.Logf("round %d: %d entities, %d at the peak: %d KB and %d chunks; when fresh, %d KB and %d",
					round, g.Len(), peak, used>>10, chunks, needed>>10, twin.chunks())
				assert.LessOrEqual(t, used, heapMultiple*needed+heapAllowance+slotBytes*peak)
				assert.LessOrEqual(t, chunks, chunkMultiple*twin.chunks())
				twin.app.Close()
			}
		})
	}
}

// When memory is given back depends on the app and on calls of Shrink, neither of which is saved.
func TestNoResultDependsOnWhatMemoryWasGivenBack(t *testing.T) {
	play := func(workers int, between func(g game) game) (sums []uint64) {
		g, rng := newGame(t, workers), rand.New(rand.NewPCG(1, 5))
		for i, which := range []int{1, 0, 2, 1, 3, 8, 4, 0} {
			g.episode(t, rng, which)
			g.frames(t, []int{4, 10, quietFrames}[i%3])
			sums = append(sums, g.Checksum())
			g = between(g)
		}
		g.app.Close()
		return sums
	}
	want := play(1, func(g game) game { return g })
	assert.Equal(t, want, play(2, func(g game) game {
		g.Shrink()
		return g
	}))
	assert.Equal(t, want, play(3, func(g game) game {
		var s ecs.Snapshot
		require.NoError(t, g.Save(&s))
		g.app.Close()
		next := newGame(t, 3)
		require.NoError(t, next.Restore(&s))
		next.Shrink()
		require.NoError(t, next.Restore(&s))
		return next
	}))
	assert.Equal(t, want, play(1, func(g game) game {
		var file bytes.Buffer
		require.NoError(t, save.Write(&file, g.World))
		g.Shrink()
		require.NoError(t, save.Read(&file, g.World))
		return g
	}))
}
