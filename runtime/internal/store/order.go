package store

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// An archetypeOrder has every archetype that a world has had, in the order they
// first appeared, which is that of iteration. One that stays empty is retired:
// only its key is kept, so that it gets its old rank if it comes back. Nothing
// but memory and speed then tells whether it was retired.
type archetypeOrder struct {
	ranks []rank
	keyed []uint32 // the ranks that have a key, sorted by it
}

type rank struct {
	live *archetype // nil while it is retired
	key  string     // set once it has been
}

// appendRankKey appends the key of types, which are sorted by name as in an image. It is never empty.
func appendRankKey(key []byte, types []*Type) []byte {
	key = append(key, 0)
	for _, t := range types {
		key = binary.AppendUvarint(key, uint64(t.id))
	}
	return key
}

// appendTypes appends the types of r, sorted by name.
func (w *World) appendTypes(types []*Type, r rank) []*Type {
	if r.live != nil {
		return append(types, r.live.byName()...)
	}
	for key := []byte(r.key[1:]); len(key) > 0; {
		id, n := binary.Uvarint(key)
		types, key = append(types, w.states[id].typ), key[n:]
	}
	return types
}

// enter gives a new archetype the rank that it had before, or else the last.
func (o *archetypeOrder) enter(a *archetype) {
	if len(o.keyed) > 0 {
		key := string(appendRankKey(nil, a.byName()))
		if i, found := slices.BinarySearchFunc(o.keyed, key, func(r uint32, key string) int { return cmp.Compare(o.ranks[r].key, key) }); found {
			a.rank = int(o.keyed[i])
			o.ranks[a.rank].live = a
			return
		}
	}
	a.rank, o.ranks = len(o.ranks), append(o.ranks, rank{live: a})
}

// all yields the archetypes that are not retired.
func (o *archetypeOrder) all(yield func(*archetype) bool) {
	for _, r := range o.ranks {
		if r.live != nil && !yield(r.live) {
			return
		}
	}
}

// archetypeBytes is about what an empty archetype costs, with its edges and its matches in queries.
const archetypeBytes = 2 << 10

// retireArchetypes retires those that are empty or, for [Idle], have been since the last trimming.
func (w *World) retireArchetypes(how Trimming) {
	idle := func(a *archetype) bool {
		used := a.leftAt
		if len(a.chunks) > 0 {
			if a.chunks[0].Len() > 0 {
				return false
			}
			used = a.chunks[0].arrived
		}
		return how == All || later(w.trimmedAt, used)
	}
	n := 0
	for _, a := range w.archetypes {
		if idle(a) {
			n++
		}
	}
	if !how.frees(uintptr(n)*archetypeBytes, uintptr(len(w.archetypes)-n)*archetypeBytes) {
		return
	}
	o := &w.order
	for _, a := range w.archetypes {
		if !idle(a) {
			continue
		}
		w.truncate(a, 0)
		r := &o.ranks[a.rank]
		r.live = nil
		if r.key == "" {
			for _, t := range a.types {
				w.stateOf(t) // where appendTypes finds it
			}
			w.key = appendRankKey(w.key[:0], a.byName())
			r.key, o.keyed = string(w.key), append(o.keyed, uint32(a.rank))
		}
	}
	slices.SortFunc(o.keyed, func(a, b uint32) int { return cmp.Compare(o.ranks[a].key, o.ranks[b].key) })
	w.relistArchetypes()
}

// dropArchetypes forgets all but the first n ranks.
func (w *World) dropArchetypes(n int) {
	o := &w.order
	for _, r := range slices.Backward(o.ranks[n:]) {
		if r.live != nil {
			w.truncate(r.live, 0)
		}
	}
	o.ranks = slices.Delete(o.ranks, n, len(o.ranks))
	o.keyed = slices.DeleteFunc(o.keyed, func(r uint32) bool { return int(r) >= n })
	w.relistArchetypes()
}

// relistArchetypes comes when some have gone, and ends every shortcut that could lead to one.
func (w *World) relistArchetypes() {
	w.archetypes = slices.Collect(w.order.all)
	for i, a := range w.archetypes {
		a.number, a.adding, a.removing = i, edges{}, edges{}
	}
	byKey := make(map[string]*archetype, len(w.archetypes))
	for key, a := range w.byKey {
		if a.number < len(w.archetypes) && w.archetypes[a.number] == a {
			byKey[key] = a
		}
	}
	w.byKey = byKey
	for _, ts := range w.states {
		if ts != nil {
			ts.alone = nil
		}
	}
	w.era++
	w.archetypeVersion++
	w.chunkVersion++
}

// truncate releases all but the first n chunks of a.
func (w *World) truncate(a *archetype, n int) {
	for len(a.chunks) > n {
		w.release(a.chunks[len(a.chunks)-1])
	}
}
