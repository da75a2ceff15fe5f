package ecsimpl

import (
	"embed"
	"log"
	"math"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestKernelConversions(t *testing.T) {
	for x, want := range map[float64]int32{
		-1.9: -1, 1<<31 - 0.5: math.MaxInt32, -(1<<31 - 0.5): -math.MaxInt32,
		1 << 31: math.MinInt32, -1e10: math.MinInt32, math.Inf(1): math.MinInt32, math.NaN(): math.MinInt32,
	} {
		assert.Equal(t, want, ToInt32(x), x)
	}
	for x, want := range map[float64]int64{
		-1.9: -1, 1<<63 - 1024: 1<<63 - 1024, 1 << 63: math.MinInt64, math.Inf(-1): math.MinInt64, math.NaN(): math.MinInt64,
	} {
		assert.Equal(t, want, ToInt64(x), x)
	}
}

//go:embed kernel.go
var kernelSource embed.FS

func TestKernelGuard(t *testing.T) {
	text, err := kernelSource.ReadFile("kernel.go")
	require.NoError(t, err)
	hash := SourceHash(text)
	defer log.SetOutput(log.Writer())

	for changed, origin := range map[string]KernelOrigin{
		"":               {Constants: []KernelConstant{{"A", true}}, Sources: []KernelSource{{kernelSource, "kernel.go", hash}}},
		"the constant B": {Constants: []KernelConstant{{"A", true}, {"B", false}}},
		"kernel.go":      {Sources: []KernelSource{{kernelSource, "kernel.go", SourceHash(text[1:])}}},
		"gone.go":        {Sources: []KernelSource{{kernelSource, "gone.go", SourceHash(nil)}}},
	} {
		var logged strings.Builder
		log.SetOutput(&logged)
		var guard KernelGuard
		var workers sync.WaitGroup
		asked := 0
		for range 4 {
			workers.Go(func() {
				assert.Equal(t, changed == "", guard.Fresh(func() KernelOrigin { asked++; return origin }))
			})
		}
		workers.Wait()
		assert.Equal(t, 1, asked)
		if changed == "" {
			assert.Empty(t, logged.String())
		} else {
			assert.Equal(t, 1, strings.Count(logged.String(), "\n"))
			assert.Contains(t, logged.String(), "as "+changed+" has changed")
		}
	}
}
