package ir

import "strings"

// A Code is an expression that only Go can evaluate, such as a command or a lookup.
// It may be in a prelude, a twin, [Kernel.Before] or [Kernel.After], and no back end sees one.
type Code struct {
	Kind   CodeKind
	Pieces []Piece
	// Whole is set when the result is no number, and so of use only to other Code.
	Whole bool
	// Entity is set when the result is an entity, whose bits the value holds as a Uint64.
	Entity bool
}

// A CodeKind says how freely a Code may be moved.
type CodeKind uint8

// The kinds of code.
const (
	// Pure code is harmless whatever its operands, and gives the same throughout a run.
	Pure CodeKind = iota
	// Ordered code reads what an Effect may write.
	Ordered
	// An Effect happens exactly where and when the source has it.
	Effect
)

// A Piece is a part of a Code's text. Each operand is the next of the value's Args.
type Piece struct {
	// Text is Go source or, if Pkg is set, a name that Pkg declares.
	Text string
	Pkg  Package
	// Root is set for what Steps lead to, in the row at hand. Each index
	// is an operand, and so is a root whose role is Found.
	Root  *Root
	Steps []Step
	// Operand is set for an operand by itself.
	Operand bool
}

// String returns the code much as Go would write it, with _ for each operand.
func (c *Code) String() string {
	var b strings.Builder
	for _, p := range c.Pieces {
		switch {
		case p.Operand:
			b.WriteString("_")
		case p.Root != nil:
			b.WriteString((&Place{Root: p.Root, Steps: p.Steps}).String())
		case p.Pkg.Name != "":
			b.WriteString(p.Pkg.Name + "." + p.Text)
		default:
			b.WriteString(p.Text)
		}
	}
	return b.String()
}

// IsEffect reports whether v must be computed even if nothing uses it.
func (v *Value) IsEffect() bool { return v.Op == Go && v.Code.Kind == Effect }
