// Package opaque has a type whose fields generated code cannot name.
package opaque

type Pair[T ~float32 | ~float64] struct {
	first T
	Tag   uint8
	rest  struct{ pair [2]T }
}

func (p Pair[T]) First() T  { return p.first }
func (p Pair[T]) Second() T { return p.rest.pair[p.Tag&1] }

func (p *Pair[T]) Push(x T) {
	p.first, p.rest.pair = x, [2]T{p.first, p.rest.pair[0]}
	p.Tag++
}
