package amd64

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/mmcloughlin/avo/operand"

	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// A column is taken as cells, each of which becomes one word of a register: 32 bits if its
// rows are a whole number of those, and else 16 or 8. A block is sixteen cells in a row of memory.

func cellSize(column *ir.Root) int { return min(4, 1<<bits.TrailingZeros64(uint64(column.Size))) }

func cellsInRow(column *ir.Root) int { return int(column.Size) / cellSize(column) }

// The instructions that load and store a block, by the size of a cell.
var (
	blockLoads  = [...]string{1: "VPMOVZXBD.Z", 2: "VPMOVZXWD.Z", 4: "VMOVUPS.Z"}
	blockStores = [...]string{1: "VPMOVDB", 2: "VPMOVDW", 4: "VMOVUPS"}
)

func (c *avx512) blockAddress(column *ir.Root, n int) operand.Mem {
	return c.row(column, 0, int64(n*avx512Lanes*cellSize(column)))
}

// wholeBlock returns the mask of the cells of a block that are in hand.
func (c *avx512) wholeBlock(column *ir.Root, n int) vreg {
	return c.inHand(avx512Lanes, func(i int) int { return (n*avx512Lanes + i) / cellsInRow(column) })
}

func (c *avx512) block(column *ir.Root, n int) vreg {
	return c.Read(column, fmt.Sprint(" block ", n), func() vreg {
		return c.Load(blockLoads[cellSize(column)], c.blockAddress(column, n), c.wholeBlock(column, n))
	})
}

func (c *avx512) storeBlock(column *ir.Root, n int, x vreg) {
	c.Do(blockStores[cellSize(column)], x, c.wholeBlock(column, n), c.blockAddress(column, n))
}

// loadedFields returns the fields that k loads, by column.
func loadedFields(k *ir.Kernel) map[*ir.Root][]*ir.Place {
	loaded := map[*ir.Root][]*ir.Place{}
	for _, v := range ir.All[*ir.Value](k.Body) {
		if v.Op == ir.Load {
			loaded[v.Place.Root] = append(loaded[v.Place.Root], v.Place)
		}
	}
	return loaded
}

// firstCell returns the cell of its row that a field starts in, and how many bits into that.
func firstCell(p *ir.Place) (cell, shift int) {
	size := cellSize(p.Root)
	return int(p.Offset()) / size, 8 * (int(p.Offset()) % size)
}

// cellsOf returns the cells of a row that hold the fields. Those of 64-bit fields come first,
// so that each such pair is a tile.
func cellsOf(fields []*ir.Place) (cells []int) {
	for _, p := range slices.SortedFunc(slices.Values(fields), func(a, b *ir.Place) int {
		return cmp.Or(cmp.Compare(b.Type.Size()/8, a.Type.Size()/8), cmp.Compare(a.Offset(), b.Offset()))
	}) {
		first, _ := firstCell(p)
		if cells = ir.AppendNew(cells, first); emit.IsWide(p.Type) {
			cells = ir.AppendNew(cells, first+1)
		}
	}
	return cells
}

// maxDirect is the most blocks that a tile is made of directly.
const maxDirect = 3

func (c *avx512) loadField(p *ir.Place, o order) emit.Lanes {
	if o != usual {
		return emit.Lanes{c.collect(func(lane int) word {
			at := 3*c.rowIn(o, lane) + int(p.Offset()/4)
			return word{c.block(p.Root, at/avx512Lanes), at % avx512Lanes}
		})}
	}
	column, cells := p.Root, cellsOf(c.loaded[p.Root])
	position := func(row, n int) int { return row*cellsInRow(column) + cells[n] }
	from := transposition{avx512: c, cells: len(cells), made: map[tile]vreg{}}
	from.source = func(t tile, row, n int) word {
		var blocks []int
		for i := range avx512Lanes {
			if row, n := t.holds(i); n < len(cells) {
				blocks = ir.AppendNew(blocks, position(row, n)/avx512Lanes)
			}
		}
		if len(blocks) > maxDirect && t.width < avx512Lanes {
			return from.find(2*t.width, row, n)
		}
		return word{c.block(column, position(row, n)/avx512Lanes), position(row, n) % avx512Lanes}
	}
	cell, shift := firstCell(p)
	n := slices.Index(cells, cell)
	if emit.IsWide(p.Type) {
		return emit.Lanes{from.find(2, 0, n).of, from.find(2, avx512Lanes/2, n).of}
	}
	x := from.find(1, 0, n).of
	switch {
	case p.Type == ir.Bool:
		return emit.Lanes{c.mask(c.Bin("VPTESTMD", x, c.Constant(ir.Uint32, 0xff<<shift)))}
	case shift > 0:
		x = c.Op("VPSRLD", operand.U8(shift), x)
	}
	if shift/8+int(p.Type.Size()) == cellSize(column) && !p.Type.IsSigned() {
		return emit.Lanes{x}
	}
	return emit.Lanes{c.extend(p.Type, x)}
}

// A change is what a store puts in one cell of each row.
type change struct {
	value emit.Lanes
	order order
	word  int   // of a 64-bit value
	bytes uint8 // a bit for each that is written
}

// changes returns what s writes, by cell.
func (c *avx512) changes(s *ir.Store) map[int]change {
	changes := map[int]change{}
	for i, p := range s.Fields {
		x, size := c.Value(s.Values[i]), min(4, int(p.Type.Size()))
		cell, shift := firstCell(p)
		if p.Type == ir.Bool {
			x = emit.Lanes{c.blend(ir.Uint32, x[0], c.Constant(ir.Uint32, 1<<shift), c.Zero())}
		} else if shift > 0 {
			x = emit.Lanes{c.Op("VPSLLD", operand.U8(shift), x[0])}
		}
		before, shared := changes[cell]
		if shared { // fields come by rising offset, and a signed one has bits above its own
			x = emit.Lanes{c.Bin("VORPS", x[0], c.Bin("VANDPS", before.value[0], c.Constant(ir.Uint32, 1<<shift-1)))}
		}
		for n := range x {
			changes[cell+n] = change{x, c.orders[s.Values[i]], n, before.bytes | (1<<size-1)<<(shift/8)}
		}
	}
	return changes
}

// store writes the bytes of the changed fields and no others.
func (c *avx512) store(s *ir.Store) {
	column, cells, changes := s.Column, cellsOf(s.Fields), c.changes(s)
	size, inRow := cellSize(column), cellsInRow(column)
	var blocks []int
	for row := range avx512Lanes {
		for _, cell := range slices.Sorted(slices.Values(cells)) {
			blocks = append(blocks, (row*inRow+cell)/avx512Lanes)
		}
	}
	blocks = slices.Compact(blocks)

	to := transposition{avx512: c, cells: len(cells), made: map[tile]vreg{}}
	find := func(width, row, n int) word {
		if width == 1 {
			cell := changes[cells[n]]
			return wordOf(cell.value, c.laneOf(cell.order, row), cell.word)
		}
		return to.find(width, row, n)
	}
	to.source = func(t tile, row, n int) word { return find(t.width/2, row, n) }
	width := widestTile(len(cells), len(blocks))
	wholeCells := !slices.ContainsFunc(cells, func(cell int) bool { return changes[cell].bytes != 1<<size-1 })
	for _, b := range blocks {
		x := c.collect(func(i int) word {
			at := b*avx512Lanes + i
			if n := slices.Index(cells, at%inRow); n >= 0 {
				return find(width, at/inRow, n)
			}
			return word{}
		})
		rowOfByte := func(i int) int {
			if at := b*avx512Lanes + i/size; changes[at%inRow].bytes>>(i%size)&1 == 1 {
				return at / inRow
			}
			return noRow
		}
		if wholeCells {
			c.Do(blockStores[size], x, c.inHand(avx512Lanes, func(i int) int { return rowOfByte(i * size) }), c.blockAddress(column, b))
			continue
		}
		packed := part{x, avx512Lanes * size}
		if size == 2 {
			packed = c.opPart(halfSize, "VPMOVDW", x)
		}
		c.Do("VMOVDQU8", packed, c.inHand(packed.size, rowOfByte), c.blockAddress(column, b))
	}
}

// widestTile returns the width of the tiles from which so many cells take the fewest permutes
// to reach so many blocks.
func widestTile(cells, blocks int) int {
	permutes := func(width int) int {
		tiles := (cells + width - 1) / width
		return cells*bits.TrailingZeros(uint(width)) + blocks*max(1, tiles-1)
	}
	return slices.MinFunc([]int{1, 2, 4, 8, 16}, func(a, b int) int { return cmp.Compare(permutes(a), permutes(b)) })
}
