package templates

import (
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/model"
)

// stateDeclaration returns the call that fills the Decl of a state, and with it that of its ecs.Scope.
func (s *source) stateDeclaration(t *model.Type, decl jen.Code) jen.Code {
	args := []jen.Code{decl}
	for _, name := range t.Constants {
		args = append(args, impl("Constant").Call(jen.Lit(name), jen.Id(name)))
	}
	return impl(t.Kind.Info().Declarer).Types(s.typ(t.Data), s.typ(t.Scope())).Add(jen.Custom(jen.Options{Open: "(", Close: ")", Separator: ",", Multi: len(args) > 1}, args...))
}

// stateTests returns an expression for each state type in in=, all of which must hold.
func (r *runner) stateTests() (tests []jen.Code) {
	groups := model.ByState(r.sys.In)
	for _, group := range groups {
		state := r.resource(model.Param{Kind: model.ResourceParam, Data: group[0].State})
		test := jen.Null()
		for i, v := range group {
			if i > 0 {
				test.Op("||")
			}
			test.Op("*").Add(state).Op("==").Add(r.name(v.Const))
		}
		if len(group) > 1 && len(groups)+len(r.sys.Conditions) > 1 {
			test = jen.Parens(test)
		}
		tests = append(tests, test)
	}
	return tests
}

// describeWhen adds what enter=, exit= and every= tell the scheduler, and the text of all such options for people.
func (r *runner) describeWhen(lit *literal) {
	var on, options []jen.Code
	for _, v := range r.sys.On {
		on = append(on, impl("ValueOf").Call(r.decl(v.State), r.name(v.Const)))
	}
	lit.list("On", impl("StateValue"), on)
	if r.sys.Every > 0 {
		*lit = append(*lit, keyed("Every", jen.Op(strconv.FormatInt(int64(r.sys.Every), 10))))
	}
	for _, option := range r.sys.When() {
		options = append(options, jen.Lit(option))
	}
	lit.list("When", jen.String(), options)
}
