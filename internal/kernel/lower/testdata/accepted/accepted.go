package accepted

import (
	"math"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

type Vec struct{ X, Y float32 }

//ecs:component
type Pos Vec

//ecs:component
type Vel Vec

//ecs:component
type Paint struct {
	Name    string
	R, G, B float32
}

//ecs:resource
type Rocks struct {
	List []struct{ X, Y, R float32 }
}

//ecs:system simd
func Bounce(p *Pos, v *Vel, t ecs.Time) {
	bounce(&p.X, &v.X, t.Delta, width)
	bounce(&p.Y, &v.Y, t.Delta, height)
}

//ecs:system simd
func Search(p *Pos, v *Vel, paint *Paint, rocks Rocks, t ecs.Time) {
	for i := 0; i < len(rocks.List); i++ {
		rock := &rocks.List[i]
		dx, dy := p.X-rock.X, p.Y-rock.Y
		if dx*dx+dy*dy >= 2 {
			continue
		}
		v.X, v.Y = -v.X, -v.Y
		p.X += v.X * t.Delta
		p.Y += v.Y * t.Delta
		paint.R = rock.R
	}
}

//ecs:system simd
func Length(p *Pos, t ecs.Time) {
	p.X = float32(math.Sqrt(math.Abs(float64(p.Y)))) * (t.Delta*t.Delta + math.Pi)
}

func drag(rate, dt float32) float32 {
	if rate > 1 {
		rate = 1 / (1 / rate / rate)
	}
	return float32(math.Exp(float64(-rate * dt)))
}

//ecs:system simd
func Damp(v *Vel, t ecs.Time) {
	k := drag(t.Delta+0.5, t.Delta)
	v.X *= k
	v.Y *= k
}

//ecs:system simd
func Face(v *Vel, p Pos) {
	v.X, v.Y = float32(math.Cos(float64(p.X))), float32(math.Sin(float64(p.X)))
}

//ecs:system simd
func Grow(p *Pos) { p.X, p.Y = float32(math.Exp(float64(p.X))), float32(math.Exp(float64(p.Y))) }

//ecs:component
type Precise struct{ X float64 }

//ecs:system simd
func Decay(p *Precise) { p.X = math.Log(p.X) }
