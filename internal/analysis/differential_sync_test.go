package analysis_test

import "flag"

var synchronised = flag.Bool("synchronised", false, "have DifferentialRaces make only programs that use mutexes and the like")

// syncScenarios are programs that use mutexes, pools and the like, rightly or not. What their systems
// read goes nowhere, as a checksum that depends on who came first is no fault of theirs.
var syncScenarios = []string{
	// Two systems and a package's counter.
	`
//ecs:component
type Pos# struct{ X int }

//ecs:component
type Label# struct{ X int }

var (
	mu#, other# sync.RWMutex
	locks#      [2]sync.RWMutex
	total#      int
)

func add#(n int) { total# += n; pause() }

func holding#(l sync.Locker, f func()) { l.Lock(); defer l.Unlock(); f() }

//ecs:system«||| serial»
func Count#(p *Pos#) {
	«mu#.Lock(); add#(p.X); mu#.Unlock()|mu#.Lock(); defer mu#.Unlock(); add#(p.X)|holding#(&mu#, func() { add#(p.X) })|if mu#.TryLock() { add#(p.X); mu#.Unlock() }|mu#.Lock(); defer mu#.Unlock(); defer add#(p.X)|«mu#.RLock(); add#(p.X); mu#.RUnlock()|mu#.Lock(); mu#.Unlock(); add#(p.X)|if p.X%2 == 0 { mu#.Lock(); defer mu#.Unlock() }; add#(p.X)|mu#.Lock(); defer add#(p.X); defer mu#.Unlock()»|«holding#(&locks#[p.X%2], func() { add#(p.X) })|holding#(new(sync.Mutex), func() { add#(p.X) })|mu#.Lock(); func() { mu#.Unlock() }(); add#(p.X)»»
}

//ecs:system«||| phase=post»
func Show#(l *Label#) {
	«mu#.RLock(); defer mu#.RUnlock()|mu#.RLock(); defer mu#.RUnlock()|mu#.Lock(); defer mu#.Unlock()|mu#.Lock(); defer mu#.Unlock()|other#.Lock(); defer other#.Unlock()|»
	l.X = min(total#, 0)
	pause()
}

func setup#(w *ecs.World) {
	for i := range 16 {
		w.Spawn(Pos#{i}, Label#{})
	}
}
`,
	// A cache with a mutex of its own, in a variable or behind read-only data.
	`
type Entry# struct{ Size, Uses int }

type Cache# struct {
	sync.RWMutex
	entries map[int]*Entry#
}

func (c «*|*|*|*|*|»Cache#) find(key int) *Entry# {
	«c.Lock(); defer c.Unlock()|c.Lock(); defer c.Unlock()|c.Lock(); defer c.Unlock()|c.Lock(); defer c.Unlock()|c.RLock(); defer c.RUnlock()»
	e := c.entries[key]
	if e == nil {
		e = &Entry#{Size: key}
		c.entries[key] = e
	}
	e.Uses++
	pause()
	return «e|e|new(*e)»
}

func newCache#() *Cache# { return &Cache#{entries: map[int]*Entry#{}} }

var cache# = newCache#()

//ecs:resource transient
type Env# struct{ Cache *Cache# }

//ecs:component transient
type Unit# struct{ Cache *Cache# }

//ecs:component
type Pos# struct{ X int }

//ecs:system
func Draw#(p *Pos#, env Env#, u Unit#) {
	c := «cache#|env.Cache|u.Cache|u.Cache»
	e := c.find(p.X % 2)
	_ = e
	pause()
	«p.X += e.Size|p.X += e.Size|p.X += e.Size|p.X += min(e.Uses, 0)|e.Uses++|p.X += min(len(c.entries), 0)|c.RLock(); p.X += min(e.Uses, len(c.entries), 0); c.RUnlock()»
}

func setup#(w *ecs.World) {
	ecs.Resource[Env#](w).Cache = «cache#|newCache#()»
	common := newCache#()
	for i := range 16 {
		w.Spawn(Pos#{i}, Unit#{«common|common|«newCache#()|&Cache#{entries: common.entries}»»})
	}
	_ = common
}
`,
	// A table that is filled on first use.
	`
//ecs:component
type Pos# struct{ X int }

var (
	once#, other# sync.Once
	mu#           sync.Mutex
	table#        []int
)

func fill#() { table# = make([]int, 4); pause(); table#[1] = 1 }

//ecs:system
func Look#(p *Pos#) {
	«once#.Do(fill#)|once#.Do(func() { fill#() })|mu#.Lock(); if table# == nil { table# = make([]int, 4); pause(); table#[1] = 1 }; mu#.Unlock()|if table# == nil { once#.Do(fill#) }|if p.X%2 == 0 { once#.Do(fill#) } else { other#.Do(fill#) }|«mu#.Lock(); fill#(); mu#.Unlock()|if table# == nil { mu#.Lock(); fill#(); mu#.Unlock() }»»
	pause()
	«p.X += table#[0]|p.X += table#[0]|p.X += len(table#)|table#[2]++»
}

func setup#(w *ecs.World) { ecs.SpawnN(w, 16, func(i int) Pos# { return Pos#{i} }) }
`,
	// Scratch memory from a pool.
	`
//ecs:component
type Pos# struct{ X int }

var (
	spare# = make([]int, 4)
	pool#  = sync.Pool{New: func() any { return «new(make([]int, 4))|new(make([]int, 4))|new(make([]int, 4))|new(make([]int, 4))|&spare#» }}
)

func scaled#(x int) []int {
	s := pool#.Get().(*[]int)
	defer pool#.Put(s)
	*s = append((*s)[:0], 2*x)
	return «*s|slices.Clone(*s)|slices.Clone(*s)»
}

//ecs:system
func Scale#(p *Pos#) {
	«s := pool#.Get().(*[]int); (*s)[0] = p.X; pause(); p.X += (*s)[0]; pool#.Put(s)|s := pool#.Get().(*[]int); (*s)[0] = p.X; pool#.Put(s); pause(); p.X += (*s)[0]|s := scaled#(p.X); pause(); p.X += s[0]|s := scaled#(p.X); pause(); p.X += s[0]»
}

func setup#(w *ecs.World) { ecs.SpawnN(w, 16, func(i int) Pos# { return Pos#{i} }) }
`,
	// A sync.Map and atomics behind a read-only resource.
	`
type Entry# struct {
	mu   sync.Mutex
	Size int
	Uses int
	Hits atomic.Int64
}

//ecs:resource transient
type Env# struct {
	Entries *sync.Map
	Latest  *atomic.Pointer[Entry#]
}

//ecs:component
type Pos# struct{ X int }

//ecs:system
func Visit#(p *Pos#, env Env#) {
	«found, _ := env.Entries.LoadOrStore(p.X%2, &Entry#{Size: 1}); e := found.(*Entry#)|e := env.Latest.Load()|e := &Entry#{Size: 1}; env.Latest.Store(e); pause(); p.X += min(env.Latest.Load().Uses, 0)»
	«p.X += e.Size|e.Hits.Add(1)|e.Uses++|e.mu.Lock(); e.Uses++; e.mu.Unlock()»
	pause()
}

func setup#(w *ecs.World) {
	env := ecs.Resource[Env#](w)
	*env = Env#{new(sync.Map), new(atomic.Pointer[Entry#])}
	env.Latest.Store(&Entry#{Size: 1})
	ecs.SpawnN(w, 16, func(i int) Pos# { return Pos#{i} })
}
`,
	// A parallel loop that adds up under a mutex, and a channel of its resource.
	`
//ecs:resource transient
type Tally# struct {
	mu    sync.Mutex
	Cells []int
	Sum   int
	Sums  chan int
}

//ecs:system
func Add#(t *Tally#, pool *job.Pool) {
	var outer sync.Mutex
	job.For(pool, t.Cells, 2, t, func(t *Tally#, _ int, part []int) {
		var inner sync.Mutex
		mu := «&t.mu|&t.mu|&outer|&inner»
		mu.Lock()
		t.Sum++
		pause()
		«mu.Unlock()|mu.Unlock()|mu.Unlock(); part[0] = min(t.Sum, 0)»
		_, _ = &inner, &outer
	})
	«select { case t.Sums <- t.Sum: default: }|for range len(t.Sums) { t.Sum += <-t.Sums }|»
}

func setup#(w *ecs.World) {
	t := ecs.Resource[Tally#](w)
	t.Cells, t.Sums = make([]int, 16), make(chan int, 2)
}
`,
}
