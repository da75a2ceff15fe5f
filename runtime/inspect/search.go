package inspect

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// A search is what the user typed to find entities. All of its terms must hold,
// but of several handles, or several archetypes, any one will do.
type search struct {
	handles    choice[entity.Entity] // the zero Entity stands for one that is not alive
	archetypes choice[int]
	components choice[*store.Type]
	tests      []test
}

// A choice is what a search asks for, and what it leaves out.
type choice[T comparable] struct{ with, without []T }

func (c *choice[T]) add(v T, not bool) {
	list := &c.with
	if not {
		list = &c.without
	}
	if !slices.Contains(*list, v) {
		*list = append(*list, v)
	}
}

// A test compares a field of a component.
type test struct {
	field
	passes func(reflect.Value) bool
}

// forRows returns the test for the rows of c. Of an entity's links, any one may pass.
func (t test) forRows(c store.ChunkInfo) func(row int) bool {
	if !t.component.Many {
		read := t.reader(c)
		return func(row int) bool { return t.passes(read(row)) }
	}
	return func(row int) bool {
		for link := range c.Links(t.component, row) {
			if t.passes(t.in(link)) {
				return true
			}
		}
		return false
	}
}

var handleSyntax = regexp.MustCompile(`^(\d+)(v0*[1-9]\d*)?$`)

func parseSearch(census store.Census, text string) (*search, error) {
	terms, err := splitTerms(text)
	if err != nil {
		return nil, err
	}
	s := new(search)
	for _, t := range terms {
		if err := s.add(census, t); err != nil {
			return nil, err
		}
	}
	for _, t := range s.components.without {
		if slices.Contains(s.components.with, t) {
			return nil, fmt.Errorf("%s is both asked for and left out; drop one of the two terms", t)
		}
	}
	return s, nil
}

func (s *search) add(census store.Census, t term) error {
	switch {
	case t.op != "":
		return s.addTest(census, t)
	case handleSyntax.MatchString(t.word):
		var e entity.Entity
		if c, row, ok := locate(census, t.word); ok {
			e = c.Entities()[row]
		}
		s.handles.add(e, t.not)
	case token(t.word).isValue():
		return fmt.Errorf("%s is no handle; write one as 12v1 or as 12, with spaces between several", t.word)
	case strings.HasPrefix(t.word, "#"):
		n, err := strconv.ParseUint(t.word[1:], 10, 31)
		if err != nil {
			return fmt.Errorf("%s is no archetype; give its number, as in #3, with spaces between several", t.word)
		}
		s.archetypes.add(int(n), t.not)
	default:
		f, err := resolveField(census, t.word)
		if err != nil {
			return err
		}
		if f.index != nil {
			return fmt.Errorf("%s is not a component; to test a field, compare it, as in %[1]s>0", t.word)
		}
		s.components.add(f.component, t.not)
	}
	return nil
}

func (s *search) addTest(census store.Census, t term) error {
	f, err := resolveField(census, t.word)
	if err != nil {
		return err
	}
	if f.component.Kind == store.Scope {
		// The page shows a scope as the name of its value, with no field.
		f.index, f.typ = []int{0}, f.component.Go.Field(0).Type
		t.operand, err = stateNumber(f.component.Shape(), t.operand)
		if err != nil {
			return fmt.Errorf("%s has no value %s; %w", t.word, t.operand, err)
		}
	}
	if sortKeyOf(f.typ) == nil {
		return fmt.Errorf("%s is not a number, string, bool or entity; name a field that is: %s", t.word, offerFields(f.component))
	}
	passes, err := comparison(f.typ, t.op, t.operand)
	if err != nil {
		return fmt.Errorf("%s, of type %s, cannot be compared with %s; %w", t.word, f.typ, t.operand, err)
	}
	s.components.add(f.component, false)
	s.tests = append(s.tests, test{f, passes})
	return nil
}

func (s *search) admits(a store.ArchetypeInfo) bool {
	has := func(t *store.Type) bool { return slices.Contains(a.Types(), t) }
	return (s.archetypes.with == nil || slices.Contains(s.archetypes.with, a.Number())) &&
		!slices.Contains(s.archetypes.without, a.Number()) &&
		!slices.ContainsFunc(s.components.with, func(t *store.Type) bool { return !has(t) }) &&
		!slices.ContainsFunc(s.components.without, has)
}

// filters reports whether s may leave out some rows of a chunk that it admits.
func (s *search) filters() bool { return s.tests != nil || s.handles.without != nil }

// filter removes from rows, of a chunk that s admits, those that s leaves out.
func (s *search) filter(c store.ChunkInfo, rows []int) []int {
	for _, t := range s.tests {
		passes := t.forRows(c)
		rows = slices.DeleteFunc(rows, func(row int) bool { return !passes(row) })
	}
	if s.handles.without == nil {
		return rows
	}
	return slices.DeleteFunc(rows, func(row int) bool { return slices.Contains(s.handles.without, c.Entities()[row]) })
}
