//go:generate go tool ecsgen

// Package late brings world matrices up to date at the end of the post phase, once its
// commands have been played back. What was spawned or moved there is then in place when it is first drawn.
//
// Join it with //ecs:schedule Name uses=late. Add transform too if other post systems read the matrices.
//
//ecs:defaults phase=post last optional=asleep readonly=asleep
package late

import (
	_ "github.com/ecsgen/ecsgen/runtime/ecs" // for the directives
	"github.com/ecsgen/ecsgen/runtime/transform"
)

//ecs:event
type moved2D transform.ECSMoved[transform.World2D]

//ecs:resource
type descent2D struct {
	transform.ECSDescent[transform.Local2D, transform.World2D]
}

var (
	//ecs:system added=transform.World2D sync
	adopt2D = transform.ECSTouchChildren[transform.Local2D]
	//ecs:system removed=transform.World2D after=adopt2D
	orphan2D = transform.ECSTouchChildren[transform.Local2D]
	//ecs:system touched=transform.Local2D,ecs.ChildOf after=orphan2D
	findMoved2D = transform.ECSFindMoved[transform.Local2D, transform.World2D, moved2D]
	//ecs:system touched=transform.Local2D without=ecs.ChildOf after=findMoved2D
	placeRoots2D = transform.ECSPlaceRoot[transform.Local2D, transform.World2D, moved2D]

	// Propagate2D writes the frame's last world matrices. A system that needs them names it in after=.
	//
	//ecs:system after=placeRoots2D
	Propagate2D = transform.ECSPropagate[transform.Local2D, transform.World2D, moved2D, descent2D]
)

//ecs:event
type moved3D transform.ECSMoved[transform.World3D]

//ecs:resource
type descent3D struct {
	transform.ECSDescent[transform.Local3D, transform.World3D]
}

var (
	//ecs:system added=transform.World3D
	adopt3D = transform.ECSTouchChildren[transform.Local3D]
	//ecs:system removed=transform.World3D after=adopt3D
	orphan3D = transform.ECSTouchChildren[transform.Local3D]
	//ecs:system touched=transform.Local3D,ecs.ChildOf after=orphan3D
	findMoved3D = transform.ECSFindMoved[transform.Local3D, transform.World3D, moved3D]
	//ecs:system touched=transform.Local3D without=ecs.ChildOf after=findMoved3D
	placeRoots3D = transform.ECSPlaceRoot[transform.Local3D, transform.World3D, moved3D]

	// Propagate3D writes the frame's last world matrices. A system that needs them names it in after=.
	//
	//ecs:system after=placeRoots3D
	Propagate3D = transform.ECSPropagate[transform.Local3D, transform.World3D, moved3D, descent3D]
)
