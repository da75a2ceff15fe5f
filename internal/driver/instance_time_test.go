package driver

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnInstanceThatPassesOnItsTimeGetsNoBlocks(t *testing.T) {
	t.Parallel()
	m := newUserModule(t, `
-- tween/tween.go --
package tween

import "github.com/ecsgen/ecsgen/runtime/ecs"

func delta(t ecs.Time) float32 { return t.Delta }

func Whole[T ~float32](x *T, now ecs.Time) { *x += T(delta(now)) }

func Field[T ~float32](x *T, now ecs.Time) { *x += T(now.Delta) }
-- game.go --
package game

import "game/tween"

//ecs:component
type Age float32

//ecs:system
var Whole = tween.Whole[Age]

//ecs:system
var Field = tween.Field[Age]
`)
	require.NoError(t, m.generate())
	assert.Contains(t, m.read("ecs_gen.go"), "ecsBlockField")
	assert.NotContains(t, m.read("ecs_gen.go"), "ecsBlockWhole")
}
