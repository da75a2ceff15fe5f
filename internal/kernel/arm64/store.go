package arm64

import (
	"fmt"
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// A record is the numbers of 32 and 64 bits to store in a column, by offset.
type record map[int64]emit.Lanes

// covers reports whether r has the size bytes at an offset, as whole numbers.
func (r record) covers(at, size int64) bool {
	for size > 0 && r[at] != nil {
		n := 4 * int64(len(r[at]))
		at, size = at+n, size-n
	}
	return size == 0
}

func (c *compiler) storeBlock(column *ir.Root, n int, x vreg) {
	c.Do("FMOVQ", x, c.row(column, 0, int64(n)*vectorSize))
}

func (c *compiler) store(s *ir.Store) {
	column, r := s.Column, c.storeSmallFields(s)
	var changed, widest int64
	for _, x := range r {
		changed, widest = changed+4*int64(len(x)), max(widest, 4*int64(len(x)))
	}
	unit := ir.Uint32
	if widest == 8 || !fitsList(column, 4) {
		unit = ir.Uint64
	}
	// Putting a small row's other numbers back is cheaper than storing around them, unless they are most of it.
	if !fitsList(column, unit.Size()) || changed < column.Size && (!column.Plain || 2*changed < column.Size) {
		c.storePieces(column, r)
		return
	}
	numbers := make([]emit.Lanes, column.Size/unit.Size())
	for i := range numbers {
		numbers[i] = c.number(column, r, unit, int64(i)*unit.Size())
	}
	for part := range numbers[0] {
		var list emit.Lanes
		for _, x := range numbers {
			list = append(list, x[part])
		}
		c.storeList(unit, list, column, 2*part)
	}
}

// number returns the 32 or 64 bits that each row should have at an offset: those of r, or else its own.
func (c *compiler) number(column *ir.Root, r record, t ir.Type, at int64) emit.Lanes {
	switch wide := emit.IsWide(t); {
	case int64(len(r[at])) == t.Size()/4:
		return r[at]
	case !wide:
		return emit.Lanes{c.loadWord(column, at)}
	case r[at] == nil && r[at+4] == nil:
		return c.loadPair(column, at)
	}
	return c.joinWords(c.number(column, r, ir.Uint32, at)[0], c.number(column, r, ir.Uint32, at+4)[0])
}

// storeList undoes what fields does.
func (c *compiler) storeList(t ir.Type, list emit.Lanes, column *ir.Root, row int) {
	if len(list) == 1 {
		c.Do("FMOVQ", list[0], c.row(column, row, 0))
		return
	}
	var operands []regalloc.Operand
	for _, x := range c.CopyOf(list) {
		operands = append(operands, x)
	}
	c.Do(shaped(fmt.Sprint("VST", len(list)), t), append(operands, c.exactly(c.row(column, row, 0)))...).List = true
}

// storePieces stores the numbers of r and no others, up to 16 bytes of a row at a time.
func (c *compiler) storePieces(column *ir.Root, r record) {
	for at := int64(0); at < column.Size; {
		switch {
		case r.covers(at, 8) && r.covers(at+8, 8):
			first, second := c.number(column, r, ir.Uint64, at), c.number(column, r, ir.Uint64, at+8)
			for row := range laneCount {
				zip := [...]string{"VZIP1.D2", "VZIP2.D2"}[row%2]
				c.Do("FMOVQ", c.Bin(zip, first[row/2], second[row/2]), c.row(column, row, at))
			}
			at += 16
		case r.covers(at, 8):
			c.storeLanes(c.number(column, r, ir.Uint64, at), 8, column, at)
			at += 8
		case r.covers(at, 4):
			c.storeLanes(r[at], 4, column, at)
			at += 4
		default:
			at += 4
		}
	}
}

// storeLanes stores the first size bytes of each lane at an offset in its row.
func (c *compiler) storeLanes(x emit.Lanes, size int64, column *ir.Root, at int64) {
	for lane := range laneCount {
		if e := laneOf(x, lane, size); e.index == 0 && size >= 4 {
			c.Do(scalarMoves[size], e.vreg, c.row(column, lane, at))
		} else {
			c.Do("VST1", e, c.exactly(c.row(column, lane, at)))
		}
	}
}

// storeSmallFields stores the fields of under 32 bits, but for those that together fill
// a word. It returns such words, and the other fields.
func (c *compiler) storeSmallFields(s *ir.Store) record {
	column, r := s.Column, record{}
	filled := map[int64]int64{} // bytes, by word
	for _, p := range s.Fields {
		filled[p.Offset()/4] += p.Type.Size()
	}
	for i, p := range s.Fields {
		x, at, size := slices.Clone(c.Value(s.Values[i])), p.Offset(), p.Type.Size()
		if p.Type == ir.Bool {
			x[0] = c.shiftBy("VUSHR.S4", x[0], 31)
		}
		switch inWord := filled[at/4] >= 4 && column.Size%4 == 0; {
		case inWord && at%4 == 0:
			r[at] = x
		case inWord:
			r[at&^3][0] = c.OpInto(r[at&^3][0], "VSLI.S4", immediate(8*(at%4)), x[0])
		case size == column.Size:
			c.storePacked(x[0], column)
		default:
			c.storeLanes(x, size, column, at)
		}
	}
	return r
}

// storePacked undoes what loadPacked does.
func (c *compiler) storePacked(x vreg, column *ir.Root) {
	x = c.Bin("VUZP1.H8", x, x)
	if column.Size == 1 {
		x = c.Bin("VUZP1.B16", x, x)
	}
	c.Do(scalarMoves[laneCount*column.Size], x, c.row(column, 0, 0))
}
