// Package fused has the ways by which a product reaches a sum. A test holds
// the verdicts against the instructions that the compiler chooses.
//
//ecs:schedule Fused deterministic=portable
package fused

import (
	"iter"
	"math"
	"slices"

	"suite/vectors"
)

//ecs:component
type Body struct {
	P, V   vectors.Vec
	K      float32
	M      [4]float32
	D, E   float64
	C      complex128
	Wide   [20]float32
	List   []float32
	Length meters
}

//ecs:query
type Bodies struct{ B *Body }

type meters float32

type adder interface{ plus(float32) float32 }

type offset struct{ by float32 }

func (o offset) plus(x float32) float32  { return x + o.by }
func (o offset) minus(x float32) float32 { return x - o.by }

func (b *Body) velocity() *vectors.Vec { return &b.V }
func (b *Body) damp()                  { b.V.X *= b.K }
func (b *Body) advance()               { b.P.X += b.V.X }
func (b *Body) spread()                { b.M[0] *= b.K }
func (b *Body) first() float32         { return b.M[0] }
func (b *Body) second() float32        { return b.M[1] }

func into(out *float32, x, y float32)      { *out = x * y }
func head(xs ...float32) float32           { return xs[0] + 1 }
func last(xs [20]float32) float32          { return xs[19] + 1 }
func over(x, y float32) float32            { return x / y }
func both(x, y float32) (float32, float32) { return x * y, x }
func times[T ~float32](x, y T) T           { return x * y }
func roundedTimes[T ~float32](x, y T) T    { return T(x * y) }

func same[T any](x T) T               { return x }
func at(xs [2]float32, i int) float32 { return xs[i] }
func (o offset) value() float32       { return o.by }

func once(x float32) iter.Seq[float32] { return func(yield func(float32) bool) { yield(x) } }

//ecs:system
func Closure(b *Body) {
	d := b.V.X * b.K
	func() { b.P.X += d }() // want `not rounded`
}

//ecs:system
func ClosureSets(b *Body) {
	var d float32
	func() { d = b.V.X * b.K }()
	b.P.X += d // want `not rounded`
}

//ecs:system
func QueryLoop(q BodiesQuery, b Body) {
	d := b.V.X * b.K
	for row := range q.All() {
		row.B.P.X += d // want `not rounded`
	}
}

//ecs:system
func OwnIterator(b *Body) {
	for d := range once(b.V.X * b.K) {
		b.P.X += d // want `not rounded`
	}
}

//ecs:system
func PointerReceivers(b *Body) {
	step := b.V
	step.Scale(b.K)
	b.P.Add(&step) // want `not rounded`
}

//ecs:system
func Methods(b *Body) {
	b.damp()
	b.advance() // want `not rounded`
}

//ecs:system
func OutParameter(b *Body) {
	var d float32
	into(&d, b.V.X, b.K)
	b.P.X += d // want `not rounded`
}

//ecs:system
func Accessor(b *Body) {
	b.velocity().X *= b.K
	b.P.X += b.V.X // want `not rounded`
}

//ecs:system
func Element(b *Body) {
	b.spread()
	b.P.X += b.first() // want `not rounded`
}

//ecs:system
func ComputedIndex(b *Body) {
	i := int(b.D)
	list := b.List
	list[i+1] = b.V.X * b.K
	b.P.X += list[i+1] // want `not rounded`
}

//ecs:system
func Variadic(b *Body) {
	b.P.X = head(b.V.X * b.K) // want `not rounded`
}

//ecs:system
func WideArray(b *Body) {
	var wide [20]float32
	wide[19] = b.V.X * b.K
	b.P.X = last(wide) // want `not rounded`
}

//ecs:system
func StructCopy(b *Body) {
	b.damp()
	v := b.V
	b.P.X += v.X // want `not rounded`
}

//ecs:system
func Interface(b *Body) {
	var a adder = offset{b.V.X * b.K}
	b.P.X = a.plus(b.P.X) // want `not rounded`
}

//ecs:system
func Assertion(b *Body) {
	b.P.X += any(b.V.X * b.K).(float32) // want `not rounded`
}

//ecs:system
func CheckedAssertion(b *Body) {
	d, _ := any(b.V.X * b.K).(float32)
	b.P.X += d // want `not rounded`
}

//ecs:system
func MethodValue(b *Body) {
	minus := offset{b.V.X * b.K}.minus
	b.P.X = minus(b.P.X) // want `not rounded`
}

//ecs:system
func Halved(b *Body) {
	b.P.X += b.V.X / 2 // want `not rounded`
}

//ecs:system
func HalvedInHelper(b *Body) {
	b.P.X += over(b.V.X, 4) // want `not rounded`
}

//ecs:system
func Negated(b *Body) {
	b.P.X -= -(b.V.X * b.K) // want `not rounded`
}

//ecs:system
func Tuple(b *Body) {
	d, _ := both(b.V.X, b.K)
	b.P.X += d // want `not rounded`
}

//ecs:system
func Generic(b *Body) {
	b.P.X += times(b.V.X, b.K) // want `not rounded`
}

//ecs:system
func ComplexPart(b *Body) {
	b.C += complex(b.D*b.E, 0) // want `not rounded`
}

//ecs:system
func RealPart(b *Body) {
	b.D += real(complex(b.D*b.E, 0)) // want `not rounded`
}

//ecs:system
func ComplexProduct(b *Body) {
	b.C *= b.C // want `multiplies complex numbers`
}

//ecs:system
func ComplexQuotient(b *Body) {
	b.C = 1 / b.C // want `divides complex numbers`
}

//ecs:system
func Dim(b *Body) {
	b.D = math.Dim(b.D*b.E, b.E) // want `not rounded`
}

//ecs:system
func Pow10(b *Body) {
	b.D += math.Pow10(int(b.E)) // want `not rounded`
}

//ecs:system
func Bits(b *Body) {
	b.D += math.Float64frombits(math.Float64bits(b.D * b.E))
}

//ecs:system
func SumFirst(b *Body) {
	b.advance()
	b.damp()
}

//ecs:system
func EitherOr(b *Body) {
	if b.D > 0 {
		b.damp()
	} else {
		b.advance()
	}
}

//ecs:system
func OtherField(b *Body) {
	b.damp()
	b.P.Y += b.V.Y
}

//ecs:system
func OtherElement(b *Body) {
	b.spread()
	b.P.X += b.second()
}

//ecs:system
func OtherVariable(b *Body) {
	step, drift := b.V, b.V
	step.Scale(b.K)
	b.P.Add(&drift)
	b.V = step
}

//ecs:system
func Overwritten(b *Body) {
	b.damp()
	b.V.X = b.K
	b.P.X += b.V.X
}

//ecs:system
func RoundedCapture(b *Body) {
	d := float32(b.V.X * b.K)
	func() { b.P.X += d }()
}

//ecs:system
func RoundedOperand(b *Body) {
	b.damp()
	b.P.X += float32(b.V.X)
}

//ecs:system
func RoundedNamed(b *Body) {
	b.Length += meters(b.Length * b.Length)
}

//ecs:system
func RoundedGeneric(b *Body) {
	b.P.X += roundedTimes(b.V.X, b.K)
}

//ecs:system
func RoundedComplex(b *Body) {
	b.C += complex128(complex(b.D*b.E, 0))
}

//ecs:system
func Thirds(b *Body) {
	b.P.X += b.V.X/3 + b.V.Y/b.K + over(b.K, 10)
}

//ecs:system
func Functions(b *Body) {
	b.D += math.Sqrt(b.D*b.E) + math.Abs(b.D*b.E) + max(b.D*b.E, 1)
}

//ecs:system
func TwoPasses(q BodiesQuery) {
	for row := range q.All() {
		row.B.damp()
	}
	for row := range q.All() {
		row.B.advance()
	}
}

//ecs:system
func NextTurn(b *Body) {
	for range int(b.D) {
		b.advance()
		b.damp()
	}
}

//ecs:system
func AnyType(b *Body) {
	b.P.X += same(b.V.X * b.K) // want `not rounded`
}

//ecs:system
func IndexArgument(b *Body) {
	b.P.X += at([2]float32{1, b.V.X * b.K}, 1) // want `not rounded`
}

//ecs:system
func Resliced(b *Body) {
	xs := []float32{1, b.V.X * b.K}
	b.P.X += xs[1:][0] // want `not rounded`
}

//ecs:system
func Appended(b *Body) {
	xs := append([]float32(nil), b.V.X*b.K)
	b.P.X += xs[0] // want `not rounded`
}

//ecs:system
func Largest(b *Body) {
	b.P.X += slices.Max([]float32{b.V.X * b.K}) // want `not rounded`
}

//ecs:system
func PointerInInterface(b *Body) {
	var v interface{ value() float32 } = &offset{b.V.X * b.K}
	b.P.X += v.value() // want `not rounded`
}

//ecs:system
func FillThenTotal(b *Body) {
	for i := range len(b.List) {
		b.List[i] = b.List[i] * b.K
	}
	for _, x := range b.List {
		b.P.X += x
	}
}

//ecs:system
func DefaultDivisor(b *Body) {
	if b.K == 0 {
		b.K = 1
	}
	b.P.X += b.V.X / b.K
}

//ecs:system
func RoundedVariable(b *Body) {
	x := b.V.X * b.K
	y := float32(x)
	b.P.X += y
	b.P.Y = offset{b.P.Y}.plus(float32(x))
	b.K += any(float32(x)).(float32)
}

//ecs:system
func RoundedCopy(b *Body) {
	x := b.V.X * b.K
	b.P.Y = float32(x)
	b.P.X += x // want `not rounded`
}

//ecs:system
func RangeOverOne(b *Body) {
	for _, x := range [1]float32{b.V.X * b.K} {
		b.P.X += x // want `not rounded`
	}
}

//ecs:system
func IndexIntoOne(b *Body) {
	one := [1]float32{b.V.X * b.K}
	for i := range one {
		b.P.X += one[i] // want `not rounded`
	}
}
