package spared

import "container/ring"

//ecs:component
type Patrol struct{ At *ring.Ring }

var route = ring.New(3)

//ecs:system
func Look(p Patrol) {
	route.Do(func(any) { _ = p.At.Next().Prev().Move(2).Len() })
	p.At.Next().Value = 1 // want `writes memory behind Patrol`
	route.Unlink(1)       // want `writes memory behind package variable route`
}
