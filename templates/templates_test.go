package templates

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/model"
)

func named(ident string) model.Name {
	return model.Name{Pkg: "example.com/game", PkgName: "game", Ident: ident}
}

// output returns the code for a package with one system, whose user has declared the given names.
func output(t *testing.T, scope []string, params ...model.Param) string {
	pkg := &model.Package{Path: "example.com/game", Name: "game", Scope: scope}
	pkg.Systems = []*model.System{{Name: named("Act"), Mode: model.EachEntity, Params: params}}
	pkg.Queries = []*model.Query{{Name: named("All")}}
	files, err := Package(Input{Package: pkg})
	require.NoError(t, err)
	return string(files[0].Data)
}

var position = model.Data{Name: named("Position"), Kind: model.Plain}

func TestEveryKindOfParameterIsFetchedAndAskedFor(t *testing.T) {
	for _, kind := range model.ParamKinds {
		p, info := model.Param{Name: "x", Kind: kind, Data: position}, kind.Info()
		if info.Scope == model.QueryRows {
			p.Query = &model.Query{Name: named("All")}
		}
		code := output(t, nil, p)
		if info.Type != "" {
			assert.Contains(t, code, "func("+info.Spell("Position")+"))(Act)", info.Noun)
		}
		if info.Getter != "" {
			assert.Contains(t, code, "c."+info.Getter+"(", info.Noun)
		}
		if info.Field != "" {
			assert.Contains(t, code, "\t"+info.Field+":", info.Noun)
		}
	}
}

func TestATimeThatIsUsedWholeGetsNoBlocks(t *testing.T) {
	p := model.Param{Name: "p", Kind: model.ComponentParam, Data: position}
	assert.Contains(t, output(t, nil, p, model.Param{Name: "t", Kind: model.TimeParam}), "ecsBlockAct")
	assert.NotContains(t, output(t, nil, p, model.Param{Name: "t", Kind: model.TimeParam, UsedWhole: true}), "ecsBlockAct")
}

func TestAnUnknownKindOfParameterPanics(t *testing.T) {
	assert.PanicsWithValue(t, "model.ParamKind(200) has no descriptor", func() { output(t, nil, model.Param{Kind: 200}) })
}

func TestImportsAreGroupedAndNamesKeepClearOfTheUsers(t *testing.T) {
	code := output(t, []string{"ecs", "ecsPositionType"}, model.Param{Name: "n", Kind: model.ComponentParam, Data: position})
	assert.Contains(t, code, "import (\n\t\"iter\"\n\n\tecs2 \"")
	assert.Contains(t, code, "{Type: ecsPositionType_}")
	assert.Contains(t, code, "Act(n2[i])")
}
