package analysis

import (
	"maps"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// systemFacts holds what a system does that is wrong only in some company, and so
// is judged with the schedules that run it.
type systemFacts struct {
	System model.Name
	// Varies holds what a deterministic schedule would report.
	Varies []variation
	// Variables lists the package variables that it uses, whose initial values may vary.
	Variables []variableUse
	// Shares lists where it stores a package variable's references in the world,
	// and Writes where it writes behind the world's references.
	Shares, Writes []indirectAccess

	unusedWrites []string
}

// An indirectAccess is a place behind the references of a component or resource.
type indirectAccess struct {
	Type     model.Name
	Trail    solve.Trail
	Variable ir.Name // of a share
	Pos      model.Pos
}

func (s *subject) facts(all []solve.Effect) systemFacts {
	var facts systemFacts
	written, visible := map[model.Name]bool{}, true
	note := func(list *[]indirectAccess, e solve.Effect, t indirectAccess) {
		if !slices.ContainsFunc(*list, func(old indirectAccess) bool { old.Pos = t.Pos; return old == t }) {
			t.Pos = s.finding(e.Chain(), "").Pos
			*list = append(*list, t)
		}
	}
	for _, e := range all {
		r := s.region(e.Place)
		switch {
		case s.outside():
		case isUnknown(e):
			visible = false
		case e.Kind.IsVariation():
			s.noteVariation(&facts, e)
		case r == nil:
		case e.Kind == ir.Write || e.Kind == ir.AtomicWrite:
			written[r.data.Name] = true
			if e.Kind == ir.Write && r.role == storage && r.writable && r.behind(e.Place.Trail) && !s.lenient {
				note(&facts.Writes, e, indirectAccess{Type: r.data.Name, Trail: e.Place.Trail})
			}
		case e.Kind == ir.Keep && e.Kept.Origin == solve.Global:
			t := indirectAccess{Type: r.data.Name, Trail: e.Place.Trail + e.Route, Variable: e.Kept.Name}
			if r.role != storage {
				t.Type, t.Trail = s.bundleMember(e.Boxed, e.Route)
			}
			note(&facts.Shares, e, t)
		}
	}
	if s.system != nil && visible {
		unused := map[string]bool{}
		for _, a := range s.system.Accesses() {
			if a.Write && a.Data.Kind != model.Event && !written[a.Data.Name] {
				unused[spellData(a.Data, s.path)] = true
			}
		}
		facts.unusedWrites = slices.Sorted(maps.Keys(unused))
	}
	return facts
}

// bundleMember returns the component that a trail into a component or bundle leads
// to, and the rest of the trail.
func (p *Program) bundleMember(name ir.Name, trail solve.Trail) (model.Name, solve.Trail) {
	t := p.declaredType(name)
	if t == nil {
		return model.Name{}, trail
	}
	for _, m := range t.Members {
		if rest, ok := strings.CutPrefix(string(trail), m.Field+"."); ok {
			return p.bundleMember(irName(m.Data.Name), solve.Trail(rest))
		}
	}
	return t.Name, trail
}

func (c *checker) checkSchedules(pkg *model.Package) {
	for _, schedule := range pkg.Schedules {
		systems := slices.Clone(c.unit.systems)
		for _, path := range schedule.Uses {
			systems = append(systems, c.check(path).systems...)
		}
		for _, facts := range systems {
			for _, share := range facts.Shares {
				c.checkShare(schedule, facts.System, share, systems)
			}
		}
	}
}

// checkShare reports a package variable's memory that one system puts in the
// world and another writes there. A system that does both is reported as a writer.
func (c *checker) checkShare(schedule *model.Schedule, sharer model.Name, share indirectAccess, systems []systemFacts) {
	for _, writer := range systems {
		i := slices.IndexFunc(writer.Writes, func(w indirectAccess) bool {
			return w.Type == share.Type && strings.HasPrefix(string(w.Trail), string(share.Trail))
		})
		if i < 0 || writer.System == sharer && slices.ContainsFunc(c.unit.findings, func(f finding) bool { return f.Pos == writer.Writes[i].Pos }) {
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
