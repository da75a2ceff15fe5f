package sched

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// BenchmarkObservation runs a frame of 100 systems that do nothing.
func BenchmarkObservation(b *testing.B) {
	s := new(Schedule)
	for i := range 100 {
		s.Update = append(s.Update, Node{System: &System{Name: fmt.Sprint(i), Run: func(*Call) error { return nil }}})
	}
	for _, on := range []bool{false, true} {
		b.Run(fmt.Sprint("measured=", on), func(b *testing.B) {
			a, err := NewApp(NewWorld(0), s, Config{Workers: 1, FixedStep: time.Second, MaxSteps: 1})
			require.NoError(b, err)
			defer a.Close()
			a.Measure(on)
			require.NoError(b, a.Update(0))
			b.ReportAllocs()
			for b.Loop() {
				_ = a.Update(0)
			}
		})
	}
}
