package store

import (
	"reflect"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// The tag ecs.Disabled is a component like any other, so disabled entities have archetypes of
// their own. A query leaves those out once, as it matches them, and its loops pay nothing.
//
// A baseline whose system skips them keeps what it remembers of a disabled entity. Whatever
// has happened to the entity meanwhile therefore shows when it loses the tag, or dies.

// DeclareDisabled is [DeclarePlain] for that tag.
func DeclareDisabled(t *Type, pointer any) {
	t.declare(reflect.TypeOf(pointer).Elem(), described{t}, Plain, 0, func() { t.disables = true })
}

// Disables reports whether t is that tag.
func (t *Type) Disables() bool { return t.disables }

// Disabled reports whether the archetype's entities have that tag.
func (a ArchetypeInfo) Disabled() bool { return a.a.disabled }

// SeesDisabled reports whether an entity with that tag can pass.
func (f *Filter) SeesDisabled() bool {
	return f.WithDisabled ||
		slices.ContainsFunc(f.Columns, func(t Term) bool { return t.Type.disables }) ||
		slices.ContainsFunc(f.With, (*Type).Disables) || slices.ContainsFunc(f.Any, (*Type).Disables)
}

// noteDisabled comes when the world first meets the tag, whose state is ts.
func (w *World) noteDisabled(ts *typeState) {
	w.disabled = ts
	for _, other := range w.states {
		for i := 0; other != nil && i < len(other.baselines); i++ {
			other.baselines[i].watchWaking()
		}
	}
}

// watchWaking has b list as lost each entity that loses the tag. So b looks at it again, and need not keep it listed while it sleeps.
func (b *Baseline) watchWaking() {
	if tag := b.world.disabled; tag != nil && tag.typ != b.typ {
		tag.baselines = append(tag.baselines, b)
	}
}

// unlist undoes [Baseline.lose], but for the list itself.
func (b *Baseline) unlist(e entity.Entity) {
	if s, i := b.find(e); s != nil {
		s.gens[i] &^= listed
	}
}

// SeeDisabled makes b follow disabled entities as it does others, for a system that visits them.
func (b *Baseline) SeeDisabled() {
	b.all = b.world.NewQuery(Filter{Any: []*Type{b.typ}, WithDisabled: true})
}

// skips reports whether e is a disabled entity that b leaves for later.
func (b *Baseline) skips(e entity.Entity) bool {
	if b.world.disabled == nil || b.all.filter.WithDisabled {
		return false
	}
	s := b.world.entities.Find(e)
	return s != nil && b.world.chunks[s.Chunk].arch.disabled
}
