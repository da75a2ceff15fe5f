package ecs

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRandHasTheMethodsOfMathRand(t *testing.T) {
	ours := reflect.ValueOf(NewRand(0))
	for m, theirs := range reflect.ValueOf(rand.New(NewRand(0))).Methods() {
		if own := ours.MethodByName(m.Name); assert.True(t, own.IsValid(), m.Name) {
			assert.Equal(t, theirs.Type(), own.Type(), m.Name)
		}
	}
}

// Replays depend on these numbers.
func TestRandIsFrozen(t *testing.T) {
	r := NewRand(0)
	assert.Equal(t, uint64(0xe220a8397b1dcdaf), r.Uint64(), "SplitMix64's first number from seed 0")
	assert.Equal(t, "1853398634 243808509735772839 2084953172 106 0.32732576 0.17386786595968284 0.7936897261638314 0.0491580058786812 [0 2 4 3 1]", fmt.Sprint(
		r.Uint32(), r.Int64(), r.Int32(), r.IntN(1000), r.Float32(), r.Float64(), r.NormFloat64(), r.ExpFloat64(), r.Perm(5)))
}

func TestRandDistributions(t *testing.T) {
	r := NewRand(1)
	for name, d := range map[string]struct {
		draw           func() float64
		mean, variance float64
	}{
		"Float32":     {func() float64 { return float64(r.Float32()) }, 0.5, 1.0 / 12},
		"IntN":        {func() float64 { return float64(r.IntN(3)) }, 1, 2.0 / 3},
		"Uint64N":     {func() float64 { return float64(r.Uint64N(3<<62)) / (3 << 62) }, 0.5, 1.0 / 12},
		"Perm":        {func() float64 { return float64(r.Perm(3)[0]) }, 1, 2.0 / 3},
		"NormFloat64": {r.NormFloat64, 0, 1},
		"ExpFloat64":  {r.ExpFloat64, 1, 1},
	} {
		*r = *NewRand(1)
		const n = 200_000
		var sum, squares float64
		for range n {
			x := d.draw()
			sum, squares = sum+x, squares+x*x
		}
		assert.InDelta(t, d.mean, sum/n, 0.015, name)
		assert.InEpsilon(t, d.variance, squares/n-sum*sum/n/n, 0.04, name)
	}
}

func TestLn(t *testing.T) {
	for x := 1e-30; x < 0.99; x *= 1.07 {
		assert.InEpsilon(t, math.Log(x), ln(x), 1e-14)
	}
}

func TestRandRefusesAnEmptyRange(t *testing.T) {
	assert.Panics(t, func() { NewRand(0).IntN(0) })
	assert.Panics(t, func() { NewRand(0).Int32N(-1) })
	assert.Panics(t, func() { NewRand(0).Shuffle(-1, nil) })
}
