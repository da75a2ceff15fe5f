package synced

import (
	"bytes"
	"crypto/sha256"
	"hash"
	"sync"
)

var (
	once    sync.Once
	squares []int
)

//ecs:system
func AfterDo(p *Pos) {
	once.Do(func() {
		squares = make([]int, 8)
		for i := range squares {
			squares[i] = i * i
		}
	})
	p.X = squares[p.X]
}

var (
	roots     map[int]int
	fillRoots = sync.OnceFunc(func() { roots = map[int]int{4: 2} })
)

//ecs:system
func AfterOnceFunc(p *Pos) {
	fillRoots()
	p.X = roots[p.X]
}

type Atlas struct {
	once  sync.Once
	sizes map[int]int
}

func (a *Atlas) size(id int) int {
	a.once.Do(func() { a.sizes = map[int]int{1: 2} })
	return a.sizes[id]
}

//ecs:component transient
type Sprite struct{ Atlas *Atlas }

//ecs:system
func OnceEach(p Pos, s Sprite) { s.Atlas.size(p.X) }

var (
	lazyMu sync.RWMutex
	cubes  []int
	loaded bool
	limit  int
	primes map[int]bool
)

func cubeTable() []int {
	lazyMu.Lock()
	defer lazyMu.Unlock()
	if cubes == nil {
		cubes = make([]int, 8)
		for i := range cubes {
			cubes[i] = i * i * i
		}
	}
	return cubes
}

//ecs:trust guarded by lazyMu
func sieve() {
	lazyMu.Lock()
	defer lazyMu.Unlock()
	if primes != nil {
		return
	}
	primes = map[int]bool{2: true}
}

//ecs:system
func SetOnce(p *Pos) {
	lazyMu.Lock()
	if !loaded {
		limit, loaded = 9, true
	}
	lazyMu.Unlock()
	if sieve(); primes[p.X] {
		p.X = cubeTable()[p.X] + limit
	}
}

var (
	buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}
	hashes  = &sync.Pool{New: func() any { return sha256.New() }}
	bare    sync.Pool
	sized   [4]sync.Pool
	bans    sync.Map
)

func init() {
	for i := range sized {
		sized[i].New = func() any { return new(make([]int, 1<<i)) }
	}
}

//ecs:component
type Label struct{ Text string }

//ecs:system
func Pooled(l *Label) {
	b := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(b)
	b.Reset()
	b.WriteString(l.Text)
	h := hashes.Get().(hash.Hash)
	h.Write(b.Bytes())
	hashes.Put(h)
	l.Text = b.String()
}

//ecs:system
func PooledInTurn(p *Pos) {
	for i := range sized {
		s := sized[i].Get().(*[]int)
		*s = append((*s)[:0], p.X)
		sized[i].Put(s)
	}
	n, ok := bare.Get().(*int)
	if !ok {
		n = new(int)
	}
	*n = p.X
	bare.Put(n)
}

//ecs:system
func InMap(p *Pos) {
	m, _ := bans.LoadOrStore(p.X, &Mesh{Size: p.X})
	p.X = m.(*Mesh).Size
}
