package library

import (
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// Ring is the type whose zero value is set up by the first method to meet it.
var Ring = ir.Name{Pkg: "container/ring", Ident: "Ring"}

// FindForMadeRing returns the model of a method that writes only to a zero [Ring], for a program that has none.
func FindForMadeRing(name ir.Name) (Model, bool) {
	if name.Pkg != Ring.Pkg {
		return Pure, false
	}
	m, _ := Find(name)
	rest, ok := strings.CutPrefix(string(m), startsRing)
	return Model(rest), ok
}
