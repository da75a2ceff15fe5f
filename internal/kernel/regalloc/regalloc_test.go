package regalloc

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

type name string

func (n name) Asm() string { return string(n) }

// allocate takes and returns instructions such as "ADD 1 2 3", which writes register 3, and "top:".
// LOAD and STORE take lists. A weight follows an @. Registers 1 to 6 are of a class that has so many, and
// of which only the first source of an ADD may be in memory. The others are of a class that has one.
func allocate(registers int, text string) string {
	var insts, entered []*Inst
	weight := 1.0
	for line := range strings.SplitSeq(text, "; ") {
		if w, ok := strings.CutPrefix(line, "@"); ok {
			weight, _ = strconv.ParseFloat(w, 64)
			continue
		}
		words := strings.Fields(line)
		i := &Inst{Opcode: words[0], Weight: weight, Defines: strings.Contains("NEW ADD COPY INTO LOAD", words[0]), Merges: words[0] == "INTO"}
		i.List = i.Opcode == "LOAD" || i.Opcode == "STORE"
		if label, ok := strings.CutSuffix(line, ":"); ok {
			i = &Inst{Label: Label(label)}
		}
		switch i.Opcode {
		case Enter:
			entered = append(entered, i)
		case Leave:
			i.Serves, entered = entered[len(entered)-1], entered[:len(entered)-1]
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
	class := func(prefix string, registers int) Class {
		return Class{
			Has:          func(v Reg) bool { return v <= 6 == (prefix == "V") },
			Registers:    registers,
			Register:     func(n int, _ Operand) Operand { return name(fmt.Sprint(prefix, n)) },
			NewSlot:      func() Operand { return name("slot") },
			MemorySource: func(i *Inst) int { return strings.Index(i.Opcode, "ADD") },
			Copy:         func(dst, src Operand) *Inst { return &Inst{Opcode: "MOV", Operands: []Operand{src, dst}} },
		}
	}
	var lines []string
	for _, i := range Allocate(insts, class("V", registers), class("K", 1)) {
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
		"classes are apart":          {"NEW 1; NEW 7; INTO 1 7; USE 7 1", "NEW V0; NEW K0; INTO V0 K0; USE K0 V0"},
		"a merge reads its slot, through a register of its own": {
			"NEW 7; NEW 8; NEW 9; INTO 8 9; USE 9; USE 7 7 7 7 7 7 7",
			"NEW K0; NEW K1; MOV K1 slot; NEW K1; MOV K1 slot; MOV slot K1; MOV slot K2; INTO K1 K2; MOV K2 slot; MOV slot K1; USE K1; USE K0 K0 K0 K0 K0 K0 K0",
		},
		"the least used gets a slot": {
			"NEW 1; NEW 2; NEW 3; ADD 1 2 2; USE 1; USE 2 3; USE 3 3",
			"NEW V2; MOV V2 slot; NEW V0; NEW V1; ADD slot V0 V0; MOV slot V2; USE V2; USE V0 V1; USE V1 V1",
		},
	} {
		assert.Equal(t, c[1], allocate(2, c[0]), what)
	}
}

func TestListsAreConsecutive(t *testing.T) {
	for what, c := range map[string][2]string{
		"a part that is not used still has its register": {"NEW 1; LOAD 2 3; USE 1 2", "NEW V2; LOAD V0 V1; USE V2 V0"},
		"a list that is not used goes":                   {"LOAD 1 2", ""},
		"values are made where they are stored from":     {"NEW 1; NEW 2; COPY 2 3; COPY 1 4; STORE 3 4", "NEW V1; NEW V0; STORE V0 V1"},
		"one value twice is copied":                      {"NEW 1; COPY 1 2; COPY 1 3; STORE 2 3", "NEW V0; MOV V0 V1; STORE V0 V1"},
		"a list that does not fit is all in slots": {
			"LOAD 1 2; LOAD 3 4; USE 1 2; USE 3 4",
			"LOAD V0 V1; LOAD V3 V4; MOV V3 slot; MOV V4 slot; USE V0 V1; MOV slot V3; MOV slot V4; USE V3 V4",
		},
	} {
		assert.Equal(t, c[1], allocate(3, c[0]), what)
	}
}

func TestHotValuesKeepTheirRegistersOutsideAColdLoop(t *testing.T) {
	// The loop's values are used most, but it is seldom entered.
	const program = "@0; NEW 1; top:; @1; NEW 2; USE 1 2; JEQ on; " +
		"@0.1; ENTER; NEW 3; NEW 4; @2; round:; USE 3 4; USE 3 4; USE 3 4; JNE round; @0.1; LEAVE; " +
		"@1; on:; USE 1 2; JNE top"
	assert.Equal(t, "NEW V1; MOV V1 slot; top:; NEW V0; USE V1 V0; JEQ on; "+
		"MOV V0 slot; NEW V0; NEW V1; round:; USE V0 V1; USE V0 V1; USE V0 V1; JNE round; MOV slot V1; MOV slot V0; "+
		"on:; USE V1 V0; JNE top", allocate(2, program))
	assert.NotContains(t, allocate(4, program), "slot")
}
