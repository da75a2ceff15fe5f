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
		if sys.Instance == nil || !s.mayShare(sys) {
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
		s.doc("Other systems may be the same instances as these. Each gets a func of its own, by which App.Run tells it from them.")
		s.Func().Id("init").Params().Block(body...)
	}
}

// mayShare reports whether another system may be the same instance as sys: one of
// this package or, if the instance names nothing that this package declares, of any.
func (s *source) mayShare(sys *model.System) bool {
	own := sys.Instance.Func.Pkg == s.pkg.Path || slices.ContainsFunc(sys.Instance.Args, func(t model.Term) bool { return t.Name.Pkg == s.pkg.Path })
	return !own || slices.ContainsFunc(s.pkg.Systems, func(other *model.System) bool { return other != sys && mayBeSameInstance(sys, other) })
}

// mayBeSameInstance goes by the parameters, since one list of type arguments has several spellings.
func mayBeSameInstance(a, b *model.System) bool {
	return a.Func() == b.Func() && slices.EqualFunc(a.Params, b.Params, func(p, q model.Param) bool {
		return p.Kind == q.Kind && p.Data.Name == q.Data.Name && (p.Query == nil || p.Query.Name == q.Query.Name)
	})
}
