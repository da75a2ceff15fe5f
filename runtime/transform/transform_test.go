package transform

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
)

func start(t *testing.T, w *ecs.World, workers int) (frame func()) {
	app := newApp(t, w, Schedule, workers)
	return func() { require.NoError(t, app.Update(0)) }
}

func newApp(t *testing.T, w *ecs.World, plan *ecs.Plan, workers int) *ecs.App {
	app, err := ecs.NewApp(w, plan, ecs.Workers(workers))
	require.NoError(t, err)
	t.Cleanup(app.Close)
	return app
}

// failingPlan is Schedule, but the system at index *at fails as if one that it waits for had: it does not begin.
func failingPlan(at *int) *ecs.Plan {
	plan := &ecs.Plan{Post: slices.Clone(Schedule.Post)}
	for i, n := range plan.Post {
		s := *n.System
		s.If = func(*ecsimpl.Call) bool {
			if *at == i {
				panic("injected")
			}
			return true
		}
		plan.Post[i].System = &s
	}
	return plan
}

// The release's output, which other modules hold, names this hash, and the systems by their places.
func TestReleasedOutputFindsTheSystems(t *testing.T) {
	_ = ECSModel_0d7ed37c274522bd
	var names, want []string
	for _, s := range ECSSystems_0d7ed37c274522bd {
		names = append(names, s.Name)
	}
	for _, dimension := range []string{"2D", "3D"} {
		for _, name := range []string{"adopt", "orphan", "findMoved", "placeRoots", "Propagate"} {
			want = append(want, "transform."+name+dimension)
		}
	}
	assert.Equal(t, want, names)
}

func TestVectors(t *testing.T) {
	assert.Equal(t, float32(5), Vec2{4, 6}.Sub(Vec2{1, 2}).Len())
	assert.Equal(t, float32(7), Vec3{3, 5, 9}.Sub(Vec3{1, 2, 3}).Len())
}

func TestMatrix2D(t *testing.T) {
	assert.Equal(t, Vec2{3, 4}, Local2D{}.Matrix().Point(Vec2{3, 4}))
	p := Local2D{Position: Vec2{10, 0}, Rotation: math.Pi / 2, Scale: Vec2{2, 3}}.Matrix().Point(Vec2{1, 1})
	assert.InDeltaSlice(t, []float32{7, 2}, []float32{p.X, p.Y}, 1e-5)
}

func TestMatrix3D(t *testing.T) {
	assert.Equal(t, Vec3{3, 4, 5}, Local3D{}.Matrix().Point(Vec3{3, 4, 5}))
	third := float32(1 / math.Sqrt(3))
	for want, rotation := range map[Vec3]Quat{
		{11, -3, 2}: AxisAngle(Vec3{X: 1}, math.Pi/2),
		{13, 2, -1}: AxisAngle(Vec3{Y: 1}, math.Pi/2),
		{8, 1, 3}:   AxisAngle(Vec3{Z: 1}, math.Pi/2),
		{13, 1, 2}:  AxisAngle(Vec3{third, third, third}, 2*math.Pi/3),
	} {
		p := Local3D{Vec3{X: 10}, rotation, Vec3{1, 2, 3}}.Matrix().Point(Vec3{1, 1, 1})
		assert.InDeltaSlice(t, []float32{want.X, want.Y, want.Z}, []float32{p.X, p.Y, p.Z}, 1e-5)
	}
}

func TestRandomForests(t *testing.T) {
	for _, workers := range []int{1, 4} {
		testForest(t, workers, func(r *ecs.Rand) Local2D {
			return Local2D{Vec2{r.Float32(), r.Float32()}, r.Float32(), Vec2{1, 0.5 + r.Float32()}}
		})
		testForest(t, workers, func(r *ecs.Rand) Local3D {
			return Local3D{Position: Vec3{r.Float32(), 1, r.Float32()}, Rotation: AxisAngle(Vec3{Y: 1}, r.Float32())}
		})
	}
}

// testForest edits a forest at random, and compares each frame that does not fail with working every matrix out from its root.
func testForest[L local[L, M], M matrix[M], PL ecs.Component[L], PM ecs.Component[M]](t *testing.T, workers int, someLocal func(*ecs.Rand) L) {
	w, r := ecs.NewWorld(), ecs.NewRand(uint64(workers))
	failAt := -1
	app := newApp(t, w, failingPlan(&failAt), workers)
	var want func(e ecs.Entity) M
	want = func(e ecs.Entity) M {
		l, ok := ecs.Get[L, PL](w, e)
		if !ok {
			fixed, _ := ecs.Get[M, PM](w, e)
			return fixed
		}
		if of, _ := ecs.Get[ecs.ChildOf](w, e); ecs.Has[M, PM](w, of.Target) {
			return want(of.Target).Mul(l.Matrix())
		}
		return l.Matrix()
	}
	all := []ecs.Entity{w.Spawn()}
	for round := range 600 {
		// Most rounds make one edit, so that no other hides a missed one by touching the same chunk.
		for range 1 + r.IntN(1+round%20/19*60) {
			// A parent is always older than its child, so there is no cycle.
			i := r.IntN(len(all))
			e, older := all[i], all[r.IntN(max(i, 1))]
			var zero M
			switch roll := r.IntN(46); {
			case roll < 14:
				all = append(all, w.Spawn(someLocal(r), zero))
				ecs.Set(w, all[len(all)-1], ecs.ChildOf{Target: e})
			case roll < 28:
				ecs.Set[L, PL](w, e, someLocal(r))
			case roll < 31 && i > 0:
				ecs.Set(w, e, ecs.ChildOf{Target: older})
			case roll < 33:
				ecs.Remove[ecs.ChildOf](w, e)
			case roll < 36 && !ecs.Has[M, PM](w, e):
				ecs.Set[M, PM](w, e, someLocal(r).Matrix())
			case roll == 36:
				ecs.Remove[M, PM](w, e)
			case roll == 37:
				ecs.Remove[L, PL](w, e)
			case roll == 38:
				w.Despawn(e)
			case roll >= 44:
				ecs.Remove[ecs.Disabled](w, e)
			case roll >= 40:
				ecs.Set(w, e, ecs.Disabled{})
			}
		}
		if round > 300 && r.IntN(3) == 0 {
			failAt = r.IntN(len(Schedule.Post))
			assert.Panics(t, func() { _ = app.Update(0) })
			continue
		}
		failAt = -1
		require.NoError(t, app.Update(0))
		for _, e := range all {
			if got, ok := ecs.Get[M, PM](w, e); ok {
				require.Equal(t, want(e), got, "round %d, entity %v", round, e)
			}
		}
	}
}

func TestOnlyWhatMovedIsRecomputed(t *testing.T) {
	w := ecs.NewWorld()
	child := func(of ecs.Entity) ecs.Entity { return w.Spawn(Transform2D{}, ecs.ChildOf{Target: of}) }
	arm := child(w.Spawn(Transform2D{}))
	hand := child(arm)
	child(w.Spawn(Transform2D{}))
	frame := start(t, w, 2)
	frame()
	tops := ecs.NewEventReader[moved2D](w)
	frame()
	assert.Zero(t, tops.Len())
	ecs.Mut[Local2D](w, arm).Position.X = 1
	ecs.Mut[Local2D](w, hand).Position.X = 2
	frame()
	assert.Equal(t, 1, tops.Len(), "the hand lies under the arm")
	assert.Equal(t, Vec2{X: 3}, ecs.Mut[World2D](w, hand).Origin)
}

func TestARestoreTakesNoRoomForLevels(t *testing.T) {
	w := ecs.NewWorld()
	root := w.Spawn(Local2D{Position: Vec2{X: 1}}, World2D{})
	for range 1000 {
		w.Spawn(Local2D{}, World2D{}, ecs.ChildOf{Target: root})
	}
	start(t, w, 1)()
	var s ecs.Snapshot
	require.NoError(t, w.Save(&s))
	assert.Zero(t, testing.AllocsPerRun(2, func() { assert.NoError(t, w.Restore(&s)) }))
}

func TestDeepChain(t *testing.T) {
	const depth = 200_000
	w, link := ecs.NewWorld(), Transform2D{Local: Local2D{Position: Vec2{X: 1}}}
	end := w.Spawn(link)
	for range depth - 1 {
		end = w.Spawn(link, ecs.ChildOf{Target: end})
	}
	frame := start(t, w, 2)
	frame()
	frame()
	assert.Equal(t, Vec2{X: depth}, ecs.Mut[World2D](w, end).Origin)
}

func TestAMoveThatIsUndoneAfterAFailedFrameLeavesNoTrace(t *testing.T) {
	for at := range Schedule.Post {
		for undone := range 4 {
			w, failAt := ecs.NewWorld(), -1
			app := newApp(t, w, failingPlan(&failAt), 1+at%2)
			root := w.Spawn(Transform2D{})
			arm := w.Spawn(Transform2D{}, ecs.ChildOf{Target: root})
			hand := w.Spawn(Transform2D{}, ecs.ChildOf{Target: arm}, Transform3D{}) // in a chunk of its own
			loose := w.Spawn(Transform2D{}, ecs.ChildOf{})
			moved := []ecs.Entity{root, arm, loose, arm}[undone]
			require.NoError(t, app.Update(0))

			ecs.Mut[Local2D](w, moved).Position.X, ecs.Mut[Local2D](w, hand).Position.Y, failAt = 5, 1, at
			assert.Panics(t, func() { _ = app.Update(0) })
			ecs.Mut[Local2D](w, moved).Position.X, failAt = 0, -1
			if undone == 3 {
				var s ecs.Snapshot
				require.NoError(t, w.Save(&s))
				app.Close()
				w = ecs.NewWorld()
				require.NoError(t, w.Restore(&s))
				app = newApp(t, w, Schedule, 1)
			}
			require.NoError(t, app.Update(0))
			assert.Equal(t, Vec2{Y: 1}, ecs.Mut[World2D](w, hand).Origin, "system %d, case %d", at, undone)
			assert.Zero(t, ecs.Mut[World2D](w, moved).Origin, "system %d, case %d", at, undone)
		}
	}
}

// countedLocal is a local transform that counts how often its matrix is worked out.
type countedLocal struct{ Local2D }

var matrices int

func (l countedLocal) Matrix() World2D {
	matrices++
	return l.Local2D.Matrix()
}

func (countedLocal) placer() func(ecs.Lookup[countedLocal], int, []placed[World2D]) { return nil }

func TestTheLeavesOfADeepTreeTakeBoundedWorkEach(t *testing.T) {
	const depth = 4 * maxClimb
	w, link := ecs.NewWorld(), Transform2D{Local: Local2D{Position: Vec2{X: 1}}}
	var end ecs.Entity
	var leaves []ecs.Entity
	for range depth {
		end = w.Spawn(link, ecs.ChildOf{Target: end})
		leaves = append(leaves, w.Spawn(Transform2D{}, ecs.ChildOf{Target: end}))
	}
	frame := start(t, w, 2)
	frame()
	for _, e := range leaves {
		ecs.Mut[Local2D](w, e).Position.Y = 2
	}

	// A countedLocal is laid out as the Local2D that the lookup reaches.
	locals := ecs.Lookup[countedLocal](ecs.NewLookup[Local2D](w))
	counted := tree[countedLocal, World2D]{locals, ecs.NewLookup[World2D](w), ecs.NewLookup[ecs.ChildOf](w)}
	matrices = 0
	counted.topmostStale(leaves[depth-1], end, countedLocal{}, World2D{})
	assert.Equal(t, maxClimb+1, matrices)

	frame()
	for i, e := range leaves {
		require.Equal(t, Vec2{float32(i + 1), 2}, ecs.Mut[World2D](w, e).Origin)
	}
}
