package binaryfile

import (
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/save/internal/migrate"
)

// A state's values are written as numbers, and its shape says what they are called.
// So they are read by name, as in JSON, whatever numbers the constants have by then.

// named is the kind that a file gives such a shape. The kind and width of its integer come next, and then its names.
const named = int(shape.Binary) + 1

// writeNames gives each value of s that has a name the one that JSON would.
func writeNames(out *shape.Encoder, s *shape.Shape) {
	constants := slices.DeleteFunc(slices.Clone(s.Constants), func(c shape.Constant) bool { return s.NameOf(c.Bits) != c.Name })
	out.Count(len(constants))
	for _, c := range constants {
		out.Text(c.Name)
		out.Uint64(c.Bits)
	}
}

func (in *input) names(f *form) {
	if f.kind != shape.Int && f.kind != shape.Uint {
		in.fail("a shape with names for its values is no integer")
	}
	f.names = map[uint64]string{}
	for range in.count(maxTable) {
		name := in.name()
		f.names[in.uint64()] = name
	}
}

// keepsNumbers reports whether each value that has a name in f has the same number in s.
func (f *form) keepsNumbers(s *shape.Shape) bool {
	for was, name := range f.names {
		if bits, ok := migrate.Constant(s, name); !ok || bits != was {
			return false
		}
	}
	return true
}

// constant returns the bits of the value that has the name now, or zero if none has.
func (d *decoder) constant(c *conversion, name string) uint64 {
	bits, ok := migrate.Constant(c.to, name)
	if !ok {
		d.lose("the value %s of %s, which is not declared; if it was renamed, keep a constant of the old name", name, c.path)
	}
	return bits
}
