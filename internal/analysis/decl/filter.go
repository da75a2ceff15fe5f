package decl

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// A column is a component that a query has as a field, or a system as a parameter.
type column struct {
	data     model.Data
	optional bool
	label    string
}

func has(list []model.Data, d model.Data) bool {
	return slices.ContainsFunc(list, func(e model.Data) bool { return e.Name == d.Name })
}

// A mention is a declared type where an option names it.
type mention struct {
	model.Data
	pos token.Pos
}

func dataOf(mentions []mention) []model.Data {
	var list []model.Data
	for _, m := range mentions {
		list = append(list, m.Data)
	}
	return list
}

// mentions resolves the values of an option that takes components. Only
// changed= takes resources too.
func (r *reader) mentions(s site, key string) []mention {
	want := expectation{noun: "component", remedy: "declare it with //ecs:component, or name its package", names: r.typeNames}
	var list []mention
	for _, w := range s.values[key] {
		outer, elem, generic := strings.Cut(w.text, "[")
		scope := generic && strings.HasSuffix(outer, model.Scoped.Info().Wrapper)
		if scope || generic && strings.HasSuffix(outer, model.Buffer.Info().Wrapper) {
			w.text = strings.TrimSuffix(elem, "]")
		}
		obj := r.lookup(w, want)
		if obj == nil {
			continue
		}
		if r.stateOf(obj) != nil {
			r.errorf(w.pos, "%s=%s is a value of a state, not a component; write in=%[2]s, enter=%[2]s or exit=%[2]s", key, w.text)
			continue
		}
		if _, ok := obj.(*types.TypeName); !ok {
			r.errorf(w.pos, "%s=%s is not a type; name a component", key, w.text)
			continue
		}
		kind, typ := wrapped(obj.Type())
		switch t, scope := r.declared(typ), scope || kind == model.Scoped; {
		case scope && (t == nil || t.Kind != model.State):
			r.errorf(w.pos, "%s= names the scope of %s, which is not a state; put //ecs:state above its declaration", key, w.text)
		case scope:
			r.use(t, w.pos)
			list = append(list, mention{t.Scope(), w.pos})
		case t == nil:
			r.faultOf(w.text, w.pos, "%s=%s is not a component; put //ecs:component above its declaration", key, w.text)
		case t.Kind.Info().Storage == model.PerWorld && key == "touched":
			r.errorf(w.pos, "touched=%s is %s, not a component; write changed=%[1]s", w.text, article(t.Kind.String()))
		case !t.Kind.IsComponent() && (t.Kind.Info().Storage != model.PerWorld || key != "changed"):
			r.errorf(w.pos, "%s=%s is %s; name a component", key, w.text, article(t.Kind.String()))
		case has(dataOf(list), t.Data):
			r.errorf(w.pos, "%s= names %s twice; remove one", key, r.show(t.Data))
		default:
			list = append(list, mention{r.use(t, w.pos), w.pos})
		}
	}
	return list
}

// readFilter reads with=, without= and any=, and reports what they contradict.
func (r *reader) readFilter(s site, owner string, columns []column) model.Filter {
	with, without := r.mentions(s, "with"), r.mentions(s, "without")
	f := model.Filter{With: dataOf(with), Without: dataOf(without), Any: dataOf(r.mentions(s, "any"))}
	contradiction := func(m mention, key, other, outcome string) {
		r.errorf(m.pos, "%s=%s contradicts %s of %s, %s; remove one of the two", key, r.show(m.Data), other, owner, outcome)
	}
	for _, m := range without {
		if has(f.With, m.Data) {
			contradiction(m, "without", "with="+r.show(m.Data), "so nothing would match")
		}
		if has(f.Any, m.Data) {
			contradiction(m, "without", "any="+r.show(m.Data), "which it could never satisfy")
		}
		for _, c := range columns {
			if c.data.Name == m.Name && c.optional {
				contradiction(m, "without", c.label, "which would always be nil")
			} else if c.data.Name == m.Name {
				contradiction(m, "without", c.label, "so nothing would match")
			}
		}
	}
	for _, m := range with {
		for _, c := range columns {
			if c.data.Name == m.Name && c.optional {
				contradiction(m, "with", "the optional "+c.label, "which would never be nil")
			}
		}
	}
	return f
}

// readSelection reads the filters and change filters of sys, whose parameters are known.
func (r *reader) readSelection(s site, sys *model.System) {
	var columns []column
	for _, p := range sys.Params {
		if p.Kind.Info().Scope == model.OwnRows {
			columns = append(columns, column{p.Data, p.Optional, p.Label()})
		}
	}
	sys.Filter = r.readFilter(s, "system "+sys.Name.Ident, columns)

	added, removed, touched := r.mentions(s, "added"), r.mentions(s, "removed"), r.mentions(s, "touched")
	var changed []mention
	for _, m := range r.mentions(s, "changed") {
		if m.References && !m.Handles {
			remedy := "tag its slices and maps `ecs:\"owned\"`, use touched=, or keep a version number in a component of its own"
			if m.Kind.Info().Storage == model.PerWorld {
				remedy = "keep a version number in a resource of its own, or send an event"
			}
			r.errorf(m.pos, "changed= compares bits, and %s holds references, behind which a change would go unseen; %s", r.show(m.Data), remedy)
		}
		if m.Kind.Info().Storage == model.PerWorld {
			sys.ChangedResources = append(sys.ChangedResources, m.Data)
		} else {
			changed = append(changed, m)
		}
	}
	sys.Added, sys.Removed, sys.Changed, sys.Touched = dataOf(added), dataOf(removed), dataOf(changed), dataOf(touched)

	switch kept := len(added)+len(changed) > 0; {
	case len(touched) > 0 && (kept || len(removed) > 0):
		r.errorf(touched[0].pos, "touched= picks chunks, and cannot be combined with added=, changed= or removed=, which pick entities; keep one sort")
	case len(removed) > 0 && kept:
		r.errorf(removed[0].pos, "removed= cannot be combined with added= or changed=; give it a system of its own")
	case len(removed) > 0 && sys.Mode == model.EachChunk:
		r.errorf(removed[0].pos, "removed= visits entities one by one, and system %s takes chunks; take per-entity parameters", sys.Name.Ident)
	}
	needed := sys.Required()
	for _, m := range removed {
		if has(needed, m.Data) {
			r.errorf(m.pos, "removed=%s visits entities that have lost it, but system %s requires it; take ecs.Old[%[1]s] for its last value", r.show(m.Data), sys.Name.Ident)
		}
	}
	watched := slices.Concat(added, changed, touched)
	for _, m := range watched {
		if has(sys.Filter.Without, m.Data) {
			r.errorf(m.pos, "watching %s contradicts without=%[1]s of system %s; remove one of the two, or use removed=", r.show(m.Data), sys.Name.Ident)
		}
	}
	// With several types, an entity needs only the one that changed.
	if len(watched) > 0 && !has(needed, watched[0].Data) &&
		!slices.ContainsFunc(watched, func(m mention) bool { return m.Name != watched[0].Name }) {
		sys.Filter.With = append(sys.Filter.With, watched[0].Data)
	}
}

// checkSelection reports filters that have nothing to select, and ecs.Old
// parameters that no filter feeds.
func (r *reader) checkSelection(s site, sys *model.System) {
	for _, key := range []string{"with", "without", "any", "added", "removed", "changed", "touched"} {
		if w := s.values[key]; sys.Mode == model.Once && len(w) > 0 && (key != "changed" || len(sys.Changed) > 0) {
			r.errorf(w[0].pos, "%s= selects entities, but system %s runs once; add a component or ecs.Entity parameter, or filter a query", key, sys.Name.Ident)
		}
	}
	for _, p := range sys.Params {
		if p.Kind == model.OldParam && !has(sys.Changed, p.Data) && !has(sys.Removed, p.Data) {
			r.errorAt(p.Pos, "system %s keeps no earlier value of %s for %s; add changed=%[2]s or removed=%[2]s", sys.Name.Ident, r.show(p.Data), p.Label())
		}
	}
}
