package model

import "slices"

// An Access is one way in which a system uses a component, resource or event.
type Access struct {
	Data  Data
	Write bool
	// Value is set when the system sees the value, and so can follow its
	// references. A filter sees only presence, enable bits and versions.
	Value bool
	// Behind is set when it may also write what those references reach.
	Behind bool
	// Rows limits the access to some entities. It is nil when any entity may be
	// touched, and for resources and events.
	Rows *Rows
	// Via names the parameter or option that gives the access.
	Via string
}

// Rows is what a filter proves about the archetypes that it matches. Enableable
// components are left out, as they prove nothing about where a row is stored.
type Rows struct {
	Requires, Excludes []Name
}

// Disjoint reports whether no entity can be in both r and other. A nil Rows
// stands for every entity.
func (r *Rows) Disjoint(other *Rows) bool {
	if r == nil || other == nil {
		return false
	}
	return r.needsOneOf(other.Excludes) || other.needsOneOf(r.Excludes)
}

func (r *Rows) needsOneOf(names []Name) bool {
	return slices.ContainsFunc(names, func(n Name) bool { return slices.Contains(r.Requires, n) })
}

func newRows(required, excluded []Data) *Rows {
	names := func(list []Data) (out []Name) {
		for _, d := range list {
			if !d.Enableable {
				out = append(out, d.Name)
			}
		}
		return out
	}
	return &Rows{Requires: names(required), Excludes: names(excluded)}
}

// Required returns the components that every entity that matches the query has.
func (q *Query) Required() []Data {
	required := slices.Clone(q.Filter.With)
	for _, f := range q.Fields {
		if !f.Entity && !f.Optional {
			required = append(required, f.Data)
		}
	}
	return required
}

// Required returns the components that every entity that the system visits has.
func (s *System) Required() []Data {
	required := slices.Clone(s.Filter.With)
	for _, p := range s.Params {
		if p.Kind.Info().Scope == OwnRows && !p.Optional {
			required = append(required, p.Data)
		}
	}
	return required
}

// Rows returns the entities that the query can match.
func (q *Query) Rows() *Rows { return newRows(q.Required(), q.Filter.Without) }

// Rows returns the entities that a per-entity or chunk system can visit.
func (s *System) Rows() *Rows { return newRows(s.Required(), s.Filter.Without) }

// Accesses returns all that the system's parameters and options let it read or
// write. A *ecs.World is not listed: it makes the system Exclusive.
func (s *System) Accesses() []Access {
	rows := s.Rows()
	var out []Access
	for _, p := range s.Params {
		out = append(out, s.AccessesBy(p, p.Label())...)
	}
	out = append(out, s.Filter.accesses(rows, "a filter")...)

	read := func(list []Data, rows *Rows, via string) {
		for _, d := range list {
			out = append(out, Access{Data: d, Rows: rows, Via: via})
		}
	}
	// The exact filters keep a baseline of every entity that has the type.
	read(s.Added, nil, "added=")
	read(s.Removed, nil, "removed=")
	read(s.Changed, nil, "changed=")
	read(s.ChangedResources, nil, "changed=")
	read(s.Touched, rows, "touched=")
	for _, values := range ByState(s.In) {
		out = append(out, Access{Data: values[0].State, Via: "in="})
	}

	for _, c := range s.Conditions {
		for _, p := range c.Params {
			out = append(out, s.AccessesBy(p, "if="+c.Func.From(s.Name.Pkg))...)
		}
	}
	return out
}

// AccessesBy returns the accesses that one parameter gives, under the name via.
func (s *System) AccessesBy(p Param, via string) []Access {
	a := Access{Data: p.Data, Write: p.Write, Value: true, Behind: p.Write && p.Data.References, Via: via}
	switch p.Kind.Info().Scope {
	case NoValues, WholeWorld:
		return nil
	case QueryRows:
		return p.Query.accesses(via)
	case OwnRows:
		a.Rows, a.Behind = s.Rows(), a.Behind && !s.Shallow(p.Data)
	case NewValues:
		a.Value, a.Behind = false, false
	case AllValues:
	default:
		panic(p.Kind.Info().Noun + " has no scope")
	}
	return []Access{a}
}

// Shallow reports whether the system may not write behind the references of d, a component of
// its own entities, even if it may write d: other workers may be using what they reach.
func (s *System) Shallow(d Data) bool { return s.Parallel || s.Split && d.Handles }

func (q *Query) accesses(via string) []Access {
	rows := q.Rows()
	var out []Access
	for _, f := range q.Fields {
		if !f.Entity {
			out = append(out, Access{
				Data: f.Data, Write: f.Write, Value: true, Behind: f.Write && f.Data.References, Rows: rows, Via: via,
			})
		}
	}
	return append(out, q.Filter.accesses(rows, "a filter of "+via)...)
}

// accesses returns the filter's reads of enable bits. The presence of any other
// component changes only at barriers.
func (f Filter) accesses(rows *Rows, via string) []Access {
	var out []Access
	for _, d := range slices.Concat(f.With, f.Without, f.Any) {
		if d.Enableable {
			out = append(out, Access{Data: d, Rows: rows, Via: via})
		}
	}
	return out
}
