package templates

import (
	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/model"
)

// declarers are the functions of ecsimpl that describe each kind.
var declarers = [...]string{
	model.Plain: "Component", model.Shared: "Shared", model.PerChunk: "PerChunk", model.Buffer: "Buffer",
	model.Relation: "Relation", model.Bundle: "Bundle", model.Resource: "Resource", model.Event: "Event",
}

// types emits the marker method of each declared type.
func (s *source) types() {
	if len(s.pkg.Types) == 0 {
		return
	}
	decls := s.helper("Decls", "")
	s.doc("%s describes the package's types to the runtime. Each is filled on first use.", decls)
	s.Var().Id(decls).Index(jen.Lit(len(s.pkg.Types))).Add(impl("Decl"))
	for i, t := range s.pkg.Types {
		self := jen.Op("*").Id(t.Name.Ident)
		typeArgs := []jen.Code{s.typ(t.Data)}
		args := []jen.Code{jen.Op("&").Id(decls).Index(jen.Lit(i)), flags(t)}
		if t.Kind == model.Buffer {
			typeArgs, args = append(typeArgs, jen.Id(t.Name.Ident)), append(args, jen.Lit(t.Inline))
		}
		article := "a"
		if t.Kind == model.Event {
			article = "an"
		}
		s.doc("%s makes %s %s %s.", t.Kind.Method(), t.Name.Ident, article, t.Kind)
		s.Func().Params(self).Id(t.Kind.Method()).Params(self).Op("*").Add(impl("Decl")).Block(
			jen.Return(impl(declarers[t.Kind]).Types(typeArgs...).Call(args...)),
		)
	}
	s.registrations()
}

// registrations emits what lets a saved world be read before its types are used.
func (s *source) registrations() {
	var calls []jen.Code
	for _, t := range s.pkg.Types {
		if t.Kind == model.Bundle {
			continue
		}
		args := []jen.Code{jen.Parens(jen.Op("*").Id(t.Name.Ident)).Dot(t.Kind.Method())}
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
