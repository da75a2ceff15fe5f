package arm64

import (
	"fmt"

	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// row returns the memory at bytes into one of the rows in hand.
func (c *compiler) row(column *ir.Root, row int, bytes int64) memory {
	return c.through(c.pointers[column]).plus(int64(row)*column.Size + bytes)
}

// window returns 16 bytes of the rows in hand.
func (c *compiler) window(column *ir.Root, row int, bytes int64) vreg {
	return c.Read(column, fmt.Sprint(" window ", row, bytes), func() vreg { return c.Load("FMOVQ", c.row(column, row, bytes)) })
}

func (c *compiler) block(column *ir.Root, n int) vreg {
	return c.window(column, 0, int64(n)*vectorSize)
}

func (c *compiler) load(v *ir.Value) emit.Lanes {
	t, column, at := v.Type, v.Place.Root, v.Place.Offset()
	switch {
	case !v.Varying:
		return c.Repeated(t, c.broadcast(t, c.row(column, 0, at)))
	case emit.IsWide(t):
		return c.loadPair(column, at)
	case t.Size() == 4:
		return emit.Lanes{c.loadWord(column, at)}
	case column.Size%4 == 0:
		return emit.Lanes{c.extract(t, c.loadWord(column, at&^3), at%4)}
	case column.Size == t.Size():
		return emit.Lanes{c.loadPacked(t, column)}
	}
	return c.gather(t, nil, func(lane int) memory { return c.row(column, lane, at) })
}

// fitsList reports whether one instruction takes apart or puts together rows of numbers of this size.
func fitsList(column *ir.Root, size int64) bool {
	return column.Size%size == 0 && column.Size/size <= longestList
}

// loadWord returns the 32 bits at an offset in each row.
func (c *compiler) loadWord(column *ir.Root, at int64) vreg {
	if fitsList(column, 4) {
		return c.fields(column, ir.Uint32, 0)[at/4]
	}
	// The last window of a row with an odd number of words starts at an odd one.
	second := (at - windowOf(column, at)) % 8
	pair := c.alignedPair(column, at-second, windowOf(column, at))
	if second != 0 {
		return c.highWords(pair)
	}
	return c.lowWords(pair)
}

// loadPair returns the 64 bits at an offset in each row.
func (c *compiler) loadPair(column *ir.Root, at int64) emit.Lanes {
	if column.Size%8 != 0 || at%8 != 0 { // an entity is aligned only to its halves
		return c.joinWords(c.loadWord(column, at), c.loadWord(column, at+4))
	}
	return c.alignedPair(column, at, windowOf(column, at))
}

// windowOf returns the start of 16 bytes that hold an offset, and are all in a row of at least that many.
func windowOf(column *ir.Root, at int64) int64 {
	return min(at&^(vectorSize-1), column.Size-vectorSize)
}

// alignedPair is loadPair for one half of a window.
func (c *compiler) alignedPair(column *ir.Root, at, window int64) emit.Lanes {
	if fitsList(column, 8) {
		return emit.Lanes{c.fields(column, ir.Uint64, 0)[at/8], c.fields(column, ir.Uint64, 2)[at/8]}
	}
	zip := "VZIP1.D2"
	if at > window {
		zip = "VZIP2.D2"
	}
	return emit.Lanes{
		c.Bin(zip, c.window(column, 0, window), c.window(column, 1, window)),
		c.Bin(zip, c.window(column, 2, window), c.window(column, 3, window)),
	}
}

// fields takes rows as one to four numbers of type t, and returns a register for each of those,
// of as many rows from this one as it holds.
func (c *compiler) fields(column *ir.Root, t ir.Type, row int) emit.Lanes {
	n := int(column.Size / t.Size())
	if n == 1 {
		return emit.Lanes{c.window(column, row, 0)}
	}
	return c.lists[c.Read(column, fmt.Sprint(" fields ", t, row), func() vreg {
		list := c.loadList(shaped(fmt.Sprint("VLD", n), t), c.row(column, row, 0), n)
		c.lists[list[0]] = list
		return list[0]
	})]
}

// loadList returns the results of an instruction that loads n consecutive registers.
func (c *compiler) loadList(opcode string, m memory, n int) emit.Lanes {
	list, operands := make(emit.Lanes, n), []regalloc.Operand{c.exactly(m)}
	for i := range list {
		list[i] = c.NewReg()
		operands = append(operands, list[i])
	}
	c.Set(opcode, operands...).List = n > 1
	return list
}

// loadPacked loads a column whose rows are one number of under 32 bits.
func (c *compiler) loadPacked(t ir.Type, column *ir.Root) vreg {
	stem := "VUXTL"
	if t.IsSigned() {
		stem = "VSXTL"
	}
	x := c.Load(scalarMoves[laneCount*t.Size()], c.row(column, 0, 0))
	if t.Size() == 1 {
		x = c.Op(stem+".B8.H8", x)
	}
	x = c.Op(stem+".H4.S4", x)
	if t == ir.Bool {
		return c.Bin("VCMTST.S4", x, x)
	}
	return x
}
