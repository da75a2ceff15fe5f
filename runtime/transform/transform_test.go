package transform

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func start(t *testing.T, w *ecs.World, workers int) (frame func()) {
	app, err := ecs.NewApp(w, Schedule, ecs.Workers(workers))
	require.NoError(t, err)
	t.Cleanup(app.Close)
	return func() { require.NoError(t, app.Update(0)) }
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

// testForest edits a forest at random, and compares each frame with working every matrix out from its root.
func testForest[L local[M], M matrix[M], PL ecs.Component[L], PM ecs.Component[M]](t *testing.T, workers int, someLocal func(*ecs.Rand) L) {
	w, r := ecs.NewWorld(), ecs.NewRand(uint64(workers))
	frame := start(t, w, workers)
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
			switch roll := r.IntN(40); {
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
			}
		}
		frame()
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
