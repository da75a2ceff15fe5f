// Package eased has a deterministic schedule that calls what an importer gives it.
//
//ecs:schedule Game deterministic=machine
package eased

//ecs:callback
type Ease func(int) int

//ecs:component transient
type Tween struct {
	Ease Ease
	At   int
}

//ecs:system
func Slide(t *Tween) { t.At = t.Ease(t.At) }
