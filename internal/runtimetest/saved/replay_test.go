package saved

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// A game is a world with its app. All of its state is in the world.
type game struct {
	*ecs.World
	app *ecs.App
}

func start(t require.TestingT, w *ecs.World, workers int) game {
	app, err := ecs.NewApp(w, Schedule, ecs.Workers(workers))
	require.NoError(t, err)
	return game{w, app}
}

func pick(w *ecs.World, r *ecs.Rand) ecs.Entity {
	q := NewCreaturesQuery(w)
	n := r.IntN(q.Len() + 1)
	for c := range q.Chunks() {
		if n < c.Len() {
			return c.Entity()[n]
		}
		n -= c.Len()
	}
	return ecs.Entity{}
}

// edit makes the change that the number stands for, and returns the entity that it chose.
func edit(w *ecs.World, input uint64) ecs.Entity {
	r := ecs.NewRand(input)
	e, team := pick(w, r), Team{string(rune('A' + r.IntN(3)))}
	switch r.IntN(18) {
	case 0:
		if r.IntN(4) == 0 && w.Len() < 6000 {
			ecs.SpawnN(w, 4200, func(i int) Genes { return Genes{Code: uint64(i)} })
		}
	case 1, 2:
		e = w.Spawn(Genes{Code: input}, Position{1, 2}, team, Shield(r.IntN(100)))
	case 3:
		e = w.Spawn(Genes{Code: input}, Heat(3), ecs.BufferOf(Stop{1}))
	case 4:
		w.Despawn(e)
	case 5:
		ecs.Set(w, e, team)
	case 6:
		ecs.Set(w, e, Bag{[]string{"rope"}, map[string]int32{}})
	case 7, 8:
		ecs.Set(w, e, Follows{pick(w, r), 1})
	case 9:
		e = w.Spawn(Genes{}, ecs.ChildOf{Target: e})
	case 10:
		ecs.SetEnabled[Shield](w, e, r.IntN(3) == 0)
	case 11:
		ecs.SetAll(w, NewSleepersQuery(w), Marked{})
	case 12:
		ecs.SetAll(w, NewCreaturesQuery(w), Position{X: 3})
	case 13:
		ecs.Send(w, Shout(input))
	case 14:
		*ecs.Resource[Mood](w)++
	case 15:
		ecs.Remove[Shield](w, e)
	case 16:
		if r.IntN(4) == 0 {
			w.DespawnAll(NewSleepersQuery(w))
		}
	case 17:
		w.Shrink()
	}
	return e
}

// play applies each input, and returns what could be seen after each.
func (g game) play(t require.TestingT, inputs []uint64) []string {
	seen := []string{}
	for _, input := range inputs {
		e := edit(g.World, input)
		switch input % 5 {
		case 0:
			require.NoError(t, g.app.Step())
		case 1, 2:
			require.NoError(t, g.app.Update(time.Duration(input%30)*time.Millisecond))
		}
		seen = append(seen, fmt.Sprint(e, g.Len(), *ecs.Resource[Total](g.World), g.Checksum()))
	}
	return seen
}

// history is n inputs that depend on the seed alone.
func history(seed uint64, n int) []uint64 {
	r, inputs := ecs.NewRand(seed), make([]uint64, n)
	for i := range inputs {
		inputs[i] = r.Uint64()
	}
	return inputs
}

func drawHistory(t *rapid.T, name string) []uint64 {
	return history(rapid.Uint64().Draw(t, name), rapid.IntRange(0, 40).Draw(t, name+" length"))
}

// checkReplays holds that a world which keep has put back has the future of the one it came from.
func checkReplays(t *rapid.T, keep func(*ecs.World) (putBack func(*ecs.World))) {
	past, future, detour := drawHistory(t, "past"), drawHistory(t, "future"), drawHistory(t, "detour")
	g := start(t, ecs.NewWorld(ecs.Seed(7)), 1)
	defer g.app.Close()
	g.play(t, past)
	putBack, sum := keep(g.World), g.Checksum()
	want := g.play(t, future)

	putBack(g.World)
	g.play(t, detour)
	putBack(g.World)
	require.Equal(t, sum, g.Checksum())
	require.Equal(t, want, g.play(t, future), "in the same world")

	other := start(t, ecs.NewWorld(ecs.Seed(8)), 4)
	defer other.app.Close()
	other.play(t, detour)
	putBack(other.World)
	require.Equal(t, want, other.play(t, future), "in a world with another past and more workers")

	// Something happens before the next app comes, which its systems must hear of.
	resume := func(w *ecs.World) []string {
		require.Equal(t, sum, w.Checksum())
		for _, input := range detour[:len(detour)/4] {
			edit(w, input)
		}
		next := start(t, w, 2)
		defer next.app.Close()
		return next.play(t, future)
	}
	twin, fresh := start(t, ecs.NewWorld(ecs.Seed(7)), 1), ecs.NewWorld()
	twin.play(t, past)
	twin.app.Close()
	putBack(fresh)
	require.Equal(t, resume(twin.World), resume(fresh), "in a world that had no app")
}

func TestSnapshotReplays(t *testing.T) {
	var s ecs.Snapshot // reused, so that whatever an earlier world leaves in it shows
	rapid.Check(t, func(t *rapid.T) {
		checkReplays(t, func(w *ecs.World) func(*ecs.World) {
			require.NoError(t, w.Save(&s))
			return func(w *ecs.World) { require.NoError(t, w.Restore(&s)) }
		})
	})
}

func TestLookingChangesNoChecksum(t *testing.T) {
	quiet, watched := start(t, ecs.NewWorld(), 1), start(t, ecs.NewWorld(), 1)
	defer quiet.app.Close()
	defer watched.app.Close()
	require.NoError(t, quiet.app.Step())
	require.NoError(t, watched.app.Step())
	shouts := ecs.NewEventReader[Shout](watched.World)
	for _, input := range history(3, 200) {
		for range input >> 8 % 3 {
			require.NoError(t, watched.app.Draw())
		}
		ecs.NewRelated[ecs.ChildOf](watched.World)
		require.Equal(t, quiet.play(t, []uint64{input}), watched.play(t, []uint64{input}))
	}
	require.Positive(t, shouts.Len())
	require.Positive(t, ecs.Resource[Screen](watched.World).Drawn)
}
