package save

import (
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// A role is a kind of declared type. A file holds its index.
type role struct {
	kind store.Kind
	noun string
}

var roles = [...]role{
	{store.Plain, "component"}, {store.Shared, "shared component"}, {store.PerChunk, "chunk component"},
	{store.Buffer, "buffer"}, {store.Relation, "relation"}, {store.Resource, "resource"}, {store.Event, "event"},
}

func roleOf(t *store.Type) int {
	return slices.IndexFunc(roles[:], func(r role) bool { return r.kind == t.Kind })
}

// family returns Plain for any component, and any other kind as it is.
func family(k store.Kind) store.Kind {
	if k <= store.Relation {
		return store.Plain
	}
	return k
}

// A name identifies a declared type.
type name struct{ path, pkg, ident string }

func nameOf(t *store.Type) name {
	rt := t.Declared()
	pkg, _, _ := strings.Cut(rt.String(), ".")
	return name{rt.PkgPath(), pkg, rt.Name()}
}

func (n name) String() string { return n.pkg + "." + n.ident }
func (n name) full() string   { return n.path + "." + n.ident }

// A declared is a type of this program.
type declared struct {
	name
	typ *store.Type
	was []string
}

// declarations returns the program's types, by name.
func declarations() []declared {
	var all []declared
	for _, r := range store.Registry() {
		all = append(all, declared{nameOf(r.Type()), r.Type(), r.Was})
	}
	slices.SortFunc(all, func(a, b declared) int { return store.CompareTypes(a.typ, b.typ) })
	return all
}

// claims are the ways in which a type can answer to a saved name, best first.
var claims = [...]func(d declared, saved name) bool{
	func(d declared, saved name) bool { return d.path == saved.path && d.ident == saved.ident },
	func(d declared, saved name) bool { return slices.Contains(d.was, saved.full()) },
	func(d declared, saved name) bool { return d.path == saved.path && slices.Contains(d.was, saved.ident) },
	func(d declared, saved name) bool { return slices.Contains(d.was, saved.String()) },
	func(d declared, saved name) bool { return d.pkg == saved.pkg && d.ident == saved.ident },
	func(d declared, saved name) bool { return slices.Contains(d.was, saved.ident) },
	func(d declared, saved name) bool { return d.ident == saved.ident },
}

// A savedType is a row of a file's table of types.
type savedType struct {
	name
	role
	form *form
	typ  *store.Type // nil if the program has no place for it
	why  string      // it has none
	// conversion is made when the first value is read, since a type without values loses nothing.
	conversion *conversion
}

// resolve finds each saved type in the program. No type answers to two names,
// and nothing is guessed where two have the same claim.
func resolve(saved []savedType) {
	unclaimed := declarations()
	for _, claim := range claims {
		rivals := map[*store.Type]int{}
		answers := make([][]declared, len(saved))
		for i, s := range saved {
			for _, d := range unclaimed {
				if s.typ == nil && s.why == "" && family(d.typ.Kind) == family(s.kind) && claim(d, s.name) {
					answers[i] = append(answers[i], d)
					rivals[d.typ]++
				}
			}
		}
		for i, found := range answers {
			switch s := &saved[i]; {
			case len(found) == 0:
			case len(found) > 1:
				s.why = "which could be " + found[0].full() + " or " + found[1].full() + " (give one was=" + s.full() + ")"
			case rivals[found[0].typ] > 1:
				s.why = "which is one of several that could be " + found[0].full()
			case found[0].typ.Kind != s.kind:
				s.why = "which is now a " + roles[roleOf(found[0].typ)].noun
			default:
				s.typ = found[0].typ
			}
		}
		unclaimed = slices.DeleteFunc(unclaimed, func(d declared) bool { return rivals[d.typ] > 0 })
	}
	for i := range saved {
		if s := &saved[i]; s.typ == nil && s.why == "" {
			s.why = "which is not declared"
		}
	}
}
