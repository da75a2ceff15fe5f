package migrate

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// Family returns Plain for any component, Resource for a state, and any other kind as it is.
func Family(k store.Kind) store.Kind {
	if k.Traits().Component {
		return store.Plain
	}
	if k.PerWorld() {
		return store.Resource
	}
	return k
}

// FirstVersion returns the oldest version of the format that has a kind of type.
func FirstVersion(k store.Kind) byte {
	if k > store.Event {
		return 2
	}
	return 1
}

// A Name identifies a declared type.
type Name struct{ Path, Package, Ident string }

// NameOf returns the name of the type that carries the directive.
func NameOf(t *store.Type) Name {
	rt := t.Declared()
	pkg, _, _ := strings.Cut(rt.String(), ".")
	return Name{rt.PkgPath(), pkg, rt.Name()}
}

func (n Name) String() string { return n.Package + "." + n.Ident }

// Full has the import path in place of the package's name.
func (n Name) Full() string { return n.Path + "." + n.Ident }

// A Declared is a type of this program.
type Declared struct {
	Name
	Type *store.Type
	Was  []string
}

// Declarations returns the program's types, by name.
func Declarations() []Declared {
	var all []Declared
	for _, r := range store.Registry() {
		all = append(all, Declared{NameOf(r.Type()), r.Type(), r.Was})
	}
	slices.SortFunc(all, func(a, b Declared) int { return store.CompareTypes(a.Type, b.Type) })
	return all
}

// claims are the ways in which a type can answer to a saved name, best first.
var claims = [...]func(d Declared, saved Name) bool{
	func(d Declared, saved Name) bool { return d.Path == saved.Path && d.Ident == saved.Ident },
	func(d Declared, saved Name) bool { return slices.Contains(d.Was, saved.Full()) },
	func(d Declared, saved Name) bool { return d.Path == saved.Path && slices.Contains(d.Was, saved.Ident) },
	func(d Declared, saved Name) bool { return slices.Contains(d.Was, saved.String()) },
	func(d Declared, saved Name) bool { return d.Package == saved.Package && d.Ident == saved.Ident },
	func(d Declared, saved Name) bool { return slices.Contains(d.Was, saved.Ident) },
	func(d Declared, saved Name) bool { return d.Ident == saved.Ident },
}

// mistakenFor reports whether d is the tag ecs.Disabled and saved is not, or the other way round.
// Programs have types of that name too, and entities that had one of those must not fall asleep.
func (d Declared) mistakenFor(saved Name) bool {
	return d.Type.Disables() != (saved.String() == disabledName && strings.HasSuffix(saved.Path, "/runtime/ecs"))
}

const disabledName = "ecs.Disabled"

// A SavedType is a type as a binary file names it.
type SavedType struct {
	Name
	Kind store.Kind
	Type *store.Type // nil if the program has no place for it
	Why  string      // it has none
}

// becomes reports whether what was saved for a type of one kind has a place in a type of another.
func becomes(from, to store.Kind) bool {
	return from == to || from.Traits().Relates && to.Traits().Relates || from == store.Resource && to == store.State
}

// Resolve finds each saved type in the program. No type answers to two names,
// and nothing is guessed where two have the same claim.
func Resolve(saved []*SavedType) {
	unclaimed := Declarations()
	for _, claim := range claims {
		rivals := map[*store.Type]int{}
		answers := make([][]Declared, len(saved))
		for i, s := range saved {
			for _, d := range unclaimed {
				if s.Type == nil && s.Why == "" && Family(d.Type.Kind) == Family(s.Kind) && claim(d, s.Name) && !d.mistakenFor(s.Name) {
					answers[i] = append(answers[i], d)
					rivals[d.Type]++
				}
			}
		}
		for i, found := range answers {
			switch s := saved[i]; {
			case len(found) == 0:
			case len(found) > 1:
				s.Why = "which could be " + found[0].Full() + " or " + found[1].Full() + " (give one was=" + s.Full() + ")"
			case rivals[found[0].Type] > 1:
				s.Why = "which is one of several that could be " + found[0].Full()
			case !becomes(s.Kind, found[0].Type.Kind):
				s.Why = "which is now a " + found[0].Type.Noun
			default:
				s.Type = found[0].Type
			}
		}
		unclaimed = slices.DeleteFunc(unclaimed, func(d Declared) bool { return rivals[d.Type] > 0 })
	}
	for _, s := range saved {
		if s.Type == nil && s.Why == "" {
			s.Why = "which is not declared"
		}
	}
}

// Alike reports whether two keys are the same but for case and separators, as maxHP, max_hp and MAX-HP are.
func Alike(a, b string) bool {
	for {
		a, b = strings.TrimLeft(a, "_- "), strings.TrimLeft(b, "_- ")
		if a == "" || b == "" {
			return a == b
		}
		x, i := utf8.DecodeRuneInString(a)
		y, j := utf8.DecodeRuneInString(b)
		if unicode.ToLower(x) != unicode.ToLower(y) {
			return false
		}
		a, b = a[i:], b[j:]
	}
}

// Constant returns the bits of the value of a state that has a name, or of the only one whose name is [Alike]. It gives zero if there is none.
func Constant(s *shape.Shape, name string) (bits uint64, ok bool) {
	if i := slices.IndexFunc(s.Constants, func(c shape.Constant) bool { return c.Name == name }); i >= 0 {
		return s.Constants[i].Bits, true
	}
	alike := slices.DeleteFunc(slices.Clone(s.Constants), func(c shape.Constant) bool { return !Alike(c.Name, name) })
	if len(alike) != 1 {
		return 0, false
	}
	return alike[0].Bits, true
}

// belongs reports whether a type of kind k may be named where a scene has those of a family.
// A state and a scope are families of their own there, since a scope has its state's name.
func belongs(k, family store.Kind) bool {
	return k == family || Family(k) == family && k != store.Scope
}

// Answers returns the types of a family that best answer to a name as a person writes it.
//
// The tag ecs.Disabled answers to its bare name only if none of the program's own types does.
func Answers(declared []Declared, family store.Kind, text string) []Declared {
	i := slices.IndexFunc(declared, func(d Declared) bool { return d.Type.Disables() })
	if i < 0 || Alike(text, disabledName) || Alike(text, declared[i].Full()) {
		return bestAnswers(declared, family, text)
	}
	own := bestAnswers(slices.Delete(slices.Clone(declared), i, i+1), family, text)
	if own == nil && family == store.Plain && Alike(text, declared[i].Ident) {
		return declared[i : i+1]
	}
	return own
}

func bestAnswers(declared []Declared, family store.Kind, text string) []Declared {
	ident := text[strings.LastIndex(text, ".")+1:]
	spelt := func(spellings ...string) bool {
		return slices.ContainsFunc(spellings, func(s string) bool { return Alike(s, text) })
	}
	for _, answers := range []func(Declared) bool{
		func(d Declared) bool { return text == d.Full() },
		func(d Declared) bool { return text == d.String() || text == d.Ident },
		func(d Declared) bool { return spelt(d.Full(), d.String(), d.Ident) },
		func(d Declared) bool { return spelt(d.Was...) },
		func(d Declared) bool {
			return slices.ContainsFunc(d.Was, func(was string) bool {
				return spelt(d.Package+"."+was, was[strings.LastIndex(was, "/")+1:], was[strings.LastIndex(was, ".")+1:])
			})
		},
		func(d Declared) bool { return ident == d.Ident || slices.Contains(d.Was, ident) },
	} {
		found := slices.DeleteFunc(slices.Clone(declared), func(d Declared) bool { return !belongs(d.Type.Kind, family) || !answers(d) })
		if len(found) > 0 {
			return found
		}
	}
	return nil
}
