package frames

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
)

func TestFixedReaderSeesEachEventOnceAtAnyFrameRate(t *testing.T) {
	for _, rate := range []time.Duration{144, 60, 23} {
		w := ecs.NewWorld()
		app := start(t, w)
		var sent []Key
		for k := range Key(500) {
			ecs.Send(w, k)
			sent = append(sent, k)
			require.NoError(t, app.Update(time.Second/rate))
		}
		require.NoError(t, app.Step())
		assert.Equal(t, Heard{sent[:1], sent, sent}, *ecs.Resource[Heard](w))
	}
}

func TestEventsAreOrderedBySystemThenRow(t *testing.T) {
	atEachWorkerCount(t, func(t *testing.T, workers ecs.Option) {
		const n = 10_000
		w := ecs.NewWorld()
		ecs.SpawnN(w, n, func(i int) Pinger { return Pinger(i + 1) })
		ears := []ecs.Entity{w.Spawn(Ear{}), w.Spawn(Ear{}, Counting{})}
		outside := ecs.NewEventReader[Ping](w)
		app := start(t, w, workers)
		want := make([]Ping, 2*n)
		for i := range n {
			want[i], want[n+i] = Ping(i+1), Ping(-i-1)
		}
		for _, before := range []int{0, 2 * n} {
			frame(t, app)
			assert.Equal(t, want, slices.Collect(outside.All()))
			for _, e := range ears {
				assert.Equal(t, Ear{before, 2 * n}, *ecs.Mut[Ear](w, e))
			}
		}
	})
}

func TestReaderWhoseConditionIsFalse(t *testing.T) {
	w := ecs.NewWorld()
	app := start(t, w)
	pinger := w.Spawn()
	for k, closed := range []bool{false, true, true, true, false, false} {
		ecs.Send(w, Key(k))
		ecs.Resource[Gate](w).Closed = closed
		ecs.Send(w, Key(10+k))
		ecs.Set(w, pinger, Pinger(1+k))
		frame(t, app)
	}
	assert.Equal(t, []Key{0, 10, 1, 14, 5, 15}, ecs.Resource[Heard](w).Gated)
	assert.Equal(t, Pings{Before: []Ping{1, 5}, After: []Ping{1, 5, 6}, Timed: []Ping{1, 2, 5, 6}}, *ecs.Resource[Pings](w))
}

func TestOutsideReader(t *testing.T) {
	w := ecs.NewWorld()
	r := ecs.NewEventReader[Key](w)
	for k := range Key(3) {
		ecs.Send(w, k)
	}
	for k := range r.All() {
		ecs.Send(w, k+10)
		break
	}
	assert.Equal(t, 3, r.Len())
	assert.Equal(t, []Key{1, 2, 10}, slices.Collect(r.All()))
	for k := range Key(5000) {
		ecs.Send(w, k)
		require.Equal(t, []Key{k}, slices.Collect(r.All()))
	}
	assert.Less(t, ecs.NewEventReader[Key](w).Len(), 2000, "read events are dropped without an app too")
	r.Close()
	ecs.Send(w, Key(0))
	assert.Empty(t, slices.Collect(r.All()))
}

func TestBacklogNamesTheReaderAndLosesNothing(t *testing.T) {
	w := ecs.NewWorld()
	app := start(t, w, ecs.EventBacklog(3))
	for k := range Key(4) {
		ecs.Send(w, k)
	}
	require.NoError(t, app.Update(0), "one frame's events are no backlog")
	assert.ErrorContains(t, app.Update(0), "system frames.Heard.inSteps has left 4 frames.Key events")
	require.NoError(t, app.Step())
	assert.Len(t, ecs.Resource[Heard](w).Fixed, 4)

	idle := ecs.NewEventReader[Key](w)
	for k := range Key(4) {
		ecs.Send(w, k)
	}
	frame(t, app)
	assert.ErrorContains(t, app.Step(), "NewEventReader at signals_test.go")
	idle.Close()
	frame(t, app)
}

func visits(t *testing.T, w *ecs.World, app *ecs.App) Visits {
	t.Helper()
	*ecs.Resource[Visits](w) = Visits{}
	frame(t, app)
	return *ecs.Resource[Visits](w)
}

func TestChangedComparesBits(t *testing.T) {
	w := ecs.NewWorld()
	e := w.Spawn(Health{Name: "ab"})
	app := start(t, w)
	assert.Zero(t, visits(t, w, app).Changed, "an added component has not changed")
	for _, step := range []struct {
		to   Health
		want int
	}{
		{Health{Name: strings.ToLower("AB")}, 0},
		{Health{Name: "ac"}, 1},
		{Health{Name: "ac", HP: math.Copysign(0, -1)}, 1},
		{Health{HP: math.NaN()}, 1},
		{Health{HP: math.NaN()}, 0},
	} {
		ecs.Set(w, e, step.to)
		assert.Equal(t, step.want, visits(t, w, app).Changed, "%v", step.to)
	}
}

func TestSystemsNeverWakeThemselves(t *testing.T) {
	w := ecs.NewWorld()
	e := w.Spawn(Health{}, Healing{}, Wear(0))
	app := start(t, w)
	assert.Equal(t, Visits{Touched: 1, Settings: 1}, visits(t, w, app))
	assert.Zero(t, visits(t, w, app))
	ecs.Mut[Health](w, e).HP = 5
	ecs.Mut[Wear](w, e)
	ecs.Resource[Settings](w).Volume = 3
	assert.Equal(t, Visits{Changed: 1, Touched: 1, Settings: 1}, visits(t, w, app))
	assert.Zero(t, visits(t, w, app))
}

func TestTouchedSkipsOtherChunks(t *testing.T) {
	w := ecs.NewWorld()
	ecs.SpawnN(w, 2*4096, func(int) Wear { return 0 })
	e := w.Spawn(Wear(0))
	app := start(t, w)
	frame(t, app)
	ecs.Set(w, e, Wear(1))
	assert.Equal(t, 1, visits(t, w, app).Touched)
	ecs.Set(w, e, Wear(2))
	ecs.Set(w, e, Counting{})
	assert.Equal(t, 1, visits(t, w, app).Touched, "the change moves with the row")
}

func TestRemovedNeedsTheOtherComponents(t *testing.T) {
	w := ecs.NewWorld()
	lost, dead, plain, back := w.Spawn(Health{}, Healing{}), w.Spawn(Health{}, Healing{}), w.Spawn(Health{}), w.Spawn(Health{}, Healing{})
	app := start(t, w)
	frame(t, app)
	for _, e := range []ecs.Entity{lost, plain, back} {
		ecs.Remove[Health](w, e)
	}
	ecs.Set(w, back, Health{})
	w.Despawn(dead)
	assert.Equal(t, Visits{Removed: 1}, visits(t, w, app))
}

func TestChangedBuffer(t *testing.T) {
	w := ecs.NewWorld()
	e := w.Spawn(ecs.BufferOf[Note](1, 2))
	app := start(t, w)
	frame(t, app)
	ecs.Mut[ecs.Buffer[Note]](w, e).Set(0, 3)
	frame(t, app)
	ecs.Set(w, e, Sprout{})
	frame(t, app)
	assert.Equal(t, Log{"[1 2] [3 2]"}, takeLog(w))
}

func TestChangeFiltersSurviveTheTickWrapping(t *testing.T) {
	w := ecs.NewWorld()
	store := (*ecsimpl.World)(w).Store()
	store.Advance(-200)
	e := w.Spawn(Health{}, Wear(0))
	app := start(t, w)
	frame(t, app)
	require.Greater(t, store.Tick(), uint64(math.MaxInt64))
	for i := range 10 {
		assert.Zero(t, visits(t, w, app))
		ecs.Set(w, e, Health{HP: float64(i + 1)})
		ecs.Set(w, e, Wear(0))
		assert.Equal(t, Visits{Changed: 1, Touched: 1}, visits(t, w, app))
	}
	require.Less(t, store.Tick(), uint64(math.MaxInt64))
}
