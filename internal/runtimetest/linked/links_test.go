package linked

import (
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

type entities = []ecs.Entity

func from[T any, P ecs.Component[T]](w *ecs.World, e ecs.Entity) []T {
	return slices.Collect(ecs.NewLinks[T, P](w).From(e))
}

func of[T any, P ecs.Component[T]](w *ecs.World, e ecs.Entity) entities {
	return slices.Collect(ecs.NewRelated[T, P](w).Of(e))
}

func crowd(w *ecs.World, n int) (all entities) {
	for range n {
		all = append(all, ecs.Spawn(w, name("")))
	}
	return all
}

func start(t *testing.T, w *ecs.World, workers int) *ecs.App {
	app, err := ecs.NewApp(w, Schedule, ecs.Workers(workers))
	require.NoError(t, err)
	t.Cleanup(app.Close)
	return app
}

func TestLinkingAgainKeepsThePlace(t *testing.T) {
	w := ecs.NewWorld()
	p := crowd(w, 3)
	ecs.Link(w, p[0], likes{p[2], 1})
	ecs.Link(w, p[0], likes{p[1], 2})
	ecs.Link(w, p[1], likes{p[2], 3})
	ecs.Link(w, p[0], likes{p[2], 4})
	assert.Equal(t, []likes{{p[2], 4}, {p[1], 2}}, from[likes](w, p[0]))
	assert.Equal(t, entities{p[0], p[1]}, of[likes](w, p[2]))

	assert.True(t, ecs.Unlink[likes](w, p[0], p[2]))
	assert.False(t, ecs.Unlink[likes](w, p[0], p[2]))
	ecs.Link(w, p[0], likes{p[2], 5})
	assert.Equal(t, []likes{{p[1], 2}, {p[2], 5}}, from[likes](w, p[0]))
	assert.Equal(t, entities{p[1], p[0]}, of[likes](w, p[2]))
}

func TestSpawningLinks(t *testing.T) {
	w := ecs.NewWorld()
	p := crowd(w, 3)
	dead := p[2]
	w.Despawn(dead)

	e := w.Spawn(likes{p[1], 1}, likes{dead, 2}, fan{"Ann", likes{p[0], 3}}, likes{}, likes{p[1], 4})
	assert.Equal(t, []likes{{p[1], 4}, {p[0], 3}}, from[likes](w, e))
	assert.Equal(t, []likes{{p[0], 5}}, from[likes](w, ecs.Spawn(w, likes{p[0], 5})))

	for _, e := range (entities{w.Spawn(likes{dead, 1}), w.Spawn(likes{}), w.Spawn(needs{})}) {
		assert.Equal(t, []bool{true, false, false}, []bool{w.Alive(e), ecs.Has[likes](w, e), ecs.Has[needs](w, e)})
	}
	assert.False(t, w.Alive(w.Spawn(needs{p[0]}, needs{dead})))
	assert.Empty(t, of[needs](w, p[0]))
}

func TestAStaleHandleReachesNoLink(t *testing.T) {
	w := ecs.NewWorld()
	stale := w.Spawn()
	w.Despawn(stale)
	e := w.Spawn() // in the same slot
	ecs.Link(w, e, likes{e, 1})
	for _, ends := range []entities{{stale, e}, {e, stale}, {{}, e}, {e, {}}} {
		_, found := ecs.NewLinks[likes](w).Get(ends[0], ends[1])
		assert.Equal(t, make([]bool, 3), []bool{found, ecs.Unlink[likes](w, ends[0], ends[1]), ecs.Link(w, ends[0], likes{ends[1], 2})})
	}
	assert.Empty(t, from[likes](w, stale))
	assert.Equal(t, []likes{{e, 1}}, from[likes](w, e))
}

// The analyzer reports these calls where it can see their types.
func refusals[One, Many any, P ecs.Component[One], Q ecs.Component[Many]](t *testing.T) {
	w := ecs.NewWorld()
	e := w.Spawn()
	for _, call := range []func(){
		func() { ecs.Link[One, P](w, e, *new(One)) }, func() { ecs.Unlink[One, P](w, e, e) }, func() { ecs.NewLinks[One, P](w) },
	} {
		assert.PanicsWithValue(t, "ecs: linked.loves has no links; declare it //ecs:relation many, or use ecs.Set, ecs.Get and ecs.Remove", call)
	}
	for _, call := range []func(){
		func() { ecs.Get[Many, Q](w, e) }, func() { ecs.Mut[Many, Q](w, e) }, func() { ecs.NewLookup[Many, Q](w) },
	} {
		assert.PanicsWithValue(t, "ecs: an entity may have many linked.likes, so it has no one value; read them with ecs.NewLinks, and change one with ecs.Link", call)
	}
}

func TestTheWrongKindIsRefused(t *testing.T) {
	refusals[loves, likes](t)
	refusals[loves, fan](t)
}

func TestAZeroReaderNamesItsConstructor(t *testing.T) {
	e := ecs.NewWorld().Spawn()
	const links = "ecs: a zero ecs.Links cannot be used; take it as a system's parameter, or make it with ecs.NewLinks"
	assert.PanicsWithValue(t, links, func() { ecs.Links[likes]{}.Get(e, e) })
	assert.PanicsWithValue(t, links, func() { count(ecs.Links[likes]{}.From(e)) })
	assert.PanicsWithValue(t, strings.ReplaceAll(links, "Links", "Related"), func() { count(ecs.Related[likes]{}.Of(e)) })
}

// Whatever a loop's body does, the loop yields in order those of the first links that are still there.
func TestChangesInsideALoop(t *testing.T) {
	for seed := range uint64(200) {
		w, rng := ecs.NewWorld(), rand.New(rand.NewPCG(seed, 2))
		e, waiting := w.Spawn(), crowd(w, 12)
		for _, target := range waiting {
			ecs.Link(w, e, likes{Target: target})
		}
		targets := slices.Clone(waiting)
		for l := range ecs.NewLinks[likes](w).From(e) {
			require.NotEmpty(t, waiting)
			require.Equal(t, waiting[0], l.Target)
			waiting = waiting[1:]
			at := slices.Index(targets, l.Target)
			for range rng.IntN(5) {
				target := targets[min(max(at+rng.IntN(5)-2, 0), len(targets)-1)]
				waiting = slices.DeleteFunc(waiting, func(o ecs.Entity) bool { return o == target })
				if rng.IntN(2) == 0 {
					w.Despawn(target)
				}
				ecs.Unlink[likes](w, e, target)
				switch rng.IntN(12) {
				case 0, 1, 2:
					ecs.Link(w, e, likes{Target: target})
				case 3, 4:
					ecs.Link(w, w.Spawn(), likes{Target: e})
				case 5, 6:
					w.Shrink()
				case 7:
					w.Despawn(e)
					w.Spawn(likes{Target: targets[11]})
					waiting = nil
				}
			}
		}
		require.Empty(t, waiting)
	}
}

func TestALinkOwnsItsOwnedFields(t *testing.T) {
	w := ecs.NewWorld()
	outsider, root := w.Spawn(), w.Spawn()
	child := w.Spawn(ecs.ChildOf{Target: root})
	witnesses := entities{root, outsider}
	ecs.Link(w, root, owes{Target: child, Witnesses: witnesses})
	ecs.Link(w, root, owes{Target: outsider})
	ecs.Link(w, outsider, owes{Target: root})
	clear(witnesses)

	twin := w.Clone(root)
	twinChild := of[ecs.ChildOf](w, twin)[0]
	assert.Equal(t, []owes{{Target: child, Witnesses: entities{root, outsider}}, {Target: outsider}}, from[owes](w, root))
	assert.Equal(t, []owes{{Target: twinChild, Witnesses: entities{twin, outsider}}, {Target: outsider}}, from[owes](w, twin))
	assert.Empty(t, of[owes](w, twin))
}

// relink gives e those links, and no others.
func relink(w *ecs.World, e ecs.Entity, links ...likes) {
	ecs.Remove[likes](w, e)
	for _, l := range links {
		ecs.Link(w, e, l)
	}
}

func TestChangeFilters(t *testing.T) {
	w := ecs.NewWorld()
	app, p := start(t, w, 1), crowd(w, 4)
	e, just := p[0], entities{p[0]}
	var s ecs.Snapshot
	for i, step := range []struct {
		edit func()
		want seen
	}{
		{func() { ecs.Link(w, e, likes{p[1], 1}) }, seen{added: just}},
		{func() {}, seen{}},
		{func() { ecs.Link(w, e, likes{p[2], 1}) }, seen{changed: just}},
		{func() { ecs.Link(w, e, likes{p[3], 1}) }, seen{changed: just}},
		{func() { ecs.Link(w, e, likes{p[2], 1}) }, seen{}},
		{func() { ecs.Link(w, e, likes{p[2], 2}) }, seen{changed: just}},
		{func() { ecs.Link(w, e, likes{p[2], 9}); ecs.Link(w, e, likes{p[2], 2}) }, seen{}},
		{func() { ecs.Link(w, e, likes{e, 1}); ecs.Unlink[likes](w, e, e) }, seen{}},
		{func() { relink(w, e, likes{p[1], 1}, likes{p[2], 2}, likes{p[3], 1}) }, seen{}},
		{func() { relink(w, e, likes{p[2], 2}, likes{p[1], 1}, likes{p[3], 1}) }, seen{changed: just}},
		{func() { ecs.Unlink[likes](w, e, p[3]) }, seen{changed: just}},
		{func() { ecs.Set(w, e, ecs.Disabled{}) }, seen{}},
		{func() { ecs.Remove[ecs.Disabled](w, e) }, seen{}},
		{func() { ecs.Set(w, e, ecs.Disabled{}) }, seen{}},
		{func() { ecs.Link(w, e, likes{p[2], 3}) }, seen{}},
		{func() { ecs.Remove[ecs.Disabled](w, e) }, seen{changed: just}},
		{func() { ecs.Set(w, e, ecs.Disabled{}); ecs.Link(w, e, likes{p[2], 4}) }, seen{}},
		{func() { ecs.Link(w, e, likes{p[2], 3}); ecs.Remove[ecs.Disabled](w, e) }, seen{}},
		{func() { w.Despawn(p[1]) }, seen{changed: just}},
		{func() { ecs.Unlink[likes](w, e, p[2]) }, seen{removed: just}},
	} {
		step.edit()
		require.NoError(t, w.Save(&s))
		for range 2 { // the second time after a restore
			w.Shrink()
			require.NoError(t, app.Update(0))
			assert.Equal(t, step.want, *ecs.Resource[seen](w), "step %d", i)
			*ecs.Resource[seen](w) = seen{}
			require.NoError(t, w.Restore(&s))
		}
		require.NoError(t, app.Update(0))
		*ecs.Resource[seen](w) = seen{}
	}
}

func TestAHookSeesTheLinksButCannotChangeThem(t *testing.T) {
	w := ecs.NewWorld()
	p := crowd(w, 4)
	first := w.Spawn(voice{}, needs{p[0]}, needs{p[1]})
	w.Spawn(voice{}, needs{p[0]}, needs{p[1]}, needs{first})
	w.Despawn(p[1])
	assert.Equal(t, []int{3, 2}, ecs.Resource[seen](w).needed)
	assert.Equal(t, 3, w.Len())

	meddler := w.Spawn(voice{meddles: true}, needs{p[2]}, needs{p[3]})
	assert.Panics(t, func() { ecs.Remove[voice](w, meddler) })
	assert.Len(t, from[needs](w, meddler), 2)
}

// society returns a world of several chunks, in which mingle keeps linking and unlinking.
func society() *ecs.World {
	w, rng := ecs.NewWorld(), rand.New(rand.NewPCG(1, 3))
	p := crowd(w, 6000)
	ecs.SetAll(w, newPeopleQuery(w), mood(1))
	for range 4 * len(p) {
		ecs.Link(w, p[rng.IntN(len(p))], likes{p[rng.IntN(len(p))], rng.Int32N(1000)})
	}
	return w
}

func TestTheFutureIsTheSame(t *testing.T) {
	play := func(workers int, between func(*ecs.World)) uint64 {
		w := society()
		app := start(t, w, workers)
		for range 3 {
			require.NoError(t, app.Update(0))
			between(w)
		}
		return w.Checksum()
	}
	want := play(1, func(*ecs.World) {})
	assert.NotEqual(t, society().Checksum(), want)
	assert.Equal(t, want, play(3, (*ecs.World).Shrink))
	assert.Equal(t, want, play(2, func(w *ecs.World) {
		var s ecs.Snapshot
		require.NoError(t, w.Save(&s))
		w.Reset()
		require.NoError(t, w.Restore(&s))
	}))
}

func count[T any](seq iter.Seq[T]) (n int) {
	for range seq {
		n++
	}
	return n
}

func TestASteadyStateAllocatesNothing(t *testing.T) {
	w := ecs.NewWorld()
	p, links, next := crowd(w, 300), ecs.NewLinks[likes](w), 0
	var s ecs.Snapshot
	cycle := func() {
		hub := ecs.Spawn(w, name(""))
		for i, e := range p {
			ecs.Link(w, hub, likes{Target: e})
			ecs.Unlink[likes](w, e, p[(i+next)%len(p)])
			ecs.Link(w, e, likes{Target: p[(i+next+1)%len(p)]})
		}
		next++
		if count(links.From(hub)) != len(p) || w.Save(&s) != nil || w.Restore(&s) != nil {
			t.Fail()
		}
		w.Despawn(hub)
	}
	cycle()
	assert.Zero(t, testing.AllocsPerRun(20, cycle))
}
