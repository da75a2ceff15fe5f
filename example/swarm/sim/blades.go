package sim

import (
	"math"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/transform"
)

// BladeRadius is the size of a blade.
const BladeRadius = 15

// Rotor is a child of the player that spins. The blades are its children, so
// package transform carries them round and along.
//
//ecs:component
type Rotor struct{}

// Blade cuts what it touches.
//
//ecs:component
type Blade struct{}

// Rotors finds the rotor.
//
//ecs:query with=Rotor
type Rotors struct{ Entity ecs.Entity }

// Mount gives the player a new rotor whenever the kit changes. The old blades
// end with their parent.
//
//ecs:system phase=pre changed=Kit after=Choose nodefaults
func Mount(kit Kit, heroes HeroQuery, old RotorsQuery, cmd *ecs.Commands) {
	cmd.DespawnAll(old)
	for hero := range heroes.All() {
		rotor := cmd.Spawn(Rotor{}, ecs.ChildOf{Target: hero.Entity}, transform.Transform2D{})
		for i := range kit.Blades {
			angle := 2 * math.Pi * float32(i) / float32(kit.Blades)
			local := transform.Local2D{Position: transform.Vec2(Polar(angle, 60+3*float32(kit.Blades))), Rotation: angle}
			cmd.Spawn(Blade{}, ecs.ChildOf{Target: rotor}, transform.Transform2D{Local: local})
		}
	}
}

// Spin turns the rotor.
//
//ecs:system with=Rotor without=Player
func Spin(local *transform.Local2D, t ecs.Time) { local.Rotation += 3.5 * t.Delta }

// Cut hurts what a blade touches.
//
//ecs:system with=Blade readonly=grid
func Cut(world transform.World2D, grid *Grid, out *ecs.EventWriter[Damage]) {
	for _, enemy := range grid.Touching(Vec(world.Origin), BladeRadius) {
		out.Send(Damage{Target: enemy.Entity, Points: 1})
	}
}
