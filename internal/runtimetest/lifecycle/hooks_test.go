package lifecycle

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

func start(t *testing.T, w *ecs.World, workers int) *ecs.App {
	app, err := ecs.NewApp(w, Schedule, ecs.Workers(workers))
	require.NoError(t, err)
	t.Cleanup(app.Close)
	return app
}

// calls returns what the hooks have noted since it was last called.
func calls(w *ecs.World) string {
	j := ecs.Resource[Journal](w)
	defer func() { j.Lines = nil }()
	return strings.Join(j.Lines, " ")
}

func inHooks(w *ecs.World, f func(line string, e ecs.Entity)) { ecs.Resource[Journal](w).During = f }

// A scene is a parent with Voice 1, its child with Voice 2, and a silent entity. Each has a Pos.
type scene struct {
	w                     *ecs.World
	parent, child, silent ecs.Entity
}

func newScene() scene {
	s := scene{w: ecs.NewWorld()}
	s.parent = s.w.Spawn(Pos{1}, Voice{1})
	s.child = s.w.Spawn(Pos{2}, Voice{2}, ecs.ChildOf{Target: s.parent})
	s.silent = s.w.Spawn(Pos{3})
	calls(s.w)
	return s
}

// edits are the changes that a world and commands both offer, with the calls that each makes in a scene.
var edits = []struct {
	name, calls string
	edit        func(ed ecs.Editor, s scene)
}{
	{"Spawn", "+7", func(ed ecs.Editor, _ scene) { ecs.Spawn(ed, Voice{7}) }},
	{"Spawn a mix", "+alarm +7", func(ed ecs.Editor, _ scene) { ed.Spawn(Voice{7}, Pos{}, Alarm{}) }},
	{"Spawn a bundle", "+alarm +7", func(ed ecs.Editor, _ scene) { ecs.Spawn(ed, Speaker{Voice: Voice{7}}) }},
	{"Spawn an orphan", "+7 -7", func(ed ecs.Editor, s scene) {
		ed.Despawn(s.silent)
		ed.Spawn(Voice{7}, ecs.ChildOf{Target: s.silent})
	}},
	{"SpawnN", "+7", func(ed ecs.Editor, _ scene) { ecs.SpawnN(ed, 1, func(int) Voice { return Voice{7} }) }},
	{"add", "+7", func(ed ecs.Editor, s scene) { ecs.Set(ed, s.silent, Voice{7}) }},
	{"overwrite", "-1 +7", func(ed ecs.Editor, s scene) { ecs.Set(ed, s.parent, Voice{7}) }},
	{"set a bundle", "-1 +alarm +7", func(ed ecs.Editor, s scene) { ecs.Set(ed, s.parent, Speaker{Voice: Voice{7}}) }},
	{"Remove", "-1", func(ed ecs.Editor, s scene) { ecs.Remove[Voice](ed, s.parent) }},
	{"remove a bundle", "-1", func(ed ecs.Editor, s scene) { ecs.Remove[Speaker](ed, s.parent) }},
	{"Despawn", "-2 -1", func(ed ecs.Editor, s scene) { ed.Despawn(s.parent) }},
	{"Clone", "+1 +2", func(ed ecs.Editor, s scene) { ed.Clone(s.parent) }},
	{"SetAll", "-1 +7 -2 +7 +7", func(ed ecs.Editor, s scene) { ecs.SetAll(ed, NewPlacedQuery(s.w), Voice{7}) }},
	{"RemoveAll", "-1 -2", func(ed ecs.Editor, s scene) { ecs.RemoveAll[Voice](ed, NewPlacedQuery(s.w)) }},
	{"DespawnAll", "-2 -1", func(ed ecs.Editor, s scene) { ed.DespawnAll(NewPlacedQuery(s.w)) }},
	{"no value comes or goes", "", func(ed ecs.Editor, s scene) {
		ecs.Remove[Pos](ed, s.parent)
		ecs.SetAll(ed, NewPlacedQuery(s.w), Marked{})
		ecs.Set(ed, s.child, ecs.Disabled{})
		ecs.SetEnabled[Voice](ed, s.child, false)
		ecs.Remove[Voice](ed, s.silent)
		ed.Despawn(s.silent)
		ecs.Set(ed, s.silent, Voice{7})
	}},
}

// eachEdit tries each edit on a world and by commands. A panic in a hook must not alter what comes of it.
func eachEdit(t *testing.T, hook func(w *ecs.World, e ecs.Entity), try func(t *testing.T, edit func())) {
	for _, c := range edits {
		for _, recorded := range []bool{false, true} {
			t.Run(fmt.Sprint(c.name, ", recorded ", recorded), func(t *testing.T) {
				s, want := newScene(), newScene()
				c.edit(want.w, want)
				app := start(t, s.w, 1)
				inHooks(s.w, func(_ string, e ecs.Entity) { hook(s.w, e) })
				edit := func() { c.edit(s.w, s) }
				if recorded {
					ecs.Resource[Script](s.w).Record = func(cmd *ecs.Commands) { c.edit(cmd, s) }
					edit = func() { assert.NoError(t, app.Run(Play)) }
				}
				if c.calls == "" {
					edit()
				} else {
					try(t, edit)
				}
				assert.Equal(t, c.calls, calls(s.w))
				assert.Equal(t, want.w.Checksum(), s.w.Checksum())
				assert.True(t, s.w.Despawn(s.w.Spawn(Pos{})))
			})
		}
	}
}

func TestEditsCallHooks(t *testing.T) {
	eachEdit(t, func(w *ecs.World, e ecs.Entity) { assert.True(t, ecs.Has[Voice](w, e)) }, func(_ *testing.T, edit func()) { edit() })
}

func panicOf(f func()) (text string) {
	defer func() { text = fmt.Sprint(recover()) }()
	f()
	return ""
}

func TestPanicDoesNotCutAChangeShort(t *testing.T) {
	eachEdit(t, func(*ecs.World, ecs.Entity) { panic("boom") }, func(t *testing.T, edit func()) { assert.Contains(t, panicOf(edit), "boom") })
}

// The refused Set writes to the place from which the outer one would take its value.
func TestRefusedChangeDoesNotDisturbTheOuterOne(t *testing.T) {
	eachEdit(t, func(w *ecs.World, e ecs.Entity) { ecs.Set(w, e, Voice{99}) },
		func(t *testing.T, edit func()) { assert.Contains(t, panicOf(edit), "made a structural change") })
}

func TestHookMayNotChangeTheStructure(t *testing.T) {
	for name, change := range map[string]func(s scene){
		"Spawn":      func(s scene) { s.w.Spawn(Pos{}) },
		"SpawnN":     func(s scene) { ecs.SpawnN(s.w, 2, func(int) Pos { return Pos{} }) },
		"add":        func(s scene) { ecs.Set(s.w, s.silent, Marked{}) },
		"Remove":     func(s scene) { ecs.Remove[Voice](s.w, s.child) },
		"Despawn":    func(s scene) { s.w.Despawn(s.child) },
		"Clone":      func(s scene) { s.w.Clone(s.silent) },
		"Import":     func(s scene) { s.w.Import(s.w, s.silent) },
		"repoint":    func(s scene) { ecs.Set(s.w, s.child, ecs.ChildOf{Target: s.silent}) },
		"Unlink":     func(s scene) { ecs.Unlink[Knows](s.w, s.child, s.silent) },
		"SetAll":     func(s scene) { ecs.SetAll(s.w, NewPlacedQuery(s.w), Pos{}) },
		"DespawnAll": func(s scene) { s.w.DespawnAll(NewPlacedQuery(s.w)) },
		"Reset":      func(s scene) { s.w.Reset() },
		"Shrink":     func(s scene) { s.w.Shrink() },
	} {
		s := newScene()
		inHooks(s.w, func(string, ecs.Entity) { change(s) })
		assert.Contains(t, panicOf(func() { s.w.Despawn(s.parent) }), "lifecycle.Voice.OnRemove made a structural change", name)
		assert.Equal(t, "-2 -1", calls(s.w), name)
		assert.Equal(t, 1, s.w.Len(), name)
	}
}

func TestHookMayNotSaveRestoreOrRunTheApp(t *testing.T) {
	w := ecs.NewWorld()
	app := start(t, w, 1)
	var s ecs.Snapshot
	require.NoError(t, w.Save(&s))
	var errs []error
	inHooks(w, func(string, ecs.Entity) { errs = append(errs, w.Save(&s), w.Restore(&s), app.Update(0)) })
	w.Spawn(Voice{})
	require.Len(t, errs, 3)
	for _, err := range errs {
		assert.ErrorContains(t, err, "a hook")
	}
}

func TestSystemCannotRunAHook(t *testing.T) {
	s := newScene()
	app := start(t, s.w, 1)
	ecs.Resource[Backdoor](s.w).Open = func() { ecs.Set(s.w, s.parent, Voice{7}) }
	assert.Contains(t, panicOf(func() { _ = app.Update(0) }), "take *ecs.Commands")
	assert.Empty(t, calls(s.w))
}

func TestHookSeesAWholeWorld(t *testing.T) {
	s := newScene()
	s.w.Spawn(Voice{3}, Needs{s.child})
	ecs.Set(s.w, s.parent, Needs{s.child})
	calls(s.w)
	inHooks(s.w, func(string, ecs.Entity) {
		assert.Equal(t, 4, s.w.Len())
		assert.Equal(t, 1, ecs.NewRelated[ecs.ChildOf](s.w).Len(s.parent))
		ecs.Set(s.w, s.silent, Pos{9})
	})
	s.w.Despawn(s.parent)
	assert.Equal(t, "-3 -2 -1", calls(s.w))
	assert.Equal(t, Pos{9}, *ecs.Mut[Pos](s.w, s.silent))

	s = newScene()
	var parents []ecs.Entity
	inHooks(s.w, func(_ string, e ecs.Entity) {
		of, _ := ecs.Get[ecs.ChildOf](s.w, e)
		parents = append(parents, of.Target)
	})
	twin := s.w.Clone(s.parent)
	assert.Equal(t, []ecs.Entity{{}, twin}, parents)
}

func TestOverwritingInAQueryLoop(t *testing.T) {
	s := newScene()
	s.w.Despawn(s.silent)
	for row := range NewPlacedQuery(s.w).All() {
		ecs.Set(s.w, row.Entity, Voice{7})
	}
	assert.Equal(t, "-1 +7 -2 +7", calls(s.w))
}

func TestResetShowsTheOldResources(t *testing.T) {
	s := newScene()
	s.w.Spawn(File{"log"}, Alarm{})
	*ecs.Resource[Atlas](s.w) = Atlas{"ship": 4}
	calls(s.w)
	inHooks(s.w, func(string, ecs.Entity) {
		assert.Len(t, *ecs.Resource[Atlas](s.w), 1)
		panic("boom")
	})
	assert.Equal(t, "boom", panicOf(s.w.Reset))
	assert.Equal(t, `-1 -2 close "log" -alarm`, calls(s.w))
	assert.Zero(t, s.w.Len())
	assert.Empty(t, *ecs.Resource[Atlas](s.w))
}

// Each way saves a world, and returns what brings it back.
var waysBack = map[string]func(t *testing.T, w *ecs.World) func(*ecs.World) error{
	"snapshot": func(t *testing.T, w *ecs.World) func(*ecs.World) error {
		var s ecs.Snapshot
		require.NoError(t, w.Save(&s))
		return func(w *ecs.World) error { return w.Restore(&s) }
	},
	"binary": byFile(save.Write, save.Read),
	"JSON":   byFile(save.WriteJSON, save.ReadJSON),
}

func byFile(write func(io.Writer, *ecs.World) error, read func(io.Reader, *ecs.World, ...save.Option) error) func(*testing.T, *ecs.World) func(*ecs.World) error {
	return func(t *testing.T, w *ecs.World) func(*ecs.World) error {
		var file bytes.Buffer
		require.NoError(t, write(&file, w))
		require.Error(t, read(bytes.NewReader(file.Bytes()[:file.Len()-9]), w))
		assert.Empty(t, calls(w), "neither saving nor a failed load calls a hook")
		return func(w *ecs.World) error { return read(bytes.NewReader(file.Bytes()), w) }
	}
}

func TestRestoring(t *testing.T) {
	for name, saved := range waysBack {
		t.Run(name, func(t *testing.T) {
			s := newScene()
			*ecs.Resource[Atlas](s.w) = Atlas{"ship": 4}
			ship := s.w.Spawn(Sprite{Name: "ship"}, File{"log"})
			restore, sum := saved(t, s.w), s.w.Checksum()

			s.w.Despawn(s.child)
			ecs.Mut[Voice](s.w, s.parent).ID = 5
			*ecs.Resource[Atlas](s.w) = nil
			calls(s.w)
			var sizes []int
			inHooks(s.w, func(string, ecs.Entity) { sizes = append(sizes, s.w.Len()) })
			require.NoError(t, restore(s.w))
			assert.Equal(t, `-5 close "log" +1 +2`, calls(s.w))
			assert.Equal(t, []int{3, 4, 4}, sizes)
			assert.Equal(t, 4, ecs.Mut[Sprite](s.w, ship).Texture)
			assert.Equal(t, sum, s.w.Checksum())

			other := ecs.NewWorld()
			inHooks(other, func(string, ecs.Entity) { panic("boom") })
			assert.Equal(t, "boom", panicOf(func() { _ = restore(other) }))
			assert.Equal(t, "+1 +2", calls(other))
			assert.Equal(t, sum, other.Checksum())
		})
	}
}

func TestRefillingATransientFieldWakesNoFilter(t *testing.T) {
	for name, saved := range waysBack {
		t.Run(name, func(t *testing.T) {
			w := ecs.NewWorld()
			*ecs.Resource[Atlas](w) = Atlas{"ship": 4}
			w.Spawn(Sprite{Name: "ship"})
			other := w.Spawn(Sprite{Name: "ship"})
			app, seen := start(t, w, 1), ecs.Resource[Seen](w)
			frame := func() Seen {
				*seen = Seen{}
				require.NoError(t, app.Update(0))
				return *seen
			}
			frame()
			require.NoError(t, saved(t, w)(w))
			var want Seen
			if name == "JSON" { // which does not say what was touched when
				want.TouchedSprites = 2
			}
			assert.Equal(t, want, frame())

			ecs.Mut[Sprite](w, other).Name = "rock"
			require.NoError(t, saved(t, w)(w))
			assert.Equal(t, Seen{TouchedSprites: 2, ChangedSprites: 1}, frame(), "a change that was waiting still shows, and no other")
		})
	}
}

func TestARestoreKeepsWhatAFilterHasNotedOfALoss(t *testing.T) {
	for name, saved := range waysBack {
		t.Run(name, func(t *testing.T) {
			w := ecs.NewWorld()
			e := w.Spawn(Sprite{Name: "ship"})
			require.NoError(t, start(t, w, 1).Update(0))
			ecs.Remove[Sprite](w, e)
			ecs.Set(w, e, Sprite{Name: "ship"})
			restore := saved(t, w)
			w.Despawn(e)
			want := w.Checksum()
			require.NoError(t, restore(w))
			w.Despawn(e)
			assert.Equal(t, want, w.Checksum(), "removed= would visit the entity twice")
		})
	}
}

func TestWritingASavedFieldInARestoreWakesFilters(t *testing.T) {
	w := ecs.NewWorld()
	voice := ecs.Mut[Voice](w, w.Spawn(Voice{1}))
	app, seen := start(t, w, 1), ecs.Resource[Seen](w)
	require.NoError(t, app.Update(0))
	restore := waysBack["snapshot"](t, w)
	// The chunk stays where it is, so this pointer is the receiver. Unlike ecs.Mut, it marks nothing as written.
	inHooks(w, func(string, ecs.Entity) { voice.ID = 2 })
	require.NoError(t, restore(w))
	*seen = Seen{}
	require.NoError(t, app.Update(0))
	assert.Equal(t, Seen{TouchedVoices: 1}, *seen)
}

func TestCommandsGoOnAfterAPanic(t *testing.T) {
	w := ecs.NewWorld()
	app := start(t, w, 1)
	inHooks(w, func(string, ecs.Entity) { panic("boom") })
	ecs.Resource[Script](w).Record = func(cmd *ecs.Commands) { ecs.Set(cmd, cmd.Spawn(Voice{1}), Pos{}) }
	assert.Contains(t, panicOf(func() { _ = app.Update(0) }), "boom")
	assert.Equal(t, 1, NewPlacedQuery(w).Len(), "the provisional handle became real")
}

func TestHookThatEndsItsGoroutine(t *testing.T) {
	s := newScene()
	inHooks(s.w, func(line string, _ ecs.Entity) {
		if line == "-2" {
			runtime.Goexit()
		}
	})
	done := make(chan struct{})
	go func() {
		defer close(done)
		s.w.Despawn(s.parent)
	}()
	<-done
	assert.Equal(t, "-2 -1", calls(s.w))
	assert.True(t, s.w.Despawn(s.silent))
	assert.Zero(t, s.w.Len())
}

func TestCommandsGoOnAfterAHookHasEndedItsGoroutine(t *testing.T) {
	w := ecs.NewWorld()
	app := start(t, w, 1)
	inHooks(w, func(string, ecs.Entity) { runtime.Goexit() })
	ecs.Resource[Script](w).Record = func(cmd *ecs.Commands) {
		ecs.Set(cmd, cmd.Spawn(Voice{1}), Pos{})
		ecs.Set(cmd, cmd.Spawn(Voice{2}), Pos{})
	}
	var frame sync.WaitGroup
	frame.Go(func() { _ = app.Update(0) })
	frame.Wait()
	assert.Equal(t, "+1 +2", calls(w))
	assert.Equal(t, 2, w.Len(), "no command is played twice")
	assert.Equal(t, 2, NewPlacedQuery(w).Len())
	ecs.Resource[Script](w).Record = nil
	assert.NoError(t, app.Update(0))
}

func TestOrderIsTheSameOnAnyWorkers(t *testing.T) {
	run := func(workers int) string {
		w := ecs.NewWorld()
		ecs.SpawnN(w, 9000, func(i int) Singer { return Singer{i} })
		app := start(t, w, workers)
		require.NoError(t, app.Update(0))
		require.NoError(t, app.Update(0))
		return calls(w)
	}
	one := run(1)
	assert.True(t, strings.HasPrefix(one, "+0 +1 +2 "))
	assert.True(t, one == run(4))
}

func TestScopedEntities(t *testing.T) {
	w := ecs.NewWorld()
	app := start(t, w, 1)
	w.Spawn(Voice{1}, ecs.ScopedTo(Menu))
	w.Spawn(Voice{2}, ecs.ScopedTo(Menu), ecs.Disabled{})
	calls(w)
	inHooks(w, func(string, ecs.Entity) {
		assert.Equal(t, Menu, ecs.State[Screen](w))
		panic("boom")
	})
	ecs.SetState(w, Level)
	assert.Contains(t, panicOf(func() { _ = app.Update(0) }), "boom")
	assert.Equal(t, "-2 -1", calls(w))
	require.NoError(t, app.Update(0))
	assert.Equal(t, Level, ecs.State[Screen](w))
	assert.Zero(t, w.Len())
}

func TestImport(t *testing.T) {
	s, dst := newScene(), ecs.NewWorld()
	dst.Import(s.w, s.parent)
	assert.Equal(t, "+1 +2", calls(dst))
	assert.Empty(t, calls(s.w))
}

func TestHooksAllocateNothing(t *testing.T) {
	w := ecs.NewWorld()
	assert.Zero(t, testing.AllocsPerRun(20, func() {
		e := ecs.Spawn(w, Sprite{})
		ecs.Set(w, e, Sprite{})
		ecs.Remove[Sprite](w, e)
		ecs.Set(w, e, Sprite{})
		w.Despawn(e)
	}))
}
