package rejected

import (
	"github.com/ecsgen/ecsgen/runtime/ecs"

	. "suite/game"
	"suite/util"
)

func column(w *ecs.World) {
	for c := range NewMoversQuery(w).Chunks() {
		c.Vel()[0].X = 0 // want `function column writes game.Vel, which query game.Movers declares read-only`
	}
}

func row(m Movers) {
	m.Bones.Angles[0] = 0 // want `function row writes game.Bones`
	util.Wipe(&m.Vel.X)   // want `function row writes game.Vel`
}

func bones(q MoversQuery) *Bones {
	m, _ := q.Single()
	return m.Bones
}

func init() {
	*bones(movers) = Bones{} // want `function init writes game.Bones`
}

type hero struct{ Pos }

func spawn(w *ecs.World, cmd *ecs.Commands, to ecs.Editor) {
	w.Spawn(&Pos{})             // want `given \*game.Pos, which is not a component or bundle; pass the game.Pos itself`
	cmd.Spawn(hero{})           // want `embedding a component does not make one`
	to.Spawn(Tally{})           // want `it is a resource`
	w.Spawn(Waypoint{})         // want `pass ecs.BufferOf`
	w.Spawn(ecs.BufferOf(1))    // want `mark its element //ecs:buffer`
	w.Spawn(3, nil)             // want `given int` `given untyped nil`
	w.Spawn(Pos{}, Pos{})       // want `given game.Pos twice`
	w.Spawn(Vel{}, Mover{})     // want `given game.Vel twice`
	(*ecs.World).Spawn(w, "hi") // want `given string`
}
