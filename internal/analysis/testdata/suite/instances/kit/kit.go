// Package kit has generic funcs for another package to make systems of.
package kit

import (
	"time"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

type Stepper[T any] interface {
	*T
	Step()
}

func Advance[T any, P Stepper[T]](v *T) { P(v).Step() }

func AdvanceCopy[T any, P Stepper[T]](v T) { P(&v).Step() }

func Zero[T any](v T) {
	var zero T
	v = zero
	_ = v
}

func Copy[T ~int, U ~int](to *T, from U) { *to = T(from) }

var calls int

func Count[T any](v T) { calls++ }

func Spin[T any](v T) { go func() {}() }

func Stamp[T ~int](v *T) { *v = T(time.Now().Unix()) }

func Drop[T any, P ecs.Component[T]](e ecs.Entity, _ T, cmd *ecs.Commands) { ecs.Remove[T, P](cmd, e) }

func Keep[T any, R interface{ Hold(*T) }](v *T, r R) { r.Hold(v) }
