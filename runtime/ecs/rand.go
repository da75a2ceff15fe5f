package ecs

import (
	"math"
	"math/bits"

	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

// Rand gives random numbers, with the methods of math/rand/v2. They are the same
// on every platform and in every release, and are not for secrets.
//
// As a system's parameter, its numbers depend only on the world's seed, the
// system's name, the time and the entity; a chunk system counts as its first entity.
type Rand world.Rand

// NewRand returns a generator for use outside systems.
func NewRand(seed uint64) *Rand {
	r := new(world.Rand)
	r.Seed(seed)
	return (*Rand)(r)
}

// Uint64 returns 64 random bits. With it, a Rand is a math/rand/v2 Source.
func (r *Rand) Uint64() uint64 { return (*world.Rand)(r).Next() }

// Uint32 returns 32 random bits.
func (r *Rand) Uint32() uint32 { return uint32(r.Uint64() >> 32) }

// Uint returns a random uint, whose size depends on the platform.
func (r *Rand) Uint() uint { return uint(r.Uint64()) }

// Int64 returns a number that is not negative.
func (r *Rand) Int64() int64 { return int64(r.Uint64() >> 1) }

// Int32 returns a number that is not negative.
func (r *Rand) Int32() int32 { return int32(r.Uint64() >> 33) }

// Int returns a number that is not negative, whose size depends on the platform.
func (r *Rand) Int() int { return int(r.Uint() >> 1) }

// Uint64N returns a number in [0, n). It panics if n is 0.
func (r *Rand) Uint64N(n uint64) uint64 { return below(r, n) }

// Uint32N returns a number in [0, n). It panics if n is 0.
func (r *Rand) Uint32N(n uint32) uint32 { return below(r, n) }

// UintN returns a number in [0, n). It panics if n is 0.
func (r *Rand) UintN(n uint) uint { return below(r, n) }

// Int64N returns a number in [0, n). It panics unless n is positive.
func (r *Rand) Int64N(n int64) int64 { return below(r, n) }

// Int32N returns a number in [0, n). It panics unless n is positive.
func (r *Rand) Int32N(n int32) int32 { return below(r, n) }

// IntN returns a number in [0, n). It panics unless n is positive.
func (r *Rand) IntN(n int) int { return below(r, n) }

// below scales 64 bits to [0, n), and draws again in the few cases that would
// favour some results (Lemire's method).
func below[N int | int32 | int64 | uint | uint32 | uint64](r *Rand, n N) N {
	if n <= 0 {
		panic("ecs: a random number below n needs n > 0")
	}
	for bound := uint64(n); ; {
		if whole, fraction := bits.Mul64(r.Uint64(), bound); fraction >= bound || fraction >= -bound%bound {
			return N(whole)
		}
	}
}

// Float64 returns a number in [0, 1).
func (r *Rand) Float64() float64 { return float64(r.Uint64()>>11) / (1 << 53) }

// Float32 returns a number in [0, 1).
func (r *Rand) Float32() float32 { return float32(r.Uint64()>>40) / (1 << 24) }

// ExpFloat64 returns an exponentially distributed number with mean 1.
func (r *Rand) ExpFloat64() float64 {
	for {
		if u := r.Float64(); u > 0 {
			return -ln(u)
		}
	}
}

// NormFloat64 returns a normally distributed number with mean 0 and deviation 1.
func (r *Rand) NormFloat64() float64 {
	// Marsaglia's polar method. The conversions forbid fused multiply-adds.
	for {
		x, y := float64(2*r.Float64())-1, float64(2*r.Float64())-1
		if s := float64(x*x) + float64(y*y); s > 0 && s < 1 {
			return float64(x * math.Sqrt(-2*ln(s)/s))
		}
	}
}

// ln is the natural logarithm, by the series of atanh. Unlike math.Log, it
// rounds the same way on every platform.
func ln(x float64) float64 {
	m, exp := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, exp = float64(2*m), exp-1
	}
	z := (m - 1) / (m + 1)
	square, sum := float64(z*z), 0.0
	for k := 23.0; k >= 1; k -= 2 {
		sum = float64(sum*square) + 1/k
	}
	return float64(2*z*sum) + float64(float64(exp)*math.Ln2)
}

// Shuffle puts n elements in random order by calling swap. It panics if n is negative.
func (r *Rand) Shuffle(n int, swap func(i, j int)) {
	if n < 0 {
		panic("ecs: Shuffle needs n >= 0")
	}
	for ; n > 1; n-- {
		swap(n-1, r.IntN(n))
	}
}

// Perm returns the numbers in [0, n) in random order.
func (r *Rand) Perm(n int) []int {
	p := make([]int, n)
	for i := range p {
		p[i] = i
	}
	r.Shuffle(n, func(i, j int) { p[i], p[j] = p[j], p[i] })
	return p
}
