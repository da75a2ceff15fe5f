package sim

import (
	"time"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

const (
	// Frame is the time to give each app.Update.
	Frame = time.Second / 60
	// Dawn is how many seconds the player has to survive.
	Dawn = 300
)

// A Mode says whether the game runs, and if not, why.
//
//ecs:state
type Mode uint8

// The modes.
const (
	Ready Mode = iota // on the title screen
	Running
	Paused
	Choosing // waiting for a Choice
	Lost
	Won
)

// Game is the state of one attempt.
//
//ecs:resource
type Game struct {
	Clock float32 // seconds played; unlike ecs.Time, it stands still in a pause
	Kills int32
	Horde float32 // scales the number of enemies
}

// Toggle starts, pauses or resumes the game.
//
//ecs:event
type Toggle struct{}

// Start empties w for a new game, which the startup systems then fill.
// A horde of 1 is the usual number of enemies.
func Start(w *ecs.World, horde float32) {
	w.Reset()
	ecs.Resource[Game](w).Horde = horde
}

// Over reports whether the game is lost or won.
func (m Mode) Over() bool { return m == Lost || m == Won }

// Pause obeys a Toggle.
//
//ecs:system phase=pre in=Ready,Running,Paused
func Pause(mode Mode, toggles ecs.EventReader[Toggle], cmd *ecs.Commands) {
	if toggles.Len() > 0 && mode == Running {
		ecs.SetState(cmd, Paused)
	} else if toggles.Len() > 0 {
		ecs.SetState(cmd, Running)
	}
}

// Tick advances the clock, and wins the game at dawn.
//
//ecs:system phase=pre
func Tick(g *Game, t ecs.Time, cmd *ecs.Commands) {
	g.Clock += t.Delta
	if g.Clock >= Dawn {
		ecs.SetState(cmd, Won)
	}
}

// Score counts the kills.
//
//ecs:system phase=post after=Spill,Expire
func Score(g *Game, deaths ecs.EventReader[Death]) { g.Kills += int32(deaths.Len()) }

// Lose ends the game when the player's health runs out.
//
//ecs:system phase=post with=Player changed=Health after=Score,Promote
func Lose(h Health, cmd *ecs.Commands) {
	if h.Points <= 0 {
		ecs.SetState(cmd, Lost)
	}
}
