//ecs:defaults phase=post optional=asleep readonly=asleep
package transform

import _ "github.com/ecsgen/ecsgen/runtime/ecs" // for the directives

//ecs:event
type moved2D ECSMoved[World2D]

//ecs:resource
type descent2D struct{ descent[Local2D, World2D] }

var (
	//ecs:system added=World2D
	adopt2D = ECSTouchChildren[Local2D]
	//ecs:system removed=World2D after=adopt2D
	orphan2D = ECSTouchChildren[Local2D]
	//ecs:system touched=Local2D,ecs.ChildOf after=orphan2D
	findMoved2D = ECSFindMoved[Local2D, World2D, moved2D]
	//ecs:system touched=Local2D without=ecs.ChildOf after=findMoved2D
	placeRoots2D = ECSPlaceRoot[Local2D, World2D, moved2D]

	// Propagate2D writes the last world matrices of the frame. List transform
	// in uses= before the packages whose post systems read them.
	//
	//ecs:system after=placeRoots2D
	Propagate2D = ECSPropagate[Local2D, World2D, moved2D, descent2D]
)

//ecs:event
type moved3D ECSMoved[World3D]

//ecs:resource
type descent3D struct{ descent[Local3D, World3D] }

var (
	//ecs:system added=World3D
	adopt3D = ECSTouchChildren[Local3D]
	//ecs:system removed=World3D after=adopt3D
	orphan3D = ECSTouchChildren[Local3D]
	//ecs:system touched=Local3D,ecs.ChildOf after=orphan3D
	findMoved3D = ECSFindMoved[Local3D, World3D, moved3D]
	//ecs:system touched=Local3D without=ecs.ChildOf after=findMoved3D
	placeRoots3D = ECSPlaceRoot[Local3D, World3D, moved3D]

	// Propagate3D writes the last world matrices of the frame. List transform
	// in uses= before the packages whose post systems read them.
	//
	//ecs:system after=placeRoots3D
	Propagate3D = ECSPropagate[Local3D, World3D, moved3D, descent3D]
)
