package decl

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/model"
)

func (r *reader) readSystems(sites []site) {
	defaults := r.readDefaults(sites)
	// All are named, with their phases, before after= and before= are resolved.
	var list []site
	var last *ast.FuncDecl
	for _, s := range sites {
		if s.keyword != systemKeyword {
			continue
		}
		if s.fn == last {
			r.errorf(s.pos, "%s already has //ecs:system; put all its options on one line", s.fn.Name.Name)
			continue
		}
		last, s = s.fn, defaults.withDefaultPlace(s)
		if sys := r.declareSystem(s); sys != nil {
			r.pkg.Systems = append(r.pkg.Systems, sys)
			r.own.systems[sys.Name.Ident] = sys
			list = append(list, s)
		}
	}
	r.checkDefaults(defaults)
	var order ownOrder // which only defaults are held to
	if len(defaults) > 0 {
		order = r.readOwnOrder(list)
	}
	for i, s := range list {
		sys := r.pkg.Systems[i]
		r.readOptions(r.withDefaults(s, sys, defaults.setsFor(s), order), sys)
	}
	r.reportMisfits(defaults)
}

// readOptions completes a system that declareSystem has made.
func (r *reader) readOptions(s site, sys *model.System) {
	sys.After, sys.Before = r.readOrder(s, sys, "after"), r.readOrder(s, sys, "before")
	sys.Conditions, sys.Was = r.readConditions(s), r.readFormerNames(s, sys)
	r.readWhen(s, sys)
	if r.callable(s, sys) {
		r.readSystem(s, sys)
	}
}

// declareSystem returns a system with its name and phase, or nil if it can have no name.
func (r *reader) declareSystem(s site) *model.System {
	id := s.fn.Name
	sys := &model.System{Name: r.local(id.Name), Pos: r.pos(id.Pos()), Phase: model.Update, Instance: s.instance}
	if s.fn.Recv.NumFields() > 0 {
		expr := s.fn.Recv.List[0].Type
		_, base := unwrap(r.Info.TypeOf(expr))
		if r.reportInvalid(base, expr) {
			return nil
		}
		t := r.declared(base)
		if t == nil || t.Kind != model.Resource {
			r.errorf(id.Pos(), "system %s is a method of %s, which is not a resource; make it a plain func with that as a parameter, or a method of a //ecs:resource type", id.Name, r.showType(base))
			return nil
		}
		sys.Method, sys.Name.Ident = id.Name, t.Name.Ident+"."+id.Name
	}
	if r.own.systems[sys.Name.Ident] != nil {
		r.errorf(id.Pos(), "%s redeclared in this package; rename one of the two", sys.Name.Ident)
		return nil
	}
	r.readPhase(s, sys)
	return sys
}

func (r *reader) readPhase(s site, sys *model.System) {
	for _, w := range s.values["phase"] {
		if i := slices.Index(phaseNames(), w.text); i >= 0 {
			sys.Phase = model.Phase(i)
		} else {
			r.errorf(w.pos, "unknown phase %s; %s", w.text, choosePhase(w.text))
		}
	}
	r.readTransition(s, sys)
}

func phaseNames() []string {
	var names []string
	for p := range model.NumPhases {
		if !p.Transitional() {
			names = append(names, p.String())
		}
	}
	return names
}

// callable reports whether generated code can call the system, and if not says why.
func (r *reader) callable(s site, sys *model.System) bool {
	switch fn, name := s.fn, sys.Name.Ident; {
	case s.variable != nil:
		return s.instance != nil
	case fn.Type.TypeParams != nil:
		r.errorAt(sys.Pos, "system %s is generic; move //ecs:system to a var for each instance, as in var %[1]sPosition = %[1]s[Position]", name)
	case fn.Name.Name == "_" || name == "init" || name == "main" && r.pkg.Name == "main":
		r.errorAt(sys.Pos, "%s cannot be a system, as Go reserves that name; rename it", name)
	case fn.Body == nil:
		r.errorAt(sys.Pos, "system %s has no body to check; call it from a system that is written in Go", name)
	default:
		return true
	}
	return false
}

func (r *reader) readSystem(s site, sys *model.System) {
	name := sys.Name.Ident
	if results := s.fn.Type.Results; results.NumFields() > 0 {
		t := r.typeOf(results.List[0].Type)
		sys.ReturnsError = results.NumFields() == 1 && t != nil && types.Identical(t, types.Universe.Lookup("error").Type())
		if !sys.ReturnsError {
			r.errorf(results.Pos(), "system %s may return only an error; write other results to a component or a resource", name)
		}
	}
	sys.Exclusive, sys.Sync = s.has("exclusive"), s.has("sync")
	sys.Serial, sys.Parallel, sys.Last = s.has("serial"), s.has("parallel"), s.has("last")
	r.readSIMD(s, sys)

	params := r.readParams(s.fn, name)
	r.readParamOptions(s, params)
	r.checkRepeats(name, params)
	for _, p := range params {
		if !p.bad {
			sys.Params = append(sys.Params, p.Param)
		}
	}
	r.readMode(sys)
	r.readSelection(s, sys)
	if len(sys.Params) < len(params) {
		return // the mode may be wrong, and all that follows from it
	}
	r.checkSelection(s, sys)
	r.checkParamsFitMode(sys)

	var remedy string
	sys.WhyNotSplit, remedy = r.whyNotSplit(sys)
	sys.Split = sys.WhyNotSplit == ""
	if sys.Parallel && !sys.Split {
		r.errorf(s.flags["parallel"], "system %s is marked parallel but cannot be split: %s; %s", name, sys.WhyNotSplit, remedy)
	}
}

func (r *reader) readSIMD(s site, sys *model.System) {
	sys.SIMD = s.has("simd")
	for _, w := range s.values["simd"] {
		switch {
		case w.text != "auto":
			r.errorf(w.pos, "unknown value %s of simd; write simd alone to insist on a kernel, or simd=auto for one where it pays", w.text)
		case sys.SIMD:
			r.errorf(w.pos, "simd is given both alone and as simd=auto; remove one")
		default:
			sys.AutoSIMD = true
		}
	}
}

// readMode derives from the parameters how often the function is called.
func (r *reader) readMode(sys *model.System) {
	var entity, chunk *model.Param
	for i, p := range sys.Params {
		switch {
		case !p.Kind.Info().PerEntity:
		case p.Form == model.Slice:
			chunk = &sys.Params[i]
		case p.Form == model.Pointer && p.Data.Kind.Info().Writers == model.ChunkSystems:
			sys.Mode = model.EachChunk
		case p.Uniform():
			sys.Mode = max(sys.Mode, model.EachEntity)
		default:
			entity = &sys.Params[i]
		}
	}
	switch {
	case entity != nil && chunk != nil:
		at := slices.MaxFunc([]model.Pos{entity.Pos, chunk.Pos}, model.Pos.Compare)
		r.errorAt(at, "system %s mixes entity and chunk parameters: %s is for one entity, and %s for a chunk; take only slices, or none", sys.Name.Ident, entity.Label(), chunk.Label())
		sys.Mode = model.EachEntity
	case entity != nil:
		sys.Mode = model.EachEntity
	case chunk != nil:
		sys.Mode = model.EachChunk
	}
}

// checkParamsFitMode reports the parameters that the system's mode rules out,
// and applies what a *ecs.World implies.
func (r *reader) checkParamsFitMode(sys *model.System) {
	once := sys.Mode == model.Once
	for _, p := range sys.Params {
		role := p.Label() + " of system " + sys.Name.Ident
		switch info := p.Kind.Info(); {
		case info.Scope == model.WholeWorld:
			sys.Exclusive, sys.Sync = true, true
			if !once {
				r.errorAt(p.Pos, "%s is a *ecs.World, which cannot be mixed with per-entity or chunk parameters; take *ecs.Commands instead, or loop over a query", role)
			}
		case p.Reduce && once:
			r.errorAt(p.Pos, "%s is in reduce=, but the system runs once and has nothing to merge; remove the option", role)
		case !info.Direct || !p.Write:
		case p.Data.Kind.Info().Writers == model.ChunkSystems && sys.Mode != model.EachChunk:
			r.errorAt(p.Pos, "%s could write the %s %s, which only a chunk system may; take it by value, or take slices of the other components", role, p.Data.Kind, r.show(p.Data))
		case p.Data.Kind.Info().Writers == model.NoWriters:
			r.errorAt(p.Pos, "%s could write %s, but %s is read-only in systems; take it by value or list it in readonly=, and %s", role, r.show(p.Data), article(p.Data.Kind.String()), p.Data.Kind.Info().Remedy)
		}
	}
}
