// Package registry calls what its importers register.
package registry

import "github.com/ecsgen/ecsgen/runtime/ecs"

type Kind interface{ Drops() []float32 }

var (
	kinds []Kind
	hooks []func(*ecs.World)
)

func Add(k Kind) { kinds = append(kinds, k) }

func First() Kind { return kinds[0] }

func OnStart(hook func(*ecs.World)) { hooks = append(hooks, hook) }
