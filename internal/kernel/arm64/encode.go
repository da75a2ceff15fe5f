package arm64

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// Until an instruction is spelt, its opcode ends in the arrangement of its vectors, as in
// "VFADD.S4", or in those of its sources and of its result, as in "VFCVTL.S2.D2".
// A dot alone is for an instruction that wants a V register with none.

// An encoding is an instruction that Go's assembler lacks.
type encoding struct {
	bits     uint32 // with all operands 0
	operands int
}

// encodings has them by opcode. The names are Arm's, with a V before them as in Go's own.
var encodings = withDoubles(map[string]encoding{
	"VFADD.S4": {0x4e20d400, 3}, "VFSUB.S4": {0x4ea0d400, 3}, "VFMUL.S4": {0x6e20dc00, 3}, "VFDIV.S4": {0x6e20fc00, 3},
	"VFMIN.S4": {0x4ea0f400, 3}, "VFMAX.S4": {0x4e20f400, 3},
	"VFCMEQ.S4": {0x4e20e400, 3}, "VFCMGE.S4": {0x6e20e400, 3}, "VFCMGT.S4": {0x6ea0e400, 3},
	"VFABS.S4": {0x4ea0f800, 2}, "VFNEG.S4": {0x6ea0f800, 2}, "VFSQRT.S4": {0x6ea1f800, 2},
	"VFRINTM.S4": {0x4e219800, 2}, "VFRINTP.S4": {0x4ea18800, 2}, "VFRINTZ.S4": {0x4ea19800, 2}, "VFRINTN.S4": {0x4e218800, 2},
	"VFCVTZS.S4": {0x4ea1b800, 2}, "VSCVTF.S4": {0x4e21d800, 2},
	"VCMGT.S4": {0x4ea03400, 3}, "VCMGE.S4": {0x4ea03c00, 3}, "VCMHI.S4": {0x6ea03400, 3}, "VCMHS.S4": {0x6ea03c00, 3},
	"VSSHL.S4": {0x4ea04400, 3}, "VUSHL.S4": {0x6ea04400, 3}, "VNEG.S4": {0x6ea0b800, 2},
}, map[string]encoding{
	"VMUL.S4": {0x4ea09c00, 3}, "VMLA.S4": {0x4ea09400, 3}, "VMLS.S4": {0x6ea09400, 3},
	"VSMIN.S4": {0x4ea06c00, 3}, "VSMAX.S4": {0x4ea06400, 3}, "VUCVTF.S4": {0x6e21d800, 2},
	"VBIC.B16": {0x4e601c00, 3}, "VMVN.B16": {0x6e205800, 2},
	"VSSHR.S4": {0x4f400400, 3}, "VSSHR.D2": {0x4f800400, 3}, // less the count, where a register would be
	"VFCVTL.S2.D2": {0x0e617800, 2}, "VFCVTL2.S4.D2": {0x4e617800, 2},
	"VFCVTN.D2.S2": {0x0e616800, 2}, "VFCVTN2.D2.S4": {0x4e616800, 2},
	"VSQXTN.D2.S2": {0x0ea14800, 2}, "VSQXTN2.D2.S4": {0x4ea14800, 2},
	"VSXTL.B8.H8": {0x0f08a400, 2}, "VSXTL.H4.S4": {0x0f10a400, 2},
	"VSXTL.S2.D2": {0x0f20a400, 2}, "VSXTL2.S4.D2": {0x4f20a400, 2},
	"VUMLAL.S2.D2": {0x2ea08000, 3}, "VUMLAL2.S4.D2": {0x6ea08000, 3},
})

// withDoubles returns the others, and the instructions on four numbers together with their forms on two.
func withDoubles(onFour, others map[string]encoding) map[string]encoding {
	const doubleSize = 1 << 22
	for opcode, e := range onFour {
		others[opcode] = e
		others[strings.Replace(opcode, ".S4", ".D2", 1)] = encoding{e.bits | doubleSize, e.operands}
	}
	return others
}

// encode returns the word for these operands, in the Go assembler's order.
func (e encoding) encode(operands []regalloc.Operand) uint32 {
	word := e.bits
	for n, shift := range []int{16, 5, 0}[3-e.operands:] {
		if count, ok := operands[n].(immediate); ok {
			word -= uint32(count) << shift
		} else {
			word |= uint32(operands[n].(vector)) << shift
		}
	}
	return word
}

// spell returns an allocated instruction as the assembler takes it. One that
// the assembler lacks becomes a WORD, with the instruction as its comment.
func spell(i *regalloc.Inst) *regalloc.Inst {
	name, arrangements, ok := strings.Cut(i.Opcode, ".")
	if !ok {
		return i
	}
	ofSources, ofResult, _ := strings.Cut(arrangements, ".")
	var operands []string
	for n, op := range i.Operands {
		text, arrangement := op.Asm(), ofSources
		if n == len(i.Operands)-1 {
			arrangement = cmp.Or(ofResult, ofSources)
		}
		if v, ok := op.(vector); ok {
			text = strings.TrimSuffix(fmt.Sprintf("V%d.%s", v, arrangement), ".")
		}
		operands = append(operands, text)
	}
	if i.List || name == "VLD1R" { // the other operand, first or last, is the memory
		first := slices.IndexFunc(operands, func(op string) bool { return op[0] == 'V' })
		operands[first] = "[" + operands[first]
		operands[first+len(operands)-2] += "]"
	}
	text := strings.Join(operands, ", ")
	if e, ok := encodings[i.Opcode]; ok {
		name, text = "WORD", fmt.Sprintf("$0x%08x // %s %s", e.encode(i.Operands), name, text)
	}
	return &regalloc.Inst{Opcode: name, Operands: []regalloc.Operand{verbatim(text)}}
}
