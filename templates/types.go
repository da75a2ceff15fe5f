package templates

import (
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/model"
)

// types emits the marker method of each declared type.
func (s *source) types() {
	if len(s.pkg.Types) == 0 {
		return
	}
	decls := s.helper("Decls", "")
	var fields []jen.Code
	for _, t := range s.pkg.Types {
		fields = append(fields, jen.Id(t.Name.Ident).Add(impl("Decl")))
	}
	s.doc("%s describes the package's types to the runtime. Their methods fill it, so that a variable's initialiser can use them.", decls)
	s.Var().Id(decls).Struct(fields...)
	for _, t := range s.pkg.Types {
		self := jen.Op("*").Id(t.Name.Ident)
		decl := jen.Op("&").Id(decls).Dot(t.Name.Ident)
		article := "a"
		if strings.ContainsAny(t.Kind.String()[:1], "aeiou") {
			article = "an"
		}
		s.doc("%s makes %s %s %s.", t.Kind.Method(), t.Name.Ident, article, t.Kind)
		s.Func().Params(self).Id(t.Kind.Method()).Params(self).Op("*").Add(impl("Decl")).Block(
			jen.If(jen.Op("!").Add(impl("Ready")).Call(decl)).Block(s.declaration(t, decl)),
			jen.Return(decl),
		)
	}
	s.registrations()
}

// declaration returns the call that fills decl.
func (s *source) declaration(t *model.Type, decl jen.Code) jen.Code {
	switch info, self := t.Kind.Info(), jen.Id(t.Name.Ident); {
	case t.Kind == model.State:
		return s.stateDeclaration(t, decl)
	case info.Wrapper != "":
		return impl(info.Declarer).Types(s.typ(t.Data), self).Call(decl, flags(t), jen.Lit(t.Inline))
	case info.Declarer != "":
		return impl(info.Declarer).Types(self).Call(decl, flags(t))
	case len(t.Hooks) > 0:
		return hookedDeclaration(t, decl)
	case t.References || t.Owns:
		return impl("DeclareTyped").Types(self).Call(decl, impl(info.Constant), flags(t))
	default:
		return impl("Declare").Call(decl, jen.Parens(jen.Op("*").Add(self)).Call(jen.Nil()), impl(info.Constant), flags(t))
	}
}

// registrations emits what lets a saved world be read before its types are used.
func (s *source) registrations() {
	var calls []jen.Code
	for _, t := range s.pkg.Types {
		if t.Kind.Info().Storage == model.InMembers {
			continue
		}
		args := []jen.Code{s.decl(t.Data)}
		for _, name := range t.Was {
			args = append(args, jen.Lit(name))
		}
		calls = append(calls, impl("Register").Call(args...))
	}
	if len(calls) > 0 {
		s.doc("Saved worlds find these types by name.")
		s.Func().Id("init").Params().Block(calls...)
	}
}

func flags(t *model.Type) jen.Code {
	var all *jen.Statement
	add := func(on bool, name string) {
		switch {
		case on && all == nil:
			all = impl(name)
		case on:
			all.Op("|").Add(impl(name))
		}
	}
	add(t.Enableable, "Enableable")
	add(t.Cascade, "Cascade")
	add(t.References, "References")
	add(t.Transient, "Transient")
	if all == nil {
		return jen.Lit(0)
	}
	return all
}
