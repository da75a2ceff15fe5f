package racy

import "github.com/ecsgen/ecsgen/runtime/ecs"

// A command reads the elements of an owned field, as it copies them.

type Perk struct{ Rank int }

//ecs:component
type Perks struct {
	List []Perk `ecs:"owned"`
}

//ecs:resource
type Academy struct{ Taught, Granted [2]Perk }

var (
	recruit Perks
	granted []Perk
)

func Found(w *ecs.World) {
	recruit.List = ecs.Resource[Academy](w).Taught[:] // want `through which system Recruit reads it while system Teach may write it`
	granted = ecs.Resource[Academy](w).Granted[:]     // want `through which system Grant reads it while system Teach may write it`
}

//ecs:system
func Recruit(cmd *ecs.Commands) { cmd.Spawn(recruit) }

//ecs:system
func Grant(e ecs.Entity, cmd *ecs.Commands) { ecs.Set(cmd, e, Perks{granted}) }

//ecs:system
func Teach(a *Academy) {
	a.Taught[0].Rank++
	a.Granted[0].Rank++
}
