package kept

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

const here = "github.com/ecsgen/ecsgen/internal/runtimetest/kept"

// A format makes the file of an earlier version of the program, in which whole names were others.
type format struct {
	write  func(io.Writer, *ecs.World) error
	read   func(io.Reader, *ecs.World, ...save.Option) error
	rename func(file []byte, now, then string) []byte
}

var formats = map[string]format{
	"JSON": {save.WriteJSON, save.ReadJSON, func(file []byte, now, then string) []byte {
		return bytes.ReplaceAll(file, []byte(now+`"`), []byte(then+`"`))
	}},
	"binary": {save.Write, save.Read, func(file []byte, now, then string) []byte {
		name := func(s string) []byte { return append([]byte{byte(len(s))}, s...) }
		le, table := binary.LittleEndian, crc32.MakeTable(crc32.Castagnoli)
		body := bytes.ReplaceAll(file[24:len(file)-4], name(now), name(then))
		head := le.AppendUint64(bytes.Clone(file[:12]), uint64(len(body)))
		return le.AppendUint32(append(le.AppendUint32(head, crc32.Checksum(head, table)), body...), crc32.Checksum(body, table))
	}},
}

func (f format) file(t *testing.T, w *ecs.World, nowThen ...string) *bytes.Buffer {
	var out bytes.Buffer
	require.NoError(t, f.write(&out, w))
	file := out.Bytes()
	for i := 0; i < len(nowThen); i += 2 {
		file = f.rename(file, nowThen[i], nowThen[i+1])
	}
	return bytes.NewBuffer(file)
}

func start(t *testing.T, w *ecs.World) *ecs.App {
	app, err := ecs.NewApp(w, Schedule, ecs.Workers(1))
	require.NoError(t, err)
	t.Cleanup(func() { app.Close() })
	return app
}

// played returns a world in which each system has run once, and has a knock to hear.
func played(t *testing.T) (*ecs.World, *ecs.App, ecs.Entity) {
	w := ecs.NewWorld()
	e, app := w.Spawn(Spot{1}), start(t, w)
	ecs.Resource[Window](w).Width = 640
	require.NoError(t, app.Update(1))
	ecs.Send(w, Knock{})
	return w, app, e
}

// eachLoad loads a file in each format, both before and after the app is made.
func eachLoad(t *testing.T, old *ecs.World, nowThen []string, check func(*testing.T, format, *ecs.World, *ecs.App)) {
	for name, f := range formats {
		for _, order := range []string{"app first", "file first", "through a snapshot"} {
			t.Run(name+"/"+order, func(t *testing.T) {
				var app *ecs.App
				w := ecs.NewWorld()
				ecs.Resource[Window](w).Width = 640
				if order == "app first" {
					app = start(t, w)
				}
				require.NoError(t, f.read(f.file(t, old, nowThen...), w))
				if order == "through a snapshot" {
					var s ecs.Snapshot
					require.NoError(t, w.Save(&s))
					require.NoError(t, w.Restore(&s))
				}
				if app == nil {
					app = start(t, w)
				}
				check(t, f, w, app)
			})
		}
	}
}

func TestARenamedSystemCarriesOn(t *testing.T) {
	old, _, e := played(t)
	ecs.Mut[Spot](old, e).X++
	for _, nowThen := range []string{
		"kept.build kept.erect kept.Tally.furnish kept.Tally.decorate kept.watch kept.notice kept.hear kept.hearken",
		"kept.build kept.erect " + here + " example.com/kept",
		"kept.build old.construct " + here + " example.com/old",
		"kept.build distant.assemble " + here + " example.com/far/away",
		"kept.build other.erect " + here + " example.com/other",
	} {
		eachLoad(t, old, strings.Fields(nowThen), func(t *testing.T, f format, w *ecs.World, app *ecs.App) {
			assert.Equal(t, old.Checksum(), w.Checksum(), nowThen)
			require.NoError(t, app.Update(1))
			assert.Equal(t, Tally{Built: 1, Furnished: 1, Resized: 1, Moved: 1, Heard: 1}, *ecs.Resource[Tally](w), nowThen)
		})
	}
}

func TestASystemsOwnNameHasTheBetterClaim(t *testing.T) {
	w := ecs.NewWorld()
	require.NoError(t, save.ReadJSON(strings.NewReader(`{"history": {"systems": [
		{"package": "`+here+`", "name": "kept.build", "ran": true},
		{"package": "`+here+`", "name": "kept.erect", "ran": true, "started": true}]}}`), w))
	require.NoError(t, start(t, w).Update(1))
	assert.Equal(t, 1, ecs.Resource[Tally](w).Built)
	assert.NotContains(t, formats["JSON"].file(t, w).String(), "erect")
}

func TestADeletedSystemIsForgotten(t *testing.T) {
	old, _, e := played(t)
	old.Despawn(e)
	// Only the system that watched it still knows the type.
	gone := []string{"kept.build", "kept.gone1", "kept.watch", "kept.gone2", "kept.hear", "kept.gone3", "Spot", "Blot"}
	eachLoad(t, old, gone, func(t *testing.T, f format, w *ecs.World, app *ecs.App) {
		require.NoError(t, app.Update(1))
		assert.Equal(t, 2, ecs.Resource[Tally](w).Built)
		assert.NotContains(t, f.file(t, w).String(), "kept.gone")
	})
	for name, f := range formats {
		w := ecs.NewWorld()
		require.NoError(t, f.read(f.file(t, old, gone...), w))
		again := f.file(t, w).String()
		assert.Contains(t, again, "kept.gone1", "%s without an app keeps that the level is built", name)
		assert.NotContains(t, again, "kept.gone2", name)
	}
}

func TestASystemOfAnotherScheduleIsKept(t *testing.T) {
	old, _, _ := played(t)
	for name, f := range formats {
		w := ecs.NewWorld()
		menu, err := ecs.NewApp(w, &ecs.Plan{}, ecs.Workers(1))
		require.NoError(t, err)
		require.NoError(t, f.read(f.file(t, old, "kept.build", "kept.erect"), w))
		menu.Close()
		start(t, w)
		assert.Equal(t, old.Checksum(), w.Checksum(), name)
	}
}

func TestARestoreIsNoChangeToATransientResource(t *testing.T) {
	w, app, _ := played(t)
	var s ecs.Snapshot
	require.NoError(t, w.Save(&s))
	resized := func(width int) int {
		require.NoError(t, w.Restore(&s))
		ecs.Resource[Window](w).Width = width
		require.NoError(t, app.Update(1))
		return ecs.Resource[Tally](w).Resized
	}
	assert.Equal(t, []int{1, 2, 2, 1}, []int{resized(640), resized(800), resized(800), resized(640)}, "each replay sees what its first run did")

	for name, f := range formats {
		before := ecs.Resource[Tally](w).Resized
		for _, growth := range []int{0, 1} {
			ecs.Resource[Window](w).Width += growth
			require.NoError(t, f.read(f.file(t, w), w))
			require.NoError(t, app.Update(1))
			assert.Equal(t, before+growth, ecs.Resource[Tally](w).Resized, name)
		}
	}
}
