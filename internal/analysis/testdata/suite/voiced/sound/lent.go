package sound

import "github.com/ecsgen/ecsgen/runtime/ecs"

//ecs:component hooks
type Envelope struct{ Levels []float32 }

var flat = []float32{1, 1}

// OnAdd lends the variable to every world, so the write is a race even with no other system.
func (v *Envelope) OnAdd(*ecs.World, ecs.Entity) {
	v.Levels = flat // want `hook Envelope.OnAdd shares package variable flat with Envelope`
}

//ecs:system
func Decay(v *Envelope) { v.Levels[0] /= 2 }
