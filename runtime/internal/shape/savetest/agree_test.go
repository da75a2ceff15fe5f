package savetest

import (
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/model"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
)

func TestTheGeneratorJudgesAsTheRuntimeDoes(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedTypes | packages.NeedImports}, ".")
	require.NoError(t, err)
	pkg := loaded[0]
	require.Empty(t, pkg.Errors)

	for _, table := range []reflect.Type{reflect.TypeFor[Good](), reflect.TypeFor[Bad](), reflect.TypeFor[Unsure]()} {
		declared := &model.Type{Data: model.Data{Name: model.Name{Ident: table.Name()}, Kind: model.Resource}}
		found := decl.FindUnsaveable(&model.Package{Types: []*model.Type{declared}}, pkg.Types, pkg.Fset)
		first := map[string]string{} // by field, the rest of the path
		for _, part := range found {
			end := 1 + strings.IndexAny(part.Path[1:]+".", ".[")
			if _, ok := first[part.Path[1:end]]; !ok {
				first[part.Path[1:end]] = part.Path[end:]
			}
		}
		for f := range table.Fields() {
			err := shape.Of(f.Type).Check(shape.InFile)
			path, refused := first[f.Name]
			if table.Name() != "Unsure" {
				assert.Equal(t, table.Name() == "Bad", err != nil, "the runtime, on %s", f.Name)
			}
			if assert.Equal(t, err != nil, refused, "the generator, on %s", f.Name) && refused {
				assert.ErrorContains(t, err, path+" has type")
			}
		}
	}
}
