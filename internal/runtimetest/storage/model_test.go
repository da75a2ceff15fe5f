package storage

import (
	"maps"
	"slices"
)

// A cell is a component in the model. Targets are IDs; 0 is none.
type cell struct {
	n      int
	target ID
	off    bool
	links  []link // of a relation with many targets
}

type row map[*kind]cell

// A model is a world as plain maps.
type model map[ID]row

func (r row) has(k *kind) bool {
	c, ok := r[k]
	return ok && !c.off
}

func (m model) dangles(k *kind, c cell) bool {
	return k.relation && c.target != 0 && m[c.target] == nil
}

func (m model) closesCycle(id ID, k *kind, c cell) bool {
	at := c.target
	for k == childKind && at != 0 && at != id {
		at = m[at][childKind].target
	}
	return k == childKind && at == id
}

func (m model) spawn(id ID, r row) {
	for k, c := range r {
		if m.dangles(k, c) && k.cascade {
			return
		}
	}
	maps.DeleteFunc(r, m.dangles)
	m[id] = r
}

func (m model) set(id ID, k *kind, c cell) bool {
	if m[id] == nil || m.dangles(k, c) {
		return false
	}
	c.off = m[id][k].off
	m[id][k] = c
	return true
}

func (m model) remove(id ID, k *kind) bool {
	_, had := m[id][k]
	delete(m[id], k)
	return had
}

func (m model) despawn(ids ...ID) {
	for len(ids) > 0 {
		for _, id := range ids {
			delete(m, id)
		}
		ids = nil
		for id, r := range m {
			if m.dropDeadLinks(r) {
				ids = append(ids, id)
			}
			for _, k := range []*kind{likesKind, needsKind, childKind} {
				if !m.dangles(k, r[k]) {
					continue
				}
				delete(r, k)
				if k.cascade {
					ids = append(ids, id)
				}
			}
		}
	}
}

func (m model) matching(match func(row) bool) []ID {
	var ids []ID
	for id, r := range m {
		if match(r) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}
