//go:generate go tool ecsgen

// Package random tests that any schedule gives the same world at any worker
// count. Its systems mix numbers so that any change of order shows.
package random

import "github.com/ecsgen/ecsgen/runtime/ecs"

type (
	//ecs:component
	a uint64
	//ecs:component
	b uint64
	//ecs:component enableable
	c uint64
	//ecs:component
	tag struct{}
	//ecs:component
	peer struct{ entity ecs.Entity }
	//ecs:component
	x struct{ v float32 }
	//ecs:component
	y struct{ v float32 }

	//ecs:resource
	total uint64
	//ecs:resource
	sum struct{ v float32 }
	//ecs:event
	shout uint64

	//ecs:query
	everything struct {
		Entity ecs.Entity
		A      *a    `ecs:"optional"`
		B      *b    `ecs:"optional"`
		C      *c    `ecs:"optional"`
		Tag    *tag  `ecs:"optional"`
		Peer   *peer `ecs:"optional"`
		X      *x    `ecs:"optional"`
		Y      *y    `ecs:"optional"`
	}
	//ecs:query with=tag
	tagged struct{ B *b }
)

func mix[T, U ~uint64](into T, u U) T { return (into^T(u))*0x9e3779b97f4a7c15>>7 + 1 }

func (s *sum) Merge(part sum) { s.v = s.v/2 + part.v }

func odd(t total) bool { return t&1 != 0 }

func mixInto[T, U ~uint64](to *T, from U) { *to = mix(*to, from) }

//ecs:system
var aFromB = mixInto[a, b]

//ecs:system with=tag
var bFromATagged = mixInto[b, a]

//ecs:system without=tag
var bFromCOthers = mixInto[b, c]

//ecs:system readonly=from
func cFromAChunks(to []c, from []a) {
	for i := range to {
		to[i] = mix(to[i], from[i]+a(i))
	}
}

//ecs:system
var totalFromA = mixInto[total, a]

//ecs:system if=odd
var bFromTotal = mixInto[b, total]

//ecs:system
func aFromPeer(to *a, p peer, bs ecs.Lookup[b]) {
	from, _ := bs.Get(p.entity)
	*to = mix(*to, from)
}

//ecs:system
func flipPeer(from b, p peer, cs ecs.LookupRW[c]) { cs.SetEnabled(p.entity, from%3 > 0) }

//ecs:system
func bumpTagged(q taggedQuery) {
	for r := range q.All() {
		*r.B++
	}
}

//ecs:system
func aFromRand(to *a, r *ecs.Rand) { *to = mix(*to, r.Uint64()) }

//ecs:system reduce=s
func sumFromB(from b, s *sum) { s.v += float32(from%1000) / 7 }

//ecs:system
func shoutA(from a, out *ecs.EventWriter[shout]) {
	if from%50 == 0 {
		out.Send(shout(from))
	}
}

//ecs:system
func shoutC(from c, out *ecs.EventWriter[shout]) {
	if from%50 == 0 {
		out.Send(shout(from))
	}
}

//ecs:system
func totalFromShouts(in ecs.EventReader[shout], to *total) {
	for s := range in.All() {
		*to = mix(*to, s)
	}
}

//ecs:system
func xFromShouts(to *x, in ecs.EventReader[shout]) { to.v += float32(in.Len() % 5) }

//ecs:system
func breed(e ecs.Entity, from a, cmd *ecs.Commands) {
	switch from % 40 {
	case 0:
		ecs.Set(cmd, e, peer{cmd.Spawn(from+1, b(from), x{1}, y{2})})
	case 1:
		cmd.Despawn(e)
	}
}

//ecs:system
func retag(e ecs.Entity, from b, cmd *ecs.Commands) {
	switch from % 20 {
	case 0:
		ecs.Set(cmd, e, tag{})
	case 1:
		ecs.Remove[tag](cmd, e)
	}
}

//ecs:system changed=b
func aFromChangedB(to *a, old ecs.Old[b]) { *to = mix(*to, old.Value) }

//ecs:system removed=c
func totalFromLostC(old ecs.Old[c], to *total) { *to = mix(*to, old.Value) }

//ecs:system touched=a
func yFromTouchedA(to *y, from a) { to.v += float32(from % 3) }

//ecs:system
func totalFromWorld(w *ecs.World, to *total) { *to = mix(*to, uint64(w.Len())) }

func blend[T, U ~struct{ v float32 }](to *T, from U) { *to = T{x(*to).v*0.5 + x(from).v} }

//ecs:system simd
var xFromY = blend[x, y]

//ecs:system simd with=tag
func yFromXTagged(to *y, from x) { to.v = to.v*0.25 - from.v*0.5 }

//ecs:system simd with=c
func xFromSum(to *x, s sum) { to.v += s.v * 0.001 }
