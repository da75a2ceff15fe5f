package ir

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCheck(t *testing.T) {
	for want, o := range map[string]Op{
		"r1 = alloc: Src is set":                       {Code: OpAlloc, Dst: 1, Src: 1},
		"go(r1 r2): the last register is r1":           {Code: OpGo, Args: []Reg{1, 2}},
		"r1 = load r1.x: a path does not end in a dot": {Code: OpLoad, Dst: 1, Addr: 1, From: "x"},
		"r1 = panics: the last register is _":          {Code: OpLiteral, Literal: &Func{Ops: []Op{{Code: OpPanics, Dst: 1}}}},
	} {
		assert.EqualError(t, (&Func{Regs: 1, Ops: []Op{o}}).Check(), want)
	}
}
