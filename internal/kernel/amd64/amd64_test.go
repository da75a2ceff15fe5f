package amd64

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/kernel"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
)

// What the assembly computes is tested by running it, in package driver. These
// are the promises that no result shows.

func field(p *vectorize.Program, column *ir.Root, offset int64, t ir.Type) *vectorize.Var {
	return p.Field(&ir.Place{Root: column, Type: t, Steps: []ir.Step{{Kind: ir.Field, Offset: offset}}})
}

func vectorized(t *testing.T, p *vectorize.Program) *ir.Kernel {
	k, refusal := p.Vectorize()
	require.Nil(t, refusal)
	return k
}

func assemble(t *testing.T, target *kernel.Target, p *vectorize.Program) string {
	return target.Compile(kernel.NewFunction("f", vectorized(t, p)))
}

// storesToColumn matches an instruction whose last operand is in the first column.
var storesToColumn = regexp.MustCompile(`(?m)^\t(\w+) +(?:\$\w+, )?([XY])\d+, (\d*)\(DI\)$`)

// AVX-512 puts nothing back, so a byte that it wrongly stored would show in the results.
func TestUntouchedBytesAreNeverStored(t *testing.T) {
	widths := map[string]int64{
		"VMOVUPS Y": 32, "VMOVUPS X": 16, "VEXTRACTF128 Y": 16, "VMOVLPS X": 8, "VMOVHPS X": 8,
		"VEXTRACTPS X": 4, "VPEXTRW X": 2, "VPEXTRB X": 1,
	}
	for words := int64(1); words <= 7; words++ {
		for changed := range 1 << words {
			p := vectorize.NewProgram()
			column := &ir.Root{Column: true, Size: 4 * words}
			want := map[int64]bool{}
			for w := range words {
				if changed>>w&1 == 0 {
					continue
				}
				typ := ir.Int32
				if changed%5 == 0 {
					typ = [...]ir.Type{ir.Int32, ir.Int8, ir.Int16}[w%3]
				}
				f := field(p, column, 4*w, typ)
				p.Set(f, p.Op(ir.Neg, typ, f))
				for i := range avx2Lanes * typ.Size() {
					want[i/typ.Size()*column.Size+4*w+i%typ.Size()] = true
				}
			}
			got := map[int64]bool{}
			for _, m := range storesToColumn.FindAllStringSubmatch(assemble(t, AVX2, p), -1) {
				at, _ := strconv.ParseInt("0"+m[3], 10, 64)
				require.Contains(t, widths, m[1]+" "+m[2])
				for i := range widths[m[1]+" "+m[2]] {
					got[at+i] = true
				}
			}
			require.Equal(t, want, got, "words %b of %d", changed, words)
		}
	}
}

// crowded returns a program that sets one field by way of so many values, all live at once.
func crowded(rowSize int64, live int) *vectorize.Program {
	p := vectorize.NewProgram()
	f := field(p, &ir.Root{Column: true, Size: rowSize, Plain: true}, 0, ir.Float32)
	powers := []*vectorize.Var{p.Local(f)}
	for range live - 1 {
		powers = append(powers, p.Op(ir.Mul, ir.Float32, powers[0], powers[len(powers)-1]))
	}
	for i := range powers {
		p.Set(f, p.Op(ir.Sub, ir.Float32, powers[live-1-i], f))
	}
	return p
}

func TestSpillsOnlyWhenRegistersRunOut(t *testing.T) {
	for target, registers := range map[*kernel.Target]int{AVX2: 16, AVX512: 32} {
		for live, spills := range map[int]bool{registers - 6: false, registers + 8: true} {
			text := assemble(t, target, crowded(4, live))
			assert.Equal(t, spills, strings.Contains(text, "(BX)"), text)
			assert.Equal(t, 1, strings.Count(text, "RET"))
			assert.Contains(t, text, "\tVZEROUPPER\n\tRET\n")
		}
	}
}

func TestFieldsOfThreesThatNeverMeetNeedNoPermute(t *testing.T) {
	for _, target := range []*kernel.Target{AVX2, AVX512} {
		p := vectorize.NewProgram()
		to, from := &ir.Root{Column: true, Size: 12, Plain: true}, &ir.Root{Param: 1, Column: true, Size: 12, Plain: true}
		for i, op := range []ir.Op{ir.Add, ir.Sub, ir.Mul} {
			f := field(p, to, int64(4*i), ir.Float32)
			p.Set(f, p.Op(op, ir.Float32, f, field(p, from, int64(4*i), ir.Float32)))
		}
		assert.NotContains(t, assemble(t, target, p), "VPERM", target.Name)
	}
}

func TestLightWorkOnWideRowsIsLeftToAVX2(t *testing.T) {
	both := []*kernel.Target{AVX512, AVX2}
	assert.Len(t, kernel.Suited(both, vectorized(t, crowded(32, 2))), 2)
	assert.Len(t, kernel.Suited(both, vectorized(t, crowded(100, 80))), 2)
	assert.Equal(t, []*kernel.Target{AVX2}, kernel.Suited(both, vectorized(t, crowded(100, 2))))
}
