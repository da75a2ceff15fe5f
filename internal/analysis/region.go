package analysis

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A role says which rules apply to a region.
type role uint8

const (
	unrelated   role = iota // none: it is no part of the world
	storage                 // components, a resource or events
	rowCopy                 // a by-value field of a query's row
	handle                  // a parameter that is good only during the call
	commands                // the same, and it may be given provisional entities
	world                   // a *World
	scratch                 // an arena's memory
	provisional             // what a provisional entity is made to point to
	captured                // what a callback captured
	scheduled               // what the handle of a job is made to point to
)

// A region is memory that a system is given.
type region struct {
	role  role
	what  string // its name in a message
	data  model.Data
	owned ownedFields
	rows  *model.Rows // the entities, where a query limits them

	writable bool
	shallow  bool   // by parallel: what is behind its references is read-only
	single   bool   // it is one entity's component, or a resource
	declarer string // what declares it read-only, if not the system
	remedy   remedy // for a write, if it is not writable
}

// A remedy is the advice for a write to what is read-only.
type remedy struct {
	kind  remedyKind
	text  string
	param *types.Var // the by-value parameter, if the advice is to make it a pointer
}

type remedyKind uint8

const (
	avoidWrite      remedyKind = iota // no system can write it
	writeElsewhere                    // another kind of system can
	editDeclaration                   // this one can, if it declares so
)

var workOnACopy = remedy{kind: avoidWrite, text: "work on a copy"}

// redeclare returns the advice to edit a declaration, unless none can make d writable.
func redeclare(d model.Data, format string, args ...any) remedy {
	if info := d.Kind.Info(); info.Writers == model.NoWriters {
		return remedy{kind: avoidWrite, text: info.Remedy}
	}
	return remedy{kind: editDeclaration, text: fmt.Sprintf(format, args...) + " to write it"}
}

const entityColumn = "the column of entities"

// bufferItems leads from a Buffer to its elements.
const bufferItems = "ecsBuffer.*"

// behind reports whether trail leaves the world's storage.
func (r *region) behind(trail solve.Trail) bool { return r.owned.behind(trail) }

// spellData returns the type of a parameter or field that holds d, as package from writes it.
func spellData(d model.Data, from string) string {
	if d.Kind != 0 && d.Kind.Info().Wrapper != "" {
		return "ecs." + d.Kind.Info().Wrapper + "[" + d.Name.From(from) + "]"
	}
	return d.Name.From(from)
}

// add registers a region, and returns its name.
func (s *subject) add(r region) string {
	name := strconv.Itoa(len(s.regions))
	r.owned = s.ownership(r.data.Name).Owned
	s.regions[name] = &r
	return name
}

// region returns the region that a place lies in, or nil.
func (s *subject) region(place solve.Place) *region {
	if place.Origin != solve.Region {
		return nil
	}
	key := place.Region + place.Name.Pkg + place.Name.Ident + place.Of.Pkg + place.Of.Ident
	r := s.regions[key]
	if r == nil {
		r = s.queryFieldRegion(place.Region, s.path)
		if r == nil {
			r = s.worldRegion(place)
		}
		r.owned = s.ownership(r.data.Name).Owned
		s.regions[key] = r
	}
	return r
}

// aliased reports whether two regions may hold the same entity's component.
func (s *subject) aliased(a, b solve.Place) bool {
	x, y := s.region(a), s.region(b)
	return x != nil && y != nil && x.role == storage && y.role == storage &&
		(s.includes(a, y.data) || s.includes(b, x.data)) && !x.rows.Disjoint(y.rows)
}

// includes reports whether the region of a place is of type d, or is a copy that d may be part of.
func (s *subject) includes(place solve.Place, d model.Data) bool {
	if isListed(place) {
		return d.Kind != 0 && d.Kind.IsComponent()
	}
	return s.isOrBundles(s.region(place).data, d)
}

func (p *Program) isOrBundles(outer, d model.Data) bool {
	return outer.Name == d.Name || outer.Kind == model.Bundle &&
		slices.ContainsFunc(p.declaredType(irName(outer.Name)).Members, func(m model.Member) bool { return p.isOrBundles(m.Data, d) })
}

// worldRegion returns a region that the runtime's table names.
func (s *subject) worldRegion(place solve.Place) *region {
	if place.Region == library.JobRegion {
		return &region{role: scheduled}
	}
	r := &region{role: storage, writable: true, what: "a " + place.Region, single: place.Region == "resource"}
	if isListed(place) {
		r.what = "any component"
	}
	name := place.Name
	if name == bufferName {
		name = place.Of
	}
	if t := s.declaredType(name); t != nil {
		r.data, r.what = t.Data, spellData(t.Data, s.path)
	}
	return r
}
