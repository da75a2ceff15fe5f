package observe

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/internal/sched"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

// BenchmarkObservation runs a frame of 100 systems that do nothing.
func BenchmarkObservation(b *testing.B) {
	s := new(sched.Schedule)
	for i := range 100 {
		s.Update = append(s.Update, sched.Node{System: &sched.System{Name: fmt.Sprint(i), Run: func(*sched.Call) error { return nil }}})
	}
	for _, on := range []bool{false, true} {
		b.Run(fmt.Sprint("measured=", on), func(b *testing.B) {
			a, err := sched.NewApp(world.New(0), s, sched.Config{Workers: 1, FixedStep: time.Second, MaxSteps: 1})
			require.NoError(b, err)
			defer a.Close()
			Attach(a)
			Of(a).Measure(on)
			require.NoError(b, a.Update(0))
			b.ReportAllocs()
			for b.Loop() {
				_ = a.Update(0)
			}
		})
	}
}
