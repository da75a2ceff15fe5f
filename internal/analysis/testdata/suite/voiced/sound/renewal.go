package sound

import (
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"
)

//ecs:resource
type Echo struct{ Now, Next []float64 }

//ecs:component hooks
type Damper struct{}

// OnAdd runs when the commands of Renew are played back, which is after the renewal and before the loop.
func (*Damper) OnAdd(w *ecs.World, _ ecs.Entity) {
	e := ecs.Resource[Echo](w)
	e.Now = e.Next // want `hook Damper.OnAdd makes Echo.Now share memory`
}

//ecs:system phase=pre
func Renew(e *Echo, cmd *ecs.Commands) {
	e.Next = make([]float64, len(e.Next))
	cmd.Spawn(Damper{})
}

//ecs:system
func Spread(e *Echo, pool *job.Pool) {
	job.For(pool, e.Next, 0, e, func(e *Echo, first int, part []float64) { part[0] = e.Now[first+1] })
}
