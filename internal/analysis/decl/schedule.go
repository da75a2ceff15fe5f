package decl

import (
	"go/token"
	"slices"

	"github.com/ecsgen/ecsgen/internal/model"
)

// defaultSchedule is the variable that a package gets when it names none.
const defaultSchedule = "Schedule"

func (r *reader) readSchedules(sites []site) {
	explicit := false
	for _, s := range sites {
		if s.keyword == scheduleKeyword {
			explicit = true
			r.readSchedule(s)
		}
	}
	if !explicit && len(r.pkg.Systems) > 0 {
		r.pkg.Schedules = []*model.Schedule{{Name: defaultSchedule, Pos: r.pkg.Systems[0].Pos, Implicit: true}}
	}
}

func (r *reader) readSchedule(s site) {
	sched := &model.Schedule{Name: s.name.text, Pos: r.pos(s.pos), Strict: s.has("strict"), Saved: s.has("saved"), Determinism: r.readDeterminism(s)}
	for _, w := range s.values["order"] {
		if orders := []string{"source", "dataflow"}; !slices.Contains(orders, w.text) {
			r.errorf(w.pos, "unknown order %s; %s", w.text, choose(w.text, orders, "the orders are"))
		}
		sched.Dataflow = w.text == "dataflow"
	}
	for _, w := range s.values["uses"] {
		if w.text == r.pkg.Name && len(r.packagesNamed(s.file, w.text)) == 0 {
			r.errorf(w.pos, "uses=%s is this package, whose systems always run, last; remove it", w.text)
			continue
		}
		switch p := r.packageNamed(s.file, w); {
		case p == nil:
		case slices.Contains(sched.Uses, p.Path()):
			r.errorf(w.pos, "uses= names %s twice; remove one", p.Path())
		case len(r.index(p.Path()).systems) == 0 && len(r.otherSystems(p.Path())) > 0:
		case len(r.index(p.Path()).systems) == 0:
			r.errorf(w.pos, "package %s has no systems to run; remove it from uses=, as its components work without that", w.text)
		default:
			sched.Uses = append(sched.Uses, p.Path())
		}
	}
	switch name := sched.Name; {
	case name == "":
		r.errorf(s.pos, "//ecs:schedule needs the name of the variable to generate; write it first, as in //ecs:schedule Game")
	case !token.IsIdentifier(name) || name == "_" || name == "init" || name == "main":
		r.errorf(s.name.pos, "%s cannot be the name of a variable; choose another for the schedule", name)
	default:
		r.pkg.Schedules = append(r.pkg.Schedules, sched)
	}
}

var determinismLevels = map[string]model.Determinism{"machine": model.SameMachine, "portable": model.Portable}

func (r *reader) readDeterminism(s site) (level model.Determinism) {
	if s.has("deterministic") {
		level = model.Warned
	}
	for _, w := range s.values["deterministic"] {
		level = determinismLevels[w.text]
		if level == model.Unchecked {
			r.errorf(w.pos, "unknown level %s of deterministic; %s", w.text, choose(w.text, sortedKeys(determinismLevels), "the levels are"))
		} else if s.has("deterministic") {
			r.errorf(s.flags["deterministic"], "deterministic is given both with and without a level; remove one")
		}
	}
	return level
}
