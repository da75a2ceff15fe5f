// Package sample has a function for each thing that summarize decides.
package sample

type node struct {
	n    int
	next *node
	tags map[string]*int
}

var root *node

func link(a, b *node) *node {
	a.next = b
	a.n++
	return root
}

func tag(a *node, p *int) { a.tags["k"] = p }

// The second store hides the first, so the write is to b alone.
func overwrittenLocal(a, b *node) {
	var v node
	v.next = a
	v.next = b
	v.next.n = 1
}

// The load sees the store just before it, and not what was there earlier.
func storeThenLoad(a *node) {
	a.next = new(node)
	a.next.n = 1
}

func swap(a *node, b *node) { a.next, b.next = b.next, a.next }

// Only the first append can write to s.
func appends(s []*int, p *int) (_, _ []*int) { return append(s, p), append(s[:0:0], p) }

func capture(a *node) func() { return func() { a.n++ } }

// Only this package can set step, so its targets are known.
var step = tag

func callStep(a *node) { step(a, nil) }

// Only the first sum can be fused.
func sums(x, y float32) (_, _ float32) { return x*y + 1, float32(x*y) + 1 }

func unordered(m map[int]int, c chan int) {
	for k := range m {
		c <- k
	}
}

// A table has one store for all its entries.
var steps = []int{1, 2, 4, 8}
