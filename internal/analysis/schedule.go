package analysis

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A conduct holds what a system does that is wrong only in some company, and so
// is judged with the schedules that run it.
type conduct struct {
	System model.Name
	// Varies holds what a deterministic schedule would report.
	Varies []variation
	// Shares lists where it stores a package variable's references in the world,
	// and Writes where it writes behind the world's references.
	Shares, Writes []touch

	unusedWrites []string
}

// A variation is a finding for a deterministic schedule.
type variation struct {
	model.Error
	// Sum is the place of a fused sum. However many systems reach it, it takes one edit.
	Sum model.Pos
}

// A touch is a place behind the references of a component or resource.
type touch struct {
	Type     model.Name
	Trail    effects.Trail
	Variable effects.Name // of a share
	Pos      model.Pos
}

func (s *subject) conduct(all []effects.Effect) conduct {
	var did conduct
	written, visible := map[model.Name]bool{}, true
	note := func(list *[]touch, e effects.Effect, t touch) {
		if !slices.ContainsFunc(*list, func(old touch) bool { old.Pos = t.Pos; return old == t }) {
			t.Pos = s.finding(e.Chain(), "").Pos
			*list = append(*list, t)
		}
	}
	for _, e := range all {
		r := s.region(e.Place)
		switch {
		case s.outside():
		case isUnseen(e):
			visible = false
		case e.Kind == effects.Varying || e.Kind == effects.MapOrder || e.Kind == effects.Fusion:
			if message := s.varies(e); message != "" {
				did.vary(s, e, message)
			}
		case r == nil:
		case e.Kind == effects.Write || e.Kind == effects.AtomicWrite:
			if written[r.data.Name] = true; e.Kind == effects.Write && r.role == storage && r.writable && r.behind(e.Place.Trail) && !s.lenient {
				note(&did.Writes, e, touch{Type: r.data.Name, Trail: e.Place.Trail})
			}
		case e.Kind == effects.Keep && e.Kept.Origin == effects.Global:
			t := touch{Type: r.data.Name, Trail: e.Place.Trail + e.Route, Variable: e.Kept.Name}
			if r.role != storage {
				t.Type, t.Trail = s.member(e.Boxed, e.Route)
			}
			note(&did.Shares, e, t)
		}
	}
	if s.system != nil && visible {
		unused := map[string]bool{}
		for _, a := range s.system.Accesses() {
			if a.Write && a.Data.Kind != model.Event && !written[a.Data.Name] {
				unused[spell(a.Data, s.path)] = true
			}
		}
		did.unusedWrites = slices.Sorted(maps.Keys(unused))
	}
	return did
}

func (did *conduct) vary(s *subject, e effects.Effect, message string) {
	chain := e.Chain()
	v := variation{Error: s.finding(chain, message).Error}
	if e.Kind == effects.Fusion && len(chain) > 1 {
		v.Sum = modelPos(chain[len(chain)-1].Position)
	}
	if !slices.ContainsFunc(did.Varies, func(old variation) bool { return old.Pos == v.Pos && old.Msg == v.Msg }) {
		did.Varies = append(did.Varies, v)
	}
}

// member returns the component that a trail into a component or bundle leads
// to, and the rest of the trail.
func (p *Program) member(name effects.Name, trail effects.Trail) (model.Name, effects.Trail) {
	t := p.declaredType(name)
	if t == nil {
		return model.Name{}, trail
	}
	for _, m := range t.Members {
		if rest, ok := strings.CutPrefix(string(trail), m.Field+"."); ok {
			return p.member(funcName(m.Data.Name), effects.Trail(rest))
		}
	}
	return t.Name, trail
}

// varies returns what a deterministic schedule has against e, or "".
func (s *subject) varies(e effects.Effect) string {
	if sys := s.system; sys != nil {
		changesWorld := slices.ContainsFunc(sys.Accesses(), func(a model.Access) bool { return a.Write }) ||
			slices.ContainsFunc(sys.Params, func(p model.Param) bool { return p.Kind == model.WorldParam || p.Kind == model.CommandsParam })
		// A kernel rounds every product, and what only draws cannot change a run.
		if sys.SIMD && e.Kind == effects.Fusion || sys.Phase == model.Draw && !changesWorld {
			return ""
		}
	}
	remedy := "use ecs.Time, *ecs.Rand or a resource"
	switch e.Kind {
	case effects.MapOrder:
		remedy = "range over slices.Sorted(maps.Keys(m))"
	case effects.Fusion:
		remedy = "some processors fuse the two, so convert the product, as in float32(x*y) + z"
	}
	return fmt.Sprintf("%s, though its schedule is deterministic; %s", s.inChain(e), remedy)
}

func (c *checker) checkSchedules(pkg *model.Package) {
	for _, schedule := range pkg.Schedules {
		systems := slices.Clone(c.unit.systems)
		for _, path := range schedule.Uses {
			systems = append(systems, c.check(path).systems...)
		}
		for _, did := range systems {
			if schedule.Deterministic {
				c.checkDeterministic(schedule, did)
			}
			for _, share := range did.Shares {
				c.checkShare(schedule, did.System, share, systems)
			}
		}
	}
}

func (c *checker) checkDeterministic(schedule *model.Schedule, did conduct) {
	for _, v := range did.Varies {
		if v.Sum != (model.Pos{}) && c.fused[v.Sum] {
			continue
		}
		c.fused[v.Sum] = true
		e := v.Error
		if did.System.Pkg != c.path {
			notes := e.Notes
			if len(notes) == 0 {
				notes = []model.Note{{Pos: e.Pos, Msg: "here"}}
			}
			e = model.Error{Pos: schedule.Pos, Msg: fmt.Sprintf("in package %s, %s", did.System.PkgName, e.Msg), Notes: notes}
		}
		c.reportError(e)
	}
}

// checkShare reports a package variable's memory that one system puts in the
// world and another writes there. A system that does both is reported as a writer.
func (c *checker) checkShare(schedule *model.Schedule, sharer model.Name, share touch, systems []conduct) {
	for _, writer := range systems {
		i := slices.IndexFunc(writer.Writes, func(w touch) bool {
			return w.Type == share.Type && strings.HasPrefix(string(w.Trail), string(share.Trail))
		})
		if i < 0 || writer.System == sharer && c.blamedAt(writer.Writes[i].Pos) {
			continue
		}
		write := writer.Writes[i]
		e := model.Errorf(schedule.Pos, "system %s shares package variable %s with %s, where system %s writes it; store a clone",
			sharer.From(c.path), c.spellName(share.Variable), share.Type.From(c.path), writer.System.From(c.path))
		e.Notes = []model.Note{{Pos: share.Pos, Msg: "shares it"}, {Pos: write.Pos, Msg: "writes it"}}
		if sharer.Pkg == c.path {
			e.Pos = share.Pos
		} else if writer.System.Pkg == c.path {
			e.Pos = write.Pos
		}
		c.reportError(e)
		return
	}
}

func (c *checker) blamedAt(pos model.Pos) bool {
	return slices.ContainsFunc(c.unit.findings, func(f finding) bool { return f.Pos == pos })
}
