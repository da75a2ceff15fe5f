package analysis

import (
	"go/types"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/model"
)

func TestEachParameterKindHasRules(t *testing.T) {
	s := &subject{checker: &checker{Source: new(Source)}, regions: map[string]*region{}}
	s.system, s.variables = new(model.System), []*types.Var{types.NewParam(0, nil, "p", types.Typ[types.Int])}
	for _, kind := range model.ParamKinds {
		entry := library.Model(s.entry([]model.Param{{Kind: kind, Data: model.Data{Kind: model.Plain}}}))
		assert.NoError(t, entry.Compile().Check())
	}
	assert.PanicsWithValue(t, "no rules for parameter kind 99", func() { s.parameter(0, model.Param{Kind: 99}) })
}
