package main

import (
	"github.com/ecsgen/ecsgen/example/swarm/sim"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

type slot struct {
	snapshot ecs.Snapshot
}

func (s *slot) save(w *ecs.World) error { return w.Save(&s.snapshot) }

func (s *slot) load(w *ecs.World) error {
	if err := w.Restore(&s.snapshot); err != nil {
		return err
	}
	if game := ecs.Resource[sim.Game](w); sim.Playing(*game) {
		game.Mode = sim.Paused
	}
	return nil
}
