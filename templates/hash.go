package templates

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/model"
)

// namespaces emits the constants, table and functions of each //ecs:hash type.
func (s *source) namespaces() {
	for _, n := range s.pkg.Namespaces {
		s.reserved[n.Name.Ident] = true
		s.hashConstants(n)
		table := s.hashTable(n)
		name, locals := n.Name.Ident, s.locals()
		h, text := locals.name("h"), locals.name("text")

		s.doc("String returns the text that %s stands for, or its number if that is unknown or the build has the tag ecsrelease.", h)
		s.Func().Params(jen.Id(h).Id(name)).Id("String").Params().String().Block(
			jen.Return(jen.Id(table).Dot("Format").Call(jen.Id(h))))

		s.doc("%s returns the %s for %s, or an error if another string has the same hash.", n.InternName(), name, text)
		s.Func().Id(n.InternName()).Params(jen.Id(text).String()).Params(jen.Id(name), jen.Error()).Block(
			jen.Return(jen.Id(table).Dot("Intern").Call(jen.Id(text))))

		s.doc("A compile error here means that the width of %s has changed: run go generate.", name)
		s.Var().Id("_").Op("=").Parens(jen.Op("*").Id(fmt.Sprint("uint", n.Bits))).Call(jen.Parens(jen.Op("*").Id(name)).Call(jen.Nil()))
	}
}

func (s *source) hashConstants(n *model.Namespace) {
	if len(n.Strings) == 0 {
		return
	}
	s.doc("The hashes of the strings that %s declares.", n.Name.Ident)
	s.Const().DefsFunc(func(g *jen.Group) {
		for _, h := range n.Strings {
			g.Id(h.Constant).Id(n.Name.Ident).Op("=").Add(hex(h.Value, n.Bits)).Commentf("%q", h.Text)
		}
	})
}

// hashTable emits the namespace's table and returns its name. As a variable it
// is ready before any initializer of the user's that needs it. The strings are
// in a branch on a constant, which the compiler drops from a release build.
func (s *source) hashTable(n *model.Namespace) string {
	strhash := func(ident string) *jen.Statement { return s.qual(model.StrhashPath, "strhash", ident) }
	name := n.Name.Ident
	texts := []jen.Code{jen.Lit(name)}
	var fingerprints []jen.Code
	for _, h := range n.Strings {
		texts = append(texts, jen.Lit(h.Text))
		fingerprints = append(fingerprints, keyed(h.Constant, hex(h.Fingerprint, 64)))
	}
	table := s.helper("Strings", name)
	s.Line()
	s.Var().Id(table).Op("=").Func().Params().Op("*").Add(strhash("Table")).Types(jen.Id(name)).Block(
		jen.If(strhash("Release")).Block(
			jen.Return(strhash("NewStrippedTable").Call(jen.Lit(name), jen.Map(jen.Id(name)).Uint64().Add(lines(fingerprints...))))),
		jen.Return(strhash("NewTable").Types(jen.Id(name)).Custom(jen.Options{Open: "(", Close: ")", Separator: ",", Multi: true}, texts...)),
	).Call()
	return table
}

func hex(value uint64, bits int) jen.Code { return jen.Op(fmt.Sprintf("0x%0*x", bits/4, value)) }
