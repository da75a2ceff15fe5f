// Package sim is sound until its importers set a world up.
package sim

import "suite/wired/data"

//ecs:component
type Stats struct{ Resist []float32 }

//ecs:resource
type Camera struct{ X float32 }

var (
	Troll = Stats{Resist: []float32{1}}
	View  *Camera
)

//ecs:system
func Buff(s *Stats, c *Camera) {
	s.Resist[0]++
	c.X++
}

//ecs:system
func Watch() { _ = data.Base[0] + Troll.Resist[0] + View.X }
