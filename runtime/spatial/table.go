package spatial

import (
	"fmt"
	"math"
	"math/bits"
)

// Products are converted explicitly throughout the package, so that no compiler fuses them.

// A cell is a place in the endless grid. In the plane, z is zero.
type cell struct{ x, y, z int32 }

// A table gives each cell one of a limited number of buckets.
//
// It is a cube of cells, span on a side, and space wraps round it. So a row of
// cells is a row of buckets, and a search reads their points in one sweep. Wrapping
// alone would pile up any pattern that repeats with the span, so each tile of
// twice the span is also shifted through the table by a hash. The tile round the origin is not.
type table struct {
	scale float32 // cells to a unit of length
	bits  int32   // the span is 1<<bits
	size  int32   // cells in the cube
}

// maxBits bounds a table to 2^24 buckets.
const maxBits = 24

// newTable checks what a user gave. If span is 0, the table has about as many buckets as there are points.
func newTable(dimensions int32, cellSize float32, span, points int) table {
	widest := 1 << (maxBits / dimensions)
	if !(cellSize >= 0x1p-100 && cellSize <= 0x1p100) {
		panic(fmt.Sprintf("spatial: the cell size is %v; give a positive length, about that of the usual search's radius", cellSize))
	}
	if span < 0 || span > widest {
		panic(fmt.Sprintf("spatial: Span is %d; give a number of cells up to %d, or 0 to leave it to the grid", span, widest))
	}
	if span == 0 {
		for span = 2; span < widest && 2*int(tableOf(dimensions, cellSize, span).size) < points; {
			span *= 2
		}
	}
	return tableOf(dimensions, cellSize, span)
}

// tableOf returns the table whose span is the next power of two.
func tableOf(dimensions int32, cellSize float32, span int) table {
	n := int32(bits.Len32(uint32(span - 1)))
	return table{scale: 1 / cellSize, bits: n, size: 1 << (dimensions * n & 31)}
}

// buckets counts those of the cube, those that a shifted row hangs over into, and the last, which is for NaN.
func (t table) buckets() int32 { return t.size + 1<<(t.bits&31) + 1 }

// whole is where float32 runs out of whole numbers.
const whole = 1 << 24

// cellAt returns the cell of a point, unless one of its coordinates is NaN.
func (t table) cellAt(x, y, z float32) (c cell, ok bool) {
	x, y, z = float32(x*t.scale), float32(y*t.scale), float32(z*t.scale)
	square := float32(x*x) + float32(y*y) + float32(z*z)
	if square < whole*whole {
		return cell{floor(x), floor(y), floor(z)}, true
	}
	return cell{farFloor(x), farFloor(y), farFloor(z)}, !math.IsNaN(float64(square))
}

func floor(v float32) int32 { return int32(math.Floor(float64(v))) }

// farFloor is floor with a cell for each float32 beyond whole. That keeps their
// order, and fits them all, infinity too, in 30 bits.
func farFloor(v float32) int32 {
	const wholeBits = (127 + 24) << 23
	beyond := int32(math.Float32bits(v)&^(1<<31)) - wholeBits
	switch {
	case beyond < 0:
		return floor(v)
	case v < 0:
		return -whole - beyond
	}
	return whole + beyond
}

// tile returns the tile that a cell is in.
func (t table) tile(c cell) cell {
	span, shift := int32(1)<<(t.bits&31), (t.bits+1)&31
	return cell{(c.x + span) >> shift, (c.y + span) >> shift, (c.z + span) >> shift}
}

// shiftOf returns how far a tile is shifted through the table, which is zero for the one round the origin.
func shiftOf(tile cell) int32 {
	hash := uint32(tile.x)*0x9e3779b1 + uint32(tile.y)*0x85ebca6b + uint32(tile.z)*0xc2b2ae35
	return int32((hash ^ hash>>15) * 0x2c1b3c6d >> 8)
}

// bucket returns that of a cell, given the shift of its tile.
func (t table) bucket(c cell, shift int32) int32 {
	span := int32(1) << (t.bits & 31)
	row := (c.z&(span-1)*span | c.y&(span-1)) * span
	return (row+shift)&(t.size-1) + c.x&(span-1)
}

// bucketAt returns the bucket of any point.
func (t table) bucketAt(x, y, z float32) int {
	c, ok := t.cellAt(x, y, z)
	if !ok {
		return int(t.buckets() - 1)
	}
	return int(t.bucket(c, shiftOf(t.tile(c))))
}

// bucket2D is bucketAt with a short cut for the tile round the origin, where most points are.
func bucket2D(t table, p Vec2) int {
	span := int32(1) << (t.bits & 31)
	x, y, edge := float32(p.X*t.scale), float32(p.Y*t.scale), float32(span*span)
	if x*x < edge && y*y < edge {
		return int(floor(y)&(span-1)*span | floor(x)&(span-1))
	}
	return t.bucketAt(p.X, p.Y, 0)
}

// bucket3D is bucket2D in space.
func bucket3D(t table, p Vec3) int {
	span := int32(1) << (t.bits & 31)
	x, y, z, edge := float32(p.X*t.scale), float32(p.Y*t.scale), float32(p.Z*t.scale), float32(span*span)
	if x*x < edge && y*y < edge && z*z < edge {
		return int((floor(z)&(span-1)*span|floor(y)&(span-1))*span | floor(x)&(span-1))
	}
	return t.bucketAt(p.X, p.Y, p.Z)
}
