// Package states is apart from rejected, since ecs.SetState puts a World in an interface,
// which would make it a possible target of the calls of interfaces there.
package states

import (
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"
)

//ecs:state
type Chapter uint8

const Epilogue Chapter = 9

//ecs:system
func AssignsState(now Chapter) {
	now = Epilogue // want `writes Chapter.*change it with ecs.SetState`
	_ = now
}

//ecs:system
func SetsStateInLoop(cmd *ecs.Commands, pool *job.Pool) {
	job.For(pool, make([]int, 9), 1, cmd, func(cmd *ecs.Commands, _ int, _ []int) {
		ecs.SetState(cmd, Epilogue) // want `parallel`
	})
}

//ecs:system
func SetsWorldsStateInLoop(w *ecs.World, pool *job.Pool) {
	job.For(pool, make([]int, 9), 1, w, func(w *ecs.World, _ int, part []int) {
		part[0] = int(ecs.State[Chapter](w))
		ecs.SetState(w, Epilogue) // want `parallel`
	})
}

//ecs:resource
type Elsewhere struct{ World *ecs.World }

//ecs:system
func SetsAnotherWorldsState(e Elsewhere) {
	ecs.SetState(e.World, Epilogue) // want `parameter`
}

//ecs:system
func SpawnsState(cmd *ecs.Commands) {
	cmd.Spawn(Epilogue) // want `it is a state, so pass ecs.ScopedTo`
}
