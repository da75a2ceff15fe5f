package amd64

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/operand"

	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// Immediates of VSHUFPS and VPERMPD.
const (
	evenWords   = 0x88
	oddWords    = 0xdd
	swapMiddles = 0xd8 // between lane order and row order
)

func (c avx2) block(column *ir.Root, n int) vreg {
	return c.Read(column, fmt.Sprint(" block ", n), func() vreg {
		return c.Load("VMOVUPS", c.row(column, 0, int64(32*n)))
	})
}

func (c avx2) loadField(p *ir.Place, o order) emit.Lanes {
	word := int(p.Offset() / 4)
	switch p.Type.Size() {
	case 8:
		return c.loadPair(p.Root, word)
	case 4:
		return emit.Lanes{c.loadWord(p.Root, word, o)}
	}
	return emit.Lanes{c.loadSmall(p)}
}

// loadWord returns one 32-bit word of each row.
func (c avx2) loadWord(column *ir.Root, word int, o order) vreg {
	switch words := int(column.Size / 4); {
	case words == 1:
		return c.Op("VPERMPD", operand.U8(swapMiddles), c.block(column, 0))
	case words == 3:
		mixed := c.mix(func(at int) vreg { return c.block(column, blockOfThree(word, at)) })
		return c.permute(mixed, func(lane int) int { return c.laneOf(order(1+word), c.rowIn(o, lane)) })
	case words%2 == 1 && word >= words&^3:
		// The last window of an odd row starts at an odd word.
		first := word - (words-word)%2
		return c.halfOfPair(c.loadPair(column, first), word-first)
	}
	return c.halfOfPair(c.loadPair(column, word&^1), word&1)
}

// blockOfThree returns which block of three-word rows has this word at a position.
func blockOfThree(word, at int) int {
	n := 0
	for (8*n+at)%3 != word {
		n++
	}
	return n
}

// permute returns the register whose i'th word is the from(i)'th of x. Each is taken once.
func (c avx2) permute(x vreg, from func(i int) int) vreg {
	indices := make([]byte, avx2Lanes)
	for i := range indices {
		indices[i] = byte(from(i))
	}
	if slices.IsSorted(indices) {
		return x
	}
	return c.Op("VPERMPS", x, c.indices(indices))
}

// halfOfPair returns the first or second word of each 64 bits of x.
func (c avx2) halfOfPair(x emit.Lanes, second int) vreg {
	lower, upper := c.Defs[x[0]], c.Defs[x[1]]
	if lower != nil && upper != nil && lower.Opcode == "VUNPCKLPS" && upper.Opcode == "VUNPCKHPS" && slices.Equal(lower.Operands[:2], upper.Operands[:2]) {
		if half := regalloc.RegOf(lower.Operands[1-second]); c.Defs[half] != nil { // it undoes widen
			return half
		}
	}
	return c.binImm("VSHUFPS", [...]uint8{evenWords, oddWords}[second], x[0], x[1])
}

// loadPair returns two adjacent words of each row, as a 64-bit value. Rows have
// two words, or four or more.
func (c avx2) loadPair(column *ir.Root, word int) emit.Lanes {
	words := int(column.Size / 4)
	if words == 2 {
		return emit.Lanes{c.block(column, 0), c.block(column, 1)}
	}
	start := word &^ 3
	if word%2 == 1 || start+4 > words {
		start = words - 4
	}
	unpack := "VUNPCKLPD"
	if word > start {
		unpack = "VUNPCKHPD"
	}
	return emit.Lanes{
		c.Bin(unpack, c.window(column, 0, start), c.window(column, 1, start)),
		c.Bin(unpack, c.window(column, 4, start), c.window(column, 5, start)),
	}
}

// window returns four words of a row, and above them those of the next row but one.
func (c avx2) window(column *ir.Root, row, word int) vreg {
	return c.Read(column, fmt.Sprint(" window ", row, word), func() vreg {
		first := c.loadLow("VMOVUPS", c.row(column, row, int64(4*word)))
		return c.Load("VINSERTF128", operand.U8(1), c.row(column, row+2, int64(4*word)), first.vreg)
	})
}

// loadSmall loads a field of one or two bytes, which may be all that a row has.
func (c avx2) loadSmall(p *ir.Place) vreg {
	size := int(p.Type.Size())
	insert := [...]string{1: "VPINSRB", 2: "VPINSRW"}[size]
	var halves [2]part
	for half := range halves {
		halves[half] = low(c.Zero())
		for i := range 4 {
			at := c.row(p.Root, avx2Order[4*half+i], p.Offset())
			halves[half] = c.loadLow(insert, operand.U8(4*i/size), at, halves[half])
		}
	}
	x := c.join(halves[0], halves[1])
	if p.Type == ir.Bool {
		return c.Bin("VPCMPGTD", x, c.Zero())
	}
	return c.extend(p.Type, x)
}

func (c avx2) join(lower, upper part) vreg {
	return c.Op("VINSERTF128", operand.U8(1), upper, lower.vreg)
}

// halves returns the low and the high 128 bits of x.
func (c avx2) halves(x vreg) [2]part {
	return [2]part{low(x), c.opLow("VEXTRACTF128", operand.U8(1), x)}
}
