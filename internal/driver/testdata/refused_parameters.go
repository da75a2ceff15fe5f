package game

import (
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/spatial"
)

//ecs:component
type Body struct {
	X float32
	N int32
}

//ecs:component
type Pos struct{ X, Y float32 }

//ecs:component shared
type Team struct{ N int32 }

//ecs:resource
type Env struct {
	List  []float32
	Names []string
}

//ecs:event
type Hit struct {
	By   *Pos
	What any
	Why  string
	Near []float32
}

//ecs:query
type Places struct {
	E ecs.Entity
	P Pos
	T Team
}

//ecs:query with=Team
type Teamed struct{ P Pos }

//ecs:query
type Movers struct{ P *Pos }

//ecs:resource
type Stats struct {
	Sum  float32
	Next int
	Log  [100]float32
	Kept []float32
}

func (s *Stats) Merge(part Stats) { s.Sum += part.Sum }

//ecs:system simd
func Effects(e ecs.Entity, b Body, cmd *ecs.Commands, hits *ecs.EventWriter[Hit], r *ecs.Rand) {
	type local struct{ X float32 }
	cmd.Spawn(local{b.X})           // want: type local, which generated code cannot make
	hits.Send(Hit{By: &Pos{}})      // want: a value of type *Pos that it has made itself
	hits.Send(Hit{What: b.X})       // want: a value in an interface (any)
	ecs.SpawnN(cmd, 3, origin)      // want: a value of type func(int) Pos
	_ = e.String()                  // want: String of an entity
	r.Shuffle(3, func(int, int) {}) // want: Shuffle, which has no vector form
}

func origin(int) Pos { return Pos{} }

//ecs:system simd
func SlicesLate(e ecs.Entity, p *Pos, b Body, env Env, cmd *ecs.Commands) { // want: it slices with an upper bound after a command
	cmd.Despawn(e)
	p.X = env.List[:b.N][0]
}

//ecs:system simd
func SeesItsOwnWrites(p *Pos, t Team, all PlacesQuery, at ecs.Lookup[Pos]) {
	for o := range all.All() {
		p.X += o.P.Y
		p.X += o.P.X // want: it reads Pos.X of other entities through all
	}
	q, _ := at.Get(ecs.Entity{})
	p.X = q.X // want: it reads Pos.X of other entities through at
}

//ecs:system simd
func Narrowed(b *Body, t Team, all PlacesQuery, teamed TeamedQuery) {
	_ = all.WhereTeam(t).Len() // want: it calls Len of a narrowed query
	for range all.Chunks() {   // want: it ranges over the chunks of all
	}
	for range teamed.WhereTeam(t).All() { // want: Team, which is not one of its fields
	}
	for range steps { // want: a func that is not known before it runs
	}
}

//ecs:system simd
func WritesByQuery(b Body, all MoversQuery) {} // want: it takes a query that may write

//ecs:system simd
func WritesByLookup(e ecs.Entity, at ecs.LookupRW[Pos]) {
	at.Mut(e).X = 0 // want: it uses a lookup that may write
}

//ecs:system simd reduce=s
func SumsEveryRound(p Pos, env Env, s *Stats) {
	for _, x := range env.List { // want: every round of this loop needs Go
		s.Sum += x * p.X
	}
}

//ecs:system simd reduce=s
func IndexesByTotal(p Pos, s *Stats) { // want: an index depends on a resource that it writes
	s.Log[s.Next] = p.X
	s.Next++
}

//ecs:system simd
func WritesInPlace(p Pos, s *Stats) {
	s.Log[9] = p.X               // want: an array of over 4 elements, which all its entities share
	s.Kept = append(s.Kept, p.X) // want: it appends to a slice that is not in a resource of reduce=
}

//ecs:system simd reduce=s
func Strings(b Body, env Env, s *Stats, hits *ecs.EventWriter[Hit]) {
	why := env.Names[0]
	why = env.Names[b.N]
	for range env.List {
		hits.Send(Hit{Why: why})
		why = "again" // want: it assigns a value of type string in a loop that also uses it
	}
	for i := b.X; i < 3; why = "next" { // want: in a loop that also uses it
	}
	hits.Send(Hit{Near: s.Kept}) // want: it passes on a []float32 of s
}

//ecs:system simd reduce=s
func CopiesOfSlices(p *Pos, s *Stats) {
	before := *s
	before.Kept = append(before.Kept, p.X) // want: it uses a copy of a slice in s
	p.X = float32(len(before.Kept))        // want: it uses a copy of a slice in s
	p.X = s.Kept[0]                        // want: it uses the elements of a slice in s
	s.Kept = before.Kept                   // want: it assigns a value of type []float32
}

//ecs:system simd
func CopiesTooMuch(p *Pos, env Env) {
	var all [65]float32
	p.X = float32(copy(all[:], env.List)) // want: it calls copy for what may be too many elements
}

var (
	steps func(func() bool)
	home  *Pos
)

//ecs:system simd
func KeepsALocal(p *Pos, env Env) {
	x := &p.X
	for _, y := range env.List {
		x = &y // want: it keeps a reference to a newer variable
	}
	p.X = *x
	var least *float32
	for i := range env.List {
		if least == nil || p.X < *least { // want: that an earlier round of the loop has set
			least = &env.List[i]
		}
	}
}

//ecs:system simd
func FollowsWhileWriting(p *Pos, s *Stats) {
	s.Sum++
	p.X = home.X // want: it follows a pointer (*Pos)
}

//ecs:resource transient
type Nearby struct{ spatial.Grid2D[int] }

//ecs:system simd readonly=n
func Searches(p *Pos, n *Nearby) {
	for range n.Within(spatial.Vec2{X: p.X}, 1) { // want: it calls spatial.Grid2D.Within, which has no vector form
	}
	_, _, _ = n.Nearest(spatial.Vec2{X: p.X}, 1, nil) // want: it calls spatial.Grid2D.Nearest, which has no vector form
}

//ecs:system simd
func PointsIntoAnEarlierRound(b *Body) {
	for x, first := b.X, &b.X; x < 3; x++ {
		if x < 0 {
			first = &x // want: in a loop that also uses it
		}
		b.X += *first
	}
}
