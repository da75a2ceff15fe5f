package main

import (
	"github.com/ecsgen/ecsgen/example/rollback/sim"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// A peer is one player's machine. It never waits for the other's input: it
// guesses that the last one still holds, and goes back when it was wrong.
type peer struct {
	world  *ecs.World
	app    *ecs.App
	player int

	local, remote []sim.Input // by step, as far as known
	guessed       []sim.Input // the remote inputs that the steps so far were run with
	// before is a ring of the states before the latest steps.
	before []ecs.Snapshot

	rollbacks, replayed int
}

// newPeer returns a peer that can go back by up to window steps.
func newPeer(player, window, workers int) (*peer, error) {
	w := ecs.NewWorld(ecs.Seed(1))
	app, err := ecs.NewApp(w, sim.Schedule, ecs.Workers(workers))
	return &peer{world: w, app: app, player: player, before: make([]ecs.Snapshot, window)}, err
}

// advance takes the player's input, and runs the next step.
func (p *peer) advance(in sim.Input) error {
	p.local = append(p.local, in)
	return p.catchUp()
}

// receive takes the other player's next input. If the step has been run with
// another, it goes back to just before and replays.
func (p *peer) receive(in sim.Input) error {
	step := len(p.remote)
	p.remote = append(p.remote, in)
	if step >= len(p.guessed) || p.guessed[step] == in {
		return nil
	}
	if err := p.world.Restore(&p.before[step%len(p.before)]); err != nil {
		return err
	}
	p.rollbacks++
	p.replayed += len(p.guessed) - step
	p.guessed = p.guessed[:step]
	return p.catchUp()
}

// catchUp runs each step that has a local input and has not been run.
func (p *peer) catchUp() error {
	for step := len(p.guessed); step < len(p.local); step++ {
		if err := p.world.Save(&p.before[step%len(p.before)]); err != nil {
			return err
		}
		var guess sim.Input
		if n := len(p.remote); n > 0 {
			guess = p.remote[min(step, n-1)]
		}
		p.guessed = append(p.guessed, guess)
		inputs := ecs.Resource[sim.Inputs](p.world)
		inputs[p.player], inputs[1-p.player] = p.local[step], guess
		if err := p.app.Step(); err != nil {
			return err
		}
	}
	return nil
}
