//go:generate go tool ecsgen

// Package saved is a simulation with every kind of state, for the tests of
// snapshots and save files. Its systems mix numbers so that any change of order shows.
//
// The sample of format 1 holds these types. They may change only as a user's could.
package saved

import (
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/request"
)

type (
	// Position has no padding.
	//
	//ecs:component
	Position struct{ X, Y float32 }
	// Genes has padding, and a field whose size depends on the platform.
	//
	//ecs:component
	Genes struct {
		Awake bool
		Code  uint64
		age   int
	}
	// Shield can be disabled.
	//
	//ecs:component enableable
	Shield int16
	// Marked is a tag.
	//
	//ecs:component
	Marked struct{}
	// Team is shared.
	//
	//ecs:component shared
	Team struct{ Name string }
	// Heat belongs to a chunk.
	//
	//ecs:component chunk
	Heat uint32
	// Stop is an element of a buffer.
	//
	//ecs:buffer inline=2
	Stop struct{ At uint8 }
	// Follows is a relation.
	//
	//ecs:relation
	Follows struct {
		Target ecs.Entity
		Gap    float64
	}
	// Admires has many targets.
	//
	//ecs:relation many
	Admires struct{ Target ecs.Entity }
	// Bag holds references.
	//
	//ecs:component
	Bag struct {
		Items  []string
		Counts map[string]int32
	}

	// Total gathers all that the systems see.
	//
	//ecs:resource
	Total uint64
	// Mood seldom changes.
	//
	//ecs:resource
	Mood uint8
	// Errands holds requests.
	//
	//ecs:resource
	Errands struct {
		request.Queue[uint64, uint64]
		tickets []request.Ticket
	}
	// Screen is what drawing writes to.
	//
	//ecs:resource transient
	Screen struct{ Drawn int }
	// Shout is an event.
	//
	//ecs:event
	Shout uint64

	// Creatures are all that have genes.
	//
	//ecs:query
	Creatures struct {
		Entity ecs.Entity
		Genes  Genes
	}
	// Sleepers are those without the tag.
	//
	//ecs:query without=Marked
	Sleepers struct{ Position Position }
)

func mix[T, U ~uint64](into T, u U) T { return (into^T(u))*0x9e3779b97f4a7c15>>7 + 1 }

func calm(m Mood) bool { return m%2 == 0 }

//ecs:system phase=startup
func found(cmd *ecs.Commands) { cmd.Spawn(Genes{Code: 1}, Position{}, Team{"founders"}) }

//ecs:system phase=fixed
func mutate(g *Genes, r *ecs.Rand, out *ecs.EventWriter[Shout]) {
	g.Code, g.Awake = mix(g.Code, r.Uint64()), !g.Awake
	g.age++
	if g.Code%16 == 0 {
		out.Send(Shout(g.Code))
	}
}

//ecs:system phase=fixed with=Marked
func drift(p *Position, g Genes) { p.X += float32(g.Code % 3) }

//ecs:system phase=fixed
func travel(stops *ecs.Buffer[Stop], g Genes) {
	stops.Append(Stop{uint8(g.Code)})
	if g.Code%4 == 0 {
		stops.Truncate(1)
	}
}

//ecs:system phase=fixed
func hoard(b *Bag, g Genes) {
	b.Counts[b.Items[0]]++
	b.Items[0] = string(rune('a' + g.Code%3))
}

//ecs:system phase=fixed readonly=genes
func warm(h *Heat, genes []Genes) { *h += Heat(len(genes)) }

//ecs:system phase=fixed
func breed(e ecs.Entity, g Genes, cmd *ecs.Commands) {
	switch g.Code % 64 {
	case 0:
		cmd.Spawn(Genes{Code: g.Code + 1}, Position{}, Shield(1), Follows{e, 2})
	case 1:
		cmd.Despawn(e)
	case 2:
		ecs.Set(cmd, e, Marked{})
	case 3:
		ecs.Remove[Position](cmd, e)
	}
}

//ecs:system phase=pre
func hear(in ecs.EventReader[Shout], t *Total) {
	for s := range in.All() {
		*t = mix(*t, s)
	}
}

//ecs:system if=calm
func hearWhenCalm(in ecs.EventReader[Shout], t *Total) { hear(in, t) }

//ecs:system phase=fixed changed=Position
func seeMoved(old ecs.Old[Position], t *Total) { *t = mix(*t, uint64(old.Value.X)) }

//ecs:system phase=fixed added=Marked
func seeMarked(g Genes, t *Total) { *t = mix(*t, g.Code) }

//ecs:system phase=fixed removed=Shield
func seeUnshielded(old ecs.Old[Shield], t *Total) { *t = mix(*t, uint64(old.Value)) }

//ecs:system phase=fixed changed=Stop
func seeTravelled(old ecs.Old[ecs.Buffer[Stop]], t *Total) { *t = mix(*t, uint64(old.Value.Len())) }

//ecs:system phase=fixed touched=Position
func seeTouched(p Position, t *Total) { *t = mix(*t, uint64(p.X)) }

//ecs:system phase=fixed changed=Mood
func seeMood(t *Total) { *t++ }

//ecs:system phase=fixed
func seeFollowers(e ecs.Entity, _ Team, followers ecs.Related[Follows], genes ecs.Lookup[Genes], t *Total) {
	for f := range followers.Of(e) {
		g, _ := genes.Get(f)
		*t = mix(*t, g.Code)
	}
}

//ecs:system phase=fixed
func runErrands(q *Errands, t *Total) {
	q.tickets = append(q.tickets, q.Submit(uint64(*t)))
	q.Serve(int(*t%3), func(n uint64) (uint64, int) { return n / 2, 1 })
	if n, status := q.Take(q.tickets[0]); status == request.Ready {
		*t, q.tickets = mix(*t, n), q.tickets[1:]
	}
}

//ecs:system phase=draw changed=Position
func drawMoved(_ Position, s *Screen) { s.Drawn++ }

//ecs:system phase=draw
func drawShouts(in ecs.EventReader[Shout], s *Screen) { s.Drawn += in.Len() }
