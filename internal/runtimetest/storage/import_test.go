package storage

import (
	"bytes"
	"maps"
	"slices"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

// family returns root and its descendants.
func (m model) family(root ID) []ID {
	members := map[ID]bool{root: true}
	for n := 0; n < len(members); {
		n = len(members)
		for id, r := range m {
			if members[r[childKind].target] {
				members[id] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(members))
}

// reimport copies a family: by Import from the world itself, by way of another, or through a file.
func (h *history) reimport(root ID) {
	e, family := h.handles[root], h.model.family(root)
	hasPointer := func(id ID) bool {
		_, ref := h.model[id][refKind]
		_, items := h.model[id][itemsKind]
		knows := h.model[id][linkKinds[0].kind].links
		return ref || items || slices.ContainsFunc(knows, func(l link) bool { return slices.Contains(family, l.target) })
	}
	var twin ecs.Entity
	switch h.rng.IntN(4) {
	case 0:
		twin = h.w.Import(h.w, e)
	case 1:
		other := ecs.NewWorld()
		twin = h.w.Import(other, other.Import(h.w, e))
	default:
		var file bytes.Buffer
		err := save.WriteEntities(&file, h.w, e)
		if h.model[root] == nil || slices.ContainsFunc(family, hasPointer) {
			require.Error(h.t, err)
			return
		}
		require.NoError(h.t, err)
		roots, err := save.Instantiate(&file, h.w)
		require.NoError(h.t, err)
		require.Len(h.t, roots, 1)
		twin = roots[0]
	}
	if h.model[root] == nil {
		require.Zero(h.t, twin)
		return
	}
	copies := h.renumber(twin)
	require.Equal(h.t, family, slices.Sorted(maps.Keys(copies)))
	for from, to := range copies {
		h.model[to] = row{}
		for k, c := range h.model[from] {
			var links []link
			for _, l := range c.links {
				if l.target = copies[l.target]; l.target != 0 {
					links = append(links, l)
				}
			}
			if k.relation && c.target != 0 && copies[c.target] == 0 || len(c.links) > 0 && links == nil {
				continue
			}
			c.target, c.links = copies[c.target], links
			h.model[to][k] = c
		}
	}
}
