package ir

import (
	"math"
	"strconv"
)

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
		return bits == Int32.Wrap(bits)
	case Uint:
		return bits == Uint32.Wrap(bits)
	}
	return true
}

// Wrap cuts an integer or a bool down to type t, and extends it to 64 bits again.
func (t Type) Wrap(bits uint64) uint64 {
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

// Format returns a constant of type t as text.
func (t Type) Format(bits uint64) string {
	switch {
	case t == Bool:
		return strconv.FormatBool(bits == 1)
	case t.IsSigned():
		return strconv.FormatInt(int64(bits), 10)
	case t.IsInteger():
		return strconv.FormatUint(bits, 10)
	}
	return strconv.FormatFloat(t.Float(bits), 'g', -1, int(8*t.Size()))
}
