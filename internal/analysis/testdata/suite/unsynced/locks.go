// Package unsynced has systems that seem to synchronise what they share, and race all the same.
//
//ecs:schedule Game
package unsynced

import (
	"sync"
	"sync/atomic"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"
)

//ecs:component
type Pos struct{ X int }

var (
	mu, other sync.Mutex
	rw        sync.RWMutex
	locks     [4]sync.Mutex
	n         int
)

func release() { mu.Unlock() }

//ecs:system
func NotHeld(p Pos) {
	rw.RLock()
	n++ // want `writes package variable n under a read lock`
	rw.RUnlock()
	n++ // want `writes package variable n.*held on every way`
	if p.X > 0 {
		mu.Lock()
		defer mu.Unlock()
	}
	n++ // want `writes package variable n`
}

//ecs:system
func Released(p Pos) {
	mu.Lock()
	release()
	n++ // want `writes package variable n`
	mu.TryLock()
	n++ // want `writes package variable n`
}

//ecs:system
func DeferredTooEarly(p Pos) {
	mu.Lock()
	defer func() {
		n++ // want `writes package variable n`
	}()
	defer mu.Unlock()
}

//ecs:system
func OneOfSeveral(p Pos) {
	var own sync.Mutex
	own.Lock()
	n++ // want `writes package variable n`
	own.Unlock()
	locks[p.X].Lock()
	n++ // want `writes package variable n`
	locks[p.X].Unlock()
	either := &mu
	if p.X > 0 {
		either = &other
	}
	either.Lock()
	n++ // want `writes package variable n`
	either.Unlock()
}

var kills, deaths int

//ecs:system
func Score(p Pos) {
	mu.Lock()
	defer mu.Unlock()
	kills++
	deaths++
}

//ecs:system
func Show() {
	other.Lock()
	_ = kills + 1 // want `reads package variable kills under one mutex while system Score may write it under another`
	other.Unlock()
	_ = deaths + 1 // want `reads package variable deaths without a lock while system Score may write it under one`
}

type Counter struct {
	mu     sync.Mutex
	n      int
	counts map[int]int
}

func (c Counter) addToCopy(i int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.counts[i]++
}

func (c *Counter) all() map[int]int {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.counts[0]++
	return c.counts
}

//ecs:resource transient
type Env struct{ Leaky, Copied *Counter }

//ecs:resource transient
type Inline struct{ Counter }

//ecs:system
func Leak(p Pos, e Env) {
	counts := e.Leaky.all()
	_ = len(counts)         // want `reads memory behind Env without a lock while its other workers may write it under one`
	e.Copied.addToCopy(p.X) // want `writes memory behind Env`
}

//ecs:system readonly=in
func OwnBytes(p Pos, in *Inline) {
	in.mu.Lock() // want `writes Inline.*behind a pointer`
	in.n++       // want `writes Inline`
}

//ecs:component transient
type Unit struct{ Own, Other *Counter }

//ecs:system
func PerEntity(u Unit) {
	u.Own.mu.Lock()
	defer u.Own.mu.Unlock()
	u.Own.n++
	u.Other.n++ // want `writes memory behind Unit`
	n++         // want `writes package variable n`
}

//ecs:system
func Neighbour(u Unit, units ecs.Lookup[Unit]) {
	next, _ := units.Get(ecs.Entity{})
	u.Own.mu.Lock()
	defer u.Own.mu.Unlock()
	next.Own.n++ // want `writes memory behind Unit`
}

var counters [4]Counter

//ecs:system
func LastTurn(p Pos) {
	last := new(Counter)
	for i := range counters {
		c := &counters[i]
		c.mu.Lock()
		last.n++ // want `writes package variable counters`
		c.mu.Unlock()
		last = c
	}
}

//ecs:component transient
type Member struct{ Own *Counter }

//ecs:system
func SharedByAll(m Member) {
	m.Own.mu.Lock()
	defer m.Own.mu.Unlock()
	m.Own.counts[0]++ // want `under a mutex that is one of several`
}

func setUp(w *ecs.World) {
	counts := map[int]int{}
	for range 8 {
		w.Spawn(Member{&Counter{counts: counts}})
	}
}

type Mesh struct{ Uses int }

var (
	meshes = map[int]*Mesh{}
	bans   sync.Map
	latest atomic.Pointer[Mesh]
)

func touch(m *Mesh) { m.Uses++ }

//ecs:system
func AfterPublishing(p Pos) {
	m := new(Mesh)
	touch(m)
	mu.Lock()
	meshes[p.X] = m
	mu.Unlock()
	m.Uses++ // want `writes memory behind package variable meshes`
	next := new(Mesh)
	latest.Store(next)
	touch(next) // want `writes memory behind package variable latest`
	found, _ := bans.Load(p.X)
	found.(*Mesh).Uses++ // want `writes memory behind package variable bans`
}

//ecs:resource
type Samples struct {
	All      []int
	Sum, Max int
}

//ecs:system
func InLoop(s *Samples, pool *job.Pool) {
	mu.Lock()
	job.For(pool, s.All, 0, s, func(s *Samples, _ int, part []int) {
		s.Sum++ // want `writes Samples in a parallel loop`
	})
	mu.Unlock()
	job.For(pool, s.All, 0, s, func(s *Samples, _ int, part []int) {
		part[0] = s.Max // want `without the mutex that its other calls write it under`
		mu.Lock()
		defer mu.Unlock()
		s.Max++
	})
}

var (
	names = map[int]int{}
	hits  int
)

//ecs:trust guarded by mu
func table(i int) map[int]int {
	mu.Lock()
	defer mu.Unlock()
	names[i]++
	return names
}

//ecs:trust guarded by rw
func hit() {
	rw.RLock()
	defer rw.RUnlock()
	hits++
}

//ecs:system
func Trusting(p *Pos) {
	names := table(p.X)
	p.X = names[0] // want `through what a trusted function returned`
	hit()          // want `under a read lock`
}
