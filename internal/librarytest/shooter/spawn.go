package shooter

import (
	"math/rand"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// The size of the screen.
const Width, Height = 320, 240

var (
	shipImage   = ebiten.NewImage(16, 16)
	bulletImage = ebiten.NewImage(4, 8)
	sparkImage  = ebiten.NewImage(2, 2)
	enemyStrip  = ebiten.NewImage(64, 16)
)

// NewShip adds a player.
func NewShip(w *ecs.World, at Position, pilot Pilot) ecs.Entity {
	return w.Spawn(at, pilot, Velocity{}, Sprite{Image: shipImage, Alpha: 1}, Gun{Reload: &Timer{frames: 10}})
}

// NewWave runs a script after some frames.
func NewWave(w *ecs.World, frames int, script Script) {
	w.Spawn(Wave{Delay: &Timer{frames: frames}, Script: script})
}

// NewEnemy adds one that flies down, and takes two hits.
func NewEnemy(cmd *ecs.Commands, at Position) {
	cmd.Spawn(at, Velocity{Y: 1}, Sprite{Image: enemyStrip, Alpha: 1}, Animation{Strip: enemyStrip}, Health{2}, Loot{Score: 100, Drop: explode})
}

const sparksPerExplosion = 8

func explode(cmd *ecs.Commands, at Position) {
	for range sparksPerExplosion {
		v := Velocity{rand.Float64() - 0.5, rand.Float64() - 0.5}
		cmd.Spawn(at, v, Sprite{Image: sparkImage, Alpha: 1}, Fade{Ease: easeOut}, Lifetime{&Timer{frames: 30}})
	}
}

func easeOut(t float64) float64 { return t * (2 - t) }

// FirstLevel has three waves, each a row of five.
func FirstLevel(w *ecs.World) {
	for wave := range 3 {
		NewWave(w, 1+60*wave, func(cmd *ecs.Commands) {
			for column := range 5 {
				NewEnemy(cmd, Position{X: float64(32 + 60*column)})
			}
		})
	}
}
