// Package told gives its components to listeners that an importer adds.
package told

import "github.com/ecsgen/ecsgen/runtime/ecs"

//ecs:component hooks
type Body struct{ X int }

//ecs:component
type Score struct{ N int }

var (
	Born   []func(*Body)
	Scored []func(*Score)
)

func (b *Body) OnAdd(*ecs.World, ecs.Entity) {
	for _, listen := range Born {
		listen(b)
	}
}

//ecs:system exclusive
func Tell(s *Score) {
	for _, listen := range Scored {
		listen(s)
	}
}
