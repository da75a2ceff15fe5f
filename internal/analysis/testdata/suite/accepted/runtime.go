package accepted

import (
	"cmp"
	"log"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/ecsgen/ecsgen/runtime/arena"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"
	"github.com/ecsgen/ecsgen/runtime/request"

	. "suite/game"
)

//ecs:system
func Rows(q MoversQuery) {
	for m := range q.All() {
		v := m.Vel
		v.X *= m.Bones.Angles[0]
		m.Pos.X += v.X
	}
}

//ecs:system
func Columns(q MoversQuery) {
	for c := range q.Chunks() {
		ps, vs := c.Pos(), c.Vel()
		for i := range c.Len() {
			ps[i].X += vs[i].X
		}
	}
}

//ecs:system
func Pairs(q MoversQuery) {
	rows := slices.Collect(q.All())
	slices.SortFunc(rows, func(a, b Movers) int { return cmp.Compare(a.Pos.X, b.Pos.X) })
	for i := 1; i < len(rows); i++ {
		rows[i].Pos.X += rows[i-1].Vel.X
	}
}

//ecs:system
func BuiltRow(p *Pos, v Vel) {
	push(Movers{Pos: p, Vel: v})
}

func push(m Movers) { m.Pos.X += m.Vel.X }

//ecs:system
func Narrowed(q RoutesQuery) {
	q = q.WhereTeam(Team{ID: 1})
	for r := range q.All() {
		if r.Trail != nil {
			r.Trail.Steps = append(r.Trail.Steps, r.Route.Steps...)
		}
	}
}

//ecs:system
func LookedUp(c Chase, v *Vel, l ecs.Lookup[Pos]) {
	p, _ := l.Get(c.Prey)
	p.X *= 2
	v.X = p.X
}

//ecs:system
func Mutated(c Chase, l ecs.LookupRW[Trail], s ecs.LookupRW[Stunned]) {
	if t := l.Mut(c.Prey); t != nil {
		t.Steps[0]++
	}
	s.SetEnabled(c.Prey, ecs.Lookup[Trail](l).Has(c.Prey))
}

//ecs:system
func Children(e ecs.Entity, l *Life, owned ecs.Related[Owner], cmd *ecs.Commands) {
	for child := range owned.Of(e) {
		cmd.Despawn(child)
	}
}

//ecs:system
func Sent(e ecs.Entity, r Route, w *ecs.EventWriter[Hit]) {
	w.Send(Hit{Victim: e, Damage: r.Steps, Where: &Pos{}})
}

//ecs:system
func Received(hits ecs.EventReader[Hit], s *Stash) {
	for h := range hits.All() {
		h.Damage = nil
		s.Entity = h.Victim
	}
}

//ecs:system changed=Pos
func Moved(p Pos, old ecs.Old[Pos], v *Vel) {
	v.X = p.X - old.Value.X
}

//ecs:system
func Jitter(p *Pos, r *ecs.Rand) {
	order := r.Perm(3)
	r.Shuffle(3, func(i, j int) { order[i], order[j] = order[j], order[i] })
	p.X += r.Float32()
}

//ecs:system
func Measured(ps []Pos, b *Bounds) {
	b.Max = ps[0].X
}

//ecs:system reduce=t
func Counted(l Life, t *Tally) {
	t.N += int(l)
}

//ecs:system parallel
func Advanced(p Pos, b *ecs.Buffer[Waypoint]) {
	b.Append(Waypoint{X: p.X})
	b.Items()[0].X++
	b.RemoveAt(0)
}

//ecs:system
func Replaced(b *ecs.Buffer[Waypoint]) {
	*b = ecs.BufferOf(b.Items()[1:]...)
}

//ecs:system
func WrittenBack(b *ecs.Buffer[Waypoint]) {
	c := *b
	c.Append(Waypoint{})
	*b = c
}

//ecs:system
func BufferGiven(c Chase, b ecs.Buffer[Waypoint], cmd *ecs.Commands) {
	ecs.Set(cmd, c.Prey, b)
	cmd.Spawn(b)
}

//ecs:system
func BufferRead(b ecs.Buffer[Waypoint], s *Stash) {
	for _, w := range b.All() {
		s.Entity = w.Guide
	}
	s.Points = slices.Clone(b.Items())
}

//ecs:system
func Family(cmd *ecs.Commands) {
	parent := ecs.Spawn(cmd, Mover{})
	ecs.SpawnN(cmd, 3, func(int) ecs.ChildOf { return ecs.ChildOf{Target: parent} })
	cmd.Spawn(Squad{Pair: [2]ecs.Entity{parent}}, ecs.BufferOf(Waypoint{Guide: parent}))
}

//ecs:system
func Chain(cmd *ecs.Commands) {
	var links []ecs.Entity
	for range 3 {
		links = append(links, cmd.Spawn(Pos{}))
	}
	ecs.Set(cmd, links[0], Chase{Prey: links[1]})
	log.Println(links)
}

func build(to ecs.Editor) ecs.Entity { return to.Spawn(Pos{}) }

//ecs:system
func RealEntity(w *ecs.World) {
	ecs.Resource[Stash](w).Entity = build(w)
}

//ecs:system
func Cleared(q MoversQuery, cmd *ecs.Commands) {
	ecs.SetAll(cmd, q, Stunned{})
	cmd.DespawnAll(q)
}

//ecs:system
func Scratch(r Route, t *Trail, a *arena.Arena) {
	s := arena.Alloc[int](a, len(r.Steps))
	copy(s, r.Steps)
	slices.Sort(s)
	t.Steps = slices.Clone(s)
}

//ecs:system readonly=v
func ScratchPointers(p *Pos, v *Vel, a *arena.Arena) {
	in, out := arena.Alloc[*float32](a, 1), arena.Alloc[*float32](a, 1)
	in[0], out[0] = &v.X, &p.X
	*out[0] = *in[0]
}

//ecs:system
func Diffused(l *Level, pool *job.Pool) {
	job.For(pool, l.Next, 0, l, func(l *Level, first int, part []float32) {
		for i := range part {
			part[i] = l.Cur[first+i] / 2
		}
	})
	l.Cur, l.Next = l.Next, l.Cur
}

//ecs:system readonly=l
func Summed(l *Level, t *Tally, pool *job.Pool) {
	t.N = len(job.Reduce(pool, l.Cur, 0, 0, func(_, _ int, part []float32) map[float32]int {
		m := map[float32]int{}
		m[part[0]]++
		return m
	}, func(a, b map[float32]int) map[float32]int { maps.Copy(a, b); return a }))
}

//ecs:system readonly=l
func Grouped(l *Level, t *Tally, pool *job.Pool) {
	var m job.Multimap
	job.Group(pool, &m, l.Cur, 4, 0, func(_ int, x float32) int { return int(x) })
	t.N = len(m.Bucket(0))
}

//ecs:system
func NestedLoops(l *Level, pool *job.Pool) {
	var n atomic.Int64
	job.For(pool, l.Cur, 0, 0, func(_, _ int, part []float32) {
		job.For(pool, part, 0, 0, func(_, _ int, inner []float32) {
			inner[0] += float32(n.Add(1))
		})
	})
}

//ecs:resource
type Paths struct{ request.Queue[Pos, []int] }

//ecs:component
type Waiting struct{ Ticket request.Ticket }

//ecs:system
func Asked(p Pos, w *Waiting, t *Trail, paths *Paths) {
	if steps, status := paths.Take(w.Ticket); status.String() != "" {
		t.Steps = steps
	}
	w.Ticket = paths.Submit(p)
}

//ecs:system readonly=l
func Served(paths *Paths, l *Level) {
	paths.Serve(9, func(p Pos) ([]int, int) { return slices.Clone(l.Tiles[0]), 1 })
}

var (
	drawn  []Pos
	Screen interface{ Draw(any) }
	done   = make(chan bool)
	mine   MoversQuery
)

//ecs:system exclusive phase=draw
func Drawn(p Pos, b Bag) {
	drawn = append(drawn, p)
	b.Items[0].Uses++
	Screen.Draw(b.Extra)
}

//ecs:system exclusive
func Concurrent(l *Level, pool *job.Pool) {
	go func() { done <- true }()
	<-done
	pool.Schedule(func() { l.Cur[0]++ }).Wait()
}

//ecs:system
func Everything(w *ecs.World) {
	mine = NewMoversQuery(w)
	ecs.Mut[Pos](w, w.Spawn(Pos{})).X++
	ecs.Send(w, Hit{})
}

func playing(t Tally, now ecs.Time) bool { return t.N > 0 && now.Frame > 1 }

//ecs:system if=playing
func Conditional(p *Pos) {
	p.X++
}

func setup(w *ecs.World, extra any, more ...any) {
	w.Spawn(Mover{}, Life(1), ecs.ChildOf{}, ecs.BufferOf(Waypoint{}), extra)
	w.Spawn(more...)
	for r := range NewRoutesQuery(w).All() {
		r.Route.Steps[0] = 1 // outside systems, nothing runs alongside
	}
}

//ecs:system
func Alternated(l *Level, t ecs.Time, pool *job.Pool) {
	both := [2][]float32{l.Cur, l.Next}
	job.For(pool, both[t.Frame%2], 0, struct{ in []float32 }{both[1-t.Frame%2]}, func(c struct{ in []float32 }, first int, part []float32) {
		part[0] = c.in[first]
	})
}

//ecs:system
func SwappedCaptured(l *Level, pool *job.Pool) {
	job.For(pool, l.Next, 0, 0, func(_, first int, part []float32) { part[0] = l.Cur[first] })
	l.Cur, l.Next = l.Next, l.Cur
}

func damped(m Movers) {
	m.Vel.X /= 2
	m.Pos.X += m.Vel.X
}

//ecs:system
func RowCopies(q MoversQuery) {
	for m := range q.All() {
		damped(m)
		mine := m
		mine.Vel.X = 0
		push(mine)
	}
}

//ecs:system exclusive
func Joined(p *Pos) {
	go func() { p.X++; done <- true }()
	<-done
}

//ecs:system exclusive
func Detached(p Pos) {
	go log.Print(p)
}
