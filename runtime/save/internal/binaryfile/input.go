package binaryfile

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/save/internal/format"
)

// An input is the body of a file. Its methods shape.Fail on what is malformed.
type input struct {
	data []byte
	at   int
	// unclaimed is the bytes that no list has laid claim to. Nested lists could
	// otherwise each claim the rest of the file, and get memory for it.
	unclaimed int
	free      int // what is left of maxFree
	memory    format.Allowance
}

func newInput(body []byte) input {
	return input{data: body, unclaimed: len(body), free: maxFree, memory: format.NewAllowance(format.SaveMemory, len(body))}
}

func (in *input) fail(format string, args ...any) {
	shape.Fail(corrupt("at byte %d, %s", headerSize+in.at, fmt.Sprintf(format, args...)))
}

// take returns the bytes of n things of the given width.
func (in *input) take(n, width int) []byte {
	in.need(n, width, len(in.data)-in.at)
	in.at += n * width
	return in.data[in.at-n*width : in.at]
}

func (in *input) need(n, width, left int) {
	if uint64(n) > uint64(left) && width > 0 || n > 1 && width > left/n || n == 1 && width > left {
		in.fail("%d values of %d bytes do not fit in what is left", n, width)
	}
}

// claim must come before memory is taken for n values of f, each of the given size.
func (in *input) claim(n int, f *form, size uintptr, path string) {
	if f.least > 0 {
		in.need(n, f.least, min(in.unclaimed, len(in.data)-in.at))
		in.unclaimed -= n * f.least
		return
	}
	if uint64(n)*uint64(size) > uint64(in.free) {
		shape.Fail(format.Excess("the values of %s take no room in the file, and with others such would take more than the limit of %d MiB of memory; "+
			"make their list transient, and save its length", path, maxFree>>20))
	}
	in.free -= n * int(size)
}

// spend must come before memory is taken for n values, of which size bytes each are not transient.
// Only types that have grown since the file was written can reach the limit.
func (in *input) spend(n int, size uintptr, path string) {
	if err := in.memory.Spend(n, size); err != nil {
		shape.Fail(fmt.Errorf("%s has grown so much that %w; keep what is new in a slice", path, err))
	}
}

// count reads a number up to limit.
func (in *input) count(limit int) int {
	n, size := binary.Uvarint(in.data[in.at:])
	switch {
	case size <= 0:
		in.fail("a number is malformed")
	case limit < 0 || n > uint64(limit):
		in.fail("the number %d is over the limit of %d", n, limit)
	}
	in.at += size
	return int(n)
}

func (in *input) uint64() uint64 { return le.Uint64(in.take(1, 8)) }

func (in *input) bool() bool { return in.count(1) == 1 }

func (in *input) name() string { return string(in.take(in.count(maxName), 1)) }

// entities reads up to limit handles into the memory of list.
func (in *input) entities(list []entity.Entity, limit int) []entity.Entity {
	data := in.take(in.count(limit), 8)
	list = slices.Grow(list[:0], len(data)/8)[:len(data)/8]
	for i := range list {
		list[i], data = entity.FromBits(le.Uint64(data)), data[8:]
	}
	return list
}
