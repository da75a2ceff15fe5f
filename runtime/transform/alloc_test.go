//go:build !ecsdebug

package transform

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func TestMovingAParentAllocatesNothing(t *testing.T) {
	w := ecs.NewWorld()
	root := w.Spawn(Transform3D{})
	w.Spawn(Transform3D{}, ecs.ChildOf{Target: root})
	frame := start(t, w, 1)
	frame()
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		ecs.Mut[Local3D](w, root).Position.X++
		frame()
	}))
}
