//ecs:defaults phase=post
package sim

import (
	"math"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// Health is how much damage an entity can still take, and could when it was whole.
//
//ecs:component
type Health struct{ Points, Full int32 }

// Damage is a hit. Weapons send it from any worker, and only Hurt writes Health.
// Negative points heal.
//
//ecs:event
type Damage struct {
	Target ecs.Entity
	Points int32
}

// Death tells that an enemy has died.
//
//ecs:event
type Death struct {
	At   Vec
	Kind Kind
}

// Spark is what is left of an enemy, for a moment.
//
//ecs:component
type Spark struct{ Kind Kind }

//ecs:bundle
type debris struct {
	Spark    Spark
	Position Position
	Velocity Velocity
	Life     Life
}

// Hurt applies the frame's damage.
//
//ecs:system
func Hurt(hits ecs.EventReader[Damage], healths ecs.LookupRW[Health]) {
	for hit := range hits.All() {
		if h := healths.Mut(hit.Target); h != nil {
			h.Points = min(h.Points-hit.Points, h.Full)
		}
	}
}

// Die ends an enemy that has no health left. With changed=, it visits only the
// few that were hit.
//
//ecs:system changed=Health
func Die(e ecs.Entity, h Health, p Position, enemy Enemy, cmd *ecs.Commands, out *ecs.EventWriter[Death]) {
	if h.Points <= 0 {
		cmd.Despawn(e)
		out.Send(Death{At: p.Vec, Kind: enemy.Kind})
	}
}

// Scatter throws sparks from each death, more for a tougher enemy.
//
//ecs:system
func Scatter(deaths ecs.EventReader[Death], rand *ecs.Rand, cmd *ecs.Commands) {
	for d := range deaths.All() {
		for range min(Species[d.Kind].Health/2+1, 16) {
			way := Polar(rand.Float32()*2*math.Pi, 30+120*rand.Float32())
			ecs.Spawn(cmd, debris{Spark{d.Kind}, Position{d.At}, Velocity{way}, Life{0.35}})
		}
	}
}
