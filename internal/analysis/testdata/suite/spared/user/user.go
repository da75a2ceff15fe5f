// Package user gives another's systems a ring that their first call would set up.
package user

import (
	"container/ring"

	"github.com/ecsgen/ecsgen/runtime/ecs"

	"suite/spared"
)

func Post(w *ecs.World) {
	w.Spawn(spared.Patrol{At: ring.New(1)})
	w.Spawn(spared.Patrol{At: new(ring.Ring)}) // want `may make a ring.Ring that is not set up, which system spared.Look would write`
}
