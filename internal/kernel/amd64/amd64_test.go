package amd64

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/kernel"
)

// What the assembly computes is tested by running it, in package driver. These
// are the promises that no result shows.

func field(p *kernel.Program, column *kernel.Root, offset int64, t kernel.Type) *kernel.Var {
	return p.Field(&kernel.Place{Root: column, Type: t, Steps: []kernel.Step{{Kind: kernel.Field, Offset: offset}}})
}

func assemble(t *testing.T, p *kernel.Program) string {
	k, refusal := p.Vectorize()
	require.Nil(t, refusal)
	text, err := Text(Function{Name: "f", Kernel: k})
	require.NoError(t, err)
	return text
}

// storesToColumn matches an instruction whose last operand is in the first column.
var storesToColumn = regexp.MustCompile(`(?m)^\t(\w+) +(?:\$\w+, )?([XY])\d+, (\d*)\(DI\)$`)

func TestUntouchedBytesAreNeverStored(t *testing.T) {
	widths := map[string]int64{
		"VMOVUPS Y": 32, "VMOVUPS X": 16, "VEXTRACTF128 Y": 16, "VMOVLPS X": 8, "VMOVHPS X": 8,
		"VEXTRACTPS X": 4, "VPEXTRW X": 2, "VPEXTRB X": 1,
	}
	for words := int64(1); words <= 7; words++ {
		for changed := range 1 << words {
			p := kernel.NewProgram()
			column := &kernel.Root{Column: true, Size: 4 * words}
			want := map[int64]bool{}
			for w := range words {
				if changed>>w&1 == 0 {
					continue
				}
				typ := kernel.Int32
				if changed%5 == 0 {
					typ = [...]kernel.Type{kernel.Int32, kernel.Int8, kernel.Int16}[w%3]
				}
				f := field(p, column, 4*w, typ)
				p.Set(f, p.Op(kernel.Neg, typ, f))
				for i := range kernel.Lanes * typ.Size() {
					want[i/typ.Size()*column.Size+4*w+i%typ.Size()] = true
				}
			}
			got := map[int64]bool{}
			for _, m := range storesToColumn.FindAllStringSubmatch(assemble(t, p), -1) {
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

func TestSpillsOnlyWhenRegistersRunOut(t *testing.T) {
	for live, spills := range map[int]bool{10: false, 40: true} {
		p := kernel.NewProgram()
		f := field(p, &kernel.Root{Column: true, Size: 4, Plain: true}, 0, kernel.Float32)
		powers := []*kernel.Var{p.Local(f)}
		for range live - 1 {
			powers = append(powers, p.Op(kernel.Mul, kernel.Float32, powers[0], powers[len(powers)-1]))
		}
		for i := range powers {
			p.Set(f, p.Op(kernel.Sub, kernel.Float32, powers[live-1-i], f))
		}
		text := assemble(t, p)
		assert.Equal(t, spills, strings.Contains(text, "(BX)"), text)
		assert.Equal(t, 1, strings.Count(text, "RET"))
		assert.Contains(t, text, "\tVZEROUPPER\n\tRET\n")
	}
}
