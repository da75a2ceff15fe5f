package shape

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSortExtents(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, mask := range []uintptr{0, 1, 0xff8, 0x7fff_fff0, ^uintptr(0)} {
		list := make([]extent, 3000)
		for i := range list {
			list[i] = extent{from: uintptr(r.Uint64()) & mask, view: i}
		}
		want := slices.SortedStableFunc(slices.Values(list), func(a, b extent) int { return cmp.Compare(a.from, b.from) })
		got, _ := sortExtents(list, nil)
		assert.True(t, slices.Equal(want, got), "mask %#x", mask)
	}
}
