package ir

import (
	"fmt"
	"go/token"
	"strings"
)

// An Op says how a value is computed. Unless noted, it means what it does in
// Go, with every result rounded to its type.
type Op uint8

// The operations.
const (
	Const   Op = iota // Bits; in scope everywhere
	Load              // the row's field at Place
	Fetch             // what is at Place, outside the rows; Args are its indices
	Phi               // see Block
	Counter           // a Loop's round, from 0; Args[0] is its count
	Go                // the result of Code; Args are its operands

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

	// The functions of runtime/num, which only Go computes: they are in preludes and
	// twins, and no back end sees them. A Cos follows the Sin of its angle, if that is used.
	Sin
	Cos
	Tan
	Asin
	Acos
	Atan
	Atan2
	Exp
	Exp2
	Log
	Log2
	Pow
	Hypot
	Mod
	Tanh
)

// NumPath is the import path of runtime/num.
const NumPath = "github.com/ecsgen/ecsgen/runtime/num"

// IsElementary reports whether op is a function of runtime/num.
func (op Op) IsElementary() bool { return Sin <= op && op <= Tanh }

// Func returns the name of op's function, in package num or math.
func (op Op) Func() string { return strings.ToUpper(op.String()[:1]) + op.String()[1:] }

var opNames = [...]string{
	Const: "const", Load: "load", Fetch: "fetch", Phi: "phi", Counter: "counter", Go: "result",
	Add: "sum", Sub: "difference", Mul: "product", Div: "quotient", Rem: "remainder",
	And: "and", Or: "or", Xor: "xor", Shl: "shl", Shr: "shr", Min: "min", Max: "max", Copysign: "copysign",
	Neg: "negated", Not: "not", Abs: "abs", Sqrt: "sqrt", Floor: "floor", Ceil: "ceil", Trunc: "trunc", RoundToEven: "roundToEven",
	Eq: "equal", Lt: "less", Le: "atMost", InRange: "inRange", Select: "selected", Convert: "converted", Bitcast: "bitcast",
	Sin: "sin", Cos: "cos", Tan: "tan", Asin: "asin", Acos: "acos", Atan: "atan", Atan2: "atan2",
	Exp: "exp", Exp2: "exp2", Log: "log", Log2: "log2", Pow: "pow", Hypot: "hypot", Mod: "mod", Tanh: "tanh",
}

// String names the result of op.
func (op Op) String() string { return opNames[op] }

// Operators gives Go's operator on numbers for each operation that is one.
var Operators = map[Op]token.Token{
	Add: token.ADD, Sub: token.SUB, Mul: token.MUL, Div: token.QUO, Rem: token.REM,
	And: token.AND, Or: token.OR, Xor: token.XOR, Shl: token.SHL, Shr: token.SHR,
	Neg: token.SUB, Not: token.XOR, Eq: token.EQL, Lt: token.LSS, Le: token.LEQ,
}

// A Value has one result in each lane.
type Value struct {
	ID   int    // unique in its kernel
	Name string // of the first of the user's variables to hold it, if any has
	Op   Op
	Type Type
	Args []*Value
	// Bits is a Const: an integer extended to 64 bits, a float's own bits, or 0 or 1.
	Bits  uint64
	Place *Place
	Code  *Code
	// Guard is set for a Fetch whose indices are good only in these lanes. The
	// other lanes read nothing, and their result means nothing.
	Guard *Value

	// Invariant is set for a constant or a value of the prelude.
	Invariant bool
	// Varying is set when the lanes may differ.
	Varying bool
}

// Hint returns a name for v: the user's own, or else one for what it is.
func (v *Value) Hint() string {
	switch {
	case v.Place != nil:
		return v.Place.Hint()
	case v.Name != "":
		return v.Name
	case v.Op == Go && v.Code.Whole:
		return "found"
	case v.Op == Counter:
		return "j"
	case v.Type == Bool:
		return "cond"
	}
	return v.Op.String()
}

// Is reports whether v is the constant with these bits.
func (v *Value) Is(bits uint64) bool { return v.Op == Const && v.Bits == bits }

// NthArgs returns the i'th argument of each value.
func NthArgs(values []*Value, i int) []*Value {
	args := make([]*Value, len(values))
	for n, v := range values {
		args[n] = v.Args[i]
	}
	return args
}

// Key returns a map key for a list of one kernel's values.
func Key(values []*Value) string {
	var b strings.Builder
	for _, v := range values {
		fmt.Fprint(&b, v.ID, ",")
	}
	return b.String()
}
