package driver

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Loading and storing them in every round makes an N-body kernel four times as slow.
func TestKernelKeepsItsRowsInRegistersOverAQuery(t *testing.T) {
	t.Parallel()
	m := newUserModule(t, `
-- game.go --
package game

//ecs:component
type Pos struct{ X float32 }

//ecs:component
type Vel struct{ X float32 }

//ecs:query
type Bodies struct{ P Pos }

//ecs:system simd
func Attract(v *Vel, p Pos, all BodiesQuery) {
	for b := range all.All() {
		if b.P != p {
			v.X += 1 / (b.P.X - p.X)
		}
	}
}
`)
	require.NoError(t, m.generate())
	assert.Contains(t, m.read("ecs_gen_kernel.go"), "\n\t\t}\n\t\tv[i].X = vX\n", "the twin, like the lanes, stores after the loop")
}
