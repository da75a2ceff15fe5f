package shape

import (
	"reflect"
	"slices"
)

// A Constant is a value of an integer type that has a name. Bits are as from [LoadBits].
type Constant struct {
	Name string
	Bits uint64
}

// Enum returns a shape for the integer type rt, whose values people know by these names.
// They are saved as numbers, whatever methods rt has.
func Enum(rt reflect.Type, constants []Constant) *Shape {
	plain := Of(rt)
	s := &Shape{Go: rt, Kind: plain.Kind, Size: plain.Size, Width: plain.Width, Constants: constants}
	s.plan()
	return s
}

// NameOf returns the first of the shape's constants that has these bits, or "".
func (s *Shape) NameOf(bits uint64) string {
	if i := slices.IndexFunc(s.Constants, func(c Constant) bool { return c.Bits == bits }); i >= 0 {
		return s.Constants[i].Name
	}
	return ""
}
