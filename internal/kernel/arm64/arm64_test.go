package arm64

import (
	"fmt"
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

// Package driver runs the assembly. These are the promises that no result shows.

// changing returns the assembly that changes some fields of each column in a way that is not flat.
func changing(t *testing.T, typ ir.Type, offsets []int64, columns ...*ir.Root) string {
	p := vectorize.NewProgram()
	for _, column := range columns {
		for n, at := range offsets {
			f := p.Field(&ir.Place{Root: column, Type: typ, Steps: []ir.Step{{Kind: ir.Field, Offset: at}}})
			p.Set(f, p.Op([]ir.Op{ir.Neg, ir.Not}[n%2], typ, f))
		}
	}
	k, refusal := p.Vectorize()
	require.Nil(t, refusal)
	return NEON.Compile(kernel.NewFunction("f", k))
}

func TestSmallRowsAreTakenApartAndPutTogetherInPlace(t *testing.T) {
	for _, typ := range []ir.Type{ir.Int32, ir.Int64} {
		offsets := []int64{0}
		for n := int64(2); n <= 4; n++ {
			offsets = append(offsets, (n-1)*typ.Size())
			text := changing(t, typ, offsets, &ir.Root{Column: true, Size: n * typ.Size(), Plain: true})
			for _, opcode := range []string{"VLD", "VST"} {
				assert.Equal(t, int(typ.Size()/4), strings.Count(text, fmt.Sprint(opcode, n)), text)
			}
			assert.NotRegexp(t, `VMOV|VZIP|VUZP|RSP`, text)
		}
	}
}

func TestReservedRegistersAreLeftAlone(t *testing.T) {
	var columns []*ir.Root
	for n := range 40 {
		columns = append(columns, &ir.Root{Param: n, Column: true, Size: 8})
	}
	text := changing(t, ir.Int32, []int64{0, 4}, columns...)
	assert.Contains(t, text, "R26")
	assert.NotRegexp(t, `\b(R18|R2[7-9]|R3\d|g)\b`, text)
}

var (
	pointsIntoColumn = regexp.MustCompile(`^\tADD +\$(\d+), R4, R0$`)
	storesToColumn   = regexp.MustCompile(`^\t(\w+) +[^(]*?(?:\.([BHSD])\[\d+\])?, (\d*)\((R0|R4)\)$`)
)

// storedBytes returns the offsets in its first column that some assembly writes.
func storedBytes(t *testing.T, text string) map[int64]bool {
	widths := map[string]int64{
		"FMOVS": 4, "FMOVD": 8, "FMOVQ": 16, "VST2": 32, "VST3": 48, "VST4": 64, "VST1B": 1, "VST1H": 2, "VST1S": 4, "VST1D": 8,
	}
	stored, bases := map[int64]bool{}, map[string]int64{}
	for line := range strings.SplitSeq(text, "\n") {
		if m := pointsIntoColumn.FindStringSubmatch(line); m != nil {
			bases["R0"], _ = strconv.ParseInt(m[1], 10, 64)
		}
		if m := storesToColumn.FindStringSubmatch(line); m != nil {
			at, _ := strconv.ParseInt("0"+m[3], 10, 64)
			require.Contains(t, widths, m[1]+m[2])
			for i := range widths[m[1]+m[2]] {
				stored[bases[m[4]]+at+i] = true
			}
		}
	}
	return stored
}

// A neighbour that was put back could be a pointer, which the collector must see written.
func TestOnlyAPlainRowsOtherBytesAreStored(t *testing.T) {
	for _, typ := range []ir.Type{ir.Int8, ir.Int16, ir.Int32, ir.Int64} {
		for fields := int64(1); fields <= 8; fields++ {
			for changed := 1; changed < 1<<fields; changed++ {
				column := &ir.Root{Column: true, Size: fields * typ.Size()}
				var offsets []int64
				want := map[int64]bool{}
				for f := range fields {
					if changed>>f&1 == 0 {
						continue
					}
					offsets = append(offsets, f*typ.Size())
					for i := range laneCount * typ.Size() {
						want[i/typ.Size()*column.Size+f*typ.Size()+i%typ.Size()] = true
					}
				}
				require.Equal(t, want, storedBytes(t, changing(t, typ, offsets, column)), "fields %b of %d %v", changed, fields, typ)
			}
		}
	}
}
