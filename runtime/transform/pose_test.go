package transform

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func near2D(t *testing.T, want, got Vec2) {
	t.Helper()
	require.Less(t, want.Sub(got).Len(), float32(1e-3), "want %v, got %v", want, got)
}

func near3D(t *testing.T, want, got Vec3) {
	t.Helper()
	require.Less(t, want.Sub(got).Len(), float32(1e-3), "want %v, got %v", want, got)
}

// some returns a number of either sign that is not near zero.
func some(r *ecs.Rand) float32 { return (0.3 + 3*r.Float32()) * float32(1-2*r.IntN(2)) }

func TestAMatrixComesApartAndInverts2D(t *testing.T) {
	for r := range uint64(200) {
		r := ecs.NewRand(r)
		m := Local2D{Vec2{some(r), some(r)}, 3 * some(r), Vec2{some(r), some(r)}}.Matrix()
		p := Vec2{some(r), some(r)}
		near2D(t, m.Point(p), Local2D{m.Origin, m.Rotation(), m.Scale()}.Matrix().Point(p))
		skewed := m.Mul(Local2D{Rotation: 1}.Matrix())
		inverse, ok := skewed.Inverse()
		require.True(t, ok)
		near2D(t, p, inverse.Point(skewed.Point(p)))
	}
}

func TestAMatrixComesApartAndInverts3D(t *testing.T) {
	for r := range uint64(200) {
		r := ecs.NewRand(r)
		vec := func() Vec3 { return Vec3{some(r), some(r), some(r)} }
		axis, scale, p := vec(), vec(), vec()
		switch r.IntN(6) { // flat along one axis
		case 0:
			scale.X = 0
		case 1:
			scale.Y = 0
		case 2:
			scale.Z = 0
		}
		m := Local3D{vec(), AxisAngle(axis.Scale(1/axis.Len()), some(r)), scale}.Matrix()
		near3D(t, m.Point(p), Local3D{m.Origin, m.Rotation(), m.Scale()}.Matrix().Point(p))
		inverse, ok := m.Inverse()
		require.Equal(t, scale.X*scale.Y*scale.Z != 0, ok)
		if ok {
			near3D(t, p, inverse.Point(m.Point(p)))
		}
	}
	assert.Equal(t, Quat{W: 1}, World3D{}.Rotation())
}

func TestLookAt(t *testing.T) {
	flat := Local2D{Position: Vec2{1, 1}}
	flat.LookAt(Vec2{1, 5})
	flat.LookAt(flat.Position)
	assert.InDelta(t, math.Pi/2, flat.Rotation, 1e-6)

	up := Vec3{Y: 2}
	for _, way := range []Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}, {3, -4, 5}, {Y: 7}, {Y: -7}, {1e-3, 1, 0}} {
		l := Local3D{Position: Vec3{1, 2, 3}}
		l.LookAt(l.Position.Add(way), up)
		l.LookAt(l.Position, up)
		m := l.Matrix()
		near3D(t, way, m.Direction(Vec3{Z: -way.Len()}))
		near3D(t, Vec3{1, 1, 1}, m.Scale())
		if way.X != 0 || way.Z != 0 {
			assert.InDelta(t, 0, m.X.Y, 1e-6, "level, looking along %v", way)
			assert.Positive(t, m.Y.Y, "upright, looking along %v", way)
		}
	}
}

func TestScalingToNothing(t *testing.T) {
	flat, deep := Local2D{Position: Vec2{1, 2}, Rotation: 1}, Local3D{Position: Vec3{1, 2, 3}}
	flat.SetScale(Vec2{})
	deep.SetScale(Vec3{})
	assert.Equal(t, flat.Position, flat.Matrix().Point(Vec2{1e6, 1e6}))
	assert.Equal(t, deep.Position, deep.Matrix().Point(Vec3{1e6, 1e6, 1e6}))
	_, ok2D := flat.Matrix().Inverse()
	_, ok3D := deep.Matrix().Inverse()
	assert.False(t, ok2D || ok3D)
	assert.InDelta(t, 1, flat.Matrix().Rotation(), 1e-6)

	flat.SetScale(Vec2{0, 2})
	assert.Equal(t, Vec2{0, 2}, flat.Scale)
}
