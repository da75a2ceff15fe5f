package snapshot_test

import (
	"bytes"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/runtimetest/saved"
	"github.com/ecsgen/ecsgen/internal/runtimetest/states/weather"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/snapshot"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
	"github.com/ecsgen/ecsgen/runtime/save"
)

// ticks say what was touched when. Only snapshots and binary files hold them.
var ticks = []string{"Tick", "Archetypes.Chunks.Columns.Stamp", "Systems.LastRun", "Systems.Baselines.Primed", "Systems.Baselines.Since"}

// sample returns a world in which every field of an image is set somewhere.
func sample(t *testing.T) *ecs.World {
	w := ecs.NewWorld(ecs.Seed(11))
	idol := w.Spawn()
	admirer := w.Spawn(saved.Admires{Target: idol})
	require.NoError(t, withStates(t, w, func(app *ecs.App) error { return app.Update(time.Millisecond) }))
	app, err := ecs.NewApp(w, saved.Schedule, ecs.Workers(1))
	require.NoError(t, err)
	leader := w.Spawn(saved.Position{X: 1}, saved.Shield(1), saved.Team{Name: "red"})
	follower := w.Spawn(saved.Follows{Target: leader}, saved.Shield(2))
	w.Spawn(saved.Admires{Target: follower}, saved.Admires{Target: leader})
	first := w.Spawn(saved.Heat(1))
	ecs.SpawnN(w, store.ChunkRows, func(int) saved.Heat { return 1 })
	ecs.Send(w, saved.Shout(1))
	ecs.Send(w, saved.Shout(2))
	*ecs.Resource[saved.Mood](w) = 2
	require.NoError(t, app.Update(40*time.Millisecond))
	require.NoError(t, app.Draw())
	ecs.Send(w, saved.Shout(3))
	*ecs.Resource[saved.Mood](w) = 1 // which pauses a reader that has events waiting
	ecs.Send(w, saved.Shout(4))
	w.Despawn(first) // which gives two chunks of a group room
	ecs.Remove[saved.Shield](w, leader)
	ecs.SetEnabled[saved.Shield](w, follower, false)
	app.Close()
	ecs.Unlink[saved.Admires](w, admirer, idol)
	ecs.SetState(w, weather.Storm)
	require.Error(t, withStates(t, w, (*ecs.App).ApplyStates))
	ecs.SetState(w, weather.Calm)
	// The readers of the other phases are closed by an app without them.
	app, err = ecs.NewApp(w, &ecs.Plan{Update: saved.Schedule.Update}, ecs.Workers(1))
	require.NoError(t, err)
	app.Close()
	return w
}

// withStates makes a call of an app that has a system with every=, one that watches links, and two that enter a storm, of which one fails.
func withStates(t *testing.T, w *ecs.World, call func(*ecs.App) error) error {
	storm := []ecsimpl.StateValue{ecsimpl.ValueOf(ecsimpl.Describe((*weather.Sky).ECSState), weather.Storm)}
	admires := []*ecsimpl.Decl{ecsimpl.Describe((*saved.Admires).ECSComponent)}
	node := func(s ecsimpl.System, err error) ecsimpl.Node {
		s.Run = func(*ecsimpl.Call) error { return err }
		ecsimpl.ByName([]*ecsimpl.System{&s}) // or a file would not keep what it says of the system
		return ecsimpl.Node{System: &s}
	}
	app, err := ecs.NewApp(w, &ecs.Plan{
		Enter:  []ecsimpl.Node{node(ecsimpl.System{Name: "p.Rain", On: storm}, nil), node(ecsimpl.System{Name: "p.Hail", On: storm}, io.EOF)},
		Update: []ecsimpl.Node{node(ecsimpl.System{Name: "p.Tick", Every: time.Millisecond}, nil)},
		Post:   []ecsimpl.Node{node(ecsimpl.System{Name: "p.Watch", PerEntity: true, Rows: &ecsimpl.Filter{With: admires}, Changed: admires}, nil)},
	}, ecs.Workers(1))
	require.NoError(t, err)
	defer app.Close()
	return call(app)
}

// capture returns an image of w, and each place in it by the path of its field, such as Systems.Cursors.Paused.
func capture(t *testing.T, w *ecs.World) (*snapshot.Image, map[string][]reflect.Value) {
	img, fields := new(snapshot.Image), map[string][]reflect.Value{}
	require.NoError(t, snapshot.Capture((*world.World)(w), img))
	var visit func(path string, v reflect.Value)
	visit = func(path string, v reflect.Value) {
		switch typ := v.Type(); {
		case typ == reflect.TypeFor[store.ValueArena](), v.Kind() == reflect.UnsafePointer: // where values lie
		case v.Kind() == reflect.Slice && typ.Elem().Kind() == reflect.Struct && typ.Elem() != reflect.TypeFor[ecs.Entity]():
			visit(path, reflect.New(typ.Elem()).Elem()) // so that an empty list shows as fields without values
			for i := range v.Len() {
				visit(path, v.Index(i))
			}
		case v.Kind() == reflect.Struct:
			for f, part := range v.Fields() {
				if f.Anonymous {
					visit(path, part)
				} else if f.IsExported() {
					visit(strings.TrimPrefix(path+"."+f.Name, "."), part)
				}
			}
		default:
			fields[path] = append(fields[path], v)
		}
	}
	visit("", reflect.ValueOf(img).Elem())
	return img, fields
}

func TestEveryFieldIsCaptured(t *testing.T) {
	_, fields := capture(t, sample(t))
	for path, places := range fields {
		set := slices.ContainsFunc(places, func(v reflect.Value) bool { return !v.IsZero() && fmt.Sprint(v) != "[]" })
		assert.True(t, set, "Capture misses %s, or else the sample does", path)
	}
}

func TestEveryFieldComesBack(t *testing.T) {
	from := sample(t)
	img, want := capture(t, from)
	check := func(way string, w *ecs.World, leftOut []string) {
		_, got := capture(t, w)
		for path := range want {
			same := slices.EqualFunc(want[path], got[path], func(a, b reflect.Value) bool { return fmt.Sprint(a) == fmt.Sprint(b) })
			assert.Equal(t, !slices.Contains(leftOut, path), same, "whether %s keeps %s", way, path)
		}
	}
	through := func(write func(io.Writer, *ecs.World) error, read func(io.Reader, *ecs.World, ...save.Option) error) *ecs.World {
		var file bytes.Buffer
		w := ecs.NewWorld()
		require.NoError(t, write(&file, from))
		require.NoError(t, read(&file, w))
		return w
	}
	restored := ecs.NewWorld()
	require.NoError(t, snapshot.Restore((*world.World)(restored), img))
	check("Restore", restored, nil)
	check("the binary format", through(save.Write, save.Read), nil)
	check("JSON", through(save.WriteJSON, save.ReadJSON), ticks)
}

func TestEveryFieldIsHashed(t *testing.T) {
	leftOut := append([]string{"Systems.Package", "Systems.Baselines.HasValues"}, ticks...)
	w := sample(t)
	img, fields := capture(t, w)
	whole, err := snapshot.HashImage(*img)
	require.NoError(t, err)
	for path, places := range fields {
		if typ := places[0].Type(); typ == reflect.TypeFor[*store.Type]() || typ == reflect.TypeFor[[]*store.Type]() {
			continue // no value can be read without them
		}
		img, fields := capture(t, w)
		for _, v := range fields[path] {
			v.SetZero()
		}
		without, err := snapshot.HashImage(*img)
		require.NoError(t, err)
		assert.Equal(t, !slices.Contains(leftOut, path), without != whole, "whether the checksum takes in %s", path)
	}
}

// The tests above see only what an image has a field for.
func TestLiveStateHasAPlaceInAnImage(t *testing.T) {
	for _, c := range []struct {
		live, image reflect.Type
		others      string // fields that go by another name, or are made anew from the rest
	}{
		{reflect.TypeFor[world.World](), reflect.TypeFor[snapshot.Image](), "store queueOf app schedule gated"},
		{reflect.TypeFor[world.SystemState](), reflect.TypeFor[world.SystemImage](), "Watches spec restored standIn fromFile"},
		{reflect.TypeFor[event.Queue](), reflect.TypeFor[event.QueueImage](), "first cursors"},
		{reflect.TypeFor[event.Cursor](), reflect.TypeFor[event.CursorImage](), "queue name"},
	} {
		for f := range c.live.Fields() {
			_, found := c.image.FieldByName(strings.ToUpper(f.Name[:1]) + f.Name[1:])
			assert.True(t, found || slices.Contains(strings.Fields(c.others), f.Name), "%s has no field for %s.%s", c.image, c.live, f.Name)
		}
	}
}
