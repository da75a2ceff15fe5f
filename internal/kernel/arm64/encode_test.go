package arm64

import (
	"encoding/binary"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/arch/arm64/arm64asm"

	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

var (
	wordLine    = regexp.MustCompile(`^\tWORD +\$(0x\w{8}) // V(\w+) (.*)$`)
	arrangement = regexp.MustCompile(`\.([BHSD])(\d+)`)
)

// requireCommentIsTrue disassembles a WORD, and compares that with its comment in Arm's own syntax.
func requireCommentIsTrue(t *testing.T, line string) {
	m := wordLine.FindStringSubmatch(line)
	require.NotNil(t, m, line)
	word, err := strconv.ParseUint(m[1], 0, 32)
	require.NoError(t, err)
	inst, err := arm64asm.Decode(binary.LittleEndian.AppendUint32(nil, uint32(word)))
	require.NoError(t, err, line)

	operands := strings.Split(strings.ReplaceAll(arrangement.ReplaceAllString(m[3], ".$2$1"), "$", "#"), ", ")
	slices.Reverse(operands)
	require.Equal(t, m[2]+" "+strings.Join(operands, ", "), inst.String())
}

// Each form is tried with every register in every place, and a shift with every count.
func TestEncodingsAgreeWithTheDisassembler(t *testing.T) {
	for opcode, e := range encodings {
		for n := range 2 * vectorRegisters {
			var operands []regalloc.Operand
			for place := range e.operands {
				operands = append(operands, vector((n+11*place)%vectorRegisters))
			}
			if width := map[string]int{"VSSHR.S4": 32, "VSSHR.D2": 64}[opcode]; width > 0 {
				operands[0] = immediate(1 + n%width)
			}
			requireCommentIsTrue(t, spell(&regalloc.Inst{Opcode: opcode, Operands: operands}).String())
		}
	}
}
