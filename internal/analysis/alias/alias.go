// Package alias tells which ways to memory may lead to the same bytes, given the
// references that a whole program leaves lying about.
//
// A way is a [Path]: a root, and a trail of fields and references from it. With no
// links, each path leads to memory of its own. A link adds a target to a reference,
// or makes a value hold the references of another.
//
// It is an inclusion-based points-to analysis over those links alone, so it is small
// beside that of any function. Memory is unfolded only along the paths that links and
// callers mention, with no need for types. Order does not matter, and nothing is ever
// unlinked. Past a depth, or at a field that recurs, an object stands for all behind it.
package alias

import (
	"slices"
	"strings"
)

// A Path leads from a root, which any string may name. In its trail "name." selects a
// field and "*" follows a reference.
type Path struct{ Root, Trail string }

// A Link says that the reference at Holder may point to Target.
type Link struct {
	Holder, Target Path
	// Copy says instead that the value at Holder may be a copy of that at Target.
	Copy bool
	// Clones lists the trails, from Holder's root, of the references that are not
	// taken over as they are, but given a copy of what they point to.
	Clones []string
}

// A Cell is a piece of memory: an object, or a field of one.
type Cell struct {
	// Path is the way to the cell that needs no link.
	Path
	object *Cell // the whole that it is a part of
	holder *Cell // of an object, the reference that first points to it
	depth  int

	fields   map[string]*Cell
	names    []string // of fields, in order of creation
	followed bool
	targets  []Target
	known    map[*Cell]bool // the cells of targets
	watchers []func(Target)
	sources  []source
}

// Object returns the whole that c is a part of. Cells of different objects do not overlap.
func (c *Cell) Object() *Cell { return c.object }

// Overlaps reports whether one of two cells includes the other.
func (c *Cell) Overlaps(other *Cell) bool {
	return c.object == other.object && (strings.HasPrefix(c.Trail, other.Trail) || strings.HasPrefix(other.Trail, c.Trail))
}

// A Target is memory that a path may lead to.
type Target struct {
	*Cell
	// Via has the indexes of some links that together make it so. It is empty for the path's own memory.
	Via []int
}

// A source is a value that a cell may be a copy of.
type source struct {
	Target
	clones []string
}

// A Graph holds what a set of links implies.
type Graph struct {
	roots   map[string]*Cell
	copies  map[copyKey]bool
	pending []func()
	work    int
}

type copyKey struct {
	to, from *Cell
	clones   bool
}

// Bounds that make the graph finite, and its explanations short.
const (
	maxDepth  = 6
	maxFields = 12
	maxWork   = 2_000_000
	maxVia    = 8
)

// New returns the graph of some links.
func New(links []Link) *Graph {
	g := &Graph{roots: map[string]*Cell{}, copies: map[copyKey]bool{}}
	for i, l := range links {
		g.walk(l.Holder, func(holder Target) {
			g.walk(l.Target, func(target Target) {
				target.Via = join(holder.Via, []int{i}, target.Via)
				if l.Copy {
					g.copy(holder.Cell, source{target, l.Clones})
				} else {
					g.point(holder.Cell, target, l.Clones)
				}
			})
		})
	}
	return g
}

// Resolve returns all the memory that a path may lead to, its own first.
func (g *Graph) Resolve(p Path) []Target {
	var found []Target
	g.walk(p, func(t Target) { found = append(found, t) })
	for ; len(g.pending) > 0 && !g.Exhausted(); g.pending = g.pending[1:] {
		g.work++
		g.pending[0]()
	}
	return found
}

// Exhausted reports whether the bound on work was reached, so that targets may be missing.
func (g *Graph) Exhausted() bool { return g.work >= maxWork }

// later queues work. Oldest goes first, so that a target is explained by few links.
func (g *Graph) later(work func()) { g.pending = append(g.pending, work) }

// walk calls visit once for each cell that p leads to, now or later.
func (g *Graph) walk(p Path, visit func(Target)) {
	if g.roots[p.Root] == nil {
		g.roots[p.Root] = newObject(Path{Root: p.Root}, nil)
	}
	type step struct {
		cell *Cell
		rest string
	}
	seen := map[step]bool{}
	var from func(at Target, trail string)
	from = func(at Target, trail string) {
		if seen[step{at.Cell, trail}] {
			return
		}
		seen[step{at.Cell, trail}] = true
		fields, rest, hop := strings.Cut(trail, "*")
		for name := range strings.SplitAfterSeq(fields, ".") {
			at.Cell = g.field(at.Cell, name)
		}
		if !hop {
			visit(at)
			return
		}
		g.follow(at.Cell, func(next Target) { from(Target{next.Cell, join(at.Via, next.Via)}, rest) })
	}
	from(Target{Cell: g.roots[p.Root]}, p.Trail)
}

func newObject(p Path, holder *Cell) *Cell {
	c := &Cell{Path: p, holder: holder}
	c.object = c
	if holder != nil {
		c.depth = holder.object.depth + 1
	}
	return c
}

// inObject returns the trail from the start of c's object to c.
func (c *Cell) inObject() string { return c.Trail[len(c.object.Trail):] }

func (g *Graph) field(c *Cell, name string) *Cell {
	if name == "" || strings.Count(c.inObject(), ".") >= maxFields {
		return c
	}
	if c.fields[name] == nil {
		if c.fields == nil {
			c.fields = map[string]*Cell{}
		}
		c.fields[name] = &Cell{Path: Path{c.Root, c.Trail + name}, object: c.object}
		c.names = append(c.names, name)
		for _, s := range c.sources {
			g.copyField(c, name, s)
		}
	}
	return c.fields[name]
}

// own returns the object that the reference c first points to.
func (g *Graph) own(c *Cell) *Cell {
	if c.followed {
		return c.targets[0].Cell
	}
	target := newObject(Path{c.Root, c.Trail + "*"}, c)
	if c.object.depth >= maxDepth {
		target = c.object
	}
	for o, via := c.object, c.inObject(); o.holder != nil && via != ""; o = o.holder.object {
		if o.holder.inObject() == via { // a recursive type
			target = o
		}
	}
	c.followed, c.known = true, map[*Cell]bool{}
	g.point(c, Target{Cell: target}, nil)
	for _, s := range c.sources {
		g.copyTargets(c, s)
	}
	return target
}

// follow calls visit for each target that the reference c has or comes to have.
func (g *Graph) follow(c *Cell, visit func(Target)) {
	g.own(c)
	c.watchers = append(c.watchers, visit)
	for _, t := range c.targets {
		g.later(func() { visit(t) })
	}
}

// point makes the reference c point to t or, if it is among clones, to a copy of t.
func (g *Graph) point(c *Cell, t Target, clones []string) {
	if !c.followed {
		g.own(c)
	}
	if slices.Contains(clones, c.Trail) {
		g.copy(g.own(c), source{t, clones})
		return
	}
	if !c.known[t.Cell] {
		c.known[t.Cell] = true
		c.targets = append(c.targets, t)
		for _, visit := range c.watchers {
			g.later(func() { visit(t) })
		}
	}
}

// copy makes c hold the references of s, as far as c is or comes to be unfolded.
func (g *Graph) copy(c *Cell, s source) {
	key := copyKey{c, s.Cell, len(s.clones) > 0}
	if c == s.Cell || g.copies[key] {
		return
	}
	g.copies[key] = true
	c.sources = append(c.sources, s)
	for _, name := range c.names {
		g.copyField(c, name, s)
	}
	if c.followed {
		g.copyTargets(c, s)
	}
}

func (g *Graph) copyField(c *Cell, name string, s source) {
	g.later(func() { g.copy(c.fields[name], source{Target{g.field(s.Cell, name), s.Via}, s.clones}) })
}

func (g *Graph) copyTargets(c *Cell, s source) {
	g.later(func() {
		g.follow(s.Cell, func(t Target) { g.point(c, Target{t.Cell, join(s.Via, t.Via)}, s.clones) })
	})
}

func join(lists ...[]int) []int {
	all := slices.Concat(lists...)
	return all[:min(len(all), maxVia)]
}
