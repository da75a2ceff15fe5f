package soak

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// heapOf returns how many bytes the game keeps that build is given.
func heapOf(t *testing.T, build func(g game)) int {
	g, before := newGame(t, 1), heap()
	defer g.app.Close()
	build(g)
	return heap() - before
}

func (g game) spawnN(n int, values ...any) []ecs.Entity {
	es := make([]ecs.Entity, n)
	for i := range es {
		es[i] = g.Spawn(values...)
	}
	return es
}

func TestTheSurvivorsOfWavesShareChunks(t *testing.T) {
	for _, survivors := range []int{1, 70, 300} {
		bytes := heapOf(t, func(g game) {
			for range 100 {
				wave := g.spawnN(2100, body{}, fresh{})
				ecs.RemoveAll[fresh](g.World, newNewcomersQuery(g.World))
				for _, e := range wave[survivors:] {
					g.Despawn(e)
				}
			}
			assert.LessOrEqual(t, g.chunks(), 3+g.Len()/1024)
		})
		assert.Less(t, bytes, 2<<20+100*survivors*84*3)
	}
}

func TestACrowdLeavesNoLargeChunksBehind(t *testing.T) {
	for _, stragglers := range []int{0, 1} {
		assert.Less(t, heapOf(t, func(g game) {
			crowd := g.spawnN(2100, body{})
			for i := 1; i < 256; i++ { // a Gray code, which visits each set of tags once
				bit := 0
				for i>>bit&1 == 0 {
					bit++
				}
				crowd = crowd[stragglers:]
				for _, e := range crowd {
					tags[bit].toggle(g.World, e)
				}
			}
		}), 3<<20)
	}
}

func TestAChangeFilterKeepsOnlyTheValuesThatThereAre(t *testing.T) {
	const n, rare = 200_000, 250
	heapOf(t, func(g game) {
		var brains []ecs.Entity
		for range n / rare {
			brains = append(brains, ecs.Spawn(g.World, brain{}))
			ecs.SpawnN(g.World, rare-1, func(int) tag0 { return tag0{} })
		}
		before := heap()
		g.frames(t, 1)
		assert.Less(t, heap()-before, len(brains)*(1024+512))
		for _, e := range brains {
			g.Despawn(e)
		}
		g.frames(t, quietFrames)
		assert.Less(t, heap(), before)
	})
}

func TestShrinkForgetsDeadSharedValuesAndArchetypes(t *testing.T) {
	const n = 50_000
	assert.Less(t, heapOf(t, func(g game) {
		ecs.SpawnN(g.World, n, func(i int) cell { return cell(i) })
		last := g.Spawn(body{}, cell(-1))
		lookup := ecs.NewLookup[cell](g.World)
		g.frames(t, 1)
		for i := range n {
			g.DespawnAll(newResidentsQuery(g.World).WhereCell(cell(i)))
		}
		g.Shrink()
		got, _ := lookup.Get(last)
		assert.Equal(t, cell(-1), got)
	}), n*16, "an entity's slot has 12")

	assert.Less(t, heapOf(t, func(g game) {
		for set := range 1 << len(tags) {
			e := g.Spawn(body{})
			for i, tag := range tags {
				if set>>i&1 != 0 {
					tag.toggle(g.World, e)
				}
			}
			g.Despawn(e)
		}
		g.frames(t, 1)
		g.Shrink()
	}), 64<<len(tags))
}

func TestMemoryFollowsTheLinksAlive(t *testing.T) {
	for _, giveBack := range []func(game){func(g game) { g.Shrink() }, func(g game) { g.frames(t, quietFrames) }} {
		assert.Less(t, heapOf(t, func(g game) {
			es := g.spawnN(200, fresh{})
			for _, e := range es {
				for _, target := range es {
					ecs.Link(g.World, e, bond{Target: target})
				}
			}
			for _, e := range es[10:] {
				g.Despawn(e)
			}
			giveBack(g)
			assert.Equal(t, 10, ecs.NewRelated[bond](g.World).Len(es[0]))
		}), 200_000, "all the links took over 4 MB")
	}
}

func TestShrinkFreesTheCapacityOfBuffers(t *testing.T) {
	assert.Less(t, heapOf(t, func(g game) {
		for _, left := range []int{1, 5} {
			e := g.Spawn(ecs.BufferOf(make([]waypoint, 100_000)...))
			ecs.Set(g.World, e, ecs.BufferOf(make([]waypoint, 5)...))
			for route := ecs.Mut[ecs.Buffer[waypoint]](g.World, e); route.Len() > left; {
				route.RemoveAt(0)
			}
			g.Shrink()
			assert.Equal(t, left, ecs.Mut[ecs.Buffer[waypoint]](g.World, e).Len())
		}
	}), 50_000)
}

func TestFramesFreeWhatBuffersAndArenasNeededOnce(t *testing.T) {
	assert.Less(t, heapOf(t, func(g game) {
		routes := [][]waypoint{{{1, 2}}, {{1, 2}, {3, 4}, {5, 6}}}
		es := []ecs.Entity{g.Spawn(ecs.BufferOf(routes[0]...)), g.Spawn(ecs.BufferOf(routes[1]...))}
		ecs.Resource[errand](g.World).steps = 200_000
		g.frames(t, 1)
		ecs.Resource[errand](g.World).steps = 1
		g.frames(t, quietFrames)
		for i, e := range es {
			assert.Equal(t, routes[i], ecs.Mut[ecs.Buffer[waypoint]](g.World, e).Items())
		}
	}), 100_000)
}

func TestBuffersAndArenasThatAreFilledAndDrainedAllocateNothing(t *testing.T) {
	g := newGame(t, 1)
	defer g.app.Close()
	g.spawnN(10, ecs.Buffer[waypoint]{})
	cycle := func() {
		for range 4 {
			ecs.Resource[errand](g.World).steps = 50_000
			g.frames(t, 1)
			ecs.Resource[errand](g.World).steps = 0
			g.frames(t, 99)
		}
	}
	cycle()
	assert.Zero(t, testing.AllocsPerRun(4, cycle)) // over several, as the count includes the Go runtime's own
}

func TestWavesThatKeepComingAllocateNothing(t *testing.T) {
	g := newGame(t, 1)
	defer g.app.Close()
	cycle := func() {
		ecs.SpawnN(g.World, 10_000, func(int) body { return body{life: 2} })
		ecs.SetAll(g.World, newEveryoneQuery(g.World), shield{})
		g.frames(t, 100)
	}
	cycle()
	cycle()
	runtime.GC()
	assert.Zero(t, testing.AllocsPerRun(4, cycle))
}
