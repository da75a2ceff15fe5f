package arena_test

import (
	"fmt"
	"runtime"
	"testing"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/ecsgen/ecsgen/runtime/arena"
)

func Example() {
	var a arena.Arena
	for frame := range 2 {
		squares := arena.Alloc[int](&a, 4)
		fmt.Print(squares)
		for i := range squares {
			squares[i] = i*i + frame
		}
		fmt.Println(squares)
		a.Reset()
	}
	// Output:
	// [0 0 0 0][0 1 4 9]
	// [0 0 0 0][1 2 5 10]
}

type integer interface {
	uint8 | uint16 | uint32 | uint64 | int16 | int32
}

// stamp allocates n zeroed elements, marks them, and returns a check of the marks.
func stamp[T integer](t *rapid.T, a *arena.Arena, n, mark int) func() {
	s := arena.Alloc[T](a, n)
	require.Len(t, s, n)
	require.Equal(t, n, cap(s))
	holds := func(want T) {
		for i, v := range s {
			if v != want {
				t.Fatalf("element %d is %d, want %d", i, v, want)
			}
		}
	}
	holds(0)
	for i := range s {
		s[i] = T(mark)
	}
	return func() { holds(T(mark)) }
}

func TestAllocationsAreZeroedAndDisjoint(t *testing.T) {
	kinds := []func(*rapid.T, *arena.Arena, int, int) func(){
		stamp[uint8], stamp[uint16], stamp[uint32], stamp[uint64], stamp[int16], stamp[int32],
	}
	rapid.Check(t, func(t *rapid.T) {
		var a arena.Arena
		for range 4 {
			var checks []func()
			for i, n := range rapid.SliceOfN(rapid.IntRange(0, 3000), 0, 30).Draw(t, "sizes") {
				checks = append(checks, kinds[rapid.IntRange(0, len(kinds)-1).Draw(t, "kind")](t, &a, n, i+1))
			}
			for _, check := range checks {
				check()
			}
			a.Reset()
		}
	})
}

func TestPointersLiveUntilReset(t *testing.T) {
	var a arena.Arena
	s := arena.Alloc[*[64]byte](&a, 1)
	s[0] = new([64]byte)
	target := weak.Make(s[0])
	runtime.GC()
	assert.NotNil(t, target.Value())
	a.Reset()
	runtime.GC()
	assert.Nil(t, target.Value())
	runtime.KeepAlive(&a)
}

func TestSecondUseAllocatesNothing(t *testing.T) {
	var a arena.Arena
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for n := range 300 {
			arena.Alloc[int](&a, n)
			arena.Alloc[string](&a, 7)
			arena.Alloc[struct{}](&a, n)
		}
		a.Reset()
	}))
}

func TestNegativeCount(t *testing.T) {
	assert.PanicsWithValue(t, "arena: Alloc of -1 elements; the count must not be negative", func() {
		arena.Alloc[int](new(arena.Arena), -1)
	})
}

func BenchmarkAllocAndReset(b *testing.B) {
	var a arena.Arena
	for b.Loop() {
		arena.Alloc[float32](&a, 16)
		a.Reset()
	}
}

func BenchmarkResetUnused(b *testing.B) {
	var a arena.Arena
	for b.Loop() {
		a.Reset()
	}
}
