package shape

import (
	"cmp"
	"math/bits"
	"slices"
)

// An extent is the memory of a view. It holds no pointer, so sorting needs no write barrier.
type extent struct {
	from, to uintptr
	view     int
}

// radixBits is how many bits of an address one pass sorts by.
const radixBits = 11

// sortExtents sorts list by address, and returns it with spare, whose memory it may have swapped.
// A comparison sort would take most of the time of a capture.
func sortExtents(list, spare []extent) (sorted, rest []extent) {
	if len(list) < 1<<radixBits/4 {
		slices.SortFunc(list, func(a, b extent) int { return cmp.Compare(a.from, b.from) })
		return list, spare
	}
	var differing uintptr
	for _, e := range list {
		differing |= e.from ^ list[0].from
	}
	spare = slices.Grow(spare[:0], len(list))[:len(list)]
	for shift := bits.TrailingZeros(uint(differing)); differing>>shift != 0; shift += radixBits {
		var starts [1 << radixBits]int
		for _, e := range list {
			starts[e.from>>shift%(1<<radixBits)]++
		}
		total := 0
		for digit, n := range &starts {
			starts[digit], total = total, total+n
		}
		for _, e := range list {
			at := &starts[e.from>>shift%(1<<radixBits)]
			spare[*at] = e
			*at++
		}
		list, spare = spare, list
	}
	return list, spare
}
