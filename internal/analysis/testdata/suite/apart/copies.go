package apart

import (
	"maps"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

type Room struct {
	Tiles []int8
	Name  *string
}

//ecs:component
type Maze struct {
	Rows   [][]int8
	Floors [][][]int8
	Rooms  []Room
	Named  map[string][]int8
	Keys   []*int8
}

var maze = Maze{
	Rows:   [][]int8{{1}},
	Floors: [][][]int8{{{1}}},
	Rooms:  []Room{{Tiles: []int8{1}, Name: new("hall")}},
	Named:  map[string][]int8{"hall": {1}},
	Keys:   []*int8{new(int8)},
}

func cloneRows[T any](rows [][]T) [][]T {
	c := slices.Clone(rows)
	for i, row := range rows {
		c[i] = slices.Clone(row)
	}
	return c
}

func (m Maze) clone() Maze {
	m.Rows = cloneRows(m.Rows)
	m.Floors = slices.Clone(m.Floors)
	for i := 0; i < len(m.Floors); i++ {
		m.Floors[i] = cloneRows(m.Floors[i])
	}
	m.Rooms = slices.Clone(m.Rooms)
	for i := range m.Rooms {
		m.Rooms[i].Tiles = slices.Clone(m.Rooms[i].Tiles)
	}
	m.Named = maps.Clone(m.Named)
	for name, tiles := range m.Named {
		m.Named[name] = slices.Clone(tiles)
	}
	m.Keys = slices.Clone(m.Keys)
	for i, key := range m.Keys {
		m.Keys[i] = new(*key)
	}
	return m
}

func Excavate(w *ecs.World) {
	w.Spawn(maze.clone())

	rows := slices.Clone(maze.Rows)
	for i := range rows {
		rows[i] = slices.Clone(rows[i])
	}
	named := maps.Clone(maze.Named)
	for name := range named {
		named[name] = slices.Clone(named[name])
	}
	rooms := slices.Clone(maze.Rooms)
	for i, room := range maze.Rooms {
		if room.Name == nil {
			return
		}
		room.Tiles = slices.Clone(room.Tiles)
		rooms[i] = room
	}
	w.Spawn(Maze{Rows: rows, Named: named, Rooms: rooms})
}

//ecs:system
func Branch(cmd *ecs.Commands) { cmd.Spawn(maze.clone()) }

//ecs:system
func Dig(m *Maze) {
	m.Rows[0][0]++
	m.Floors[0][0][0]++
	m.Rooms[0].Tiles[0]++
	m.Named["hall"][0]++
	*m.Keys[0]++
}

//ecs:system
func Survey() {
	_ = maze.Rows[0][0] + maze.Floors[0][0][0] + maze.Rooms[0].Tiles[0] + maze.Named["hall"][0] + *maze.Keys[0]
}
