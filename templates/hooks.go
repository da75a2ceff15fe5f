package templates

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/model"
)

// hookedDeclaration returns the call that fills the decl of a component with hooks.
func hookedDeclaration(t *model.Type, decl jen.Code) jen.Code {
	args := []jen.Code{decl, flags(t)}
	for _, name := range model.HookNames {
		hook := jen.Nil()
		if slices.Contains(t.Hooks, name) {
			hook = jen.Func().Params(
				jen.Id("v").Op("*").Id(t.Name.Ident), jen.Id("w").Op("*").Add(impl("World")), jen.Id("e").Qual(model.ECSPath, "Entity"),
			).Values(jen.Id("v").Dot(name).Call(jen.Parens(jen.Op("*").Qual(model.ECSPath, "World")).Call(jen.Id("w")), jen.Id("e")))
		}
		args = append(args, jen.Line().Add(hook))
	}
	return impl("DeclareHooked").Call(append(args, jen.Line())...)
}
