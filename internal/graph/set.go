package graph

import (
	"iter"
	"math/bits"
)

// A set holds indices of a phase's vertices, one bit each. All the sets of a
// phase have one length, but for nil, which is empty and cannot be added to.
type set []uint64

func newSet(n int) set { return make(set, (n+63)/64) }

func (s set) add(i int)      { s[i/64] |= 1 << (i % 64) }
func (s set) has(i int) bool { return s[i/64]&(1<<(i%64)) != 0 }

func (s set) addAll(t set) {
	for i, w := range t {
		s[i] |= w
	}
}

// descending yields, from the highest down, the members of s that are not in skip.
// The loop's body may add to skip.
func (s set) descending(skip set) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := len(s) - 1; i >= 0; i-- {
			for w := s[i] &^ skip[i]; w != 0; w &^= skip[i] {
				bit := bits.Len64(w) - 1
				w &^= 1 << bit
				if !yield(i*64 + bit) {
					return
				}
			}
		}
	}
}
