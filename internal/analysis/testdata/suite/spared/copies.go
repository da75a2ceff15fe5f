package spared

import (
	"maps"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

type Room struct {
	Tiles []int8
	Loot  map[string]int8
}

type Tree struct {
	Marks []int8
	Kids  []Tree
}

//ecs:component
type Maze struct {
	Rows   [][]int8
	Floors [][][]int8
	Rooms  []Room
	Named  map[string][]int8
	Wings  map[string][][]int8
	Hall   Room
	Plan   Tree
	Trail  []int8 // is appended to
}

//ecs:resource
type Board struct {
	Rows [][]int8
	Hall Room
}

var (
	rows   = [][]int8{{1}}
	floors = [][][]int8{{{1}}}
	rooms  = []Room{{[]int8{1}, map[string]int8{}}}
	named  = map[string][]int8{"a": {1}}
	wings  = map[string][][]int8{"a": {{1}}}
	hall   = Room{[]int8{1}, map[string]int8{}}
	plan   = Tree{[]int8{1}, []Tree{{Marks: []int8{1}}}}
	trail  = []int8{1}
	nested = Maze{Rows: [][]int8{{1}}}
)

func (r *Room) detach() {
	if len(r.Tiles) > 0 {
		r.Tiles = slices.Clone(r.Tiles)
	}
	if r.Loot != nil {
		r.Loot = maps.Clone(r.Loot)
	}
}

func (r *Room) clone() *Room {
	c := *r
	if r.Tiles != nil {
		c.Tiles = make([]int8, len(r.Tiles))
		copy(c.Tiles, r.Tiles)
	}
	if c.Loot != nil {
		c.Loot = maps.Clone(c.Loot)
	}
	return &c
}

func (t *Tree) detach() {
	t.Marks, t.Kids = slices.Clone(t.Marks), slices.Clone(t.Kids)
	for i := range t.Kids {
		t.Kids[i].detach()
	}
}

func deepen[T any](c [][]T) {
	if len(c) == 0 {
		return
	}
	for i := range c {
		c[i] = slices.Clone(c[i])
	}
}

func ownTiles(tiles []int8) []int8 {
	if len(tiles) == 0 {
		return tiles
	}
	return slices.Clone(tiles)
}

func UnderTests(w *ecs.World) {
	c := slices.Clone(rows)
	if len(c) > 0 {
		for i := range c {
			if c[i] != nil {
				c[i] = slices.Clone(c[i])
			}
		}
	}
	m := maps.Clone(named)
	for name, tiles := range m {
		if len(tiles) == 0 {
			continue
		}
		m[name] = slices.Clone(tiles)
	}
	r := slices.Clone(rooms)
	for i, room := range r {
		if room.Tiles != nil {
			r[i].Tiles = slices.Clone(room.Tiles)
		}
		r[i].Loot = maps.Clone(room.Loot)
	}
	w.Spawn(Maze{Rows: c, Named: m, Rooms: r, Hall: *hall.clone(), Trail: ownTiles(trail)})

	maze := nested
	if maze.Rows != nil {
		maze.Rows = slices.Clone(maze.Rows)
		for i := range maze.Rows {
			maze.Rows[i] = slices.Clone(maze.Rows[i])
		}
	}
	w.Spawn(Maze{Rows: maze.Rows})
}

func ByHelpers(w *ecs.World) {
	c := slices.Clone(rows)
	deepen(c)
	r := slices.Clone(rooms)
	for i := range len(r) {
		r[i].detach()
	}
	h, p := hall, plan
	h.detach()
	p.detach()
	w.Spawn(Maze{Rows: c, Rooms: r, Hall: h, Plan: p})
}

func deepened(c [][]int8) [][]int8 {
	for i := range c {
		c[i] = slices.Clone(c[i])
	}
	return c
}

func WithoutClone(w *ecs.World) {
	w.Spawn(Maze{Rows: deepened(append([][]int8(nil), rows...))})
	w.Spawn(Maze{Rows: deepened(append([][]int8{}, rows...))})
	c := make([][]int8, len(rows))
	copy(c, rows)
	for i := range c {
		c[i] = append(c[i][:0:0], c[i]...)
	}
	w.Spawn(Maze{Rows: c})
}

func InPlace(w *ecs.World) {
	c := slices.Clone(floors)
	for i := range c {
		c[i] = slices.Clone(c[i])
		for j := range c[i] {
			c[i][j] = slices.Clone(c[i][j])
		}
	}
	m := maps.Clone(wings)
	for name := range m {
		m[name] = slices.Clone(m[name])
		for i, row := range m[name] {
			m[name][i] = slices.Clone(row)
		}
	}
	w.Spawn(Maze{Floors: c, Wings: m})

	b := ecs.Resource[Board](w)
	b.Rows = slices.Clone(rows)
	for i := range b.Rows {
		b.Rows[i] = slices.Clone(rows[i])
	}
	b.Hall = hall
	b.Hall.detach()
}

// Each of these falls short of a deep copy.
var (
	otherTest    = [][]int8{{1}}
	wrongWay     = [][]int8{{1}}
	helperLeaves = [][]int8{{1}}
	helperLate   = [][]int8{{1}}
	helperTakes  = [][]int8{{1}}
	shortCount   = [][]int8{{1}}
	countBroken  = [][]int8{{1}}
	leftInPlace  = [][]int8{{1}}
	seenInPlace  = [][]int8{{1}}
	innerSkipped = [][][]int8{{{1}}}
	emptyMap     = Room{Loot: map[string]int8{}}
	otherField   = Room{Tiles: []int8{1}}
	sometimes    = Room{Tiles: []int8{1}}
	copiedOnly   = []Room{{Tiles: []int8{1}}}
	copiedAgain  = [][]int8{{1}}
	spare        = make([]int8, 4)
)

func OtherTest(w *ecs.World) {
	c := slices.Clone(otherTest)
	for i := range c {
		if c[0] != nil {
			c[i] = slices.Clone(c[i])
		}
	}
	w.Spawn(Maze{Rows: c}) // want `shares package variable otherTest with Maze`
}

func WrongWay(w *ecs.World) {
	c := slices.Clone(wrongWay)
	for i := range c {
		if len(c[i]) == 0 {
			c[i] = slices.Clone(c[i])
		}
	}
	w.Spawn(Maze{Rows: c}) // want `shares package variable wrongWay with Maze`
}

func deepenFew(c [][]int8) {
	if len(c) > 8 {
		return
	}
	for i := range c {
		c[i] = slices.Clone(c[i])
	}
}

func HelperLeaves(w *ecs.World) {
	c := slices.Clone(helperLeaves)
	deepenFew(c)
	w.Spawn(Maze{Rows: c}) // want `shares package variable helperLeaves with Maze`
}

func HelperLate(w *ecs.World, now bool) {
	c := slices.Clone(helperLate)
	if now {
		deepen(c)
	}
	w.Spawn(Maze{Rows: c}) // want `shares package variable helperLate with Maze`
}

func deepenAndTake(c [][]int8) (old []int8) {
	for i := range c {
		old, c[i] = c[i], slices.Clone(c[i])
	}
	return old
}

func HelperTakes(w *ecs.World) {
	old := deepenAndTake(slices.Clone(helperTakes))
	w.Spawn(Maze{Rows: [][]int8{old}}) // want `shares package variable helperTakes with Maze`
}

func ShortCount(w *ecs.World) {
	c := slices.Clone(shortCount)
	for i := range len(c) - 1 {
		c[i] = slices.Clone(c[i])
	}
	w.Spawn(Maze{Rows: c}) // want `shares package variable shortCount with Maze`
}

func CountBroken(w *ecs.World, n int) {
	c := slices.Clone(countBroken)
	for i := range len(c) {
		c[i] = slices.Clone(c[i])
		if i == n {
			break
		}
	}
	w.Spawn(Maze{Rows: c}) // want `shares package variable countBroken with Maze`
}

func LeftInPlace(w *ecs.World, n int) {
	b := ecs.Resource[Board](w)
	b.Rows = slices.Clone(leftInPlace) // want `shares package variable leftInPlace with Board`
	for i := range b.Rows {
		if i == n {
			return
		}
		b.Rows[i] = slices.Clone(b.Rows[i])
	}
}

func (b *Board) firstRow() []int8 { return b.Rows[0] }

func SeenInPlace(w *ecs.World) {
	b := new(Board)
	b.Rows = slices.Clone(seenInPlace)
	first := b.firstRow()
	for i := range b.Rows {
		b.Rows[i] = slices.Clone(b.Rows[i])
	}
	w.Spawn(Maze{Rows: [][]int8{first}}) // want `shares package variable seenInPlace with Maze`
}

func InnerSkipped(w *ecs.World, n int) {
	c := slices.Clone(innerSkipped)
	for i := range c {
		c[i] = slices.Clone(c[i])
		if i == n {
			continue
		}
		for j := range c[i] {
			c[i][j] = slices.Clone(c[i][j])
		}
	}
	w.Spawn(Maze{Floors: c}) // want `shares package variable innerSkipped with Maze`
}

func EmptyMap(w *ecs.World) {
	r := emptyMap
	r.Tiles = nil
	if len(r.Loot) > 0 {
		r.Loot = maps.Clone(r.Loot)
	}
	w.Spawn(Maze{Hall: r}) // want `shares package variable emptyMap with Maze`
}

func OtherField(w *ecs.World) {
	r := otherField
	if r.Loot != nil {
		r.Tiles, r.Loot = slices.Clone(r.Tiles), maps.Clone(r.Loot)
	}
	w.Spawn(Maze{Hall: r}) // want `shares package variable otherField with Maze`
}

func (r *Room) detachIf(asked bool) {
	if asked {
		r.detach()
	}
}

func Sometimes(w *ecs.World, asked bool) {
	r := sometimes
	r.detachIf(asked)
	w.Spawn(Maze{Hall: r}) // want `shares package variable sometimes with Maze`
}

func CopiedOnly(w *ecs.World) {
	c := make([]Room, len(copiedOnly))
	copy(c, copiedOnly)
	for i := range c {
		c[i].Loot = maps.Clone(c[i].Loot)
	}
	w.Spawn(Maze{Rooms: c}) // want `shares package variable copiedOnly with Maze`
}

func CopiedAgain(w *ecs.World) {
	c := make([][]int8, len(copiedAgain))
	copy(c, copiedAgain)
	deepen(c)
	copy(c, copiedAgain)
	w.Spawn(Maze{Rows: c}) // want `shares package variable copiedAgain with Maze`
}

func Spare(w *ecs.World) {
	w.Spawn(Maze{Trail: ownTiles(spare[:0])}) // want `shares package variable spare with Maze`
}

func (r Room) dig() {
	r.Tiles[0]++
	r.Loot["gold"]++
}

func (t Tree) dig() {
	t.Marks[0]++
	t.Kids[0].dig()
}

//ecs:system
func Dig(m *Maze, b *Board) {
	m.Rows[0][0]++
	m.Floors[0][0][0]++
	m.Named["a"][0]++
	m.Wings["a"][0][0]++
	m.Rooms[0].dig()
	m.Hall.dig()
	m.Plan.dig()
	m.Trail = append(m.Trail, 1)
	b.Rows[0][0]++
	b.Hall.dig()
}

func (r Room) sum() int8 { return r.Tiles[0] + r.Loot["gold"] }

//ecs:system
func Survey() {
	_ = rows[0][0] + floors[0][0][0] + named["a"][0] + wings["a"][0][0] + trail[0] + nested.Rows[0][0]
	_ = rooms[0].sum() + hall.sum() + plan.Marks[0] + plan.Kids[0].Marks[0]
	_ = otherTest[0][0]
	_ = wrongWay[0][0]
	_ = helperLeaves[0][0]
	_ = helperLate[0][0]
	_ = helperTakes[0][0]
	_ = shortCount[0][0]
	_ = countBroken[0][0]
	_ = leftInPlace[0][0]
	_ = seenInPlace[0][0]
	_ = innerSkipped[0][0][0]
	_ = emptyMap.Loot["gold"]
	_ = otherField.Tiles[0]
	_ = sometimes.Tiles[0]
	_ = copiedOnly[0].Tiles[0]
	_ = copiedAgain[0][0]
	_ = spare[0]
}
