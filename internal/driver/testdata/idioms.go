// Systems for testdata/harness, with what the random ones never write.

package main

import (
	"math"
	"slices"
	"time"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

//ecs:component
type Unit struct {
	Vec
	Name  string
	HP    int
	Alive bool
	_     float32
	Owner *int
}

//ecs:component
type Heading Vec

//ecs:component
type Heat float64

//ecs:component
type Flag bool

//ecs:component
type Pixel struct{ R, G, B uint8 }

//ecs:component
type Matrix [4][4]float32

//ecs:component
type Record struct{ X, Y, Scale, R, G, B, Index float32 }

//ecs:component
type Tag struct{}

//ecs:component shared
type Team struct{ Boost float32 }

type Pair[T number] struct{ A, B T }

func (p Pair[T]) Sum() T           { return p.A + p.B*2 + T(3) }
func (p *Pair[_]) Flip()           { p.A, p.B = p.B, p.A }
func pairOf[T number](x T) Pair[T] { return Pair[T]{x, x + 1} }

func size[V interface{ Len() float32 }](v V) float32 { return v.Len() }

func split(x float32) (whole, rest float32) {
	if x < 0 {
		return
	}
	whole = float32(int(x))
	return whole, x - whole
}

func twice(f func(float64) float64, x float64) float64 { return f(f(x)) }

func (u *Unit) position() *Vec { return &u.Vec }

type mode uint8

const (
	idle mode = iota
	walking
	running
)

//ecs:system simd
func CopyBack(u *Unit, _ ecs.Entity, _ Tag, team Team) {
	next := *u
	next.Limit(team.Boost)
	next.HP -= 2
	next.Alive = next.HP > 0
	*u = next
}

//ecs:system simd
func Generic(h *Heading, heat *Heat) {
	p := pairOf(h.X)
	p.Flip()
	h.X, h.Y = split(p.Sum() + size(Vec(*h)))
	*heat = pairOf[Heat](*heat).Sum()
}

//ecs:system simd
func Closures(u *Unit, heat *Heat) {
	total := 0.0
	add := func(x float64) float64 {
		total += x
		return total
	}
	length := u.Len
	u.position().X = 1
	result := twice(add, twice(math.Sqrt, float64(length())))
	*heat = Heat(result + total)
}

//ecs:system simd
func Small(p *Pixel, f *Flag) {
	switch mode(p.R % 3) {
	case idle:
		*f = !*f
	case walking, running:
		p.G, p.B = p.G+p.B, uint8(float32(p.B)*0.5)
	}
}

//ecs:system simd
func Multiply(m *Matrix, h Heading) {
	var out Matrix
	for i := range 4 {
		for j := range 4 {
			for k, x := range m[i] {
				out[i][j] += x * m[k][j]
			}
		}
	}
	out[int32(h.X)&3][uint32(h.Y)%4] = 7
	*m = out
}

//ecs:system simd
func Fill(r *Record, u Unit, p Pixel, t ecs.Time) {
	*r = Record{u.X * 0.05, u.Y * 0.05, float32(t.Step / time.Millisecond), float32(p.R), float32(p.G), float32(p.B), float32(u.HP)}
}

//ecs:system simd readonly=env
func Nearest(u *Unit, env *Env) {
	best, count := -1, 0
	least := float32(math.MaxFloat32)
	for i := range env.Items {
		if d := u.Add(env.Items[i].At.Scale(-1)).Len(); d < least {
			best, least = i, d
			count++
		}
	}
	if best >= 0 {
		u.Vec, u.HP = env.Items[best].At, count
	}
}

//ecs:system simd
func Escape(h *Heading) {
	var x, y float32
	steps := 0
	for range 50 {
		if x*x+y*y > 4 {
			break
		}
		x, y = x*x-y*y+h.X/64, 2*x*y+h.Y/64
		steps++
	}
	h.X = float32(steps)
}

//ecs:system simd
func OutOfRange(u *Unit, env Env) {
	u.X++
	if u.HP < 0 && u.Alive {
		u.Y = env.Table[u.HP]
	}
	u.HP = 100 / (u.HP - 20)
}

//ecs:system simd
func ShorterSlice(h *Heading, env Env) {
	for i := range env.Items {
		if h.X > 60 {
			h.Y += float32(env.Codes[i])
		}
	}
}

//ecs:system simd
func Clamp(h *Heading, m *Matrix) {
	h.X, h.Y = min(max(h.X, -8), 8), min(max(h.Y, -5), 0)
	for i := range m {
		for j := range m[i] {
			m[i][j] = max(m[i][j], -1)
		}
	}
}

func double(xs []float32) {
	for i, x := range xs {
		xs[i] = 2 * x
	}
}

//ecs:system simd
func Slices(m *Matrix, env Env) {
	local := m[0]
	double(local[1:])
	double(m[2][:env.U8%5][:])
	m[1] = local
	for _, x := range env.Table[1:][:env.N&7] {
		if x > m[3][0] {
			continue
		}
		m[3][1] += x
	}
	if m[3][2] > 50 {
		m[3][3] = env.Items[2:][env.N&1].At.X
	}
}

//ecs:system simd
func BeyondLength(h *Heading, env Env) {
	h.X = float32(len(env.Codes[:1]))
	if len(env.Items) > 1 {
		h.Y += env.Items[:1][:2][1].At.X
	}
}

//ecs:system simd
func Nothing(h *Heading) {}

//ecs:component
type Mode struct{ Kind, Next int32 }

func (m Mode) is(kind int32) bool { return m.Kind == kind }

// Inlined, these conditions are ones that go vet objects to. To the assembler, g is a register.
//
//ecs:system simd
func SuspectOnceInlined(g *Mode) {
	if g.is(1) && g.is(2) {
		g.Next++
	}
	if !g.is(3) || !g.is(4) {
		g.Next *= 3
	}
}

// The loop's count is not known before the call, and its result is not used.
//
//ecs:system simd
func IdleLoop(g *Mode) {
	var unused float32
	for range g.Kind % 4 {
		unused++
	}
	g.Next++
}

// Each entity counts these for itself.
//
//ecs:system simd
func OpenLoops(g *Mode) {
	for g.Next %= 1000; g.Next > 3; {
		g.Next -= 3
	}
	var last int32
	for last = range g.Kind % 5 {
		g.Next += last
	}
	for i, n := int32(0), g.Kind%9; i < n; i++ {
		n--
	}
	for i := int32(0); i < g.Next%8; i++ {
		g.Next += last
	}
}

//ecs:component
type Trail struct {
	Points [12]Vec
	Skip   uint8
	Copied int
}

//ecs:system simd
func CopyAndClear(t *Trail, env Env) {
	newest := t.Points[0].Scale(2)
	copy(t.Points[1:], t.Points[:])
	t.Points[0] = newest
	t.Copied = copy(t.Points[2:][:5], t.Points[t.Skip%13:])
	if t.Skip&16 != 0 {
		clear(t.Points[t.Skip%4 : 3])
	}
	var codes [3]int32
	t.Copied += copy(codes[:], env.Codes)*int(codes[1]) + int(codes[2])
}

//ecs:system simd
func SearchSlices(g *Mode, env Env) {
	own := [3]int32{g.Kind, g.Next, 1}
	g.Next = slices.Max(own[:]) - slices.Min(own[1:]) + int32(slices.Index(env.Codes, g.Kind))
	if slices.Contains(own[1:], g.Kind) || slices.Equal(own[:1], env.Codes) {
		g.Kind++
	}
	if slices.ContainsFunc(env.Items, func(item Item) bool { return item.Kind > g.Next }) {
		g.Kind += 2
	}
}

//ecs:component
type Scaled struct {
	X, Y, Left, Fraction float64
	Exponent             int16
}

//ecs:system simd
func RemainderAndExponents(s *Scaled) {
	s.Left = math.Remainder(s.X, s.Y) + math.Remainder(s.Y, 2*math.Pi)
	fraction, exponent := math.Frexp(s.X)
	s.Fraction, s.X = fraction, math.Ldexp(s.Y, int(s.Exponent)%1100)
	s.Exponent = int16(exponent)
}
