//go:generate go tool ecsgen

// Package linked tests relations with many targets through generated code.
//
// The samples in testdata hold these types. They may change only as a user's could.
package linked

import "github.com/ecsgen/ecsgen/runtime/ecs"

type (
	//ecs:component
	name string
	//ecs:component
	mood uint64

	//ecs:relation many
	likes struct {
		Target ecs.Entity
		Much   int32
	}
	//ecs:relation many cascade
	needs struct{ Target ecs.Entity }
	// An owes has all that a link can hold beside numbers.
	//
	//ecs:relation many
	owes struct {
		Why       string
		Target    ecs.Entity
		Witnesses []ecs.Entity `ecs:"owned"`
		Terms     []int16
	}

	// loves and hates are what likes could become. Their names are as long, so that a file can be edited.
	//
	//ecs:relation
	loves struct {
		Target ecs.Entity
		Much   int32
	}
	//ecs:relation many
	hates struct {
		Since    uint8
		Strength int64 `ecs:"was=Much"`
		Target   ecs.Entity
	}

	// A voice notes in seen how many it needed when it left.
	//
	//ecs:component hooks
	voice struct{ meddles bool }

	//ecs:bundle
	fan struct {
		Name  name
		Likes likes
	}

	//ecs:query with=likes
	fans struct{ Entity ecs.Entity }
	//ecs:query with=name
	people struct{ Entity ecs.Entity }

	// seen lists what the change filters have visited.
	//
	//ecs:resource transient
	seen struct {
		added, changed, removed []ecs.Entity
		needed                  []int
	}
)

// OnRemove is the hook.
func (v *voice) OnRemove(w *ecs.World, e ecs.Entity) {
	n := 0
	for need := range ecs.NewLinks[needs](w).From(e) {
		n++
		if v.meddles {
			ecs.Unlink[needs](w, e, need.Target)
		}
	}
	s := ecs.Resource[seen](w)
	s.needed = append(s.needed, n)
}

// mingle mixes the orders of both directions into the mood, and has that decide who links next.
//
//ecs:system
func mingle(e ecs.Entity, m *mood, links ecs.Links[likes], admirers ecs.Related[likes], cmd *ecs.Commands) {
	for l := range links.From(e) {
		*m = *m*31 + mood(l.Much)
		if *m%5 == 0 {
			ecs.Unlink[likes](cmd, e, l.Target)
		}
	}
	for admirer := range admirers.Of(e) {
		l, _ := links.Get(admirer, e)
		*m = *m*37 + mood(l.Much)
		if *m%2 == 0 {
			ecs.Link(cmd, e, likes{admirer, int32(*m % 1000)})
		}
	}
}

//ecs:system phase=post added=likes
func (s *seen) add(e ecs.Entity) { s.added = append(s.added, e) }

//ecs:system phase=post changed=likes
func (s *seen) change(e ecs.Entity) { s.changed = append(s.changed, e) }

//ecs:system phase=post removed=likes
func (s *seen) remove(e ecs.Entity) { s.removed = append(s.removed, e) }
