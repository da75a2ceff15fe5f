//go:generate go tool ecsgen

// Package keys turns the keyboard into the input and events of package sim.
package keys

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ecsgen/ecsgen/example/swarm/sim"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// Read is exclusive because it calls the engine, whose state no signature declares.
//
//ecs:system phase=pre exclusive
func Read(in *sim.Input, toggles *ecs.EventWriter[sim.Toggle], choices *ecs.EventWriter[sim.Choice]) {
	in.Way = sim.Vec{
		X: held(ebiten.KeyD, ebiten.KeyArrowRight) - held(ebiten.KeyA, ebiten.KeyArrowLeft),
		Y: held(ebiten.KeyS, ebiten.KeyArrowDown) - held(ebiten.KeyW, ebiten.KeyArrowUp),
	}
	if slices.ContainsFunc([]ebiten.Key{ebiten.KeySpace, ebiten.KeyP, ebiten.KeyEscape}, inpututil.IsKeyJustPressed) {
		toggles.Send(sim.Toggle{})
	}
	for choice, key := range [...]ebiten.Key{sim.MoreGun: ebiten.Key1, sim.MoreBlades: ebiten.Key2, sim.MoreNova: ebiten.Key3} {
		if inpututil.IsKeyJustPressed(key) {
			choices.Send(sim.Choice(choice))
		}
	}
}

// held returns 1 if any of the keys is down, and otherwise 0.
func held(keys ...ebiten.Key) float32 {
	if slices.ContainsFunc(keys, ebiten.IsKeyPressed) {
		return 1
	}
	return 0
}
