package kept

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

func TestTypeChanges(t *testing.T) {
	type swapped = struct{ B, A int64 }
	const kept, loss = false, true
	changes := []struct {
		field         string
		before, after any // nil if that version has no such field
		loss          bool
	}{
		{"Added", nil, int8(0), kept},
		{"Widened", int64(1 << 60), float64(1 << 60), kept},
		{"Narrowed", int64(255), uint8(255), kept},
		{"Overflowed", int64(300), uint8(255), loss},
		{"Underflowed", int64(-300), int8(-128), loss},
		{"Unsigned", int64(-1), uint32(0), loss},
		{"ToFloat", int64(1<<24 + 2), float32(1<<24 + 2), kept},
		{"Rounded", int64(1<<24 + 1), float32(1 << 24), loss},
		{"RoundedWide", int64(1<<53 + 1), float64(1 << 53), loss},
		{"Whole", -3.0, int32(-3), kept},
		{"Fraction", -2.5, int32(-3), loss},
		{"Huge", 1e30, int32(math.MaxInt32), loss},
		{"NotANumber", math.NaN(), int8(0), loss},
		{"Halved", float64(float32(0.1)), float32(0.1), kept},
		{"Precise", math.Pi, float32(math.Pi), loss},
		{"Overgrown", -1e300, float32(-math.MaxFloat32), loss},
		{"Tiny", 1e-300, float32(0), loss},
		{"Large", float32(123456792), int64(123456792), kept},
		{"Doubled", float32(1.25), 1.25, kept},
		{"Wave", complex(1, math.Pi), complex64(complex(1, math.Pi)), loss},
		{"Wait", 1500 * time.Millisecond, int64(15e8), kept},
		{"Pause", time.Second, int16(math.MaxInt16), loss},
		{"Grown", [2]int8{1, 2}, [3]int16{1, 2}, kept},
		{"Cut", [2]int8{1, 2}, [1]int8{1}, loss},
		{"Sliced", [2]int8{1, 2}, []int8{1, 2}, kept},
		{"Fixed", []int8{1}, [2]int8{1}, kept},
		{"Keys", map[int]int{1: 2}, map[uint8]int{1: 2}, kept},
		{"Merged", map[int]int{300: 1, 301: 1}, map[uint8]int{255: 1}, loss},
		{"Nested", []Pair{{1, 2}}, []swapped{{A: 1, B: 2}}, kept},
		{"Renamed", int8(1), nil, kept},
		{"Title", nil, int8(1), kept},
		{"Displaced", int8(1), nil, loss},
		{"Kept", int8(2), int8(2), kept},
		{"Removed", int8(1), nil, loss},
		{"Hidden", int8(1), int8(0), kept},
		{"Shown", struct{}{}, int8(0), kept},
		{"Blank", struct{}{}, nil, kept},
		{"ToString", int8(1), "", loss},
		{"ToBool", int8(1), false, loss},
		{"ToStruct", int8(1), Pair{}, loss},
		{"ToList", int8(1), []int8(nil), loss},
		{"ToEntity", int8(1), ecs.Entity{}, loss},
		{"ToTime", "noon", time.Time{}, loss},
		{"FromString", "1", int8(0), loss},
		{"FromBool", true, int8(0), loss},
		{"FromStruct", Pair{1, 2}, int8(0), loss},
		{"FromList", []int8{1}, int8(0), loss},
	}
	var before Before
	for _, c := range changes {
		if c.before != nil {
			reflect.ValueOf(&before).Elem().FieldByName(c.field).Set(reflect.ValueOf(c.before))
		}
	}
	old := ecs.NewWorld()
	e := old.Spawn(before)
	for name, f := range formats {
		w := ecs.NewWorld()
		refusal, ok := errors.AsType[*save.LossError](f.read(f.file(t, old, "Before", "Former"), w))
		require.True(t, ok, name)
		require.Zero(t, w.Len())
		require.NoError(t, f.read(f.file(t, old, "Before", "Former"), w, save.AllowLoss()))
		after := reflect.ValueOf(ecs.Mut[After](w, e)).Elem()
		for _, c := range changes {
			names := regexp.MustCompile(`(After\.|Former\.|^field )` + c.field + `\b`)
			assert.Equal(t, c.loss, slices.ContainsFunc(refusal.Lost, names.MatchString), "whether %s loses %s", name, c.field)
			if c.after != nil {
				assert.Equal(t, c.after, after.FieldByName(c.field).Interface(), "%s from %s", c.field, name)
			}
		}
	}
}

func fromJSON(t *testing.T, text string) *ecs.World {
	t.Helper()
	w := ecs.NewWorld()
	require.NoError(t, save.ReadJSON(strings.NewReader(text), w))
	return w
}

func TestAPersonsFractionIsRounded(t *testing.T) {
	w := fromJSON(t, `{"format": 1, "entities": [{"components": {"After": {"Precise": 3.14159265358979, "ToFloat": 1000000000000}}}]}`)
	after := ecs.Mut[After](w, ecs.NewWorld().Spawn())
	assert.Equal(t, []float32{math.Pi, 1e12}, []float32{after.Precise, after.ToFloat})
	assert.ErrorContains(t, save.ReadJSON(strings.NewReader(`{"entities": [{"components": {"After": {"Rounded": 16777217}}}]}`), w),
		"line 1: entities[0].components.After.Rounded: 16777217 has more digits than a float32 holds; the nearest is 16777216")
}

func TestRoundTripsKeepTheChecksum(t *testing.T) {
	w, nan := ecs.NewWorld(), float32(math.NaN())
	noon := time.Date(2026, 1, 2, 12, 0, 0, 0, time.UTC)
	other := ecs.NewWorld()
	ecs.SpawnN(other, 100, func(int) Spot { return Spot{} })
	w.Spawn(Odd{
		Times:  []time.Time{{}, noon, time.Now(), noon.In(time.FixedZone("GMT", 0)), noon.In(time.FixedZone("LMT", 1172)), noon.AddDate(10_000, 0, 0)},
		Prices: []Price{{new(200)}, {new(250)}},
		Who:    []ecs.Entity{other.Spawn()},
	})
	for _, tint := range []Tint{{R: nan}, {R: nan}, {}, {g: [1]complex64{complex(0, nan)}}, {R: -nan}} {
		ecs.Set(w, w.Clone(w.Spawn(tint)), Spot{})
	}
	for name, f := range formats {
		back := ecs.NewWorld()
		require.NoError(t, f.read(f.file(t, w), back))
		assert.Equal(t, w.Checksum(), back.Checksum(), name)
	}
	assert.Contains(t, formats["JSON"].file(t, w).String(), `"2026-01-02T12:00:00+00:00"`)
}

// The sample must never be written again.
func TestFormat2(t *testing.T) {
	noon := time.Date(2026, 1, 2, 12, 0, 0, 0, time.UTC)
	w := ecs.NewWorld()
	e := w.Spawn(Odd{Times: []time.Time{noon}, Prices: []Price{{new(200)}}})
	assert.Contains(t, formats["JSON"].file(t, w).String(), `"format": 1,`)

	odd := ecs.Mut[Odd](w, e)
	odd.Times, odd.Prices = append(odd.Times, noon.In(time.FixedZone("", 1172))), append(odd.Prices, Price{new(250)})
	assert.Contains(t, formats["JSON"].file(t, w).String(), `"format": 2,`)

	sample := ecs.NewWorld()
	require.NoError(t, save.ReadFile("testdata/format2.json", sample))
	assert.Equal(t, odd, ecs.Mut[Odd](sample, e))
}

func TestWhatCannotBeReadIsNotWritten(t *testing.T) {
	refused := func(name string, odd Odd, want string) {
		w, path := ecs.NewWorld(), filepath.Join(t.TempDir(), name)
		require.NoError(t, save.WriteFile(path, w))
		sum := w.Checksum()
		w.Spawn(odd)
		err := save.WriteFile(path, w)
		assert.ErrorContains(t, err, want, name)
		assert.NotErrorIs(t, err, save.ErrCorrupt)
		require.NoError(t, save.ReadFile(path, w))
		assert.Equal(t, sum, w.Checksum())
	}
	for want, odd := range map[string]Odd{
		"now equal": {ByKey: map[Key]int8{{Hint: 1}: 1, {Hint: 2}: 2}},
		"negative":  {Prices: []Price{{new(-1)}}},
	} {
		refused("quick.sav", odd, want)
		refused("quick.json", odd, want)
	}
	refused("quick.sav", Odd{Tiles: make([]Tile, 4200)}, "of memory")
}

// allocated returns how many bytes f takes in all.
func allocated(f func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

func list(item string, n int) string { return "[" + strings.Repeat(item+",", n-1) + item + "]" }

func TestReadingJSONTakesLittleMemory(t *testing.T) {
	grid, crowd := ecs.NewWorld(), ecs.NewWorld()
	grid.Spawn(Odd{Bytes: make([]uint8, 1<<18)})
	ecs.SpawnN(crowd, 10_000, func(i int) Spot { return Spot{i} })
	var strangers strings.Builder
	for i := range 40_000 {
		fmt.Fprintf(&strangers, `"nobody has this field, number %d": 1, `, i)
	}
	for name, text := range map[string]string{
		"numbers":  formats["JSON"].file(t, grid).String(),
		"entities": formats["JSON"].file(t, crowd).String(),
		"remarks":  `{"comment": ` + list("[[0]]", 1<<16) + "}",
		"losses":   `{"resources": {"Tally": {` + strangers.String() + `"Built": 1}}}`,
	} {
		taken := allocated(func() { require.NoError(t, save.ReadJSON(strings.NewReader(text), ecs.NewWorld(), save.AllowLoss())) })
		assert.Less(t, taken, 8*len(text), name)
	}
}

func TestASmallFileCannotTakeMuchMemory(t *testing.T) {
	refused := func(name string, read func() error) {
		var err error
		assert.Less(t, allocated(func() { err = read() }), 4<<20, name)
		assert.ErrorIs(t, err, save.ErrCorrupt, name)
		assert.ErrorContains(t, err, "the limit of", name)
	}
	w := ecs.NewWorld()
	for name, text := range map[string]string{
		"components": `{"entities": ` + list(`{"components": {"Bulky": {}}}`, 5000) + "}",
		"elements":   `{"entities": [{"components": {"Odd": {"Tiles": ` + list("{}", 5000) + "}}}]}",
		"a save":     `{"history": {}, "entities": [{"components": {"Odd": {"Tiles": ` + list("{}", 70_000) + "}}}]}",
	} {
		refused(name, func() error { return save.ReadJSON(strings.NewReader(text), w) })
	}

	old := ecs.NewWorld()
	ecs.SpawnN(old, 1, func(int) Seeds { return make(Seeds, 40_000) })
	file := formats["binary"].file(t, old, "Seeds", "Sprouts")
	refused("a type that has grown", func() error { return save.Read(file, w) })

	path := filepath.Join(t.TempDir(), "long.json")
	require.NoError(t, os.WriteFile(path, nil, 0o666))
	require.NoError(t, os.Truncate(path, 1<<30+1))
	refused("a long file", func() error { return save.ReadFile(path, w) })
	assert.Zero(t, w.Len())
}

// Each takes more than a scene may. Their memory is hardly touched.
func TestASaveMayTakeMoreThanAScene(t *testing.T) {
	old := ecs.NewWorld()
	e := old.Spawn(make(Seeds, 2200))
	for name, f := range formats {
		w := ecs.NewWorld()
		require.NoError(t, f.read(f.file(t, old, "Seeds", "Sprouts"), w), name)
		assert.Equal(t, 2200, len(*ecs.Mut[Bulks](w, e)), name)
	}

	old = ecs.NewWorld()
	e = old.Spawn(Odd{Tiles: make([]Tile, 4200)})
	w := fromJSON(t, formats["JSON"].file(t, old).String())
	assert.Equal(t, 4200, len(ecs.Mut[Odd](w, e).Tiles))
}

func TestTheDeadStayDeadInAnEditedScene(t *testing.T) {
	old := ecs.NewWorld()
	e, gone, last := old.Spawn(Odd{}), old.Spawn(), old.Spawn()
	ecs.Mut[Odd](old, e).Who = []ecs.Entity{gone, last}
	old.Despawn(gone)
	text := formats["JSON"].file(t, old).Bytes()
	edited := regexp.MustCompile(`,\s*\{\s*"id": "2v1"\s*\}`).ReplaceAll(text, nil)
	require.Less(t, len(edited), len(text))
	bare, _, _ := bytes.Cut(edited, []byte(",\n  \"history\""))
	for _, scene := range []string{string(edited), string(bare) + "}"} {
		w := fromJSON(t, scene)
		for range 3 {
			w.Spawn()
			assert.False(t, w.Alive(gone) || w.Alive(last), scene)
		}
	}
	assert.ErrorContains(t, save.ReadJSON(strings.NewReader(`{"entities": [{"components": {"Odd": {"Who": ["9999999v1"]}}}]}`), old), "cannot be kept dead")
}

func TestChildrenKeepTheOrderOfTheText(t *testing.T) {
	w := fromJSON(t, `{"entities": [{"id": "parent"},
		{"components": {"ChildOf": {"target": "parent"}, "Spot": {}}},
		{"components": {"ChildOf": {"target": "parent"}}},
		{"components": {"ChildOf": {"target": "parent"}, "Spot": {}}}]}`)
	children := slices.Collect(ecs.NewRelated[ecs.ChildOf](w).Of(ecs.NewWorld().Spawn()))
	assert.Equal(t, "[1v1 2v1 3v1]", fmt.Sprint(children))
}

func TestLossesAreListedInTheOrderOfTheText(t *testing.T) {
	err := save.ReadJSON(strings.NewReader(`{"entities": [
		{"components": {"Odd": {"Bytes": [1, 256, 257]}, "Seed": {"N": "\"]"}}},`+"\r"+`
		{"components": {"Mana": 1}}], "resources": {"Tally": {"Built": 0.5}}}`), ecs.NewWorld())
	assert.Equal(t, &save.LossError{Lost: []string{
		"line 2: entities[0].components.Odd.Bytes[1]: 256 is out of the range of a uint8",
		`line 2: entities[0].components.Seed.N: found the string "\"]"; write a whole number`,
		"line 3: entities[1].components.Mana: component Mana, which is not declared",
		"line 3: resources.Tally.Built: found 0.5; write a whole number",
	}}, err)
}
