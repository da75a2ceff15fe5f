package amd64

import (
	"fmt"
	"strings"

	"github.com/mmcloughlin/avo/operand"

	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// A table is the constants of a function, in read-only memory.
type table struct {
	name  string
	items []datum
	at    map[datum]int
	size  int
}

// A datum is a constant as the assembler spells it.
type datum struct {
	literal string
	size    int
}

func (t *table) add(d datum) operand.Mem {
	if _, ok := t.at[d]; !ok {
		t.at[d] = (t.size + d.size - 1) / d.size * d.size
		t.items, t.size = append(t.items, d), t.at[d]+d.size
	}
	return operand.NewDataAddr(operand.NewStaticSymbol(t.name), t.at[d])
}

// number returns memory that holds an integer of this many bytes.
func (t *table) number(size int, bits uint64) operand.Mem {
	return t.add(datum{fmt.Sprintf("0x%0*x", 2*size, bits), size})
}

// bytes returns memory that holds these.
func (t *table) bytes(each []byte) operand.Mem {
	var literal strings.Builder
	for _, b := range each {
		fmt.Fprintf(&literal, `\x%02x`, b)
	}
	return t.add(datum{`"` + literal.String() + `"`, len(each)})
}

// text returns the definition of what the instructions read.
func (t *table) text(insts []*regalloc.Inst) string {
	read := map[string]bool{}
	for _, i := range insts {
		for _, op := range i.Operands {
			read[op.Asm()] = true
		}
	}
	var b strings.Builder
	for _, d := range t.items {
		if at := t.add(d).Asm(); read[at] {
			fmt.Fprintf(&b, "DATA %s/%d, $%s\n", at, d.size, d.literal)
		}
	}
	if b.Len() > 0 {
		fmt.Fprintf(&b, "GLOBL %s<>(SB), RODATA|NOPTR, $%d\n\n", t.name, t.size)
	}
	return b.String()
}
