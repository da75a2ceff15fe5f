package inspect

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// A search is what the user typed to find entities. All of its terms must hold.
type search struct {
	handles       []string // any of them
	archetype     int      // or -1
	with, without []*store.Type
	tests         []test
}

// A test compares a field of a component.
type test struct {
	typ    *store.Type
	field  []int
	passes func(reflect.Value) bool
}

var (
	// A term is a word, or a comparison, which may have spaces and a quoted string.
	termSyntax   = regexp.MustCompile(`([^\s<>=!]+)\s*(<=|>=|!=|==|=|<|>)\s*("(?:[^"\\]|\\.)*"|\S*)|\S+`)
	handleSyntax = regexp.MustCompile(`^(\d+)(v\d+)?$`)
)

func parseSearch(census store.Census, text string) (*search, error) {
	s := &search{archetype: -1}
	for _, term := range termSyntax.FindAllStringSubmatch(text, -1) {
		var err error
		if term[2] == "" {
			err = s.addWord(census, term[0])
		} else {
			err = s.addTest(census, term[1], term[2], term[3])
		}
		if err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *search) addWord(census store.Census, word string) error {
	if handleSyntax.MatchString(word) {
		s.handles = append(s.handles, word)
		return nil
	}
	if digits, ok := strings.CutPrefix(word, "#"); ok {
		n, err := strconv.ParseUint(digits, 10, 31)
		if err != nil {
			return fmt.Errorf("%s is no archetype; give its number, as in #3", word)
		}
		s.archetype = int(n)
		return nil
	}
	list := &s.with
	if word[0] == '-' || word[0] == '!' {
		list, word = &s.without, word[1:]
	}
	t, path, err := resolve(census, word)
	switch {
	case err != nil:
		return err
	case len(path) > 0:
		return fmt.Errorf("%s is not a component; to test a field, compare it, as in %[1]s>0", word)
	}
	*list = append(*list, t)
	return nil
}

// resolve splits a name into a component, with or without its package, and the fields after it.
func resolve(census store.Census, name string) (*store.Type, []string, error) {
	words := strings.Split(name, ".")
	// The longest spelling is that of a buffer: ecs.Buffer[sim.Point].
	for n := min(len(words), 3); n > 0; n-- {
		switch found := components(census, strings.Join(words[:n], ".")); len(found) {
		case 0:
		case 1:
			return found[0], words[n:], nil
		default:
			return nil, nil, fmt.Errorf("%s may be %s or %s; give its package too", name, found[0], found[1])
		}
	}
	return nil, nil, fmt.Errorf("no entity has had a component %q; the archetypes list those there are", name)
}

// components returns the components of that name, in another case only if there are none in the same.
func components(census store.Census, name string) []*store.Type {
	var exact, loose []*store.Type
	for t := range census.Types {
		if !t.Component {
			continue
		}
		names := []string{t.String(), t.Declared().String(), t.Declared().Name()}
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

func (s *search) addTest(census store.Census, name, op, operand string) error {
	t, path, err := resolve(census, name)
	if err != nil {
		return err
	}
	at, field := t.Go, []int(nil)
	for _, word := range path {
		f, ok := fieldOf(at, word)
		if !ok {
			return fmt.Errorf("%s has no field %q", at, word)
		}
		for _, i := range f.Index {
			if at.Kind() != reflect.Struct || synchronizes(at) || holdsLock(at) {
				return fmt.Errorf("%s lies behind a pointer or a lock, where the inspector does not read", name)
			}
			at, field = at.Field(i).Type, append(field, i)
		}
	}
	passes, err := comparison(at, op, operand)
	if err != nil {
		return fmt.Errorf("%s, of type %s, cannot be compared with %q; %w", name, at, operand, err)
	}
	s.with, s.tests = append(s.with, t), append(s.tests, test{t, field, passes})
	return nil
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

// comparison returns the test "v op operand" for values of type t. Its error is advice.
func comparison(t reflect.Type, op, operand string) (func(reflect.Value) bool, error) {
	advise := func(failed error, what string) error {
		if failed != nil {
			return fmt.Errorf("give %s", what)
		}
		return nil
	}
	switch zero := reflect.Zero(t); {
	case zero.CanInt():
		n, err := strconv.ParseInt(operand, 0, 64)
		return compare(reflect.Value.Int, op, n), advise(err, "a whole number")
	case zero.CanUint():
		n, err := strconv.ParseUint(operand, 0, 64)
		return compare(reflect.Value.Uint, op, n), advise(err, "a whole number from 0")
	case zero.CanFloat():
		x, err := strconv.ParseFloat(operand, t.Bits())
		return compare(reflect.Value.Float, op, x), advise(err, "a number")
	case t.Kind() == reflect.Bool:
		b, err := strconv.ParseBool(operand)
		return compare(func(v reflect.Value) string { return strconv.FormatBool(v.Bool()) }, op, strconv.FormatBool(b)), advise(err, "true or false")
	case t.Kind() == reflect.String:
		if text, err := strconv.Unquote(operand); err == nil {
			operand = text
		}
		return compare(reflect.Value.String, op, operand), nil
	case t.Kind() == reflect.Struct && t.ConvertibleTo(entityType):
		var e entity.Entity
		err := e.UnmarshalText([]byte(operand))
		return compare(entityBits, op, entity.Bits(e)), advise(err, "a handle, as in 12v1, or none")
	}
	return nil, errors.New("name a field that is a number, string, bool or entity")
}

func entityBits(v reflect.Value) uint64 { return entity.Bits(*as[entity.Entity](v)) }

// compare differs from Go's operators in one way: NaN equals NaN, so that it can be searched for.
func compare[T cmp.Ordered](read func(reflect.Value) T, op string, operand T) func(reflect.Value) bool {
	switch op {
	case "<":
		return func(v reflect.Value) bool { return read(v) < operand }
	case "<=":
		return func(v reflect.Value) bool { return read(v) <= operand }
	case ">":
		return func(v reflect.Value) bool { return read(v) > operand }
	case ">=":
		return func(v reflect.Value) bool { return read(v) >= operand }
	}
	equal := op != "!="
	return func(v reflect.Value) bool { return (cmp.Compare(read(v), operand) == 0) == equal }
}

func (s *search) admits(a store.ArchetypeInfo) bool {
	has := func(t *store.Type) bool { return slices.Contains(a.Types(), t) }
	return (s.archetype < 0 || s.archetype == a.Number()) &&
		!slices.ContainsFunc(s.with, func(t *store.Type) bool { return !has(t) }) && !slices.ContainsFunc(s.without, has)
}

// filter removes from rows, of a chunk that s admits, those that fail a test.
func (s *search) filter(c store.ChunkInfo, rows []int) []int {
	for _, t := range s.tests {
		column := c.Column(t.typ)
		last := column.Len() - 1
		rows = slices.DeleteFunc(rows, func(row int) bool {
			v := column.Index(min(row, last))
			for _, i := range t.field {
				v = v.Field(i)
			}
			return !t.passes(v)
		})
	}
	return rows
}
