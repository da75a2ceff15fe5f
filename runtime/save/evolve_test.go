package save_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/runtimetest/saved"
	twin "github.com/ecsgen/ecsgen/internal/runtimetest/saved/twin"
	"github.com/ecsgen/ecsgen/internal/runtimetest/saved/values"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

func oldWorld() (*ecs.World, ecs.Entity) {
	w := ecs.NewWorld()
	w.Spawn(saved.Position{X: 1})
	e := w.Spawn(saved.Position{X: 2}, values.OldShip{HP: -300, Speed: 0.1, Name: "Tern", Guns: [2]struct{ Ammo uint8 }{{200}, {7}}, Cache: []int32{1}})
	ecs.SetEnabled[values.OldShip](w, e, false)
	return w, e
}

func lost(t *testing.T, err error) []string {
	t.Helper()
	loss, ok := errors.AsType[*save.LossError](err)
	require.True(t, ok, "%v", err)
	return loss.Lost
}

func TestTypesMayChange(t *testing.T) {
	for story, names := range map[string][]string{
		"edited":            {"OldShip", "NewShip"},
		"renamed":           {"OldShip", "AgoShip"},
		"moved":             {"OldShip", "NewShip", "values", "basics"},
		"moved and renamed": {"OldShip", "AgoShip", "values", "basics"},
	} {
		old, e := oldWorld()
		w := ecs.NewWorld()
		require.NoError(t, save.Read(renamed(t, old, names...), w), story)
		ship := get[values.NewShip](t, w, e)
		require.Len(t, ship.Guns, 2)
		assert.Equal(t, []int32{200, 7}, []int32{ship.Guns[0].Ammo, ship.Guns[1].Ammo})
		ship.Guns = nil
		assert.Equal(t, values.NewShip{Title: "Tern", Speed: float64(float32(0.1)), HP: -300}, ship)
		assert.False(t, ecs.Enabled[values.NewShip](w, e))
	}
}

func TestLossesAreListed(t *testing.T) {
	old, e := oldWorld()
	w := ecs.NewWorld()
	assert.ElementsMatch(t, []string{
		"which entities have values.BadShip disabled, as it is no longer enableable",
		"values.BadShip.HP, which was an int16 and has a value that int8 cannot hold",
		"values.BadShip.Speed, which was a float32 and now has type string",
		"field Name of values.BadShip, which is not declared",
		"the elements of values.BadShip.Guns beyond the first 1",
	}, lost(t, save.Read(renamed(t, old, "OldShip", "BadShip"), w)))
	assert.Zero(t, w.Len())

	require.NoError(t, save.Read(renamed(t, old, "OldShip", "BadShip"), w, save.AllowLoss()))
	assert.Equal(t, values.BadShip{HP: -128, Guns: [1]struct{ Ammo uint8 }{{200}}, Cache: []int32{1}}, get[values.BadShip](t, w, e))
}

func TestUnknownTypes(t *testing.T) {
	old, e := oldWorld()
	*ecs.Resource[saved.Mood](old) = 1
	ecs.Send(old, saved.Shout(1))
	names := []string{"OldShip", "Unheard", "Mood", "Doom", "Shout", "Whoop"}
	w := ecs.NewWorld()
	assert.Equal(t, []string{
		"resource saved.Doom, which is not declared", "component values.Unheard, which is not declared", "event saved.Whoop, which is not declared",
	}, lost(t, save.Read(renamed(t, old, names...), w)))

	require.NoError(t, save.Read(renamed(t, old, names...), w, save.AllowLoss()))
	assert.Equal(t, saved.Position{X: 2}, get[saved.Position](t, w, e))
	assert.Equal(t, 2, saved.NewSleepersQuery(w).Len(), "the two archetypes are now one")

	old.Despawn(e)
	assert.NoError(t, save.Read(renamed(t, old, "OldShip", "Unheard"), w), "nobody has it any more")
}

func TestNamesakes(t *testing.T) {
	old, w := ecs.NewWorld(), ecs.NewWorld()
	e := old.Spawn(values.Twin{N: 1}, twin.Twin{N: 2})
	check := func(err error) {
		t.Helper()
		require.NoError(t, err)
		assert.Equal(t, int8(1), get[values.Twin](t, w, e).N)
		assert.Equal(t, int8(2), get[twin.Twin](t, w, e).N)
	}
	check(save.Read(renamed(t, old), w))
	check(save.ReadJSON(bytes.NewReader(writtenJSON(t, old)), w))
	check(save.Read(renamed(t, old, "saved/twin", "moved/twin"), w))
	assert.Contains(t, lost(t, save.Read(renamed(t, old, "saved/", "moved/"), w))[0], "which could be")
}

func TestAMovedSystemDoesNotStartAgain(t *testing.T) {
	old, _ := sample(t)
	for _, appFirst := range []bool{false, true} {
		w := ecs.NewWorld()
		read := func() { require.NoError(t, save.Read(renamed(t, old, "runtimetest/saved", "othertree/x/saved"), w)) }
		if !appFirst {
			read()
		}
		app, err := ecs.NewApp(w, saved.Schedule)
		require.NoError(t, err)
		if appFirst {
			read()
		}
		require.NoError(t, app.Draw())
		assert.Equal(t, old.Checksum(), w.Checksum())
		app.Close()
	}
}
