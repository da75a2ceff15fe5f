package decl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// A system takes a default if it could have written that option itself. The rules for that are not
// stated again here: the system is read with the option, and it fits if no new error comes of it.

// overridden reports whether the system's own line, or a stronger set, settles what o would.
func overridden(o *defaultOption, own *directive, stronger []*defaultSet) bool {
	others := own.options()
	for _, set := range stronger {
		others = append(others, set.options...)
	}
	return slices.ContainsFunc(others, func(p *defaultOption) bool {
		return rivals(p.key, o.key) || excludes(p.key, o.key) || p.key == o.key && sameCondition(p.value, o.value)
	})
}

// withDefaultPlace returns s with its default phase=, enter= or exit=. Those are needed first, as other systems' orders depend on them.
func (all defaults) withDefaultPlace(s site) site {
	own, sets := s.directive, all.setsFor(s)
	for i, set := range sets {
		for _, o := range set.options {
			if slices.Contains(placeKeys, o.key) && !overridden(o, own, sets[:i]) {
				s = s.with(o)
			}
		}
	}
	return s
}

// withDefaults returns s, which has its default place, with the other defaults that fit. It lists them all in sys.
func (r *reader) withDefaults(s site, sys *model.System, sets []*defaultSet, order ownOrder) site {
	own := s.directive
	for i, set := range sets {
		conditions := len(s.values["if"])
		for _, o := range set.options {
			switch {
			case o.bad:
				continue
			case slices.Contains(own.values[o.key], o.value): // its place
			case overridden(o, own, sets[:i]):
				o.fits = true
				continue
			default:
				if why := r.misfit(s, sys, o, set, order); why != "" {
					o.misfit = cmp.Or(o.misfit, why)
					continue
				}
				s = s.with(o)
			}
			o.fits = true
			sys.Defaults = append(sys.Defaults, model.Default{Text: o.String(), Pos: r.pos(o.value.pos)})
		}
		// The wider condition is asked first, as the narrower may count on it.
		if list := s.values["if"]; len(list) > conditions {
			s.values["if"] = slices.Concat(list[conditions:], list[:conditions])
		}
	}
	return s
}

// misfit says why a system cannot take a default of a set, or returns "".
func (r *reader) misfit(s site, sys *model.System, o *defaultOption, set *defaultSet, order ownOrder) string {
	without, with := *sys, *sys
	before := r.trial(func() { r.readOptions(s, &without) })
	after := r.trial(func() { r.readOptions(s.with(o), &with) })
	// A system with a fault may fit once that is mended.
	o.fits = o.fits || len(before) > 0

	name := "system " + sys.Name.Ident
	switch o.key {
	case "parallel":
		if with.Mode != model.Once && !with.Exclusive {
			return "" // it is there to insist
		}
	case "simd":
		if with.SIMD && (with.Mode != model.EachEntity || !slices.ContainsFunc(with.Params, model.Param.IsColumn)) {
			return name + " is not called for each entity, so it has no kernel"
		}
	case "in":
		placedBySet := slices.ContainsFunc(set.options, func(p *defaultOption) bool {
			return slices.Contains(s.values[p.key], p.value) && slices.Contains(placeKeys, p.key)
		})
		if sys.Phase == model.Startup || sys.Phase.Transitional() && !placedBySet {
			return name + " runs only on " + sys.Phase.String()
		}
	case "after", "before":
		if why := r.misorder(sys, o, set, order); why != "" {
			return name + why
		}
	}
	for _, e := range after {
		if !slices.ContainsFunc(before, func(old model.Error) bool { return old.Pos == e.Pos && old.Msg == e.Msg }) {
			what, _, _ := strings.Cut(e.Msg, "; ")
			return what
		}
	}
	return ""
}

// misorder says why a default after= or before= would put a system in a cycle, to follow its name, or returns "".
func (r *reader) misorder(sys *model.System, o *defaultOption, set *defaultSet, order ownOrder) string {
	for _, p := range set.options {
		if p.key == o.key && !p.bad && r.systemNamed(p.value).Name == sys.Name {
			return " is named in it"
		}
	}
	other := r.systemNamed(o.value).Name
	if o.key == "after" && order.precedes(sys.Name, other) || o.key == "before" && order.precedes(other, sys.Name) {
		return " is ordered the other way"
	}
	return ""
}

// An ownOrder lists, for each system, those that the package's systems put after it by their own options.
type ownOrder map[model.Name][]model.Name

func (r *reader) readOwnOrder(sites []site) ownOrder {
	order := ownOrder{}
	r.trial(func() {
		for i, sys := range r.pkg.Systems {
			for _, o := range r.readOrder(sites[i], sys, "after") {
				order[o.System] = append(order[o.System], sys.Name)
			}
			for _, o := range r.readOrder(sites[i], sys, "before") {
				order[sys.Name] = append(order[sys.Name], o.System)
			}
		}
	})
	return order
}

func (order ownOrder) precedes(first, last model.Name) bool {
	seen := map[model.Name]bool{}
	for queue := []model.Name{first}; len(queue) > 0 && !seen[last]; queue = queue[1:] {
		if !seen[queue[0]] {
			seen[queue[0]], queue = true, append(queue, order[queue[0]]...)
		}
	}
	return seen[last]
}
