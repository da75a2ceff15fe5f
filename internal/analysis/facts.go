package analysis

import (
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
	// Footprint includes those of its run conditions.
	Footprint footprint
	Split     bool
	// Open lists the calls to whose targets an importer may add.
	Open    []openCall
	Refused bool
	// Hook is set if System names a hook.
	Hook bool
	// MakesWorld is set if it calls ecs.NewWorld, and is not exclusive.
	MakesWorld site

	unusedWrites []model.Name
	restsOn      []model.Assumption
}

func (s *subject) facts(all []solve.Effect) systemFacts {
	facts := systemFacts{Open: s.open, MakesWorld: s.makesWorld, restsOn: s.restsOn}
	written, visible := map[model.Name]bool{}, true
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
			s.noteFirstComer(&facts, e)
		case e.Kind == ir.Poll: // it needs the right to write
			written[r.data.Name] = true
		}
	}
	if s.system != nil && visible {
		for _, a := range s.system.Accesses() {
			if a.Write && a.Data.Kind != model.Event && !written[a.Data.Name] && !slices.Contains(facts.unusedWrites, a.Data.Name) {
				facts.unusedWrites = append(facts.unusedWrites, a.Data.Name)
			}
		}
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
