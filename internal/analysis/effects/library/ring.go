package library

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// Ring is the type whose zero value is set up by the first method to meet it.
var Ring = ir.Name{Pkg: "container/ring", Ident: "Ring"}

// ReadsRing reports whether fn is a method that writes only to a zero [Ring].
func ReadsRing(fn ir.Name) bool {
	return slices.ContainsFunc([]string{"Do", "Len", "Move", "Next", "Prev"}, func(method string) bool { return fn == Ring.Member(method) })
}
