package store

import (
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// thinned returns a world whose first chunks have room, and whose last is one row above being merged.
func thinned() (*World, []entity.Entity, View) {
	w, es, v := numbered((mergeOpen + 1) * ChunkRows)
	for i, e := range es {
		if i%ChunkRows > mergeRows {
			w.Despawn(e)
		}
	}
	return w, slices.DeleteFunc(es, func(e entity.Entity) bool { return !w.Alive(e) }), v
}

func TestMergedRowsKeepTheirValuesBitsAndStamps(t *testing.T) {
	for _, written := range []bool{false, true} {
		w, es, v := thinned()
		last := es[len(es)-1]
		w.SetEnabled(last, number, false)
		since := w.Tick()
		w.Advance(1)
		if written {
			w.Mut(last, number)
		}
		w.Despawn(es[len(es)-2])

		spans := v.v.query.Spans(nil)
		require.Len(t, spans, mergeOpen)
		for _, s := range spans {
			assert.Equal(t, written && slices.Contains(s.chunk.entities, last), s.Touched(number, since))
		}
		for _, e := range slices.Delete(es, len(es)-2, len(es)-1) {
			require.Equal(t, int(entity.Index(e)), *(*int)(w.Get(e, number)))
			require.Equal(t, e != last, w.Enabled(e, number))
		}
	}
}

func TestChunksWithAValueOfTheirOwnAreNotMerged(t *testing.T) {
	reach := new(Type)
	Declare[int](reach, PerChunk, 0)
	w, es, v := numbered(5 * ChunkRows)
	require.NoError(t, w.SetAll(v, Value{reach, unsafe.Pointer(new(0))}))
	for i, e := range es {
		*(*int)(w.Mut(e, reach)) = i / ChunkRows
		if i%ChunkRows > 0 {
			w.Despawn(e)
		}
	}
	for i := range 5 {
		assert.Equal(t, i, *(*int)(w.Get(es[i*ChunkRows], reach)))
	}
}

func TestGoingBackAndForthMovesNoPages(t *testing.T) {
	for _, n := range []int{1, 100, 3000} {
		w, es, _ := numbered(n)
		toggle := func() {
			for _, e := range es {
				w.SetPlain(e, word)
			}
			for _, e := range es {
				w.Remove(e, word)
			}
			w.Advance(1)
			w.Trim(Idle)
		}
		toggle()
		before := w.ChunkVersion()
		toggle()
		toggle()
		assert.Equal(t, before, w.ChunkVersion(), "%d entities", n)
	}
}

func TestARetiredArchetypeComesBackInItsPlace(t *testing.T) {
	w, es, v := numbered(1)
	spawn := func(n int, with ...*Type) entity.Entity {
		e := w.Spawn(Value{number, unsafe.Pointer(&n)})
		for _, t := range with {
			w.SetPlain(e, t)
		}
		return e
	}
	w.Despawn(es[0])
	for range 100 {
		w.Despawn(spawn(0, declared[struct{}](0)))
	}
	spawn(2, word)
	for range 2 {
		w.Advance(1)
		w.Trim(Idle)
	}
	assert.Len(t, w.archetypes, 1)
	assert.Len(t, v.v.query.Spans(nil), 1)
	assert.Len(t, v.v.query.matches, 1, "all that a frame looks at")

	spawn(1)
	var got []int
	for it := v.Iter(); it.Next(); {
		got = append(got, *Column[int](&it.Rows, 0))
	}
	assert.Equal(t, []int{1, 2}, got)
}

func TestWhereVisitsOnlyTheChunksOfItsValueInOrder(t *testing.T) {
	team, zone := new(Type), new(Type)
	DeclareShared[int](team, 0)
	DeclareShared[int8](zone, 0)
	w, es, _ := numbered(3000)
	v := w.NewQuery(Filter{Columns: []Term{{Type: team}}, Without: []*Type{word}}).View(&w.lease)
	entities := func(v View, keep func(*Chunk) bool) (all []entity.Entity) {
		for it := v.Iter(); it.Next(); {
			if keep(it.chunk) {
				all = append(all, it.Entities()...)
			}
		}
		return all
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 20_000 {
		switch e := es[rng.IntN(len(es))]; rng.IntN(8) {
		case 0:
			w.Remove(e, zone)
		case 1:
			w.SetPlain(e, word)
		case 2, 3:
			w.Remove(e, word)
		case 4, 5:
			_, _ = w.Set(e, Value{zone, unsafe.Pointer(new(int8(rng.IntN(9))))})
		default:
			_, _ = w.Set(e, Value{team, unsafe.Pointer(new(rng.IntN(200)))})
		}
		if i < 5000 || i%50 > 0 {
			continue
		}
		wanted := rng.IntN(200)
		narrow := Where(v, team, wanted)
		want := entities(v, func(c *Chunk) bool { return *(*int)(c.column(team).data) == wanted })
		require.Equal(t, want, entities(narrow, func(*Chunk) bool { return true }))
		require.Equal(t, len(want), narrow.Len())
		it := narrow.Iter()
		require.Empty(t, it.matches)
		require.LessOrEqual(t, len(it.picked), 20)
	}
}

func TestWhereRemembersBoundedlyManyPairsOfValues(t *testing.T) {
	team, zone := new(Type), new(Type)
	DeclareShared[int](team, 0)
	DeclareShared[int16](zone, 0)
	_, _, v := numbered(0)
	const n = 200
	for i := range n * n {
		Where(Where(v, team, i/n), zone, int16(i%n))
	}
	remembered := 0
	for _, narrow := range v.v.narrowed[team].(map[int]View) {
		remembered += len(narrow.v.narrowed[zone].(map[int16]View))
	}
	assert.LessOrEqual(t, remembered, maxNested+1)
}

func TestTheCheckForACycleTakesTheShorterWay(t *testing.T) {
	r, rng := new(relation), rand.New(rand.NewPCG(2, 2))
	at := func(i int) entity.Entity { return entity.FromBits(1<<32 | uint64(i)) }
	const n = 60
	for i := 1; i < n; i++ {
		r.point(at(i), at(max(0, i-1-rng.IntN(4))))
	}
	for e := uint32(1); e <= n; e++ {
		for root := uint32(1); root <= n; root++ {
			up := e
			for up != root && up != 0 {
				up = r.nodes[up-1].target
			}
			require.Equal(t, up == root, r.descends(e, root))
		}
	}

	// This chain has no end, so the walk up returns only if the subtree's size bounds it.
	r.point(at(n), at(n+1))
	r.point(at(n+1), at(n))
	assert.False(t, r.descends(n+1, 1))
}
