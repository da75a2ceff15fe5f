package sim

import "github.com/ecsgen/ecsgen/runtime/ecs"

// The arena is Cols by Rows tiles.
const (
	TileSize      = 40
	Cols, Rows    = 80, 60
	Width, Height = Cols * TileSize, Rows * TileSize
)

// A Tile is a square of the arena.
type Tile struct{ X, Y int16 }

// TileAt returns the tile under p.
func TileAt(p Vec) Tile { return Tile{int16(p.X / TileSize), int16(p.Y / TileSize)} }

// Centre returns the middle of t.
func (t Tile) Centre() Vec { return Vec{float32(t.X) + 0.5, float32(t.Y) + 0.5}.Scale(TileSize) }

// Arena says where the walls are.
//
//ecs:resource
type Arena struct{ Walls [Rows][Cols]bool }

// Wall reports whether t is a wall. So are the arena's rim and all beyond it.
func (a *Arena) Wall(t Tile) bool {
	return t.X < 1 || t.X >= Cols-1 || t.Y < 1 || t.Y >= Rows-1 || a.Walls[t.Y][t.X]
}

// Build puts a bar or a corner in each room of a lattice. No wall touches its
// room's edge, so every open tile can be reached.
//
//ecs:system phase=startup
func (a *Arena) Build(rand *ecs.Rand) {
	const room, length = 10, 5
	for top := 0; top < Rows; top += room {
		for left := 0; left < Cols; left += room {
			x, y := left+2+rand.IntN(2), top+2+rand.IntN(2)
			row, col := y+rand.IntN(2)*(length-1), x+rand.IntN(2)*(length-1)
			shape := rand.IntN(4)
			for i := range length {
				if shape != 0 {
					a.Walls[row][x+i] = true
				}
				if shape != 1 {
					a.Walls[y+i][col] = true
				}
			}
		}
	}
}
