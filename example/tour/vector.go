package tour

import (
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/transform"
)

// Wind is where an entity is blown, in units a second.
//
//ecs:component
type Wind struct{ transform.Vec2 }

// Drift is a kernel that inlines another package's methods.
//
//ecs:system simd
func Drift(l *transform.Local2D, w Wind, t ecs.Time) { l.Position = l.Position.Add(w.Scale(t.Delta)) }
