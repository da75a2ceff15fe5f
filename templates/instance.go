package templates

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/model"
)

// funcOf returns the name of a system that is no method, or the instance that it is. Generated code
// never calls the var: the compiler could not inline that, and it may come to hold an unchecked func.
func (s *source) funcOf(sys *model.System) *jen.Statement {
	if sys.Instance == nil {
		return jen.Id(sys.Name.Ident)
	}
	return s.name(sys.Instance.Func).Index(s.shape(sys.Instance.Args))
}

// tellApart gives a func of its own to each var whose instance may be another system's too.
// They would otherwise be one value, which is all that App.Run is given.
func (s *source) tellApart(table string) {
	var body []jen.Code
	for i, sys := range s.pkg.Systems {
		if !slices.ContainsFunc(s.pkg.Systems, func(other *model.System) bool { return other != sys && mayBeSameInstance(sys, other) }) {
			continue
		}
		var params, args []jen.Code
		names := s.locals()
		for _, p := range sys.Params {
			name := names.name(p.Name)
			params, args = append(params, jen.Id(name).Add(s.paramType(p))), append(args, jen.Id(name))
		}
		literal, call := jen.Func().Params(params...), s.funcOf(sys).Call(args...)
		if sys.ReturnsError {
			literal, call = literal.Error(), jen.Return(call)
		}
		body = append(body,
			jen.Id(sys.Name.Ident).Op("=").Add(literal.Block(call)),
			jen.Id(table).Index(jen.Lit(i)).Dot("Own").Op("=").Id(sys.Name.Ident),
		)
	}
	if body != nil {
		s.doc("These systems share an instance. Each gets a func of its own, by which App.Run tells it from the others.")
		s.Func().Id("init").Params().Block(body...)
	}
}

// mayBeSameInstance goes by the parameters, since one list of type arguments has several spellings.
func mayBeSameInstance(a, b *model.System) bool {
	return a.Instance != nil && a.Func() == b.Func() && slices.EqualFunc(a.Params, b.Params, func(p, q model.Param) bool {
		return p.Kind == q.Kind && p.Data.Name == q.Data.Name && (p.Query == nil || p.Query.Name == q.Query.Name)
	})
}
