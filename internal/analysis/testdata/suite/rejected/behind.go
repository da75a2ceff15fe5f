package rejected

import (
	"container/heap"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sort"

	"github.com/ecsgen/ecsgen/runtime/ecs"

	. "suite/game"
)

//ecs:system
func BehindCopy(r Route) {
	u := r
	u.Steps[0] = 1 // want `writes memory behind game.Route, which it declares read-only`
}

//ecs:system
func BehindOneBranch(r Route) {
	u := r
	if len(u.Steps) > 3 {
		u.Steps = slices.Clone(u.Steps)
	}
	u.Steps[0] = 1 // want `behind game.Route`
}

//ecs:system
func BehindOtherField(r Route) {
	u := r
	u.Steps = slices.Clone(u.Steps)
	u.Next.Steps = nil // want `behind game.Route`
}

//ecs:system
func BehindList(r Route) {
	for n := r.Next; n != nil; n = n.Next {
		n.Steps[0]++ // want `behind game.Route`
	}
}

//ecs:system
func BehindShallowClone(b Bag) {
	slices.Clone(b.Items)[0].Uses++ // want `behind game.Bag`
}

//ecs:system
func BehindCopiedElements(b Bag) {
	items := make([]*Item, 1)
	copy(items, b.Items)
	items[0].Uses++ // want `behind game.Bag`
}

//ecs:system
func BehindCollected(b Bag) {
	slices.Collect(slices.Values(b.Items))[0].Uses++ // want `behind game.Bag`
}

//ecs:system
func BehindInterface(b Bag) {
	b.Extra.(*Item).Uses++ // want `behind game.Bag`
}

//ecs:system
func BehindDelete(b Bag) {
	delete(b.Counts, "") // want `behind game.Bag`
}

//ecs:system
func BehindMapsCopy(b Bag) {
	maps.Copy(b.Counts, map[string]int{}) // want `behind game.Bag`
}

//ecs:system
func BehindFilterInPlace(r Route) {
	kept := r.Steps[:0]
	for _, s := range r.Steps {
		kept = append(kept, s) // want `behind game.Route`
	}
}

//ecs:system
func BehindClipped(r Route, t Trail) {
	append(slices.Clip(r.Steps), t.Steps...)[0] = 1 // want `behind game.Route`
}

//ecs:system
func BehindSortSlice(r Route) {
	sort.Slice(r.Steps, func(i, j int) bool { return i > j }) // want `behind game.Route`
}

//ecs:system
func BehindSortInterface(r Route) {
	sort.Sort(sort.Reverse(sort.IntSlice(r.Steps))) // want `behind game.Route`
}

//ecs:system
func BehindCompact(r Route) {
	_ = slices.Compact(r.Steps) // want `behind game.Route`
}

//ecs:system
func BehindChunks(r Route) {
	for part := range slices.Chunk(r.Steps, 2) {
		part[0] = 0 // want `behind game.Route`
	}
}

type ints struct{ sort.IntSlice }

func (*ints) Push(any) {}
func (*ints) Pop() any { return nil }

//ecs:system
func BehindHeap(r Route) {
	heap.Init(&ints{r.Steps}) // want `behind game.Route`
}

//ecs:system readonly=l
func BehindNestedSlice(l *Level) {
	l.Tiles[0][0] = 1 // want `behind game.Level`
}

//ecs:system readonly=l
func BehindRandom(l *Level) {
	l.Random.IntN(3) // want `behind game.Level`
}

//ecs:system readonly=l
func Builder(l *Level) {
	fmt.Fprint(&l.Log, 1) // want `writes game.Level`
}

//ecs:system readonly=l
func Lock(l *Level) {
	l.Mu.Lock() // want `writes game.Level`
}

//ecs:system
func StoredThenWritten(r Route, t *Trail) {
	t.Steps = r.Steps
	t.Steps[0] = 1 // want `behind game.Route`
}

//ecs:system
func WrittenInNextCall(r Route, s *Stash) {
	if s.Steps != nil {
		s.Steps[0] = 1 // want `behind game.Route`
	}
	s.Steps = r.Steps
}

//ecs:system parallel
func ParallelAppend(t *Trail) {
	t.Steps = append(t.Steps, 1) // want `declared parallel`
}

//ecs:system
func LookupCopy(e ecs.Entity, routes ecs.Lookup[Route]) {
	if r, ok := routes.Get(e); ok {
		r.Steps[0] = 1 // want `take routes ecs.LookupRW\[game.Route\]`
	}
}

//ecs:system
func EventPayload(hits ecs.EventReader[Hit]) {
	for h := range hits.All() {
		h.Damage[0] = 0 // want `behind game.Hit, which is read-only`
	}
}

//ecs:system
func BufferItems(b ecs.Buffer[Waypoint]) {
	b.Items()[0].X = 1 // want `writes ecs.Buffer\[game.Waypoint\]`
}

//ecs:system
func BufferCopy(b ecs.Buffer[Waypoint]) {
	c := b
	c.Set(0, Waypoint{}) // want `writes ecs.Buffer\[game.Waypoint\]`
}

//ecs:system
func BufferFromLookup(e ecs.Entity, l ecs.Lookup[ecs.Buffer[Waypoint]]) {
	b, _ := l.Get(e)
	b.Clear() // want `LookupRW`
}

//ecs:system exclusive
func BufferInExclusive(b ecs.Buffer[Waypoint]) {
	clear(b.Items()) // want `writes ecs.Buffer`
}

//ecs:system
func RowCopy(q MoversQuery) {
	for m := range q.All() {
		m.Vel.X = 0 // want `which query game.Movers declares read-only; give it the field Vel \*game.Vel`
	}
}

//ecs:system
func RowPointer(q MoversQuery) {
	if m, ok := q.Single(); ok {
		m.Bones.Angles[0] = 0 // want `remove readonly from the tag`
	}
}

//ecs:system
func RowBehind(e ecs.Entity, q RoutesQuery) {
	r, _ := q.WhereTeam(Team{}).Get(e)
	r.Route.Steps[0] = 0 // want `behind game.Route`
}

//ecs:system
func ChunkEntities(q MoversQuery) {
	for c := range q.Chunks() {
		c.Entity()[0] = ecs.Entity{} // want `the column of entities`
	}
}

//ecs:trust it is not true
func hidden(v *Vel) { json.Unmarshal(nil, v) }

//ecs:trust it only calls back
func locked(f func()) { f() }

//ecs:system readonly=v
func TrustedArgument(v *Vel) {
	hidden(v) // want `writes game.Vel`
}

//ecs:system readonly=v
func TrustedCallback(v *Vel) {
	locked(func() {
		total++ // want `package variable total`
	})
}
