// Package lockstep has what differs between machines, other than fused products.
//
//ecs:schedule Lockstep deterministic=portable
package lockstep

import (
	"encoding/binary"
	"log"
	"math"
	"math/bits"
	"math/cmplx"
	"os"
	"runtime"
	"time"

	"github.com/ecsgen/ecsgen/runtime/ecs"

	. "suite/game"
)

//ecs:component
type Value struct {
	X    float64
	N    int
	When time.Time
}

const onARM = runtime.GOARCH == "arm64"

var (
	waves = func() (table [8]float64) {
		for i := range table {
			table[i] = math.Sin(float64(i))
		}
		return table
	}()
	root  = math.Sqrt(2)
	epoch = time.Unix(0, 0)
)

func falloff(x float64) float64 { return math.Exp(-x) }

//ecs:trust only shown
func glow(x float64) float64 { return math.Sin(x) }

//ecs:system
func Sine(v *Value) {
	v.X = math.Sin(v.X) // want `last bits differ between machines in math.Sin.*use num.Sin, from runtime/num`
}

//ecs:system
func InHelper(v *Value) {
	v.X = falloff(v.X) // want `use num.Exp`
}

//ecs:system
func AsValue(v *Value) {
	f := math.Log
	v.X = f(v.X) // want `use num.Log`
}

//ecs:system
func NoReplacement(v *Value) {
	v.X = math.Cbrt(v.X) // want `math.Cbrt.*build it from the functions of runtime/num`
}

//ecs:system
func Magnitude(v *Value) {
	v.X = cmplx.Abs(complex(v.X, 1)) // want `cmplx.Abs`
}

//ecs:system
func Normal(v *Value, l *Level) {
	v.X = l.Random.NormFloat64() // want `use the methods of \*ecs.Rand`
}

//ecs:system
func Hour(v *Value) {
	v.N = time.Unix(int64(v.N), 0).Add(time.Hour).Hour() // want `local time zone`
}

//ecs:system
func Midnight(v *Value) {
	v.N = int(time.Date(2000, 1, v.N, 0, 0, 0, 0, time.Local).Unix()) // want `local time zone`
}

//ecs:system
func Stored(v *Value) {
	v.When = v.When.Local() // want `local time zone`
}

//ecs:system
func Windows(v *Value) {
	if runtime.GOOS == "windows" { // want `depends on runtime.GOOS`
		v.N++
	}
}

//ecs:system
func Derived(v *Value) {
	if onARM { // want `depends on runtime.GOARCH`
		v.N++
	}
}

//ecs:system
func Endian(v *Value) {
	v.N = int(binary.NativeEndian.Uint16([]byte{1, 2})) // want `depends on binary.NativeEndian`
}

//ecs:system exclusive
func Host(v *Value) {
	name, _ := os.Hostname() // want `asks about the machine`
	v.N = len(name)
}

//ecs:system
func Cores(v *Value) {
	v.N = runtime.NumCPU() // want `asks the operating system`
}

//ecs:system
func Table(v *Value) {
	v.X = waves[v.N] // want `uses package variable waves, whose initialiser computes a result whose last bits differ`
}

//ecs:system
func Epoch(v *Value) {
	v.N = epoch.Day() // want `uses package variable epoch, whose initialiser uses the local time zone`
}

//ecs:system
func Exact(v *Value) {
	v.X = math.Mod(math.Floor(math.Sqrt(v.X)), math.FMA(v.X, root, 1))
	v.N = bits.UintSize
}

//ecs:system
func Universal(v *Value) {
	t := time.Unix(int64(v.N), 0)
	v.N = t.UTC().Hour() + int(t.Add(time.Hour).Sub(v.When)) + time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC).Day()
}

//ecs:system
func OwnRandom(v *Value, r *ecs.Rand) {
	v.X = r.NormFloat64()
}

//ecs:system
func Logged(v *Value) {
	log.Print("running on ", runtime.GOOS, v.N)
}

//ecs:system
func Trusted(v *Value) {
	v.X = glow(v.X)
}

//ecs:system phase=draw
func Drawn(v Value) {
	log.Print(math.Sin(v.X))
}

//ecs:system
func Tuned(v *Value) {
	v.N += stride() // want `uses stride, whose file is built only for some platforms`
}
