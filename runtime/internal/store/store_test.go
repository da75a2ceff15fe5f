package store

import (
	"sync"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

var number, word = declared[int](Enableable), declared[string](0)

func declared[T any](flags Flags) *Type {
	t := new(Type)
	Declare[T](t, Plain, flags)
	return t
}

// numbered returns a world whose entities have the numbers from 0, and a view of them.
func numbered(n int) (*World, []entity.Entity, View) {
	w := new(World)
	w.Init()
	es := make([]entity.Entity, n)
	for i := range es {
		es[i] = w.Spawn(Value{number, unsafe.Pointer(&i)})
	}
	return w, es, w.NewQuery(Filter{Columns: []Term{{Type: number, Write: true}}}).View(&w.lease)
}

func TestEveryKindHasTraitsAndNoOtherValueDoes(t *testing.T) {
	for k := Plain; k <= ManyRelation; k++ {
		assert.NotEmpty(t, k.Traits().Noun)
	}
	assert.Panics(t, func() { Declare[int](new(Type), ManyRelation+1, 0) })
}

func TestASmallBatchFillsTheChunkThatHasRoomAndThenAnother(t *testing.T) {
	w, es, all := numbered(ChunkRows + 5)
	for _, e := range es[:ChunkRows-2] {
		*(*string)(w.SetPlain(e, word)) = "old"
	}
	without := w.NewQuery(Filter{With: []*Type{number}, Without: []*Type{word}}).View(&w.lease)
	require.NoError(t, w.SetAll(without, Value{word, unsafe.Pointer(new("new"))}))
	for i, e := range es {
		assert.Equal(t, i, *(*int)(w.Get(e, number)))
		assert.Equal(t, i < ChunkRows-2, *(*string)(w.Get(e, word)) == "old")
	}
	var lengths []int
	for it := all.Iter(); it.Next(); {
		lengths = append(lengths, it.Len())
	}
	assert.Equal(t, []int{ChunkRows, 5}, lengths)
}

func TestWalksThatShareAChunkSkipDisabledRowsAndKeepTheLatestStamp(t *testing.T) {
	w, es, v := numbered(200)
	for _, i := range []int{0, 63, 64, 99, 100, 101, 199} {
		w.SetEnabled(es[i], number, false)
	}
	spans := v.v.query.Spans(nil)
	runs := func(from, to Position, tick uint64) (got [][2]int) {
		var walk Walk
		for walk.Start(spans, from, to, tick); walk.Next(); {
			got = append(got, [2]int{*Column[int](&walk.Rows, 0), walk.Rows.Len()})
		}
		return got
	}
	assert.Equal(t, [][2]int{{102, 97}}, runs(Position{0, 70 + 29}, Position{1, 0}, 9))
	assert.Equal(t, [][2]int{{1, 62}, {65, 5}}, runs(Position{}, Position{0, 70}, 5))
	assert.Empty(t, runs(Position{0, 99}, Position{0, 102}, 20))
	assert.True(t, spans[0].Touched(number, 8))
	assert.False(t, spans[0].Touched(number, 9))
}

func TestAQuerysIndexFollowsItsChunks(t *testing.T) {
	w, es, _ := numbered(2)
	v := w.NewQuery(Filter{Columns: []Term{{Type: word}}}).View(&w.lease)
	*(*string)(w.SetPlain(es[0], word)) = "before"
	read := func() string { return *(*string)(v.Locate(es[0]).Required(0, word.Size)) }
	assert.Equal(t, "before", read())
	assert.False(t, v.Locate(es[1]).Found())
	for range 2 * ChunkRows { // moves the first chunk to larger pages, and adds others
		e, _ := w.SpawnPlain(number)
		w.SetPlain(e, word)
	}
	*(*string)(w.Mut(es[0], word)) = "after"
	assert.Equal(t, "after", read())
	w.Despawn(es[0])
	assert.False(t, v.Locate(es[0]).Found())
}

// Under the race detector, this holds that indexes may be made by several readers at once.
func TestReadersMayRunAtOnce(t *testing.T) {
	w, es, v := numbered(2 * ChunkRows)
	v.Len()
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			w.AddShortcut((*int)(nil), number)
			for i, e := range es {
				assert.Equal(t, i, *(*int)(v.Locate(e).Required(0, number.Size)))
				assert.Equal(t, i, *(*int)(w.Shortcut((*int)(nil)).Find(e)))
			}
		})
	}
	readers.Wait()
}

func TestAColumnFitsACacheLineAndKeepsItsVersionAligned(t *testing.T) {
	assert.LessOrEqual(t, unsafe.Sizeof(column{}), uintptr(cacheLine))
	assert.Zero(t, unsafe.Sizeof(column{})%8)
	assert.Zero(t, unsafe.Offsetof(column{}.version)%8)
}
