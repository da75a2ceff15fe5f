//go:generate go tool ecsgen

// Package screens declares what the examples of states use.
package screens

import (
	"fmt"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// A Screen is the part of the game that the player is in.
//
//ecs:state
type Screen uint8

// The screens.
const (
	Menu Screen = iota
	Level
)

// An Enemy lasts as long as the level.
//
//ecs:component
type Enemy struct{ Steps int }

// Build fills the level.
//
//ecs:system enter=Level
func Build(cmd *ecs.Commands) { cmd.Spawn(Enemy{}, ecs.ScopedTo(Level)) }

// March ends the level when an enemy has come far enough.
//
//ecs:system in=Level
func March(e *Enemy, cmd *ecs.Commands) {
	e.Steps++
	if e.Steps == 2 {
		ecs.SetState(cmd, Menu)
	}
}

// Report still sees the level's entities.
//
//ecs:system exit=Level exclusive
func Report(e Enemy) { fmt.Println("an enemy took", e.Steps, "steps") }
