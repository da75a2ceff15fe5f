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
