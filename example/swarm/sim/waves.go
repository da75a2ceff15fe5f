package sim

import "github.com/ecsgen/ecsgen/runtime/ecs"

const (
	// MaxEnemies is the most enemies at once, for a horde of 1.
	MaxEnemies = 40_000

	outOfSight = 760 // enemies hatch at least this far from the player
	surgeEvery = 30  // seconds
)

// Waves is how many enemies are owed, fractions included.
//
//ecs:resource
type Waves struct{ Due float32 }

// hatchRate returns the enemies a second: a stream that swells, with surges.
func hatchRate(clock float32) float32 {
	rate := 20 + clock*0.9 + clock*clock*0.007
	if int(clock)%surgeEvery < 3 {
		rate *= 5
	}
	return rate
}

// Send hatches the enemies that are due, anywhere that the player cannot see.
//
//ecs:system phase=pre readonly=arena after=Tick
func (w *Waves) Send(g Game, q Quarry, arena *Arena, enemies EnemiesQuery, t ecs.Time, rand *ecs.Rand, cmd *ecs.Commands) {
	room := MaxEnemies*g.Horde - float32(enemies.Len())
	for w.Due = min(w.Due+hatchRate(g.Clock)*g.Horde*t.Delta, room); w.Due >= 1; {
		at := Vec{rand.Float32() * Width, rand.Float32() * Height}
		if arena.Wall(TileAt(at)) || at.Sub(q.Vec).Len() < outOfSight {
			continue
		}
		kind := Mite
		switch roll := rand.Float32(); {
		case roll < 0.03 && g.Clock > 15:
			kind = Hunter
		case roll > 1-0.45/(30+g.Clock) && g.Clock > 20:
			kind = Brute
		}
		Hatch(cmd, kind, at, 0.9+0.4*rand.Float32()+0.8*g.Clock/Dawn)
		w.Due--
	}
}
