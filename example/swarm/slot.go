package main

import (
	"errors"

	"github.com/ecsgen/ecsgen/example/swarm/sim"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

// A slot is the quick save: a snapshot, and a file that outlasts the process.
type slot struct {
	path     string // empty for no file
	snapshot ecs.Snapshot
	filled   bool
}

func (s *slot) save(w *ecs.World) error {
	if err := w.Save(&s.snapshot); err != nil {
		return err
	}
	s.filled = true
	if s.path == "" {
		return nil
	}
	return save.WriteFile(s.path, w)
}

// load leaves the game paused, to give the player time to look.
func (s *slot) load(w *ecs.World) (err error) {
	switch {
	case s.filled:
		err = w.Restore(&s.snapshot)
	case s.path != "":
		err = save.ReadFile(s.path, w)
	default:
		err = errors.New("nothing is saved yet; F5 saves")
	}
	if err == nil && ecs.State[sim.Mode](w) == sim.Running {
		ecs.SetState(w, sim.Paused)
	}
	return err
}
