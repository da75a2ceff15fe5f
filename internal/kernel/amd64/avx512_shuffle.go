package amd64

import (
	"cmp"
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/emit"
)

// A word is 32 bits of a register. The zero word stands for any.
type word struct {
	of vreg
	at int
}

// wordOf returns the number in a lane of x, or for a 64-bit one its n'th word.
func wordOf(x emit.Lanes, lane, n int) word {
	at := lane*len(x) + n
	return word{x[at/avx512Lanes], at % avx512Lanes}
}

// collect returns the register whose i'th word is wanted(i). Each source after
// the first takes one permute, or if no word moves, one blend.
func (c *avx512) collect(wanted func(i int) word) vreg {
	var words [avx512Lanes]word
	var sources []vreg
	inPlace := true
	for i := range words {
		words[i] = wanted(i)
		if w := words[i]; w.of != 0 {
			inPlace = inPlace && w.at == i
			if !slices.Contains(sources, w.of) {
				sources = append(sources, w.of)
			}
		}
	}
	// indices returns the positions of the words among those of x and then y.
	indices := func(x, y vreg) vreg {
		at := make([]byte, avx512Lanes)
		for i, w := range words {
			switch w.of {
			case x:
				at[i] = byte(w.at)
			case y:
				at[i] = byte(avx512Lanes + w.at)
			}
		}
		return c.indices(at)
	}
	x := sources[0]
	switch {
	case inPlace:
		return c.mix(func(i int) vreg { return cmp.Or(words[i].of, x) })
	case len(sources) == 1:
		return c.Op("VPERMPS", x, indices(x, x))
	}
	for n, y := range sources[1:] {
		var both vreg
		if n == 0 {
			both = c.OpInto(indices(x, y), "VPERMI2PS", y, x)
		} else { // x is needed no more, so overwriting it saves a copy
			both = c.OpInto(x, "VPERMT2PS", y, indices(x, y))
		}
		for i, w := range words {
			if w.of == x || w.of == y {
				words[i] = word{both, i}
			}
		}
		x = both
	}
	return x
}

// A transposition moves some cells of each row of a group between memory's order and the
// lanes', by way of tiles. A tile is a register that holds a few cells, a power of two, of as
// many rows as fit. It is made of two tiles that are twice or half as wide, so n cells take
// about n log n permutes, and not n².
type transposition struct {
	*avx512
	cells int
	// source returns where a tile of some width finds the n'th cell of a row.
	source func(t tile, row, n int) word
	made   map[tile]vreg
}

// A tile has width cells from a first one, of the rows from a first one.
type tile struct{ row, cell, width int }

// holds returns what the i'th word of t is for.
func (t tile) holds(i int) (row, cell int) { return t.row + i/t.width, t.cell + i%t.width }

// find returns the n'th cell of a row, in a tile of this width.
func (p *transposition) find(width, row, n int) word {
	height := avx512Lanes / width
	t := tile{row / height * height, n / width * width, width}
	if p.made[t] == 0 {
		p.made[t] = p.collect(func(i int) word {
			if row, n := t.holds(i); n < p.cells {
				return p.source(t, row, n)
			}
			return word{}
		})
	}
	return word{p.made[t], (row-t.row)*width + n - t.cell}
}
