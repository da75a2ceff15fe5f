//go:build ecsdebug

package liar

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/arena"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func start(t *testing.T) (*ecs.World, ecs.Entity, *ecs.App) {
	w := ecs.NewWorld()
	app, err := ecs.NewApp(w, Schedule)
	require.NoError(t, err)
	t.Cleanup(app.Close)
	t.Cleanup(func() { mischief = func() {} })
	return w, w.Spawn(own(0), queried(0), looked(0)), app
}

func panicText(f func()) (text string) {
	defer func() { text = fmt.Sprint(recover()) }()
	f()
	return ""
}

func TestWriteToReadOnlyData(t *testing.T) {
	w, e, app := start(t)
	for name, write := range map[string]func(){
		"own":     func() { *ecs.Mut[own](w, e)++ },
		"queried": func() { *ecs.Mut[queried](w, e)++ },
		"looked":  func() { *ecs.Mut[looked](w, e)++ },
		"setting": func() { *ecs.Resource[setting](w)++ },
	} {
		mischief = write
		assert.Contains(t, panicText(func() { _ = app.Update(0) }), "system liar.misbehave changed liar."+name+", which it declares read-only")
	}
}

func TestUseAfterTheCall(t *testing.T) {
	_, e, app := start(t)
	for name, use := range map[string]func(){
		"query":       func() { Last.query.Len() },
		"lookup":      func() { Last.lookup.Get(e) },
		"Commands":    func() { Last.cmd.Despawn(e) },
		"EventWriter": func() { Last.out.Send(0) },
		"arena":       func() { arena.Alloc[int](Last.arena, 1) },
	} {
		mischief = func() {}
		require.NoError(t, app.Update(0))
		want := name + " of system liar.misbehave was used after its call"
		assert.Contains(t, panicText(use), want)
		mischief = use
		assert.Contains(t, panicText(func() { _ = app.Update(0) }), want, "in the next call")
	}
}

func TestAZeroLookupNamesItsConstructor(t *testing.T) {
	_, e, _ := start(t)
	assert.Contains(t, panicText(func() { ecs.Lookup[looked]{}.Get(e) }), "ecs.NewLookup")
	assert.Contains(t, panicText(func() { ecs.LookupRW[looked]{}.Mut(e) }), "ecs.NewLookupRW")
	assert.Contains(t, panicText(func() { ecs.Related[ecs.ChildOf]{}.Len(e) }), "ecs.NewRelated")
}
