package analysis

import (
	"fmt"
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A hook runs alone, and is given the world. So it is checked as an exclusive system
// that writes its component, and that every schedule which sees the component may run.

// hooksOf returns the package's hooks, as such systems.
func hooksOf(pkg *model.Package) (hooks []*model.System) {
	for _, t := range pkg.Types {
		for _, method := range t.Hooks {
			name := t.Name
			name.Ident += "." + method
			hooks = append(hooks, &model.System{
				Name: name, Pos: t.Pos, Method: method, Mode: model.EachEntity, Phase: model.Update, Exclusive: true, Sync: true,
				Params: []model.Param{
					{Kind: model.ComponentParam, Form: model.Pointer, Data: t.Data, Write: true},
					{Kind: model.WorldParam, Form: model.Pointer},
					{Kind: model.EntityParam, Form: model.Value},
				},
			})
		}
	}
	return hooks
}

func systemsAndHooks(pkg *model.Package) []*model.System {
	return slices.Concat(pkg.Systems, hooksOf(pkg))
}

func (c *checker) checkHooks(pkg *model.Package) {
	for _, hook := range hooksOf(pkg) {
		c.unit.systems = append(c.unit.systems, c.checkHook(hook, hook.Pos))
	}
}

// checkHook is checkSystem for a hook.
func (c *checker) checkHook(hook *model.System, pos model.Pos) systemFacts {
	s := c.newSubject("hook "+hook.Name.From(c.path), irName(hook.Name), pos)
	s.system, s.lenient, s.hook, s.home = hook, true, true, hook.Name.Pkg
	facts := s.check(s.entry(hook.Params))
	facts.System, facts.Hook, facts.unusedWrites = hook.Name, true, nil
	return facts
}

// A world that a system makes for itself would run hooks there, beside the other systems.

var newWorld = ir.Name{Pkg: model.ECSPath, Ident: "NewWorld"}

// noticingNewWorld returns the models, and notes if the subject needs that of ecs.NewWorld.
func (s *subject) noticingNewWorld(models func(ir.Name) (library.Model, bool)) func(ir.Name) (library.Model, bool) {
	return func(name ir.Name) (library.Model, bool) {
		if name == newWorld && !s.lenient {
			s.makesWorld = site{Pos: s.pos, Pkg: s.path}
		}
		return models(name)
	}
}

// checkOwnWorlds reports the systems that make a world and are not exclusive, if any component has hooks.
func (w *whole) checkOwnWorlds() {
	for _, path := range w.packages {
		pkg := w.model(path)
		if pkg == nil {
			continue
		}
		i := slices.IndexFunc(pkg.Types, func(t *model.Type) bool { return len(t.Hooks) > 0 })
		if i < 0 {
			continue
		}
		t := pkg.Types[i]
		for _, sys := range w.systems {
			if sys.MakesWorld != (site{}) {
				w.reportRace(fmt.Sprintf("system %s makes a world of its own, which could run the hooks of %s beside other systems; make the system exclusive",
					sys.System.From(w.path), t.Name.From(w.path)), step{sys.MakesWorld, "calls ecs.NewWorld"}, step{site{Pos: t.Pos, Pkg: path}, "has hooks"})
			}
		}
	}
}
