// Package turns has synchronised code in a deterministic schedule.
//
//ecs:schedule Game deterministic=machine
package turns

import (
	"sync"

	"github.com/ecsgen/ecsgen/runtime/job"
)

//ecs:component
type Pos struct{ X int }

var (
	mu          sync.Mutex
	next, alone int
	ids, fixed  sync.Map
	once        sync.Once
	table       []int
	scratch     = sync.Pool{New: func() any { return new([8]int) }}
)

//ecs:system
func Number(p *Pos) {
	mu.Lock()
	defer mu.Unlock()
	next++ // want `writes package variable next while its other workers may \w+ it, so the result depends on timing`
	p.X = next
}

//ecs:system serial
func NumberInOrder(p *Pos) {
	mu.Lock()
	defer mu.Unlock()
	alone++
	p.X = alone
}

//ecs:system
func Claim(p *Pos) {
	if _, taken := ids.LoadOrStore(0, p.X); taken { // want `writes package variable ids .* depends on timing`
		p.X++
	}
	if mu.TryLock() { // want `writes package variable mu .* depends on timing`
		defer mu.Unlock()
		p.X++
	}
}

//ecs:system
func Steady(p *Pos) {
	once.Do(func() { table = []int{1, 2} })
	s := scratch.Get().(*[8]int)
	defer scratch.Put(s)
	s[0] = table[0]
	if _, ok := fixed.Load(p.X); ok {
		p.X = s[0]
	}
}

var (
	chosen sync.Once
	leader int
)

//ecs:system
func FirstComer(p *Pos) {
	chosen.Do(func() { leader = p.X }) // want `writes package variable leader .* depends on timing`
	p.X -= leader
}

var crowned, appointed sync.Once

//ecs:system
func Crowns(p *Pos) {
	crowned.Do(func() { p.X = 1 }) // want `changes whichever entity comes to a sync.Once first, .*; mark the system serial`
}

//ecs:system serial
func Appoints(p *Pos) {
	appointed.Do(func() { p.X = 1 })
}

//ecs:resource transient
type Inbox struct {
	Mu    sync.Mutex
	Queue []int
	Last  int
	Ch    chan int
}

//ecs:system
func Drain(in *Inbox, pool *job.Pool) {
	in.Mu.Lock()
	in.Queue = in.Queue[:0]
	in.Mu.Unlock()
	select { // want `depends on what a channel holds`
	case <-in.Ch:
	default:
	}
	job.For(pool, make([]int, 8), 0, in, func(in *Inbox, first int, _ []int) {
		in.Mu.Lock()
		defer in.Mu.Unlock()
		in.Last = first // want `in the order in which the calls of a parallel loop come to it`
	})
}
