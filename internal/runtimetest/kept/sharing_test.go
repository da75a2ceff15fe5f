package kept

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// rolledBack returns a new world from a snapshot of w. The snapshot is then overwritten, which must not show.
func rolledBack(t *testing.T, w *ecs.World) *ecs.World {
	var s ecs.Snapshot
	back, other := ecs.NewWorld(), ecs.NewWorld()
	require.NoError(t, w.Save(&s))
	require.NoError(t, back.Restore(&s))
	other.Clone(other.Spawn(Holder{Refs{Ints: slices.Repeat([]int{-1}, 2), Counts: map[int]int{-1: -1}}}))
	require.NoError(t, other.Save(&s))
	require.Equal(t, w.Checksum(), back.Checksum())
	return back
}

func TestEveryKindOfHolderShares(t *testing.T) {
	w := ecs.NewWorld()
	refs := Refs{Ints: []int{1}, Counts: map[int]int{}, Stats: &Stats{1}}
	refs.Lists, refs.Named = [][]int{refs.Ints}, map[int][]int{0: refs.Ints}
	e := w.Spawn(Holder{refs}, ecs.BufferOf(Pocket{refs.Ints}), Rigged{Rig{Weight: new(1), Ammo: refs.Ints, Counts: refs.Counts}})
	twin := w.Clone(e)
	ecs.Resource[Depot](w).Refs = refs
	ecs.Send(w, Parcel{refs})

	w = rolledBack(t, w)
	written := ecs.Resource[Depot](w).Refs
	written.Ints[0], written.Counts[0], written.Stats.N, written.Named[1] = 2, 2, 2, nil
	sent := slices.Collect(ecs.NewEventReader[Parcel](w).All())[0].Refs
	for _, got := range []Refs{ecs.Mut[Holder](w, e).Refs, ecs.Mut[Holder](w, twin).Refs, sent} {
		assert.Equal(t, Refs{
			Ints: []int{2}, Lists: [][]int{{2}}, Counts: map[int]int{0: 2}, Named: map[int][]int{0: {2}, 1: nil}, Stats: &Stats{2},
		}, got)
	}
	assert.Equal(t, []int{2}, ecs.Mut[ecs.Buffer[Pocket]](w, twin).At(0).Ints)
	assert.Equal(t, []int{2}, ecs.Mut[Rigged](w, twin).Rig.Ammo)
	assert.Equal(t, map[int]int{0: 2}, ecs.Mut[Rigged](w, twin).Rig.Counts)
	assert.Equal(t, []int{1}, refs.Ints, "the original is apart")
}

func TestWhatCloneCopiesIsSharedAgain(t *testing.T) {
	w, art, named := ecs.NewWorld(), []int{1}, new(1)
	e := w.Spawn(Rigged{Rig{Weight: new(1), Names: map[string]*int{"a": named}, Any: named, Art: art}})
	twin := w.Clone(e)
	other := w.Spawn(Rigged{Rig{Weight: new(1), Names: map[string]*int{"b": named}}})
	ecs.Mut[Rigged](w, twin).Rig.Age++

	w = rolledBack(t, w)
	a, b, c := ecs.Mut[Rigged](w, e).Rig, ecs.Mut[Rigged](w, twin).Rig, ecs.Mut[Rigged](w, other).Rig
	assert.Same(t, a.Weight, b.Weight)
	assert.NotSame(t, a.Weight, c.Weight)
	assert.Same(t, a.Names["a"], c.Names["b"])
	assert.Same(t, a.Names["a"], b.Any)
	assert.NotSame(t, named, b.Any)
	assert.Same(t, &art[0], &b.Art[0], "Clone leaves it")
	a.Names["c"] = nil
	assert.Len(t, b.Names, 2)
}

func TestReferencesIntoOtherValues(t *testing.T) {
	w := ecs.NewWorld()
	depot, nodes := ecs.Resource[Depot](w), make([]Node, 3)
	nodes[0].Kids, nodes[1].Ints = nodes[1:], append(nodes[1].Room[:0], 7)
	depot.Refs = Refs{Ints: depot.Ring[:1], Grid: make([][2]int, 2), All: make([]Stats, 2), Nodes: nodes}
	e := w.Spawn(Holder{Refs{Lists: [][]int{depot.Ring[2:], depot.Grid[1][1:]}, Stats: &depot.All[1]}})
	f := w.Spawn(Holder{Refs{Stats: &depot.Best}})

	w = rolledBack(t, w)
	depot, refs := ecs.Resource[Depot](w), ecs.Mut[Holder](w, e)
	assert.Same(t, &depot.Ring[0], &depot.Ints[0])
	assert.Same(t, &depot.Ring[2], &refs.Lists[0][0])
	assert.Same(t, &depot.Grid[1][1], &refs.Lists[1][0])
	assert.Same(t, &depot.All[1], refs.Stats)
	assert.Same(t, &depot.Best, ecs.Mut[Holder](w, f).Stats)
	assert.Same(t, &depot.Nodes[1], &depot.Nodes[0].Kids[0])
	assert.Equal(t, []int{7}, depot.Nodes[1].Ints)
}

func TestAMapThatHoldsItselfIsRefused(t *testing.T) {
	w, links := ecs.NewWorld(), map[int]Node{}
	links[0] = Node{Links: links}
	w.Spawn(Holder{Refs{Nodes: []Node{{Links: links}}}})
	assert.ErrorContains(t, w.Save(new(ecs.Snapshot)), "holds itself")
}

func TestSpareCapacity(t *testing.T) {
	w, rigs := ecs.NewWorld(), []Rig{{Weight: new(1)}, {}, {Weight: new(2)}, {Age: 1}}
	e := w.Spawn(Holder{Refs{Ints: []int{1, 2, 3}[:1], Rigs: rigs[:1]}})
	w.Spawn(Holder{Refs{Rigs: rigs[2:3]}})
	refs := ecs.Mut[Holder](rolledBack(t, w), e)
	assert.Equal(t, []int{1, 2, 3}, refs.Ints[:cap(refs.Ints)])
	assert.Equal(t, []Rig{{Weight: new(1)}, {}, {Weight: new(2)}, {}}, refs.Rigs[:cap(refs.Rigs)], "Clone would panic on the second and the last")
}

// The same random program runs on two worlds, one of which is restored again and again from one reused snapshot.
func TestRollbackChangesNoFuture(t *testing.T) {
	const entities = 8
	step := func(w *ecs.World, es []ecs.Entity, r *rand.Rand) {
		pick := func() *Refs {
			if i := r.IntN(entities + 1); i < entities {
				return &ecs.Mut[Holder](w, es[i]).Refs
			}
			return &ecs.Resource[Depot](w).Refs
		}
		a, b, n := pick(), pick(), r.IntN(1000)
		high := r.IntN(cap(b.Ints) + 1)
		low := r.IntN(high + 1)
		switch r.IntN(12) {
		case 0:
			a.Ints = make([]int, n%4, 4+n%8)
		case 1:
			a.Ints = b.Ints[low:high]
		case 2:
			a.Ints = b.Ints[low:high:high]
		case 3, 4:
			a.Ints = append(b.Ints, n)
		case 5:
			a.Lists = append(b.Lists[:r.IntN(min(cap(b.Lists), 5)+1)], b.Ints)
		case 6:
			for _, list := range slices.Concat(b.Lists, [][]int{b.Named[n%3]}) {
				a.Ints = append(list[:len(list)/2], n)
			}
		case 7:
			a.Named = map[int][]int{n % 3: b.Ints}
		case 8:
			if b.Named != nil {
				a.Named, b.Named[n%3] = b.Named, a.Ints
			}
		case 9:
			a.Ints = ecs.Resource[Depot](w).Ring[n%4:]
		case 10:
			a.Stats = &Stats{n}
		default:
			if b.Stats != nil {
				a.Stats, b.Stats.N = b.Stats, n
			}
		}
	}
	for seed := range uint64(20) {
		var s ecs.Snapshot
		var es []ecs.Entity
		straight, rolled := ecs.NewWorld(), ecs.NewWorld()
		for range entities {
			straight.Spawn(Holder{})
			es = append(es, rolled.Spawn(Holder{}))
		}
		for i := range uint64(200) {
			require.NoError(t, rolled.Save(&s))
			step(rolled, es, rand.New(rand.NewPCG(seed, ^i)))
			require.NoError(t, rolled.Restore(&s))
			step(rolled, es, rand.New(rand.NewPCG(seed, i)))
			step(straight, es, rand.New(rand.NewPCG(seed, i)))
			require.Equal(t, straight.Checksum(), rolled.Checksum(), "seed %d, step %d", seed, i)
		}
	}
}

func TestWorldsAreRestoredAtOnce(t *testing.T) {
	var s ecs.Snapshot
	w := ecs.NewWorld()
	e := w.Spawn(Holder{Refs{Ints: []int{0}, Counts: map[int]int{}}})
	twin := w.Clone(e)
	require.NoError(t, w.Save(&s))
	var group sync.WaitGroup
	for n := range 4 {
		group.Go(func() {
			w := ecs.NewWorld()
			assert.NoError(t, w.Restore(&s))
			ecs.Mut[Holder](w, e).Ints[0] += n
			assert.Equal(t, []int{n}, ecs.Mut[Holder](w, twin).Ints)
		})
	}
	group.Wait()
}

func TestAWarmSaveOfSlicesAllocatesNothing(t *testing.T) {
	var s ecs.Snapshot
	w, template := ecs.NewWorld(), []int{1, 2}
	for i := range 1000 {
		w.Spawn(Holder{Refs{Ints: make([]int, i%5), Lists: [][]int{template}}}, Owner{template})
	}
	assert.Zero(t, testing.AllocsPerRun(3, func() { assert.NoError(t, w.Save(&s)) }))
}

func BenchmarkReferences(b *testing.B) {
	const n = 100_000
	template := make([]int, 4)
	for _, c := range []struct {
		name  string
		value func() any
	}{
		{"Owned", func() any { return Owner{template} }},
		{"Apart", func() any { return ecs.BufferOf(Pocket{make([]int, 4)}) }},
		{"Shared", func() any { return ecs.BufferOf(Pocket{template}) }},
		{"Cloned", func() any { return Rigged{Rig{Weight: new(1), Ammo: make([]int, 4)}} }},
	} {
		var s ecs.Snapshot
		w := ecs.NewWorld()
		for range n {
			w.Spawn(c.value())
		}
		for i, op := range []func(*ecs.Snapshot) error{w.Save, w.Restore} {
			b.Run(fmt.Sprint(c.name, "/", []string{"Save", "Restore"}[i]), func(b *testing.B) {
				require.NoError(b, w.Save(&s))
				b.ReportAllocs()
				for b.Loop() {
					require.NoError(b, op(&s))
				}
			})
		}
	}
}
