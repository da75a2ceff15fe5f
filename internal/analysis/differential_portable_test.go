package analysis_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// The pieces of a float program. Its inputs b.X and b.Y lie between 0.5 and 2, so no piece makes a NaN.
var (
	// floatSources set $x. Each list is as likely as any other.
	floatSources = [][]string{
		products, products, products,
		{ // rounded products, and what is no product
			"$x := real#(b.X * b.Y)",
			"$x := b.X «/|+|-» b.Y",
			"$t := b.X * b.Y; $x := real#($t)",
			"$x := rounded#(b.X, b.Y)",
			"$x := real#(math.«Sqrt|Floor|Abs|Round»(float64(b.X * b.Y)))",
			"$x := real#(math.«Mod|Max|Remainder»(float64(b.X), float64(b.Y)))",
			"$x := real#(math.FMA(float64(b.X), float64(b.Y), 0.1))",
			"$x := real#(int(b.X*1000) * int(b.Y*1000))",
		},
		{ // inexact functions, and their portable twins
			"b.Wide = «math|num».«Sin|Cos|Tan|Atan|Exp|Exp2|Log|Log2|Tanh»(float64(b.X)); $x := real#(b.Wide)",
			"b.Wide = «math|num».«Pow|Hypot|Atan2»(float64(b.X), float64(b.Y)); $x := real#(b.Wide)",
			"$t := «math.Sin|math.Exp|num.Sin[float64]|math.Sqrt»; b.Wide = $t(float64(b.X)); $x := real#(b.Wide)",
			"$x := num.«Sin|Cos|Tan|Atan|Exp|Exp2|Log|Log2|Tanh»(b.X)",
			"$x := table#[int(b.X*100)]",
			"b.Wide = random.«NormFloat64|ExpFloat64|Float64»(); $x := real#(b.Wide)",
			"$x := num.«Pow|Hypot|Atan2|Mod»(b.X, b.Y)",
			"$t := complex(float64(b.X), float64(b.Y)); b.Wide = «real|imag»(«$t «*|/|+|-» (0.3 + 0.7i)|$t * $t|cmplx.«Exp|Sqrt|Conj»($t)»); $x := real#(b.Wide)",
		},
	}
	products = []string{
		"$x := b.X * «b.Y|b.Y|0.3|real#(t.Delta)»",
		"$x := b.X; $x *= b.Y",
		"$x := real#(random.Float32()) * b.Y",
		"$x := times#(b.X, b.Y)",
		"$t := vec#{b.X, b.Y}; $t.scale(b.Y); $x := $t.X",
		"$x := vec#{b.X, b.Y}.scaled(b.Y).Y",
		"$t := func(k real#) real# { return b.X * k }; $x := $t(b.Y)",
		"var $x real#; for $t := range scaled#(b.X, b.Y) { $x = $t }",
	}
	// floatSteps set $x from $a. Some round it, and some hide it from the compiler.
	floatSteps = []string{
		"$x := real#($a)",
		"$x := -$a",
		"$x := «min|max»($a, «b.Y|$a»)",
		"$x := same#($a)",
		"$x := any($a).(real#)",
		"$t := vec#{Y: $a}; $x := $t.Y",
		"$t := &vec#{}; $t.set($a); $x := $t.X",
		"$t := vec#{X: $a}.first; $x := $t()",
		"var $t interface{ first() real# } = vec#{X: $a}; $x := $t.first()",
		"$t := «[1]|[2]|[]»real#{$a}; $x := $t[0]",
		"$x := map[int]real#{0: $a}[0]",
		"$t := new($a); $x := *$t",
		"var $x real#; assign#(&$x, $a)",
		"var $x real#; func() { $x = $a }()",
		"$t := func() real# { return $a }; $x := $t()",
		"$x, _ := swap#(b.Y, $a)",
		"var $x real#; for $t := range only#($a) { $x = $t }",
		"$x := b.Y; if b.X > 0.6 { $x = $a }",
		"b.Spare.X = $a; $x := b.Spare.X",
		"b.Spare = vec#{X: $a}; $x := b.Spare.first()",
		"b.Trail[1] = $a; $x := b.Trail[1]",
		"r.Last = $a; $x := r.Last",
		"$x := real#(float64($a))",
		"$x := real#(math.«Abs(float64($a))|Copysign(float64($a), 1)|Float64frombits(math.Float64bits(float64($a)))»)",
		"$x := «real(complex($a, b.Y))|imag(complex(b.Y, $a))»",
		"$x := «slices.Max([]real#{$a})|cmp.Or($a, b.Y)|slices.Clip([]real#{$a})[0]»",
		"$x := $a «*|/» «1|-1»",
		"$t := struct{ vec# }{vec#{X: $a}}; $x := $t.first()",
		"$t := &b.Spare; b.Spare.X = $a; $x := $t.X",
		"samples.Set(0, Sample#{$a}); $x := samples.At(0).V",
		"samples.Items()[0].V = $a; $x := samples.Items()[0].V",
		"$t := bodies.Mut(e); $t.Spare.Y = $a; $x := $t.Spare.Y",
		"$x := func() (x real#) { x = $a; return }()",
	}
	// floatSinks put $a in the world.
	floatSinks = []string{
		"b.Z «+=|-=» $a",
		"b.Z = $a «+|-» b.Z",
		"b.Z = plus#(b.Z, $a)",
		"b.Sum.add(vec#{$a, 1})",
		"func() { b.Z += $a }()",
		"for z := range only#(b.Z) { b.Z = z + $a }",
		"for range 2 { b.Z += $a }",
		"defer func() { b.Z += $a }()",
		"b.Z += r.Carried; r.Carried = $a",
		"b.Z «+=|-=» real#($a)",
		"b.Z «=|*=» $a",
		"if $a > b.Y { b.Z++ }",
	}
)

const floatFrame = `
type real# = «float32|float64»

type vec# struct{ X, Y real# }

func (v *vec#) scale(k real#)      { v.X *= k; v.Y *= k }
func (v vec#) scaled(k real#) vec# { return vec#{v.X * k, v.Y * k} }
func (v *vec#) add(o vec#)         { v.X += o.X; v.Y += o.Y }
func (v *vec#) set(x real#)        { v.X = x }
func (v vec#) first() real#        { return v.X }

func times#[T ~float32 | ~float64](a, b T) T { return a * b }
func rounded#(a, b real#) real#              { return real#(a * b) }
func plus#(a, b real#) real#                 { return a + b }
func same#[T any](x T) T                     { return x }
func assign#[T any](p *T, x T)               { *p = x }
func swap#(a, b real#) (real#, real#)        { return b, a }
func only#(x real#) iter.Seq[real#]          { return func(yield func(real#) bool) { yield(x) } }
func scaled#(x, k real#) iter.Seq[real#]     { return func(yield func(real#) bool) { yield(x * k) } }

//ecs:component
type Body# struct {
	X, Y, Z    real#
	Wide       float64
	Sum, Spare vec#
	Trail      [2]real#
}

//ecs:buffer
type Sample# struct{ V real# }

var table# = func() (table [200]real#) {
	for i := range table {
		x := real#(i) / 97
		table[i] = «x*x + 0.3|real#(x*x) + 0.3|real#(math.Exp(float64(x)))|num.Exp(x)»
	}
	return table
}()

//ecs:resource
type Memory# struct{ Last, Carried real# }

//ecs:system
func Step#(e ecs.Entity, b *Body#, samples *ecs.Buffer[Sample#], bodies ecs.LookupRW[Body#], r *Memory#, random *ecs.Rand, t ecs.Time) {
	%s
}

func setup#(w *ecs.World) {
	for i := range 200 {
		w.Spawn(Body#{X: real#(i+101) / 199, Y: real#(401-i) / 211, Z: real#(i) / 97}, ecs.BufferOf(Sample#{}))
	}
}
`

func randomFloatProgram(random *rand.Rand) string {
	pieces := []string{pick(random, pick(random, floatSources...)...)}
	for range random.IntN(3) {
		pieces = append(pieces, pick(random, floatSteps...))
	}
	pieces = append(pieces, pick(random, floatSinks...))
	for i, piece := range pieces {
		pieces[i] = strings.NewReplacer("$x", fmt.Sprint("x", i), "$t", fmt.Sprint("t", i), "$a", fmt.Sprint("x", i-1)).Replace(piece)
	}
	return fmt.Sprintf(floatFrame, strings.Join(pieces, "\n"))
}

// observePlatforms compares each program's checksum on amd64 v1, which fuses nothing, with that on other processors.
func observePlatforms(m module, count int) []string {
	checksums := func(emulator string, env ...string) []string {
		words := []string{"go", "run", "-exec=" + emulator, ".", "1"}
		for i := range count {
			words = append(words, strconv.Itoa(i))
		}
		lines := strings.Fields(m.run(env, words...))
		require.Len(m, lines, count)
		return lines
	}
	want := checksums("", "GOAMD64=v1")
	v3, arm64 := checksums("", "GOAMD64=v3"), checksums("qemu-aarch64", "GOARCH=arm64")
	harms := make([]string, count)
	for i := range harms {
		switch {
		case v3[i] != want[i]:
			harms[i] = "its checksum differs on amd64 v3"
		case arm64[i] != want[i]:
			harms[i] = "its checksum differs on arm64"
		}
	}
	return harms
}

// TestDifferentialPortable holds that each random program whose world depends
// on the processor was refused under deterministic=portable.
func TestDifferentialPortable(t *testing.T) {
	if os.Getenv("ECSGEN_EMULATE") == "" {
		t.Skip("set ECSGEN_EMULATE=1 to run this on linux/amd64, with qemu-aarch64")
	}
	compare(t, judgePrograms(t, programCount(2*batchSize), "deterministic=portable", randomFloatProgram, observePlatforms))
}
