package sched

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

var count, tag = declared[int](), declared[struct{}]()

func declared[T any]() *store.Type {
	t := new(store.Type)
	store.Declare[T](t, store.Plain, 0)
	return t
}

// counts returns a world whose entities count from 0, the last of them tagged.
func counts(untagged, tagged int) *world.World {
	w := world.New(0)
	for i := range untagged + tagged {
		e, p := w.Store().SpawnPlain(count)
		*(*int)(p) = i
		if i >= untagged {
			w.Store().SetPlain(e, tag)
		}
	}
	return w
}

// eachRun returns a pure system that is given the first count and the length of each of its runs.
func eachRun(name string, visit func(first, n int), with ...*store.Type) *System {
	return &System{
		Name: name, Split: true, PerEntity: true, Pure: true,
		Rows: &store.Filter{Columns: []store.Term{{Type: count, Write: true}}, With: with},
		Run: func(c *Call) error {
			for c.Next() {
				visit(*store.Column[int](&c.Rows, 0), c.Rows.Len())
			}
			return nil
		},
	}
}

func update1(t *testing.T, w *world.World, workers int, systems ...*System) {
	var nodes []Node
	for i, s := range systems {
		nodes = append(nodes, Node{System: s, After: []Edge{{From: i - 1}}[:min(i, 1)]})
	}
	app, err := NewApp(w, &Schedule{Update: nodes}, Config{Workers: workers, FixedStep: time.Second, MaxSteps: 1})
	require.NoError(t, err)
	defer app.Close()
	require.NoError(t, app.Update(0))
}

type runLog struct {
	mu   sync.Mutex
	runs [][2]int
}

func (l *runLog) add(first, n int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.runs = append(l.runs, [2]int{first, n})
}

// covers checks that the runs are the counts from first up to end, each once.
func (l *runLog) covers(t *testing.T, first, end int) {
	slices.SortFunc(l.runs, func(a, b [2]int) int { return a[0] - b[0] })
	for _, run := range l.runs {
		require.Equal(t, first, run[0])
		first += run[1]
	}
	require.Equal(t, end, first)
}

func TestEveryRowIsInOnePart(t *testing.T) {
	for _, workers := range []int{1, 2, 3, 100} {
		for _, size := range [][2]int{{0, 1}, {1, 0}, {3, 2}, {500, 0}, {0, 500}, {4096, 17}, {9000, 5000}} {
			t.Run(fmt.Sprint(workers, size), func(t *testing.T) {
				var all, tagged runLog
				update1(t, counts(size[0], size[1]), workers, eachRun("all", all.add), eachRun("tagged", tagged.add, tag))
				all.covers(t, 0, size[0]+size[1])
				tagged.covers(t, size[0], size[0]+size[1])
			})
		}
	}
}

func TestAChunkIsDividedOnlyForAPerEntitySystemOnSeveralWorkers(t *testing.T) {
	runs := func(workers int, perEntity bool) [][2]int {
		var log runLog
		s := eachRun("s", log.add)
		s.PerEntity = perEntity
		update1(t, counts(512, 0), workers, s)
		log.covers(t, 0, 512)
		return log.runs
	}
	assert.Equal(t, [][2]int{{0, 512}}, runs(1, true))
	assert.Equal(t, [][2]int{{0, 512}}, runs(2, false))
	assert.Equal(t, [][2]int{{0, 64}, {64, 64}, {128, 64}, {192, 64}, {256, 64}, {320, 64}, {384, 64}, {448, 64}}, runs(2, true))
}

func TestOnlyPureNeighboursInterleave(t *testing.T) {
	order := func(pure bool) (got string) {
		a, b := eachRun("a", func(int, int) { got += "a" }), eachRun("b", func(int, int) { got += "b" })
		b.Pure = pure
		update1(t, counts(2*store.ChunkRows, 0), 1, a, b)
		return got
	}
	assert.Equal(t, "aabb", order(false))
	if !store.Debug {
		assert.Equal(t, "abab", order(true))
	}
}

// A kernel may panic. The panic reported must be the one that running the systems one by one meets.
func TestTheEarlierOfInterleavedSystemsPanicsFirst(t *testing.T) {
	for _, workers := range []int{1, 2, 8} {
		var log runLog
		const n = 3 * store.ChunkRows
		first := eachRun("first", func(first, rows int) {
			log.add(first, rows)
			if first+rows == n {
				panic("at the last row")
			}
		})
		second := eachRun("second", func(int, int) { panic("at once") })
		func() {
			defer func() { assert.Equal(t, "first", recover().(*Panic).System) }()
			update1(t, counts(n, 0), workers, first, second)
		}()
		log.covers(t, 0, n)
	}
}
