package model

import (
	"slices"
	"strings"
)

// A StateValue is one constant in in=, enter= or exit=.
type StateValue struct {
	State Data
	Const Name
	// Number is its value in decimal, by which two names for one value are known.
	Number string
}

// Is reports whether two constants are the same value of the same state.
func (v StateValue) Is(other StateValue) bool {
	return v.State.Name == other.State.Name && v.Number == other.Number
}

// ByState returns the values of each state type, in the order that the types first come.
func ByState(values []StateValue) (groups [][]StateValue) {
	for _, v := range values {
		i := slices.IndexFunc(groups, func(g []StateValue) bool { return g[0].State.Name == v.State.Name })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], v)
	}
	return groups
}

// Exclude reports whether no world can meet both of two lists, each read as in= is.
func Exclude(a, b []StateValue) bool {
	return slices.ContainsFunc(ByState(a), func(group []StateValue) bool {
		named := slices.ContainsFunc(b, func(v StateValue) bool { return v.State.Name == group[0].State.Name })
		return named && !slices.ContainsFunc(b, func(v StateValue) bool { return slices.ContainsFunc(group, v.Is) })
	})
}

// States returns what holds whenever the system runs, to be read as in= is.
func (s *System) States() []StateValue {
	if len(ByState(s.On)) != 1 { // any one of several types may be the cause of a run
		return s.In
	}
	others := slices.DeleteFunc(slices.Clone(s.In), func(v StateValue) bool { return v.State.Name == s.On[0].State.Name })
	return append(others, s.On...)
}

// Apart reports whether states keep two systems of a phase from ever running in the same run of it.
func (s *System) Apart(other *System) bool { return Exclude(s.States(), other.States()) }

// Conditional reports whether the system may be left out when its phase runs.
func (s *System) Conditional() bool {
	return len(s.Conditions)+len(s.ChangedResources)+len(s.In)+len(s.On) > 0 || s.Every > 0
}

// When returns the options that decide whether the system runs, as its own package would write them.
func (s *System) When() (options []string) {
	add := func(key string, names []string) {
		if names != nil {
			options = append(options, key+"="+strings.Join(names, ","))
		}
	}
	constants := func(values []StateValue) (names []string) {
		for _, v := range values {
			names = append(names, v.Const.From(s.Name.Pkg))
		}
		return names
	}
	var conditions []string
	for _, c := range s.Conditions {
		name := c.Func.From(s.Name.Pkg)
		if c.Negate {
			name = "!" + name
		}
		conditions = append(conditions, name)
	}
	add(s.Phase.String(), constants(s.On))
	add("in", constants(s.In))
	add("if", conditions)
	if s.Every > 0 {
		add("every", []string{s.Every.String()})
	}
	return options
}
