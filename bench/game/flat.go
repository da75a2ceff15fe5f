package game

// Flat is the game as it would be written by hand: a table of plain slices for
// each kind, with no handles, and each entity made in its final table.
type Flat struct {
	tables []*table // by kind
	born   []Life
}

// A table's slices are empty for the components that its kind lacks.
type table struct {
	pos      []Pos
	vel      []Vel
	life     []Life
	force    []Force
	mass     []Mass
	goal     []Goal
	heading  []Heading
	cooldown []Cooldown
	spin     []Spin
	scale    []Scale
	health   []Health
	shield   []Shield
	energy   []Energy
	heat     []Heat
	tint     []Tint
	trail    []Trail
}

// NewFlat returns a game of n entities.
func NewFlat(n int) *Flat {
	g := new(Flat)
	for range kinds {
		g.tables = append(g.tables, new(table))
	}
	for i := range n {
		g.add(FirstLife(i))
	}
	return g
}

// Update runs a frame.
func (g *Flat) Update(dt float32) {
	g.run(dt)
	g.born = g.born[:0]
	for _, t := range g.tables {
		for i := len(t.life) - 1; i >= 0; i-- {
			if t.life[i].Frames == 0 {
				g.born = append(g.born, t.life[i].Successor())
				t.remove(i)
			}
		}
	}
	for _, l := range g.born {
		g.add(l)
	}
}

func (g *Flat) add(l Life) {
	kind, b := l.Kind(), l.Body()
	t := g.tables[kind]
	t.pos, t.vel, t.life = append(t.pos, b.Pos), append(t.vel, b.Vel), append(t.life, l)
	if kind&HasPhysics != 0 {
		t.force, t.mass = append(t.force, NewPhysics.Force), append(t.mass, NewPhysics.Mass)
	}
	if kind&HasWeapon != 0 {
		t.goal, t.heading, t.cooldown = append(t.goal, NewWeapon.Goal), append(t.heading, NewWeapon.Heading), append(t.cooldown, NewWeapon.Cooldown)
	}
	if kind&HasShape != 0 {
		t.spin, t.scale = append(t.spin, NewShape.Spin), append(t.scale, NewShape.Scale)
	}
	if kind&HasArmour != 0 {
		t.health, t.shield = append(t.health, NewArmour.Health), append(t.shield, NewArmour.Shield)
	}
	if kind&HasEngine != 0 {
		t.energy, t.heat = append(t.energy, NewEngine.Energy), append(t.heat, NewEngine.Heat)
	}
	if kind&HasLook != 0 {
		t.tint, t.trail = append(t.tint, NewLook.Tint), append(t.trail, NewLook.Trail)
	}
}

func (t *table) remove(i int) {
	t.pos, t.vel, t.life = without(t.pos, i), without(t.vel, i), without(t.life, i)
	t.force, t.mass = without(t.force, i), without(t.mass, i)
	t.goal, t.heading, t.cooldown = without(t.goal, i), without(t.heading, i), without(t.cooldown, i)
	t.spin, t.scale = without(t.spin, i), without(t.scale, i)
	t.health, t.shield = without(t.health, i), without(t.shield, i)
	t.energy, t.heat = without(t.energy, i), without(t.heat, i)
	t.tint, t.trail = without(t.tint, i), without(t.trail, i)
}

func without[T any](column []T, i int) []T {
	if len(column) == 0 {
		return column
	}
	column[i] = column[len(column)-1]
	return column[:len(column)-1]
}

// Sum is the function [Sum] for g.
func (g *Flat) Sum() (sum float64) {
	for _, t := range g.tables {
		for i, l := range t.life {
			sum += total(Body{t.pos[i], t.vel[i], l}, Physics{at(t.force, i), at(t.mass, i)},
				Weapon{at(t.goal, i), at(t.heading, i), at(t.cooldown, i)}, Shape{at(t.spin, i), at(t.scale, i)},
				Armour{at(t.health, i), at(t.shield, i)}, Engine{at(t.energy, i), at(t.heat, i)}, Look{at(t.tint, i), at(t.trail, i)})
		}
	}
	return sum
}

func at[T any](column []T, i int) (value T) {
	if i < len(column) {
		return column[i]
	}
	return value
}
