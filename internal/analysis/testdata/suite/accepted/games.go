package accepted

import (
	"container/heap"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"sort"

	"github.com/ecsgen/ecsgen/runtime/ecs"

	. "suite/game"
	"suite/util"
)

// A* over a read-only level.

type cell struct{ x, y int }

type step struct {
	at     cell
	cost   int
	parent *step
	index  int
}

type frontier []*step

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].cost < f[j].cost }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i]; f[i].index, f[j].index = i, j }
func (f *frontier) Push(x any)        { *f = append(*f, x.(*step)) }
func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

type search struct {
	level *Level
	open  frontier
	best  map[cell]*step
}

var directions = []cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

func (s *search) neighbours(c cell) iter.Seq2[cell, int] {
	return func(yield func(cell, int) bool) {
		for _, d := range directions {
			if n := (cell{c.x + d.x, c.y + d.y}); !yield(n, s.level.Tiles[n.y][n.x]) {
				return
			}
		}
	}
}

func (s *search) run(from, to cell) (path []int, err error) {
	heap.Push(&s.open, &step{at: from})
	for s.open.Len() > 0 {
		cur := heap.Pop(&s.open).(*step)
		if cur.at == to {
			for ; cur != nil; cur = cur.parent {
				path = append(path, cur.at.x)
			}
			slices.Reverse(path)
			return path, nil
		}
		for n, cost := range s.neighbours(cur.at) {
			if old, ok := s.best[n]; !ok {
				s.best[n] = &step{at: n, cost: cur.cost + cost, parent: cur}
				heap.Push(&s.open, s.best[n])
			} else if cur.cost+cost < old.cost {
				old.cost, old.parent = cur.cost+cost, cur
				heap.Fix(&s.open, old.index)
			}
		}
	}
	return nil, fmt.Errorf("no way from %v to %v", from, to)
}

//ecs:system readonly=l
func FindPath(p Pos, t *Trail, l *Level) (err error) {
	s := search{level: l, best: map[cell]*step{}}
	t.Steps, err = s.run(cell{int(p.X), int(p.Y)}, cell{})
	return err
}

// A spatial grid and a quadtree.

type body struct {
	entity ecs.Entity
	pos    Pos
}

//ecs:resource
type Grid struct {
	cells map[cell][]body
	root  *quad
}

func (g *Grid) near(p Pos, visit func(*body)) {
	bodies := g.cells[cell{int(p.X), int(p.Y)}]
	for i := range bodies {
		visit(&bodies[i])
	}
}

type quad struct {
	children [4]*quad
	bodies   []body
}

func (q *quad) insert(b body, depth int) {
	if depth == 0 {
		q.bodies = append(q.bodies, b)
		return
	}
	child := &q.children[depth%4]
	if *child == nil {
		*child = new(quad)
	}
	(*child).insert(b, depth-1)
}

func (q *quad) collect(out []body) []body {
	for _, child := range q.children {
		if child != nil {
			out = child.collect(out)
		}
	}
	return append(out, q.bodies...)
}

//ecs:system
func (g *Grid) Fill(q MoversQuery) {
	for c, bodies := range g.cells {
		g.cells[c] = bodies[:0]
	}
	for m := range q.All() {
		c, b := cell{int(m.Pos.X), int(m.Pos.Y)}, body{m.Entity, *m.Pos}
		g.cells[c] = append(g.cells[c], b)
		g.root.insert(b, 5)
	}
}

//ecs:system readonly=g
func Separate(p Pos, v *Vel, g *Grid) {
	g.near(p, func(b *body) { v.X += p.X - b.pos.X })
}

//ecs:system
func Nearest(c *Chase, g Grid) {
	found := g.root.collect(nil)
	sort.Slice(found, func(i, j int) bool { return found[i].pos.X < found[j].pos.X })
	c.Prey = found[0].entity
}

//ecs:system readonly=l
func Flood(l *Level, t *Tally) {
	seen, todo := util.Set[cell]{}, util.Stack[cell]{}
	for todo.Push(cell{}); todo.Len() > 0; t.N++ {
		if c := todo.Pop(); !seen.Has(c) && l.Tiles[c.y][c.x] > 0 {
			seen.Add(c)
			todo.Push(cell{c.x + 1, c.y})
		}
	}
}

// State machines.

type State interface {
	Update(v *Vel, p Pos) State
}

type idle struct{}

type fleeing struct{ left int }

func (s idle) Update(_ *Vel, p Pos) State {
	if p.X < 0 {
		return &fleeing{3}
	}
	return s
}

func (s *fleeing) Update(v *Vel, _ Pos) State {
	if s.left--; s.left == 0 {
		return idle{}
	}
	v.X++
	return s
}

//ecs:component
type Brain struct {
	state State
	next  stateFunc
	Plan  Node
	Mode  int
}

func NewBrain() Brain { return Brain{state: idle{}, next: resting} }

func (b *Brain) enter(s State) { b.state = s }

//ecs:system
func ThinkByField(b *Brain, v *Vel, p Pos) {
	b.enter(b.state.Update(v, p))
}

type stateFunc func(*Vel) stateFunc

func resting(*Vel) stateFunc   { return running }
func running(v *Vel) stateFunc { v.X++; return resting }

//ecs:system
func ThinkByFunc(b *Brain, v *Vel) {
	b.next = b.next(v)
}

var (
	handlers = map[int]func(*Vel, Pos){0: func(v *Vel, _ Pos) { *v = Vel{} }, 1: seek}
	states   = [...]State{idle{}}
	easings  = []struct {
		Name string
		Ease func(float64) float64
	}{{"root", math.Sqrt}, {"square", func(x float64) float64 { return x * x }}}
	spells = makeSpells()
)

func seek(v *Vel, p Pos) { v.X = -p.X }

func init() { handlers[2] = seek }

func makeSpells() map[string]func(*Life) {
	m := map[string]func(*Life){}
	m["heal"] = healBy(3)
	return m
}

func healBy(n Life) func(*Life) { return func(l *Life) { *l += n } }

//ecs:system
func ThinkByTable(b Brain, v *Vel, p Pos) {
	if h, ok := handlers[b.Mode]; ok {
		h(v, p)
	}
}

//ecs:system
func ThinkByInterfaceTable(b Brain, v *Vel, p Pos) {
	states[b.Mode].Update(v, p)
}

//ecs:system
func Eased(p *Pos) {
	for _, e := range easings {
		p.X = float32(e.Ease(float64(p.X)))
	}
}

//ecs:system
func Cast(l *Life) {
	spells["heal"](l)
}

func stateFor(mode int) State {
	if mode == 0 {
		return idle{}
	}
	return &fleeing{mode}
}

//ecs:system
func ThinkByChoice(b Brain, v *Vel, p Pos) {
	stateFor(b.Mode).Update(v, p)
}

// A behaviour tree, whose nodes only this package can write.

type Node interface{ tick(*Vel) bool }

type Sequence []Node

type Not struct{ Node }

type Push struct{ By float32 }

func (s Sequence) tick(v *Vel) bool {
	return !slices.ContainsFunc(s, func(n Node) bool { return !n.tick(v) })
}
func (n Not) tick(v *Vel) bool   { return !n.Node.tick(v) }
func (p *Push) tick(v *Vel) bool { v.X += p.By; return true }

//ecs:system
func Behave(b Brain, v *Vel) {
	b.Plan.tick(v)
}

// Effects that stack, through a type that only this package can use.

type effect interface{ Apply(*Life) }

type poison int

type combined []effect

func (p poison) Apply(l *Life) { *l -= Life(p) }
func (c combined) Apply(l *Life) {
	for e := range slices.Values(c) {
		e.Apply(l)
	}
}

//ecs:component
type Cursed struct{ effect effect }

func Curse() Cursed { return Cursed{combined{poison(1), poison(2)}} }

//ecs:system
func Suffer(c Cursed, l *Life) {
	c.effect.Apply(l)
}

func SpellNames() []string { return slices.Sorted(maps.Keys(spells)) }
