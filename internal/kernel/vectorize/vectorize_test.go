package vectorize

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// listings returns the kernel and the twin of what write makes of the columns x and y.
func listings(t *testing.T, write func(p *Program, x, y, zero *Var)) (kernel, twin string) {
	p := NewProgram()
	column := func(param int, name string) *Var {
		return p.Field(&ir.Place{Root: &ir.Root{Param: param, Name: name, Column: true, Size: 4}, Type: ir.Int32})
	}
	write(p, column(0, "x"), column(1, "y"), p.Const(ir.Int32, 0))
	k, refusal := p.Vectorize()
	require.Nil(t, refusal)
	return "\n" + k.String(), "\n" + k.Twin.String()
}

func TestAnIfSelectsInTheKernelAndBranchesInTheTwin(t *testing.T) {
	kernel, twin := listings(t, func(p *Program, x, y, zero *Var) {
		p.If(p.Op(ir.Lt, ir.Bool, x, zero), func() { p.Set(x, zero) }, func() { p.Set(y, x) })
	})
	assert.Equal(t, `
rows:
	v1 int32 = load x
	v2 bool = less v1, 0
	v3 int32 = selected v2, 0, v1
	v4 int32 = load y
	v5 int32 = selected v2, v4, v1
	store [x] = v3
	store [y] = v5
`, kernel)
	assert.Equal(t, `
rows:
	v1 int32 = load x
	v2 bool = less v1, 0
	if any v2:
	v3 int32 = phi v1, 0
	else:
		store [y] = v3
	store [x] = v3
`, twin)
}

func TestOnlyRunningLanesAreCheckedAndNoneDividesByZero(t *testing.T) {
	kernel, _ := listings(t, func(p *Program, x, y, zero *Var) {
		p.If(p.Op(ir.Lt, ir.Bool, x, zero), func() { p.Set(x, p.Op(ir.Div, ir.Int32, x, y)) }, nil)
	})
	assert.Equal(t, `
rows:
	v1 int32 = load x
	v2 bool = less v1, 0
	v3 int32 = load y
	v4 bool = equal v3, 0
	v5 bool = and v2, v4
	stop if any v5
	v6 int32 = selected v4, 1, v3
	v7 int32 = quotient v1, v6
	v8 int32 = selected v2, v7, v1
	store [x] = v8
`, kernel)
}
