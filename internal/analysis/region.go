package analysis

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A role says which rules apply to a region.
type role uint8

const (
	other       role = iota // none: it is no part of the world
	storage                 // components, a resource or events
	rowCopy                 // a by-value field of a query's row
	handle                  // a parameter that is good only during the call
	commands                // the same, and it may be given provisional entities
	world                   // a *World
	scratch                 // an arena's memory
	provisional             // what a provisional entity is made to point to
)

// A region is memory that a system is given.
type region struct {
	role role
	what string // its name in a message
	data model.Data
	rows *model.Rows // the entities, where a query limits them

	writable bool
	sealed   bool   // by parallel: what is behind its references is read-only
	single   bool   // it is one entity's component, or a resource
	declarer string // what declares it read-only, if not the system
	remedy   string // how to get to write it
	param    int    // counts from 1 the by-value parameter that it is copied to
}

const entityColumn = "the column of entities"

// bufferItems leads from a Buffer to its elements.
const bufferItems = "ecsBuffer.*"

// behind reports whether trail leaves the world's storage.
func (r *region) behind(trail effects.Trail) bool {
	if r.data.Kind == model.Buffer {
		trail = effects.Trail(strings.TrimPrefix(string(trail), bufferItems))
	}
	return trail.Behind()
}

// spell returns the type of a parameter or field that holds d, as package from writes it.
func spell(d model.Data, from string) string {
	if d.Kind == model.Buffer {
		return "ecs.Buffer[" + d.Name.From(from) + "]"
	}
	return d.Name.From(from)
}

// fixedRemedy says how to change data that no declaration can make writable.
func fixedRemedy(d model.Data) string {
	switch d.Kind {
	case model.Shared, model.Relation:
		return "change it with ecs.Set"
	case model.Event:
		return "work on a copy, as other systems read the same event"
	}
	return ""
}

// A subject is a function to be checked, with the regions that it is given.
type subject struct {
	*checker
	who     string // "system Move"
	name    effects.Name
	pos     model.Pos
	system  *model.System // nil for a run condition, and for a function that is neither
	params  []model.Param
	lenient bool // only the rules for exclusive systems apply
	mayWait bool // it may wait for a goroutine
	regions map[string]*region
}

// add registers a region, and returns its name.
func (s *subject) add(r region) string {
	name := strconv.Itoa(len(s.regions))
	s.regions[name] = &r
	return name
}

// region returns the region that a place lies in, or nil.
func (s *subject) region(place effects.Place) *region {
	if place.Origin != effects.Region {
		return nil
	}
	key := place.Region + place.Name.Pkg + place.Name.Ident + place.Of.Pkg + place.Of.Ident
	r := s.regions[key]
	if r == nil {
		if r = s.fieldOf(place.Region, s.path); r == nil {
			r = s.throughWorld(place)
		}
		s.regions[key] = r
	}
	return r
}

// aliased reports whether two regions may hold the same entity's component.
func (s *subject) aliased(a, b effects.Place) bool {
	x, y := s.region(a), s.region(b)
	return x != nil && y != nil && x.role == storage && y.role == storage &&
		x.data.Name == y.data.Name && !x.rows.Disjoint(y.rows)
}

// throughWorld returns a region that the runtime's table names.
func (s *subject) throughWorld(place effects.Place) *region {
	r := &region{role: storage, writable: true, what: "a " + place.Region, single: place.Region == "resource"}
	name := place.Name
	if name == (effects.Name{Pkg: model.ECSPath, Ident: "Buffer"}) {
		name = place.Of
	}
	if t := s.declaredType(name); t != nil {
		r.data, r.what = t.Data, spell(t.Data, s.path)
	}
	return r
}

// entry returns the model of a call of the subject.
func (s *subject) entry() string {
	var setup, args []string
	for i, p := range s.params {
		arg, after := s.argument(i, p)
		args = append(args, arg)
		if after != "" {
			setup = append(setup, after)
		}
	}
	return strings.Join(append(setup, callModel(s.name, args...)), "; ")
}

func callModel(fn effects.Name, args ...string) string {
	return fmt.Sprintf("call(%q, %q, %s)", fn.Pkg, fn.Ident, strings.Join(args, ", "))
}

// argument returns the model of what parameter i is given, and any statement that goes with it.
func (s *subject) argument(i int, p model.Param) (arg, statement string) {
	data := region{role: storage, data: p.Data, what: spell(p.Data, s.path), writable: p.Write, remedy: s.remedy(p)}
	// handleTo returns a handle whose field points to r.
	handleTo := func(role role, field string, r region) (string, string) {
		h := fmt.Sprintf("empty(%q)", s.add(region{role: role, what: s.describeParam(i), writable: true}))
		if field == "" {
			return h, ""
		}
		return h, fmt.Sprintf("%s.%s |= region(%q)", h, field, s.add(r))
	}
	switch p.Kind {
	case model.ComponentParam, model.ResourceParam:
		data.single = p.Form == model.Pointer
		data.sealed = p.Kind == model.ComponentParam && s.system.Parallel
		if p.Form == model.Value {
			data.param = i + 1
		}
		arg = pointerOrCopy(s.add(data), p.Form != model.Value)
		if p.Reduce {
			statement = s.merge(i, arg, s.add(data))
		}
		return arg, statement
	case model.EntityParam:
		if p.Form == model.Slice {
			data.what = entityColumn
			return pointerOrCopy(s.add(data), true), ""
		}
	case model.OldParam:
		data.what = "the old " + data.what
		return "v{Value: " + pointerOrCopy(s.add(data), false) + "}", ""
	case model.LookupParam, model.EventReaderParam:
		return handleTo(handle, "rows", data)
	case model.QueryParam, model.RelatedParam, model.EventWriterParam, model.RandParam:
		return handleTo(handle, "", region{})
	case model.CommandsParam:
		return handleTo(commands, "spawned", region{role: provisional})
	case model.ArenaParam:
		return handleTo(handle, "memory", region{role: scratch, what: "arena memory", writable: true})
	case model.WorldParam:
		return handleTo(world, "", region{})
	}
	return "nil", ""
}

// merge returns the model of the call that merges part into the resource.
func (s *subject) merge(i int, part, total string) string {
	method, pointer := s.mergeMethod(i)
	return callModel(method, pointerOrCopy(total, pointer), "*"+part)
}

// remedy says how to get to write what a parameter gives read-only.
func (s *subject) remedy(p model.Param) string {
	what := spell(p.Data, s.path)
	switch {
	case s.system == nil || p.Kind == model.OldParam || p.Kind == model.TimeParam || p.Kind == model.EntityParam:
		return "work on a copy"
	case fixedRemedy(p.Data) != "":
		return fixedRemedy(p.Data)
	case p.Kind == model.LookupParam:
		return fmt.Sprintf("take %s ecs.LookupRW[%s] to write it", p.Name, what)
	case p.Data.Kind == model.PerChunk && s.system.Mode != model.EachChunk:
		return "only a chunk system can write it"
	case p.Form == model.Value:
		return fmt.Sprintf("take %s *%s to write it", p.Name, what)
	}
	return fmt.Sprintf("remove %s from readonly= to write it", p.Name)
}
