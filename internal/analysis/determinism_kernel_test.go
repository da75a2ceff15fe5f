package analysis_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyAKernelMakesMathPortable(t *testing.T) {
	m := newModule(t)
	m.write("p.go", `//ecs:schedule Lockstep deterministic=portable
package p

import "math"

//ecs:component
type Value struct{ X, Y float64 }

//ecs:resource
type Total struct{ Sum float64 }

func falloff(x float64) float64 { return math.Exp(-x) }

func (t *Total) Merge(part Total) { t.Sum += falloff(part.Sum) }

//ecs:system simd
func Vectorised(v *Value) { v.X = math.Sin(v.X)*v.Y + falloff(v.Y) }

//ecs:system simd reduce=t
func Merged(v Value, t *Total) { t.Sum += falloff(v.X) }
`)
	findings := m.findings().Error()
	assert.NotContains(t, findings, "Vectorised")
	assert.Regexp(t, `p.go:14:\d+: system Merged computes a result whose last bits differ`, findings)
}
