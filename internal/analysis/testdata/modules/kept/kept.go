// Package kept has faults that an assumption would only hide.
package kept

import (
	"example.com/engine/tween"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"
	"github.com/ecsgen/ecsgen/runtime/spatial"
)

//ecs:component
type Pos struct{ X, Y float32 }

//ecs:resource transient
type Tweens struct{ tween.Group }

//ecs:system
func Slides(p *Pos, t *Tweens) {
	t.Add(&p.X) // want `keeps a pointer into Pos in Tweens, .* and never uses that pointer after the call, .* local=tween.Group.Add //`
}

//ecs:resource transient
type Nearby struct{ spatial.Grid2D[int] }

var grid *spatial.Grid2D[int]

func Wire(w *ecs.World) {
	grid = &ecs.Resource[Nearby](w).Grid2D // want `function Wire (shares|keeps) .*Nearby.*system Searches`
}

//ecs:system
func Fills(n *Nearby, pool *job.Pool) { n.Build(pool, 1) }

//ecs:system
func Searches() { grid.Nearest(Pos{}, 1, nil) }
