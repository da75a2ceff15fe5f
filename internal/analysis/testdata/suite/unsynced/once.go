package unsynced

import (
	"bytes"
	"sync"
)

var (
	once         sync.Once
	squares      []int
	cubes, stale []int
)

//ecs:system
func BeforeDo(p *Pos) {
	if squares == nil { // want `reads package variable squares while its other workers may write it in a sync.Once`
		once.Do(func() { squares = make([]int, 8) })
	}
}

var (
	roots     map[int]int
	fillRoots = sync.OnceFunc(func() { roots = map[int]int{4: 2} })
)

//ecs:system
func BeforeOnceFunc(p *Pos) {
	p.X = roots[p.X] // want `reads package variable roots .* in a sync.Once`
	fillRoots()
}

//ecs:system
func AfterDo(p Pos) {
	once.Do(func() {})
	n++ // want `writes package variable n`
}

//ecs:system
func NotJustOnce(p *Pos) {
	mu.Lock()
	if stale == nil {
		stale = make([]int, 8)
	}
	if p.X > 0 {
		stale = nil
	}
	mu.Unlock()
	p.X = len(stale) // want `reads package variable stale without a lock`
}

//ecs:system
func TestedOutside(p *Pos) {
	if cubes == nil { // want `reads package variable cubes without a lock`
		mu.Lock()
		cubes = make([]int, 8)
		mu.Unlock()
	}
}

var (
	buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}
	counted = sync.Pool{New: func() any { n++; return new(int) }}
)

//ecs:component
type Label struct{ Text []byte }

func render() []byte {
	b := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(b)
	b.WriteString("x")
	return b.Bytes()
}

//ecs:system
func AfterPut(p *Pos) {
	b := buffers.Get().(*bytes.Buffer)
	buffers.Put(b)
	b.Reset() // want `uses a value that it has put back`
	text := render()
	p.X = int(text[0]) // want `uses a value that it has put back`
	counted.Get()      // want `writes package variable n`
}

//ecs:system
func PutTwice(p *Pos) {
	b := buffers.Get().(*bytes.Buffer)
	buffers.Put(b)
	buffers.Put(b) // want `uses a value that it has put back`
}

//ecs:system
func Kept(l *Label) {
	l.Text = render() // want `keeps a pooled value in Label`
}

//ecs:system
func Given(p *Pos, l Label) {
	buffers.Put(p)      // want `keeps a pointer into Pos in a sync.Pool`
	buffers.Put(l.Text) // want `writes memory behind Label`
}
