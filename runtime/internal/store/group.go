package store

import (
	"encoding/binary"
	"slices"
)

// A group is the entities of an archetype whose shared values are equal.
type group struct {
	arch   *archetype
	open   []*Chunk // those that are not full; new rows go to the last
	chunks int
	values []*sharedValue // as in arch.shared
}

func (g *group) markOpen(c *Chunk) {
	c.opening = int32(len(g.open))
	g.open = append(g.open, c)
}

func (g *group) markFull(c *Chunk) {
	last := g.open[len(g.open)-1]
	g.open[c.opening], last.opening = last, c.opening
	g.open, c.opening = g.open[:len(g.open)-1], -1
}

// groupIn returns the group of a for an entity that is given values, and that
// takes its other shared values from the chunk it is in. The caller must put a
// row there.
func (w *World) groupIn(a *archetype, from *Chunk, values []Value) *group {
	if len(a.shared) == 0 {
		return &a.only
	}
	w.picked = w.picked[:0]
	for _, at := range a.shared {
		t := a.types[at]
		if i := slices.IndexFunc(values, func(v Value) bool { return v.Type == t }); i >= 0 {
			w.picked = append(w.picked, w.intern(values[i]))
		} else {
			w.picked = append(w.picked, from.column(t).shared)
		}
	}
	return w.pickedGroup(a)
}

// pickedGroup returns the group of a whose values are in w.picked.
func (w *World) pickedGroup(a *archetype) *group {
	key := w.groupKey(w.picked)
	g := a.groups[string(key)]
	if g == nil {
		g = &group{arch: a, values: slices.Clone(w.picked)}
		for _, s := range g.values {
			s.groups++
		}
		if a.groups == nil {
			a.groups = map[string]*group{}
		}
		a.groups[string(key)] = g
	}
	clear(w.picked)
	return g
}

func (w *World) intern(v Value) *sharedValue {
	s := w.stateOf(v.Type).sharer.intern(v.Ptr)
	if s.id == 0 {
		w.lastShared++
		s.id = w.lastShared
	}
	return s
}

func (w *World) groupKey(values []*sharedValue) []byte {
	w.key = w.key[:0]
	for _, s := range values {
		w.key = binary.AppendUvarint(w.key, s.id)
	}
	return w.key
}

func (w *World) dropGroup(g *group) {
	delete(g.arch.groups, string(w.groupKey(g.values)))
	for i, s := range g.values {
		s.groups--
		if s.groups == 0 {
			w.stateOf(g.arch.types[g.arch.shared[i]]).sharer.forget(s)
		}
	}
}
