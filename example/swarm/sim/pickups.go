package sim

import "github.com/ecsgen/ecsgen/runtime/ecs"

// Loot is a kind of pickup.
type Loot uint8

// The kinds of loot.
const (
	Gem   Loot = iota // counts towards the next upgrade
	Heart             // heals
	Bomb              // sets off a great nova
)

const (
	magnetReach = 85
	heartPoints = 25
)

// Pickup lies where an enemy died, until it is collected or its life ends.
//
//ecs:component
type Pickup struct{ Loot Loot }

// Drop leaves a pickup.
func Drop(to ecs.Editor, loot Loot, at Vec) ecs.Entity {
	return to.Spawn(Pickup{loot}, Position{at}, Velocity{}, Life{25})
}

// Spill drops loot for some deaths. Mites drop less as they grow common.
//
//ecs:system phase=post after=Die
func Spill(deaths ecs.EventReader[Death], g Game, rand *ecs.Rand, cmd *ecs.Commands) {
	for d := range deaths.All() {
		switch roll := rand.Float32(); {
		case d.Kind == Brute && roll < 0.08:
			Drop(cmd, Bomb, d.At)
		case d.Kind != Mite && roll > 1-150/(2000+g.Clock*g.Clock):
			Drop(cmd, Heart, d.At)
		case d.Kind == Brute, roll < 8/(20+g.Clock):
			Drop(cmd, Gem, d.At)
		}
	}
}

// Attract pulls a pickup to the player when it is near.
//
//ecs:system with=Pickup without=Enemy,Player simd
func Attract(v *Velocity, p Position, q Quarry) {
	v.Vec = Vec{}
	if way := q.Sub(p.Vec); way.Len() < magnetReach {
		v.Vec = way.Resize(2 * playerSpeed)
	}
}

// Collect uses a pickup that the player touches.
//
//ecs:system after=Move
func Collect(e ecs.Entity, item Pickup, p Position, heroes HeroQuery, level *Level, cmd *ecs.Commands, out *ecs.EventWriter[Damage]) {
	hero, ok := heroes.Single()
	if !ok || hero.Position.Sub(p.Vec).Len() > 1.5*playerRadius {
		return
	}
	cmd.Despawn(e)
	switch item.Loot {
	case Gem:
		level.Gems++
	case Heart:
		out.Send(Damage{Target: hero.Entity, Points: -heartPoints})
	case Bomb:
		cmd.Spawn(Nova{Reach: 520, Points: 25}, p)
	}
}
