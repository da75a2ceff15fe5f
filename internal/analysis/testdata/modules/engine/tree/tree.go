// Package tree is plain Go that keeps funcs.
package tree

type Tree[T any] struct {
	less    func(a, b T) bool
	onEvict func(T)
	items   []T
}

func New[T any](less func(a, b T) bool) *Tree[T] { return &Tree[T]{less: less} }

func Ascending[T ~int]() func(a, b T) bool { return func(a, b T) bool { return a < b } }

func (t *Tree[T]) OnEvict(f func(T)) { t.onEvict = f }

func (t *Tree[T]) Has(x T) bool { return !t.less(x, t.items[0]) }

func (t *Tree[T]) Put(x T) {
	if t.onEvict != nil {
		t.onEvict(t.items[0])
	}
	t.items[0] = x
}

type Graph interface{ Degree(node int) int }

type Grid struct{ Width int }

func (g *Grid) Degree(int) int { return g.Width }

func NewGrid() Graph { return new(Grid) }

var calls int

func Count() { calls++ }

func First[G Graph](graphs []G) int { return graphs[0].Degree(0) }
