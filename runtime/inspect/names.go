package inspect

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// A field is a part of a component, or the whole of it.
type field struct {
	component *store.Type
	index     []int
	typ       reflect.Type
}

// reader returns a function that gives the field in a row of c, which must have the component.
func (f field) reader(c store.ChunkInfo) func(row int) reflect.Value {
	column := c.Column(f.component)
	last := column.Len() - 1
	return func(row int) reflect.Value { return f.in(column.Index(min(row, last))) }
}

// in returns the field in a value of its component.
func (f field) in(v reflect.Value) reflect.Value {
	for _, i := range f.index {
		v = v.Field(i)
	}
	return v
}

// resolveField finds what a name such as Health.HP or sim.Health stands for.
func resolveField(census store.Census, name string) (field, error) {
	t, path, err := resolve(census, name)
	if err != nil {
		return field{}, err
	}
	out := field{component: t, typ: t.Go}
	for _, word := range path {
		if t.Kind == store.Buffer {
			return out, fmt.Errorf("%s is a buffer, whose elements cannot be searched; give its name alone", t)
		}
		f, ok := fieldOf(out.typ, word)
		if !ok {
			return out, fmt.Errorf("%s has no field %q; %s", out.typ, word, cmp.Or(foreignSyntax(word), offerFields(t)))
		}
		for _, i := range f.Index {
			if !isOpen(out.typ) {
				return out, fmt.Errorf("%s lies behind a pointer or a lock, where the inspector does not read; %s", name, offerFields(t))
			}
			out.typ, out.index = out.typ.Field(i).Type, append(out.index, i)
		}
	}
	return out, nil
}

// isOpen reports whether t is a struct whose fields may be read.
func isOpen(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && !synchronizes(t) && !holdsLock(t)
}

// resolve splits a name into a component, with or without its package, and the fields after it.
// The component may be left out if no other has such a field.
func resolve(census store.Census, name string) (*store.Type, []string, error) {
	words := strings.Split(name, ".")
	if slices.Contains(words, "") {
		return nil, nil, fmt.Errorf("%s has a dot with no name beside it; write a field as in Health.HP", name)
	}
	// A buffer's name and a generic type's have dots between their brackets.
	inBrackets := strings.Count(name[:strings.LastIndex(name, "]")+1], ".")
	for n := min(len(words), max(inBrackets+1, 2)); n > 0; n-- {
		switch found := components(census, strings.Join(words[:n], ".")); len(found) {
		case 0:
		case 1:
			return found[0], words[n:], nil
		default:
			return nil, nil, fmt.Errorf("%s may be %s or %s; give its package too", name, found[0], found[1])
		}
	}
	switch found := withField(census, name); len(found) {
	case 0:
		return nil, nil, unknownName(census, name)
	case 1:
		return found[0], words, nil
	default:
		return nil, nil, fmt.Errorf("%s may be %s.%[1]s or %[3]s.%[1]s; give its component too", name, shortName(found[0]), shortName(found[1]))
	}
}

// withField returns the components that have a field of that name to compare.
func withField(census store.Census, name string) (found []*store.Type) {
	for t := range census.Types {
		if t.Component && slices.ContainsFunc(comparablePaths(t), func(path string) bool { return strings.EqualFold(path, "."+name) }) {
			found = append(found, t)
		}
	}
	return found
}

// components returns the components of that name, in another case only if there are none in the same.
func components(census store.Census, name string) []*store.Type {
	var exact, loose []*store.Type
	for t := range census.Types {
		if !t.Component {
			continue
		}
		names := []string{t.String(), t.Declared().String(), t.Declared().Name(), shortName(t)}
		if slices.Contains(names, name) {
			exact = append(exact, t)
		} else if slices.ContainsFunc(names, func(n string) bool { return strings.EqualFold(n, name) }) {
			loose = append(loose, t)
		}
	}
	if exact != nil {
		return exact
	}
	return loose
}

var qualifier = regexp.MustCompile(`[^\[\],*]*\.`)

// shortName leaves out every package, between brackets too: Scope[Screen].
func shortName(t *store.Type) string {
	if name := t.String(); strings.Contains(name, "[") {
		return qualifier.ReplaceAllString(name, "")
	}
	return t.Go.Name()
}

// fieldOf returns the field of that name, in another case only if there is none in the same.
func fieldOf(t reflect.Type, name string) (reflect.StructField, bool) {
	if t.Kind() != reflect.Struct {
		return reflect.StructField{}, false
	}
	if f, ok := t.FieldByName(name); ok {
		return f, true
	}
	return t.FieldByNameFunc(func(n string) bool { return strings.EqualFold(n, name) })
}

// unknownName explains a name that is no component's.
func unknownName(census store.Census, name string) error {
	if advice := foreignSyntax(name); advice != "" {
		return fmt.Errorf("%s is not part of a search; %s", name, advice)
	}
	advice := "the archetypes list those there are"
	for t := range census.Types {
		if t.Kind == store.Resource && (strings.EqualFold(t.Go.Name(), name) || strings.EqualFold(t.String(), name)) {
			advice = "that is a resource, so look under Resources"
		}
	}
	return fmt.Errorf("no entity has had a component %q; %s", name, advice)
}

// habits are what other query languages have taught people to type.
var habits = []struct {
	syntax *regexp.Regexp
	advice string
}{
	{regexp.MustCompile(`(?i)^or$|\|`), `there is no "or", so search for one thing at a time`},
	{regexp.MustCompile(`[()]`), "leave out the parentheses, as all terms must hold"},
	{regexp.MustCompile(`(?i)^(and|with)$|[&;+]|^[^\[]*,|,[^\]]*$`), "put only spaces between terms, which must all hold"},
	{regexp.MustCompile(`(?i)^(not|without)$`), "to leave a component out, put a minus before it, as in -Frozen"},
	{regexp.MustCompile(`[:~]`), "compare with =, !=, <, <=, > or >="},
	{regexp.MustCompile(`^[^\[]*[*?]`), "there are no wildcards, so give the whole name"},
}

func foreignSyntax(word string) (advice string) {
	for _, h := range habits {
		if h.syntax.MatchString(word) {
			return h.advice
		}
	}
	return ""
}

const maxPaths = 8

// comparablePaths returns the first few parts of a component that can be
// compared and sorted, each as what follows the component's name: ".X", or "".
func comparablePaths(component *store.Type) (paths []string) {
	var walk func(t reflect.Type, path string)
	walk = func(t reflect.Type, path string) {
		switch {
		case len(paths) == maxPaths:
		case sortKeyOf(t) != nil:
			paths = append(paths, path)
		case isOpen(t) && !t.ConvertibleTo(timeType):
			for f := range t.Fields() {
				if f.Name != "_" {
					walk(f.Type, path+"."+f.Name)
				}
			}
		}
	}
	if component.Kind != store.Buffer {
		walk(component.Go, "")
	}
	return paths
}

// offerFields says what of a component can be compared.
func offerFields(t *store.Type) string {
	paths := comparablePaths(t)
	if paths == nil {
		return fmt.Sprintf("%s has no number, string, bool or entity to compare, so give its name alone", t)
	}
	return "compare " + shortName(t) + strings.Join(paths, " or "+shortName(t))
}
