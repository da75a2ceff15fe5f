package sim

import "github.com/ecsgen/ecsgen/runtime/ecs"

// Kit is the rank of each of the player's weapons.
//
//ecs:resource
type Kit struct{ Gun, Blades, Nova int32 }

// Level is the player's progress.
//
//ecs:resource
type Level struct {
	Number int32
	Gems   int32 // collected and not yet spent
}

// Cost returns how many gems the next level takes.
func (l Level) Cost() int32 { return 5 + l.Number*5 + l.Number*l.Number/2 }

// Choice picks the weapon to upgrade, while the mode is Choosing.
//
//ecs:event
type Choice uint8

// The choices.
const (
	MoreGun Choice = iota
	MoreBlades
	MoreNova
)

// Equip hands out the first weapons.
//
//ecs:system phase=startup
func Equip(kit *Kit) { *kit = Kit{Gun: 1, Blades: 2} }

// Promote stops the game for a choice when the player has enough gems.
//
//ecs:system phase=post
func Promote(l Level, cmd *ecs.Commands) {
	if l.Gems >= l.Cost() {
		ecs.SetState(cmd, Choosing)
	}
}

// Choose spends the gems, and resumes the game.
//
//ecs:system phase=pre in=Choosing
func Choose(choices ecs.EventReader[Choice], l *Level, kit *Kit, cmd *ecs.Commands) {
	for choice := range choices.All() {
		switch choice {
		case MoreGun:
			kit.Gun++
		case MoreBlades:
			kit.Blades++
		case MoreNova:
			kit.Nova++
		}
		*l = Level{Number: l.Number + 1, Gems: l.Gems - l.Cost()}
		ecs.SetState(cmd, Running)
		return
	}
}
