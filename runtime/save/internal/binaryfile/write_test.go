package binaryfile

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/internal/model"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// The store numbers its kinds as the generator does, but from 0.
func TestEachKindHasItsTraitsAndItsRole(t *testing.T) {
	for _, k := range model.Kinds {
		info, kind := k.Info(), store.Kind(k-1)
		traits := kind.Traits()
		assert.Equal(t, k.IsComponent(), traits.Component, "whether a %s is a component", k)
		assert.Equal(t, info.Storage == model.PerRun, traits.Uniform, "whether a %s is uniform", k)
		assert.Equal(t, info.Grouped, traits.Interned, "whether a %s is interned", k)
		assert.Equal(t, info.Writers != model.NoWriters, traits.Mutable, "whether a %s is mutable", k)
		assert.Equal(t, info.Storage != model.InMembers, slices.Contains(roles, kind), "whether a %s has a role", k)
	}
}
