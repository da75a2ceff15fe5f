package vectorize

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// looping returns the kernel that adds to a column in loops, one inside the other, with these counts.
func looping(t *testing.T, counts ...func(p *Program, outer *Var) *Var) *ir.Kernel {
	p := NewProgram()
	x := p.Field(&ir.Place{Root: &ir.Root{Name: "x", Column: true, Size: 4}, Type: ir.Int32})
	var nest func(depth int, outer *Var)
	nest = func(depth int, outer *Var) {
		if depth == len(counts) {
			p.Set(x, p.Op(ir.Add, ir.Int32, x, x))
			return
		}
		p.Loop(0, counts[depth](p, outer), func(counter *Var) bool {
			nest(depth+1, counter)
			return false
		})
	}
	nest(0, nil)
	k, refusal := p.Vectorize()
	require.Nil(t, refusal)
	return k
}

func times(n uint64) func(*Program, *Var) *Var {
	return func(p *Program, _ *Var) *Var { return p.Const(ir.Int, n) }
}

func TestOnlyWhatMayRunLongIsPaced(t *testing.T) {
	assert.Nil(t, looping(t, times(20)).Share)

	k := looping(t, times(2000))
	require.NotNil(t, k.Share)
	assert.InEpsilon(t, 2000*3/Budget, ir.Float64.Float(k.Share.Bits), 0.01, "a sum, and two for the loop")
	assert.Nil(t, k.Long)

	assert.NotNil(t, looping(t, times(1000), times(1000)).Long)
}

func TestALongLoopHasABoundedCountInEachCall(t *testing.T) {
	long := looping(t, times(1_000_000)).Long
	require.NotNil(t, long)
	loops := ir.All[*ir.Loop](long.Body)
	require.Len(t, loops, 1)
	// It is the lesser of what is left and a window, or else none.
	lesser := loops[0].Count.Args[1]
	require.Equal(t, ir.Select, lesser.Op)
	window := lesser.Args[2]
	assert.Equal(t, []*ir.Value{lesser.Args[1], window}, lesser.Args[0].Args)
	assert.InDelta(t, Budget/2, float64(window.Bits)*float64(cost(loops[0].Body)), Budget/2)
	assert.False(t, loops[0].Count.Varying)
}

func TestACountFromAnOuterLoopIsHeldToTheReach(t *testing.T) {
	k := looping(t, times(100), func(_ *Program, outer *Var) *Var { return outer })
	checks := ir.All[*ir.Check](k.Body)
	require.Len(t, checks, 1)
	assert.False(t, checks[0].Panics)
	assert.True(t, k.Uses(ir.Reach, -1))
	assert.False(t, ir.Has[*ir.Check](k.Twin.Body))
	assert.False(t, ir.Has[*ir.Check](k.Long.Body))
}
