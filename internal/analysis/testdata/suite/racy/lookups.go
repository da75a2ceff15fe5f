package racy

import "github.com/ecsgen/ecsgen/runtime/ecs"

//ecs:resource
type Index struct {
	Positions ecs.Lookup[Pos]
	Nearest   *Pos
}

var positions ecs.LookupRW[Pos]

func Connect(w *ecs.World, a, b ecs.Entity) {
	positions, ecs.Resource[Index](w).Positions = ecs.NewLookupRW[Pos](w), ecs.NewLookup[Pos](w)
	bag, _ := ecs.NewLookup[Bag](w).Get(a)
	*ecs.NewLookupRW[Bag](w).Mut(b) = bag // want `share an owned field of Bag with another entity`
}

//ecs:system
func Peek(e ecs.Entity, index Index) {
	index.Positions.Get(e) // want `reaches a World through Index`
	positions.Mut(e).X++   // want `reaches a World through package variable positions`
}

//ecs:system phase=startup
func Aim(w *ecs.World, index *Index) {
	index.Nearest = ecs.NewLookupRW[Pos](w).Mut(ecs.Entity{}) // want `keeps a pointer into Pos in Index`
}
