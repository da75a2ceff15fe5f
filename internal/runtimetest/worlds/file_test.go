package worlds

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

func written(t *testing.T, w *ecs.World, roots ...ecs.Entity) []byte {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, save.WriteEntities(&file, w, roots...))
	return file.Bytes()
}

func instantiate[Text string | []byte](t *testing.T, file Text, w *ecs.World, options ...save.Option) []ecs.Entity {
	t.Helper()
	roots, err := save.Instantiate(bytes.NewReader([]byte(file)), w, options...)
	require.NoError(t, err)
	return roots
}

func TestAFileOfEntitiesHoldsEveryKind(t *testing.T) {
	src, dst := used(), used()
	root := hero(src)
	src.Spawn(Tangle{}) // it cannot be saved, and need not be
	before := src.Checksum()
	file := written(t, src, root)
	assert.Equal(t, before, src.Checksum())
	for range 2 {
		roots := instantiate(t, file, dst)
		require.Len(t, roots, 1)
		checkHero(t, dst, roots[0])
	}
	assert.Equal(t, 5+2*5, dst.Len())

	other := ecs.NewWorld(ecs.Seed(9))
	assert.Equal(t, file, written(t, other, hero(other)), "the file says nothing of its world")
}

var create = flag.Bool("create", false, "write the samples that do not exist yet")

// sample returns a file that an earlier version wrote. It is never written again.
func sample(t *testing.T, name string, now []byte) []byte {
	path := "testdata/" + name
	if _, err := os.Stat(path); err != nil && *create {
		require.NoError(t, os.WriteFile(path, now, 0o666))
	}
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

func TestTheSampleOfEntitiesLoads(t *testing.T) {
	src, dst := ecs.NewWorld(), used()
	roots := instantiate(t, sample(t, "hero.sav", written(t, src, hero(src), src.Spawn(Name("squire")))), dst)
	require.Equal(t, []Name{"hero", "squire"}, names(t, dst, roots))
	checkHero(t, dst, roots[0])
}

func TestRoots(t *testing.T) {
	src := ecs.NewWorld()
	a, b, c := src.Spawn(Name("a")), src.Spawn(Name("b"), Health{}), src.Spawn(Name("c"))
	first, second := src.Spawn(Name("first"), ecs.ChildOf{Target: a}), src.Spawn(Name("second"), ecs.ChildOf{Target: a})
	ecs.Set(src, c, Hunts{b, first})

	dst := used()
	roots := instantiate(t, written(t, src, c, second, b, a, c), dst)
	require.Equal(t, []Name{"c", "b", "a"}, names(t, dst, roots))
	children := sources[ecs.ChildOf](dst, roots[2])
	assert.Equal(t, []Name{"first", "second"}, names(t, dst, children))
	assert.Equal(t, Hunts{roots[1], children[0]}, get[Hunts](t, dst, roots[0]))
	assert.Equal(t, 5+5, dst.Len())

	assert.Empty(t, instantiate(t, written(t, src), dst))

	var file bytes.Buffer
	src.Despawn(b)
	assert.EqualError(t, save.WriteEntities(&file, src, a, b), "save: roots[1], entity 1v1, is not alive; leave it out")
	ecs.Set(src, first, Tangle{})
	assert.ErrorContains(t, save.WriteEntities(&file, src, a), "worlds.Tangle.List has type *worlds.Node, which cannot be saved")
	ecs.Set(src, c, Carries{&Bag{Jam: true}})
	assert.ErrorContains(t, save.WriteEntities(&file, src, c), "jammed")
	assert.ErrorContains(t, save.WriteEntities(&file, nil), "ecs.NewWorld")
	assert.Zero(t, file.Len())
}

func TestAStreamOfFiles(t *testing.T) {
	src, dst := ecs.NewWorld(), ecs.NewWorld()
	stream := iotest.OneByteReader(bytes.NewReader(slices.Concat(written(t, src, src.Spawn(Name("a"))), written(t, src, src.Spawn(Name("b"))))))
	for _, want := range []Name{"a", "b"} {
		roots, err := save.Instantiate(stream, dst)
		require.NoError(t, err)
		assert.Equal(t, []Name{want}, names(t, dst, roots))
	}
	_, err := save.Instantiate(stream, dst)
	assert.ErrorIs(t, err, io.EOF)
}

const scene = `{
  "seed": 4, "time": {"frame": 9}, "resources": {"Arrivals": ["ghost"], "Unheard": 1}, "events": {"Bell": [1]},
  "entities": [
    {"components": {"Name": "lid", "ChildOf": {"target": "chest"}}},
    {"id": "900000v2", "components": {"Name": "key", "Hitpoints": {"hp": 3}, "Needs": {"target": "17v1"}}},
    {"id": "chest", "components": {"Name": "chest", "Holds": {"item": "900000v2", "foe": "900000v1"}}},
    {"components": {"Name": "hinge", "ChildOf": {"target": "chest"}}},
    {"components": {"Name": "loose", "ChildOf": {}}}
  ]
}`

func TestAScene(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(scene)
	require.NoError(t, err)
	for _, text := range []string{scene, "\ufeff\r\n" + strings.ReplaceAll(scene, "\n", "\r\n"), wide} {
		w, twin := used(), used()
		app, twinApp := start(t, w), start(t, twin)
		roots := instantiate(t, text, w)
		require.Equal(t, []Name{"key", "chest", "loose"}, names(t, w, roots))
		assert.Equal(t, []any{Health{3}, Name("key")}, slices.Collect(w.Components(roots[0])))
		assert.Equal(t, Holds{Item: roots[0]}, get[Holds](t, w, roots[1]))
		assert.Equal(t, []Name{"lid", "hinge"}, names(t, w, sources[ecs.ChildOf](w, roots[1])))

		// Only entities have come, so two worlds that get the same ones agree in all else.
		instantiate(t, `{`+scene[strings.Index(scene, `"entities"`):], twin)
		assert.Equal(t, twin.Checksum(), w.Checksum())
		require.NoError(t, errors.Join(app.Update(0), twinApp.Update(0)))
		assert.ElementsMatch(t, Arrivals{"lid", "key", "chest", "hinge", "loose"}, *ecs.Resource[Arrivals](w))
	}
}

func TestAWholeSaveGivesItsEntities(t *testing.T) {
	src := used()
	start(t, src)
	root := src.Import(src, hero(src))
	for _, write := range []func(io.Writer, *ecs.World) error{save.Write, save.WriteJSON} {
		*ecs.Resource[Arrivals](src) = Arrivals{"saved"}
		var file bytes.Buffer
		require.NoError(t, write(&file, src))

		dst := used()
		*ecs.Resource[Arrivals](dst) = Arrivals{"kept"}
		roots := instantiate(t, file.Bytes(), dst)
		assert.Equal(t, 5+src.Len(), dst.Len())
		assert.Equal(t, Arrivals{"kept"}, *ecs.Resource[Arrivals](dst))
		checkHero(t, dst, roots[slices.Index(names(t, dst, roots), get[Name](t, src, root))])
	}
}

func TestAFileOfEntitiesIsNoWorld(t *testing.T) {
	w := used()
	file := written(t, w, hero(w))
	before := w.Checksum()
	for _, read := range []func(io.Reader, *ecs.World, ...save.Option) error{save.Read, save.ReadJSON} {
		err := read(bytes.NewReader(file), w)
		assert.ErrorIs(t, err, save.ErrForeign)
		assert.ErrorContains(t, err, "add them to a world with Instantiate")
	}
	assert.Equal(t, before, w.Checksum())
}

func TestAFailedLoadChangesNothing(t *testing.T) {
	src := ecs.NewWorld()
	file := string(written(t, src, hero(src)))
	entities := func(last string) string {
		return `{"entities": [{"id": "a", "components": {"Name": "a"}},` + "\n" + last + `]}`
	}
	for text, want := range map[string]string{
		"":                                      "the input is empty",
		"name,x\n":                              `not a saved world: it begins with "name,x\n"`,
		file[:len(file)-1]:                      "truncated",
		file[:40] + "?" + file[41:]:             "fails its checksum",
		strings.Replace(file, "\r\n", "\n", 1):  "copied as text",
		`[{"components": {}}]`:                  `write an object, as in {"entities": [...]}`,
		entities(`{},`):                         "line 2: invalid character ']' looking for beginning of value; remove the last comma",
		entities(`{"id": "a"}`):                 `the entity on line 1 has the id "a" too`,
		entities(`{"components": {"Mana": 1}}`): "component Mana, which is not declared",
		entities(`{"components": {"Name": 1}}`): "line 2: entities[1].components.Name: found",
		entities(`{"components": {"Needs": {"target": "b"}}}`):              `no entity has the id "b"`,
		entities(`{"id": "b", "components": {"ChildOf": {"target": "b"}}}`): "line 2: entities[1]: the entity is its own ancestor",
	} {
		w, untouched := used(), used()
		roots, err := save.Instantiate(strings.NewReader(text), w)
		assert.ErrorContains(t, err, want)
		assert.Nil(t, roots)
		assert.Equal(t, untouched.Checksum(), w.Checksum(), want)
		assert.Equal(t, untouched.Spawn(), w.Spawn(), want)
	}

	lossy := entities(`{"components": {"Name": "b", "Mana": 1}}`)
	w := used()
	_, err := save.Instantiate(strings.NewReader(lossy), w)
	assert.ErrorAs(t, err, new(*save.LossError))
	assert.Equal(t, []Name{"a", "b"}, names(t, w, instantiate(t, lossy, w, save.AllowLoss())))
}

func TestFilesOfEntitiesInAnExclusiveSystem(t *testing.T) {
	w := used()
	root, app := hero(w), start(t, w)
	ecs.Resource[Script](w).Run = func(w *ecs.World) { checkHero(t, w, instantiate(t, written(t, w, root), w)[0]) }
	require.NoError(t, app.Update(0))
	assert.Len(t, *ecs.Resource[Arrivals](w), 5)
}

// crowded returns a world with n entities besides a hero.
func crowded(n int) (*ecs.World, ecs.Entity) {
	w := ecs.NewWorld()
	ecs.SpawnN(w, n, func(int) Health { return Health{} })
	return w, hero(w)
}

// carry takes a hero to its own world in each of the three ways, and removes the copies.
func carry(tb testing.TB, w *ecs.World, root ecs.Entity) {
	var file bytes.Buffer
	require.NoError(tb, save.WriteEntities(&file, w, root))
	for _, src := range []io.Reader{&file, strings.NewReader(scene)} {
		roots, err := save.Instantiate(src, w)
		require.NoError(tb, err)
		for _, e := range roots {
			w.Despawn(e)
		}
	}
	w.Despawn(w.Import(w, root))
}

func TestMemoryDoesNotFollowTheSizeOfTheWorld(t *testing.T) {
	w, root := crowded(300_000)
	carry(t, w, root)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	carry(t, w, root)
	runtime.ReadMemStats(&after)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(250_000), "less than a byte for each entity")
}

func BenchmarkCarry(b *testing.B) {
	for _, n := range []int{100, 1_000_000} {
		b.Run(fmt.Sprint("world=", n), func(b *testing.B) {
			w, root := crowded(n)
			b.ReportAllocs()
			for b.Loop() {
				carry(b, w, root)
			}
		})
	}
}
