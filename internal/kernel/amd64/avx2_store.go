package amd64

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// A record is what to store in a column, by 32-bit word. A 64-bit field is
// listed at its first word.
type record map[int]emit.Lanes

func (r record) isWord(word int) bool { return len(r[word]) == 1 }

func (r record) hasPair(word int) bool {
	return len(r[word]) == 2 || r.isWord(word) && r.isWord(word+1)
}

func (c avx2) store(s *ir.Store) {
	column := s.Column
	if hasThrees(column) {
		c.storeThrees(s)
		return
	}
	r := record{}
	for i, p := range s.Fields {
		if x := c.Value(s.Values[i]); p.Type.Size() < 4 {
			c.storeSmall(p, x[0])
		} else {
			r[int(p.Offset()/4)] = x
		}
	}
	words := int(column.Size / 4)
	// Putting a small row's other numbers back is cheaper than storing around them.
	whole := words <= 4 && len(r) > 0
	for w := 0; whole && w < words; w += len(r[w]) {
		if r[w] == nil && column.Plain {
			r[w] = emit.Lanes{c.loadWord(column, w, usual)}
		}
		whole = r[w] != nil
	}
	switch {
	case whole && words == 1:
		c.storeBlock(column, 0, c.Op("VPERMPD", operand.U8(swapMiddles), r[0][0]))
	case whole && words == 2:
		for n, x := range c.pair(r, 0) {
			c.storeBlock(column, n, x)
		}
	default:
		c.storePieces(column, r)
	}
}

func (c avx2) storeBlock(column *ir.Root, n int, x vreg) {
	c.Do("VMOVUPS", x, c.row(column, 0, int64(32*n)))
}

// pair returns two adjacent words of r as a 64-bit value.
func (c avx2) pair(r record, word int) emit.Lanes {
	if !r.isWord(word) {
		return r[word]
	}
	x, y := r[word][0], r[word+1][0]
	return emit.Lanes{c.Bin("VUNPCKLPS", x, y), c.Bin("VUNPCKHPS", x, y)}
}

// storeThrees undoes what loadWord does to rows of three words.
func (c avx2) storeThrees(s *ir.Store) {
	var mixed [3]vreg
	for i, p := range s.Fields {
		word, v := p.Offset()/4, s.Values[i]
		mixed[word] = c.Value(v)[0]
		if v.Varying {
			mixed[word] = c.permute(mixed[word], func(at int) int { return c.laneOf(c.orders[v], c.rowIn(order(1+word), at)) })
		}
	}
	for n := range 3 {
		c.storeBlock(s.Column, n, c.mix(func(at int) vreg {
			if x := mixed[(8*n+at)%3]; x != 0 {
				return x
			}
			return c.block(s.Column, n)
		}))
	}
}

// storePieces stores the words of r and no others, up to four at a time.
func (c avx2) storePieces(column *ir.Root, r record) {
	for w := 0; w < int(column.Size/4); {
		switch {
		case r.hasPair(w) && r.hasPair(w+2):
			c.storeFours(column, r, w)
			w += 4
		case r.hasPair(w) && r.isWord(w+2) && r.isWord(w) && r.isWord(w-1):
			c.storeFours(column, r, w-1) // one word twice
			w += 3
		case r.hasPair(w):
			for part, x := range c.pair(r, w) {
				for half, h := range c.halves(x) {
					c.Do("VMOVLPS", h, c.row(column, 4*part+2*half, int64(4*w)))
					c.Do("VMOVHPS", h, c.row(column, 4*part+2*half+1, int64(4*w)))
				}
			}
			w += 2
		case r.isWord(w):
			c.storeLanes("VEXTRACTPS", 1, r[w][0], column, int64(4*w))
			w++
		default:
			w++
		}
	}
}

func (c avx2) storeFours(column *ir.Root, r record, word int) {
	first, second := c.pair(r, word), c.pair(r, word+2)
	for part := range first {
		for odd, unpack := range []string{"VUNPCKLPD", "VUNPCKHPD"} {
			x, row := c.Bin(unpack, first[part], second[part]), 4*part+odd
			c.Do("VMOVUPS", low(x), c.row(column, row, int64(4*word)))
			c.Do("VEXTRACTF128", operand.U8(1), x, c.row(column, row+2, int64(4*word)))
		}
	}
}

// storeLanes stores the start of each lane with an instruction that counts
// perLane elements to one.
func (c avx2) storeLanes(extract string, perLane int, x vreg, column *ir.Root, bytes int64) {
	for half, h := range c.halves(x) {
		for i := range 4 {
			c.Do(extract, operand.U8(i*perLane), h, c.row(column, avx2Order[4*half+i], bytes))
		}
	}
}

func (c avx2) storeSmall(p *ir.Place, x vreg) {
	if p.Type == ir.Bool {
		x = c.Op("VPSRLD", operand.U8(31), x)
	}
	if p.Type.Size() == 1 {
		c.storeLanes("VPEXTRB", 4, x, p.Root, p.Offset())
	} else {
		c.storeLanes("VPEXTRW", 2, x, p.Root, p.Offset())
	}
}
