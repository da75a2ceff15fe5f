package ir

import (
	"fmt"
	"strings"
)

// String lists the kernel a statement to a line, with its values numbered in order.
func (k *Kernel) String() string {
	p := printer{numbers: map[*Value]int{}}
	for _, v := range k.Prelude {
		p.stmt("", v)
	}
	p.block("", "rows", &Block{Body: k.Body})
	if k.Before != nil {
		p.WriteString("before, in Go:\n" + k.Before.String())
	}
	if k.After != nil {
		p.WriteString("after, in Go:\n" + k.After.String())
	}
	return p.String()
}

type printer struct {
	strings.Builder
	numbers map[*Value]int
}

func (p *printer) list(values ...*Value) string {
	var names []string
	for _, v := range values {
		if v.Op == Const {
			names = append(names, v.Type.Format(v.Bits))
			continue
		}
		if p.numbers[v] == 0 {
			p.numbers[v] = len(p.numbers) + 1
		}
		names = append(names, fmt.Sprint("v", p.numbers[v]))
	}
	return strings.Join(names, ", ")
}

func (p *printer) stmt(indent string, s Stmt) {
	operands := p.list(Operands(s)...)
	switch s := s.(type) {
	case *Value:
		if s.Place != nil {
			operands = strings.TrimSpace(s.Place.String() + " " + operands)
		}
		if s.Code != nil {
			operands = strings.TrimSpace(s.Code.String() + " " + operands)
		}
		fmt.Fprintf(p, "%s%s %v = %v %s\n", indent, p.list(s), s.Type, s.Op, operands)
	case *Branch:
		p.block(indent, "if any "+operands, &s.Block)
		if s.Else != nil {
			p.block(indent, "else", s.Else)
		}
	case *Loop:
		p.block(indent, "for "+p.list(s.Counter)+" < "+strings.Replace(operands, ", ", " while any ", 1), &s.Block)
	case *Check:
		fmt.Fprintf(p, "%sstop if any %s\n", indent, operands)
	case *Store:
		fmt.Fprintf(p, "%sstore %v = %s\n", indent, s.Fields, operands)
	}
}

func (p *printer) block(indent, head string, b *Block) {
	fmt.Fprintf(p, "%s%s:\n", indent, head)
	for _, s := range b.Body {
		p.stmt(indent+"\t", s)
	}
	for _, phi := range b.Joins {
		p.stmt(indent, phi)
	}
}

// String returns the place much as Go would write it, with [] for each index of a Fetch.
func (p *Place) String() string {
	text := p.Root.Name
	for _, s := range p.Steps {
		switch s.Kind {
		case Field:
			text += "." + s.Name
		case Element:
			text += fmt.Sprintf("[%d]", s.Index)
		case ArrayIndex, SliceIndex:
			text += "[]"
		case Length:
			text += ".len"
		}
	}
	return text
}
