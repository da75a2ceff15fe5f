package driver

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/internal/model"
)

func TestExplainSpeaksOfHooksAndDisabled(t *testing.T) {
	data := func(pkg, ident string) model.Data {
		return model.Data{Name: model.Name{Pkg: pkg, PkgName: pkg, Ident: ident}, Kind: model.Plain}
	}
	voice := &model.Type{Data: data("game", "Voice"), Hooks: model.HookNames}
	r := &run{order: []*unit{{model: &model.Package{Types: []*model.Type{voice, {Data: data("game", "Pos")}}}}}}
	takes := func(d model.Data, write bool) model.Param {
		return model.Param{Kind: model.ComponentParam, Data: d, Write: write}
	}
	for want, params := range map[string][]model.Param{
		"": {takes(voice.Data, false), takes(data("game", "Pos"), true), takes(data("game", "Disabled"), false)},

		"  does not skip disabled entities, as it names ecs.Disabled\n":                           {takes(data(model.ECSPath, "Disabled"), false)},
		"  writes Voice in place, which calls none of its hooks\n":                                {takes(voice.Data, true)},
		"  its structural changes may call hooks, which run alone: Voice.OnAdd, Voice.OnRemove\n": {{Kind: model.CommandsParam}},
	} {
		var b bytes.Buffer
		sys := &model.System{Name: data("game", "Run").Name, Params: params}
		explainDisabled(&b, sys)
		r.explainHooks(&b, sys)
		assert.Equal(t, want, b.String())
	}
}
