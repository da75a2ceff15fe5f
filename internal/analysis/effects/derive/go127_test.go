//go:build go1.27

package derive

import (
	"go/types"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// From Go 1.27, encoding/json hands its work to encoding/json/v2.
func init() {
	delete(leaves, ir.Name{Pkg: "encoding/json", Ident: "encodeState.marshal"})
	exceptions = append(exceptions, exception{"encoding/json", "Marshal MarshalIndent Valid", `.*`,
		"it uses reflect and pools throughout; TestJSONCallsOnlyTheListedMethods holds what it calls of the user's"})
}

// The package finds a value's methods by the interfaces that it gives to reflect.TypeFor.
func TestJSONCallsOnlyTheListedMethods(t *testing.T) {
	var sought []string
	for id, instance := range modelled(t).load("encoding/json/v2").Info.Instances {
		if iface, ok := instance.TypeArgs.At(0).Underlying().(*types.Interface); ok && id.Name == "TypeFor" {
			for m := range iface.Methods() {
				sought = append(sought, m.Name())
			}
		}
	}
	assert.ElementsMatch(t, slices.Concat(library.FormatMethods[ir.JSON], library.FormatMethods[ir.FromJSON]), sought)
}
