// Package synced has systems that share what they write, and synchronise it rightly.
//
//ecs:schedule Game
package synced

import (
	"container/list"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"
)

//ecs:component
type Pos struct{ X int }

var (
	mu     sync.Mutex
	total  int
	scores = map[int]int{}
)

//ecs:system
func Plain(p Pos) {
	mu.Lock()
	total += p.X
	mu.Unlock()
}

//ecs:system
func Deferred(p Pos) {
	if p.X < 0 {
		return
	}
	mu.Lock()
	defer mu.Unlock()
	defer func() { total++ }()
	scores[p.X] += len(scores)
}

//ecs:system
func EarlyUnlock(p Pos) {
	for i := range p.X {
		mu.Lock()
		if scores[i] > 0 {
			mu.Unlock()
			continue
		}
		bump(i)
		mu.Unlock()
	}
}

func bump(i int) { scores[i]++ }

func lock() func() {
	mu.Lock()
	return mu.Unlock
}

func holding(l sync.Locker, f func()) {
	l.Lock()
	defer l.Unlock()
	f()
}

//ecs:system
func ByHelpers(p Pos) {
	holding(&mu, func() { bump(p.X) })
	defer lock()()
	total++
}

//ecs:system
func Tried(p Pos) {
	if !mu.TryLock() {
		return
	}
	defer mu.Unlock()
	total++
}

type Registry struct {
	sync.RWMutex
	names map[int]string
	order list.List
}

func (r *Registry) name(id int) string {
	r.RLock()
	name, ok := r.names[id]
	r.RUnlock()
	if !ok {
		r.Lock()
		defer r.Unlock()
		r.names[id] = "new"
		r.order.PushBack(id)
	}
	return name
}

func (r *Registry) all(yield func(string) bool) {
	r.RLock()
	defer r.RUnlock()
	for _, name := range r.names {
		if !yield(name) {
			return
		}
	}
}

func newRegistry() *Registry { return &Registry{names: map[int]string{}} }

var registry = newRegistry()

//ecs:resource transient
type Env struct {
	Names   *Registry
	Packets *atomic.Int64
	Seen    *sync.Map
}

//ecs:component transient
type Guild struct{ Names *Registry }

//ecs:system
func InVariable(p *Pos) {
	p.X = len(registry.name(p.X))
	for name := range registry.all {
		p.X += len(name)
	}
}

//ecs:system
func BehindResource(p Pos, e Env) {
	e.Names.name(p.X)
	e.Packets.Add(1)
	e.Seen.Store(p.X, true)
}

//ecs:system
func BehindComponent(p Pos, g Guild) { g.Names.name(p.X) }

//ecs:query
type Guilds struct{ G Guild }

//ecs:system
func BehindQuery(q GuildsQuery) {
	for row := range q.All() {
		row.G.Names.Lock()
		delete(row.G.Names.names, 1)
		row.G.Names.Unlock()
	}
}

var shards [8]struct {
	mu     sync.Mutex
	counts map[int]int
}

//ecs:system
func Sharded(p Pos) {
	i := p.X % len(shards)
	shards[i].mu.Lock()
	shards[i].counts[p.X]++
	shards[i].mu.Unlock()
}

type Tally struct {
	mu   sync.Mutex
	seen []int
}

func (t *Tally) lock()   { t.mu.Lock() }
func (t *Tally) unlock() { t.mu.Unlock() }

//ecs:component transient
type Team struct{ Tally *Tally }

//ecs:system
func LockedByHelper(p Pos, t Team) {
	t.Tally.lock()
	defer t.Tally.unlock()
	t.Tally.seen = append(t.Tally.seen, p.X)
}

type Mesh struct{ Size, Uses int }

var meshes = map[int]*Mesh{}

// What is new is private until it is in the map, and what no one writes needs no lock.
func mesh(id int) *Mesh {
	mu.Lock()
	defer mu.Unlock()
	m := meshes[id]
	if m == nil {
		m = new(Mesh)
		m.Size = id
		meshes[id] = m
	}
	m.Uses++
	return m
}

//ecs:system
func Memoised(p *Pos) { p.X = mesh(p.X).Size }

var history []int

//ecs:system
func CopiedOut(p *Pos) {
	mu.Lock()
	history = append(history, p.X)
	own := slices.Clone(history)
	mu.Unlock()
	slices.Sort(own)
}

//ecs:system phase=post
func Afterwards(p *Pos) { p.X = total + len(scores) }

//ecs:resource
type Samples struct {
	All []int
	Sum int
}

//ecs:system
func InLoop(s *Samples, pool *job.Pool) {
	var mu sync.Mutex
	job.For(pool, s.All, 0, s, func(s *Samples, _ int, part []int) {
		mu.Lock()
		defer mu.Unlock()
		s.Sum += part[0]
	})
}

func setUp(w *ecs.World) {
	ecs.Resource[Env](w).Names = registry
	ecs.SpawnN(w, 8, func(int) Guild { return Guild{newRegistry()} })
	common := newRegistry()
	for range 8 {
		w.Spawn(Guild{common})
	}
	for i := range shards {
		shards[i].counts = map[int]int{}
	}
}
