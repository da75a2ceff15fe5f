package main

import (
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/driver"
)

// BenchmarkEdit times generating and vetting a package of n components and n
// systems after an edit to a system, and "go build" after the same edit.
func BenchmarkEdit(b *testing.B) {
	h := newHost(b)
	for _, v := range h.environ() {
		name, value, _ := strings.Cut(v, "=")
		b.Setenv(name, value)
	}
	for _, n := range []int{200, 2000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			dir := b.TempDir()
			require.NoError(b, h.newModule(dir, "example.com/game"))
			source := strings.Replace(crowd(n, n), "package main", "package game", 1)
			var generating, building time.Duration
			round := func() {
				// The clock makes each edit one that the build cache has not seen.
				edited := strings.Replace(source, "+= b.N", fmt.Sprint("+= b.N % ", time.Now().UnixMicro()%1e9+1), 1)
				require.NoError(b, writeFile(filepath.Join(dir, "game.go"), []byte(edited)))

				start := time.Now()
				require.NoError(b, driver.Generate(driver.Options{Dir: dir, Vet: true}, io.Discard))
				generating += time.Since(start)

				build := exec.Command("go", "build", ".")
				build.Dir, start = dir, time.Now()
				out, err := build.CombinedOutput()
				building += time.Since(start)
				require.NoError(b, err, "%s", out)
			}
			round() // warms the build cache
			generating, building = 0, 0
			for b.Loop() {
				round()
			}
			b.ReportMetric(float64(generating)/float64(b.N), "ns/op")
			b.ReportMetric(float64(building)/float64(b.N), "build-ns/op")
			b.ReportMetric(float64(generating)/float64(building), "x-build")
		})
	}
}
