//go:generate go tool ecsgen

// Package placed tests transform's systems in the fixed phase and at the end of post.
//
//ecs:schedule stepped uses=fixed deterministic=portable
//ecs:schedule drawn uses=transform,late deterministic=portable
//ecs:schedule both uses=transform,fixed,late order=dataflow
package placed

import (
	"errors"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/transform"
	_ "github.com/ecsgen/ecsgen/runtime/transform/fixed"
	_ "github.com/ecsgen/ecsgen/runtime/transform/late"
)

//ecs:component
type ship struct{}

//ecs:resource
type script struct {
	Fail, Fire bool
	Flash      ecs.Entity
	// Seen is where the flash was at the end of a step.
	Seen transform.Vec2
}

//ecs:system phase=fixed with=ship
func sail(l *transform.Local2D) { l.Position.X++ }

//ecs:system phase=fixed after=fixed.placeRoots2D before=fixed.Propagate2D
func fail(s script) error {
	if s.Fail {
		return errors.New("injected")
	}
	return nil
}

//ecs:system phase=fixed after=fixed.Propagate2D
func watch(s *script, worlds ecs.Lookup[transform.World2D]) {
	m, _ := worlds.Get(s.Flash)
	s.Seen = m.Origin
}

//ecs:system phase=post with=ship
func fire(e ecs.Entity, s *script, cmd *ecs.Commands) {
	if s.Fire {
		gun := cmd.Spawn(transform.Transform2D{Local: transform.Local2D{Position: transform.Vec2{Y: 2}}}, ecs.ChildOf{Target: e})
		cmd.Spawn(transform.Transform2D{Local: transform.Local2D{Position: transform.Vec2{Y: 3}}}, ecs.ChildOf{Target: gun})
		cmd.Spawn(transform.Transform3D{Local: transform.Local3D{Position: transform.Vec3{Z: 4}}})
	}
}

//ecs:query
type flat struct{ World transform.World2D }

//ecs:query
type deep struct{ World transform.World3D }
