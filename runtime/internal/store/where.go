package store

import "slices"

// A pick narrows a view to the chunks that have one value of a shared component.
type pick struct {
	admits func(*Chunk) bool
	// find returns the world's copy of the value, or nil if no entity has it.
	find func() *sharedValue
}

const (
	// maxNarrowed bounds the views that Where remembers for one component.
	maxNarrowed = 1024
	// maxNested bounds those that are narrowed further, of which each view could have as many again.
	maxNested = 16 * maxNarrowed
)

// Where returns v narrowed to the entities whose shared component t is value.
func Where[T comparable](v View, t *Type, value T) View {
	p := v.live()
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.picks) == 0 && p.query.nested.Load() > maxNested {
		p.narrowed = nil
		p.query.nested.Store(0)
	}
	known, _ := p.narrowed[t].(map[T]View)
	if narrow, ok := known[value]; ok {
		return narrow
	}
	if known == nil || len(known) >= maxNarrowed {
		if p.narrowed == nil {
			p.narrowed = map[*Type]any{}
		}
		known = map[T]View{}
		p.narrowed[t] = known
	}
	if len(p.picks) > 0 {
		p.query.nested.Add(1)
	}
	picks := append(slices.Clip(p.picks), newPick(p.query.world, t, value))
	narrow := View{&view{query: p.query, lease: p.lease, picks: picks}}
	known[value] = narrow
	return narrow
}

func newPick[T comparable](w *World, t *Type, value T) pick {
	w.setup.Lock()
	defer w.setup.Unlock()
	ts := w.stateOf(t)
	return pick{
		admits: func(c *Chunk) bool { return *(*T)(c.column(t).data) == value },
		find:   func() *sharedValue { return ts.sharer.(sharedValues[T]).plain[value] },
	}
}

func (v *view) admits(c *Chunk) bool {
	for _, pick := range v.picks {
		if !pick.admits(c) {
			return false
		}
	}
	return true
}

// sources returns where a walk of a view with picks looks: in the query's archetypes
// or among the chunks of its rarest value, whichever are fewer.
func (v *view) sources() ([]*match, []*Chunk) {
	var rarest *sharedValue
	for _, pick := range v.picks {
		s := pick.find()
		if s == nil {
			return nil, nil
		}
		if rarest == nil || len(s.chunks) < len(rarest.chunks) {
			rarest = s
		}
	}
	steps := 0
	for _, m := range v.query.matches {
		steps += 1 + len(m.arch.chunks)
		if steps > len(rarest.chunks) {
			return nil, v.query.world.chunksOf(rarest)
		}
	}
	return v.query.matches, nil
}

// nextPicked is [Iter.Next] among the chunks of a shared value.
func (it *Iter) nextPicked() bool {
	for len(it.picked) > 0 {
		c := it.picked[0]
		it.picked = it.picked[1:]
		it.chunk, it.match, it.end = c, it.view.query.known[c.arch.number], c.Len()
		if it.match != nil && it.narrow() {
			if it.write {
				it.match.stampTogether(c, it.view.lease.Tick)
			}
			return true
		}
	}
	it.end = 0
	return false
}
