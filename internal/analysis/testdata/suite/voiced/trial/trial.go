// Package trial knows of no hooks, so it is accepted by itself.
package trial

import "github.com/ecsgen/ecsgen/runtime/ecs"

//ecs:resource
type Prefab struct{ Values []any }

//ecs:system
func Try(p Prefab) { ecs.NewWorld().Spawn(p.Values...) }
