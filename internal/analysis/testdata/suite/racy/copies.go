package racy

import (
	"maps"
	"math"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

type Room struct{ Tiles, Doors []int8 }

//ecs:component
type Maze struct {
	Rows  [][]int8
	Rooms []Room
	Named map[string][]int8
}

// Each is cloned by a function that falls short of a deep copy.
var (
	broken       = [][]int8{{1}}
	skipped      = [][]int8{{1}}
	conditional  = [][]int8{{1}}
	partial      = [][]int8{{1}}
	fromOne      = [][]int8{{1}}
	strided      = [][]int8{{1}}
	otherLength  = [][]int8{{1}}
	shortened    = [][]int8{{1}}
	trimmed      = [][]int8{{1}, {2}}
	otherIndex   = [][]int8{{1}}
	resliced     = [][]int8{{1}}
	restored     = [][]int8{{1}}
	neverLooped  = [][]int8{{1}}
	takenEarly   = [][]int8{{1}}
	copiedEarly  = [][]int8{{1}}
	leftEarly    = [][]int8{{1}}
	addressed    = [][]int8{{1}}
	exchanged    = [][]int8{{1}}
	heldEarly    = [][]int8{{1}}
	pointedTo    = [][]int8{{1}}
	shallowInner = [][][]int8{{{1}}}
	otherField   = []Room{{Tiles: []int8{1}}}
	mapSkipped   = map[string][]int8{"a": {1}}
	mapBroken    = map[string][]int8{"a": {1}}
	mapOtherKey  = map[string][]int8{"a": {1}}
	mapRanged    = map[string][]int8{"a": {1}}
	mapIndexed   = map[string][]int8{"a": {1}}
	floatKeys    = map[float64][]int8{math.NaN(): {1}}
)

func Broken(w *ecs.World, n int) {
	c := slices.Clone(broken)
	for i := range c {
		c[i] = slices.Clone(c[i])
		if i == n {
			break
		}
	}
	w.Spawn(Maze{Rows: c}) // want `shares package variable broken with Maze`
}

func Skipped(w *ecs.World, n int) {
	c := slices.Clone(skipped)
	for i := range c {
		if i == n {
			continue
		}
		c[i] = slices.Clone(c[i])
	}
	w.Spawn(Maze{Rows: c}) // want `shares package variable skipped with Maze`
}

func Conditional(w *ecs.World, n int) {
	c := slices.Clone(conditional)
	for i := range c {
		if i != n {
			c[i] = slices.Clone(c[i])
		}
	}
	w.Spawn(Maze{Rows: c}) // want `shares package variable conditional with Maze`
}

func Partial(w *ecs.World, n int) {
	c := slices.Clone(partial)
	for i := range c[:n] {
		c[i] = slices.Clone(c[i])
	}
	w.Spawn(Maze{Rows: c}) // want `shares package variable partial with Maze`
}

func FromOne(w *ecs.World) {
	c := slices.Clone(fromOne)
	for i := 1; i < len(c); i++ {
		c[i] = slices.Clone(c[i])
	}
	w.Spawn(Maze{Rows: c}) // want `shares package variable fromOne with Maze`
}

func Strided(w *ecs.World) {
	c := slices.Clone(strided)
	for i := 0; i < len(c); i++ {
		c[i] = slices.Clone(c[i])
		i++
	}
	w.Spawn(Maze{Rows: c}) // want `shares package variable strided with Maze`
}

func OtherLength(w *ecs.World) {
	c := slices.Clone(otherLength)
	for i := range stairs {
		c[i] = slices.Clone(c[i])
	}
	w.Spawn(Maze{Rows: c}) // want `shares package variable otherLength with Maze`
}

func Shortened(w *ecs.World, n int) {
	t := Maze{Rows: shortened}
	c := slices.Clone(t.Rows)
	t.Rows = t.Rows[:n]
	for i := range t.Rows {
		c[i] = slices.Clone(c[i])
	}
	w.Spawn(Maze{Rows: c}) // want `shares package variable shortened with Maze`
}

func trim() { trimmed = trimmed[:1] }

func Trimmed(w *ecs.World) {
	c := slices.Clone(trimmed)
	trim()
	for i := range trimmed {
		c[i] = slices.Clone(c[i])
	}
	w.Spawn(Maze{Rows: c}) // want `shares package variable trimmed with Maze`
}

func OtherIndex(w *ecs.World, n int) {
	c := slices.Clone(otherIndex)
	for i := range c {
		c[n] = slices.Clone(c[i])
	}
	w.Spawn(Maze{Rows: c}) // want `shares package variable otherIndex with Maze`
}

func Resliced(w *ecs.World, n int) {
	c := slices.Clone(resliced)
	for i := range c {
		c[i] = c[i][:n]
	}
	w.Spawn(Maze{Rows: c}) // want `shares package variable resliced with Maze`
}

func Restored(w *ecs.World, n int) {
	c := slices.Clone(restored)
	for i := range c {
		c[i] = slices.Clone(c[i])
	}
	c[n] = restored[n]
	w.Spawn(Maze{Rows: c}) // want `shares package variable restored with Maze`
}

func NeverLooped(w *ecs.World, n int) {
	c := slices.Clone(neverLooped)
	if n > 0 {
		for i := range c {
			c[i] = slices.Clone(c[i])
		}
	}
	w.Spawn(Maze{Rows: c}) // want `shares package variable neverLooped with Maze`
}

func TakenEarly(w *ecs.World) {
	c := slices.Clone(takenEarly)
	for i := range c {
		w.Spawn(Maze{Rows: [][]int8{c[i]}}) // want `shares package variable takenEarly with Maze`
		c[i] = slices.Clone(c[i])
	}
}

func CopiedEarly(w *ecs.World) {
	c := slices.Clone(copiedEarly)
	before := slices.Clone(c)
	for i := range c {
		c[i] = slices.Clone(c[i])
	}
	w.Spawn(Maze{Rows: before}) // want `shares package variable copiedEarly with Maze`
}

func LeftEarly(w *ecs.World, n int) {
	c := slices.Clone(leftEarly)
	for i := range c {
		if i == n {
			w.Spawn(Maze{Rows: c}) // want `shares package variable leftEarly with Maze`
			return
		}
		c[i] = slices.Clone(c[i])
	}
}

func Addressed(w *ecs.World) {
	c := slices.Clone(addressed)
	for i := range c {
		w.Spawn(Maze{Rows: [][]int8{rowAt(&c[i])}}) // want `shares package variable addressed with Maze`
		c[i] = slices.Clone(c[i])
	}
}

func Exchanged(w *ecs.World, n int) {
	var m Maze
	m.Rows = slices.Clone(exchanged)
	c := m.Rows
	m.Rows = make([][]int8, n)
	for i := range m.Rows {
		m.Rows[i] = slices.Clone(m.Rows[i])
	}
	w.Spawn(Maze{Rows: c}) // want `shares package variable exchanged with Maze`
}

func HeldEarly(w *ecs.World, n int) {
	var m Maze
	m.Rows = slices.Clone(heldEarly)
	for i := range m.Rows {
		if i == n {
			w.Spawn(m) // want `shares package variable heldEarly with Maze`
			return
		}
		m.Rows[i] = slices.Clone(m.Rows[i])
	}
}

func PointedTo(w *ecs.World) {
	var m Maze
	p := []*Maze{&m}
	m.Rows = slices.Clone(pointedTo)
	row := p[0].Rows[0]
	for i := range m.Rows {
		m.Rows[i] = slices.Clone(m.Rows[i])
	}
	w.Spawn(Maze{Rows: [][]int8{row}}) // want `shares package variable pointedTo with Maze`
}

func ShallowInner(w *ecs.World) {
	c := slices.Clone(shallowInner)
	for i := range c {
		c[i] = slices.Clone(c[i])
	}
	w.Spawn(Maze{Rows: c[0]}) // want `shares package variable shallowInner with Maze`
}

func OtherField(w *ecs.World) {
	c := slices.Clone(otherField)
	for i := range c {
		c[i].Doors = slices.Clone(c[i].Doors)
	}
	w.Spawn(Maze{Rooms: c}) // want `shares package variable otherField with Maze`
}

func MapSkipped(w *ecs.World, n int) {
	c := maps.Clone(mapSkipped)
	for k, row := range c {
		if len(row) == n {
			continue
		}
		c[k] = slices.Clone(row)
	}
	w.Spawn(Maze{Named: c}) // want `shares package variable mapSkipped with Maze`
}

func MapBroken(w *ecs.World, n int) {
	c := maps.Clone(mapBroken)
	for k, row := range c {
		c[k] = slices.Clone(row)
		if len(row) == n {
			break
		}
	}
	w.Spawn(Maze{Named: c}) // want `shares package variable mapBroken with Maze`
}

func MapOtherKey(w *ecs.World) {
	c := maps.Clone(mapOtherKey)
	for k, row := range c {
		c[k+"2"] = slices.Clone(row)
	}
	w.Spawn(Maze{Named: c}) // want `shares package variable mapOtherKey with Maze`
}

func MapRanged(w *ecs.World, n int) {
	c := maps.Clone(mapRanged)
	for k, row := range c {
		c[k] = row[:n]
	}
	w.Spawn(Maze{Named: c}) // want `shares package variable mapRanged with Maze`
}

func MapIndexed(w *ecs.World, n int) {
	c := maps.Clone(mapIndexed)
	for k := range c {
		c[k] = c[k][:n]
	}
	w.Spawn(Maze{Named: c}) // want `shares package variable mapIndexed with Maze`
}

func FloatKeys(w *ecs.World) {
	c := maps.Clone(floatKeys)
	for k, row := range c {
		c[k] = slices.Clone(row)
	}
	for _, row := range c {
		w.Spawn(Maze{Rows: [][]int8{row}}) // want `shares package variable floatKeys with Maze`
	}
}

func rowAt(row *[]int8) []int8 { return *row }

//ecs:system
func Tunnel(m *Maze) {
	m.Rows[0][0]++
	m.Rooms[0].Tiles[0]++
	m.Named["a"][0]++
}

//ecs:system
func Survey() {
	_ = broken[0][0]
	_ = skipped[0][0]
	_ = conditional[0][0]
	_ = partial[0][0]
	_ = fromOne[0][0]
	_ = strided[0][0]
	_ = otherLength[0][0]
	_ = shortened[0][0]
	_ = trimmed[0][0]
	_ = otherIndex[0][0]
	_ = resliced[0][0]
	_ = restored[0][0]
	_ = neverLooped[0][0]
	_ = takenEarly[0][0]
	_ = copiedEarly[0][0]
	_ = leftEarly[0][0]
	_ = addressed[0][0]
	_ = exchanged[0][0]
	_ = heldEarly[0][0]
	_ = pointedTo[0][0]
	_ = shallowInner[0][0][0]
	_ = otherField[0].Tiles[0]
	_ = mapSkipped["a"][0]
	_ = mapBroken["a"][0]
	_ = mapOtherKey["a"][0]
	_ = mapRanged["a"][0]
	_ = mapIndexed["a"][0]
	for _, row := range floatKeys {
		_ = row[0]
	}
}
