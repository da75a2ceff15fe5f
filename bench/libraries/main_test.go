package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func TestBothSidesDoTheSameWork(t *testing.T) {
	plain, vector := newFleet(), newFleet(vectorised{})
	defer plain.app.Close()
	defer vector.app.Close()
	for range 3 {
		plain.frame()
		vector.frame()
	}
	for i := range entities {
		want, _ := ecs.Get[position](plain.world, plain.bodies[i])
		got, _ := ecs.Get[position](vector.world, vector.bodies[i])
		// Where the compiler fuses multiplications and additions, only the plain system does.
		require.InDeltaSlice(t, want.Vec3[:], got.Vec3[:], 1e-5)
	}
}

func TestTheKernelIsFreshInATest(t *testing.T) {
	assert.True(t, ecsSIMDGuard.Fresh(ecsSIMDOrigin))
}
