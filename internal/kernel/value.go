package kernel

import "math"

// A Type is one of Go's basic types.
type Type uint8

// The types.
const (
	Bool Type = iota
	Int8
	Int16
	Int32
	Int64
	Int
	Uint8
	Uint16
	Uint32
	Uint64
	Uint
	Float32
	Float64
)

var typeInfo = [...]struct {
	name string
	size int64
}{
	{"bool", 1},
	{"int8", 1}, {"int16", 2}, {"int32", 4}, {"int64", 8}, {"int", 8},
	{"uint8", 1}, {"uint16", 2}, {"uint32", 4}, {"uint64", 8}, {"uint", 8},
	{"float32", 4}, {"float64", 8},
}

// String returns the type's name in Go.
func (t Type) String() string { return typeInfo[t].name }

// Size returns the type's size in bytes on a 64-bit machine.
func (t Type) Size() int64 { return typeInfo[t].size }

// IsFloat reports whether t is Float32 or Float64.
func (t Type) IsFloat() bool { return t >= Float32 }

// IsInteger reports whether t is a signed or unsigned integer.
func (t Type) IsInteger() bool { return Int8 <= t && t <= Uint }

// IsSigned reports whether t is a signed integer.
func (t Type) IsSigned() bool { return Int8 <= t && t <= Int }

// Portable reports whether a constant of type t with these bits has the same
// value on a 32-bit machine.
func (t Type) Portable(bits uint64) bool {
	switch t {
	case Int:
		return bits == Int32.wrap(bits)
	case Uint:
		return bits == Uint32.wrap(bits)
	}
	return true
}

// wrap cuts an integer or a bool down to type t, and extends it to 64 bits again.
func (t Type) wrap(bits uint64) uint64 {
	spare := 64 - 8*t.Size()
	switch {
	case t == Bool:
		return bits & 1
	case t.IsSigned():
		return uint64(int64(bits) << spare >> spare)
	}
	return bits << spare >> spare
}

// FloatBits returns the bits of x as a constant of the float type t.
func (t Type) FloatBits(x float64) uint64 {
	if t == Float32 {
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

// Float returns the number that the bits of a constant of the float type t stand for.
func (t Type) Float(bits uint64) float64 {
	if t == Float32 {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// An Op says how a value is computed. Unless noted, it means what it does in
// Go, with every result rounded to its type.
type Op uint8

// The operations.
const (
	Const   Op = iota // Bits; in scope everywhere
	Load              // the row's field at Place
	Fetch             // what is at Place, outside the rows; Args are its indices
	Phi               // see Branch and Loop
	Counter           // a Loop's round, from 0; Args[0] is its count

	Add
	Sub
	Mul
	Div // an integer divisor is never 0, nor -1 at 64 bits
	Rem
	And // And, Or, Xor and Not also take Bool
	Or
	Xor
	Shl // the count is a Uint32
	Shr
	Min
	Max
	Copysign

	Neg
	Not
	Abs
	Sqrt
	Floor
	Ceil
	Trunc
	RoundToEven

	Eq
	Lt
	Le
	InRange // 0 <= Args[0] < Args[1], for any integer and an Int that is a length
	Select  // Args[1] where Args[0] holds, else Args[2]
	// Convert is Go's conversion. A float goes only to Int32, Int64, Int or
	// Uint32. One that does not fit gives the least int32 or int64, and the
	// last two types take the low bits of the int64.
	Convert
	Bitcast // between a float and the unsigned integer of its size
)

// A Value has one result in each lane.
type Value struct {
	ID   int // unique in its kernel
	Op   Op
	Type Type
	Args []*Value
	// Bits is a Const: an integer extended to 64 bits, a float's own bits, or 0 or 1.
	Bits  uint64
	Place *Place
	// Guard is set for a Fetch whose indices are good only in these lanes. The
	// other lanes read nothing, and their result means nothing.
	Guard *Value

	// Invariant is set for a constant or a value of the prelude.
	Invariant bool
	// Varying is set when the lanes may differ.
	Varying bool
}

func (v *Value) is(bits uint64) bool { return v.Op == Const && v.Bits == bits }
