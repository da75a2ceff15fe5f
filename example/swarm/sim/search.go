package sim

// distances numbers the tiles outwards from a goal, which has 1. A tile that
// cannot be reached has 0.
type distances [Rows][Cols]uint16

func (d *distances) at(t Tile) uint16 { return d[t.Y][t.X] }

// flood fills d by a breadth-first search from goal.
func (d *distances) flood(arena *Arena, goal Tile) {
	*d = distances{}
	d[goal.Y][goal.X] = 1
	queue := append(make([]Tile, 0, Rows*Cols), goal)
	for i := 0; i < len(queue); i++ {
		t := queue[i]
		for _, n := range [...]Tile{{t.X - 1, t.Y}, {t.X + 1, t.Y}, {t.X, t.Y - 1}, {t.X, t.Y + 1}} {
			if !arena.Wall(n) && d.at(n) == 0 {
				d[n.Y][n.X] = d.at(t) + 1
				queue = append(queue, n)
			}
		}
	}
}

// descend returns the route from t towards the goal.
func (d *distances) descend(t Tile) (r Route) {
	for int(r.Len) < len(r.Tiles) {
		r.Tiles[r.Len] = t
		r.Len++
		if d.at(t) <= 1 {
			break
		}
		t = d.downhill(t)
	}
	return r
}

// downhill returns the neighbour of t that is nearest the goal, and cuts no corner.
func (d *distances) downhill(t Tile) Tile {
	best := t
	for y := t.Y - 1; y <= t.Y+1; y++ {
		for x := t.X - 1; x <= t.X+1; x++ {
			open := d[y][x] != 0 && d[t.Y][x] != 0 && d[y][t.X] != 0
			if open && d[y][x] < d.at(best) {
				best = Tile{x, y}
			}
		}
	}
	return best
}
