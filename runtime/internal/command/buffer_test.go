package command

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

type link struct{ to entity.Entity }

var linkType = func() *store.Type {
	t := new(store.Type)
	store.Declare[link](t, store.Plain, 0)
	return t
}()

func bound(w *store.World) *Buffer {
	b := new(Buffer)
	b.Bind(w, new(store.Lease))
	return b
}

func (b *Buffer) linkTo(e entity.Entity) store.Value {
	p := b.Place(linkType)
	*(*link)(p) = link{e}
	return store.Value{Type: linkType, Ptr: p}
}

func TestProvisionalHandlesAreGoodInTheirOwnRecordingOnly(t *testing.T) {
	w := new(store.World)
	w.Init()
	b, other := bound(w), bound(w)
	foreign := other.Spawn(other.linkTo(entity.Entity{}))
	first := b.Spawn(b.linkTo(foreign))
	last := first
	for range 20 { // more than the list of values starts with
		last = b.Spawn(b.linkTo(last))
	}
	assert.False(t, b.Despawn(foreign))
	assert.Zero(t, w.Len())

	require.NoError(t, b.Play())
	require.Len(t, b.made, 21)
	assert.Zero(t, *(*link)(w.Get(b.made[0], linkType)))
	for i, e := range b.made[1:] {
		assert.Equal(t, link{b.made[i]}, *(*link)(w.Get(e, linkType)))
	}
	assert.True(t, b.Empty())
	assert.False(t, b.Exists(first), "a handle must not outlive its recording")
}

func TestCommandsPlayInOrderAndSkipTheDead(t *testing.T) {
	w := new(store.World)
	w.Init()
	b := bound(w)
	kept, doomed := w.Spawn(b.linkTo(entity.Entity{})), w.Spawn(b.linkTo(entity.Entity{}))
	b.Remove(kept, linkType)
	b.Set(kept, b.linkTo(doomed))
	b.Despawn(doomed)
	b.Set(doomed, b.linkTo(kept))
	require.NoError(t, b.Play())
	assert.Equal(t, link{doomed}, *(*link)(w.Get(kept, linkType)))
	assert.Equal(t, 1, w.Len())
}
