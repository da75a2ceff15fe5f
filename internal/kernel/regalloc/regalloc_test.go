package regalloc

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

type name string

func (n name) Asm() string { return string(n) }

// allocate takes and returns instructions such as "ADD 1 2 3", which writes register 3, and "top:".
// Its machine has two registers, and reads only the first source of an ADD from memory.
func allocate(text string) string {
	var insts []*Inst
	for line := range strings.SplitSeq(text, "; ") {
		words := strings.Fields(line)
		i := &Inst{Opcode: words[0], Weight: 1, Defines: strings.Contains("NEW ADD COPY", words[0])}
		if label, ok := strings.CutSuffix(line, ":"); ok {
			i = &Inst{Label: Label(label)}
		}
		for _, word := range words[1:] {
			if word[0] <= '9' {
				i.Operands = append(i.Operands, Reg(word[0]-'0'))
			} else {
				i.Operands = append(i.Operands, Label(word))
			}
		}
		insts = append(insts, i)
	}
	var lines []string
	for _, i := range (Machine{
		Registers:    2,
		Register:     func(n int, _ Operand) Operand { return name(fmt.Sprint("V", n)) },
		NewSlot:      func() Operand { return name("slot") },
		MemorySource: func(i *Inst) int { return strings.Index(i.Opcode, "ADD") },
		Copy:         func(dst, src Operand) *Inst { return &Inst{Opcode: "MOV", Operands: []Operand{src, dst}} },
	}).Allocate(insts, 10) {
		lines = append(lines, strings.Join(strings.Fields(strings.ReplaceAll(i.String(), ",", "")), " "))
	}
	return strings.Join(lines, "; ")
}

func TestAllocate(t *testing.T) {
	for what, c := range map[string][2]string{
		"what is never used goes":    {"NEW 1; NEW 2; ADD 2 2 3; USE 1", "NEW V0; USE V0"},
		"a copy's ends are merged":   {"NEW 1; COPY 1 2; USE 2", "NEW V0; USE V0"},
		"unless they come to differ": {"NEW 1; COPY 1 2; ADD 2 2 2; USE 1 2", "NEW V1; MOV V1 V0; ADD V0 V0 V0; USE V1 V0"},
		"a loop keeps a value live":  {"NEW 1; top:; USE 1; NEW 2; USE 2; JNE top", "NEW V0; top:; USE V0; NEW V1; USE V1; JNE top"},
		"the least used gets a slot": {
			"NEW 1; NEW 2; NEW 3; ADD 1 2 2; USE 1; USE 2 3; USE 3 3",
			"NEW V2; MOV V2 slot; NEW V0; NEW V1; ADD slot V0 V0; MOV slot V2; USE V2; USE V0 V1; USE V1 V1",
		},
	} {
		assert.Equal(t, c[1], allocate(c[0]), what)
	}
}
