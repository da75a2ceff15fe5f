package analysis

import (
	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A schedule orders the systems of one world. Whether a program runs several at once cannot be told,
// but ecs.Pool is made for that. So a package that uses it is warned of what those worlds would race on.

// A variableWrite is a write, with no lock, to a package variable or to memory behind one.
type variableWrite struct {
	Site     site
	Variable ir.Name
}

// variableWrites returns those of an exclusive system or a hook. Any other system is refused for one.
func (s *subject) variableWrites() (writes []variableWrite) {
	listed := map[ir.Name]bool{}
	for _, e := range s.effects {
		variable, guarded := e.Place.Name, e.Locked || len(e.Guards) > 0
		if s.lenient && e.Kind == ir.Write && e.Place.Origin == solve.Global && s.inModule(variable.Pkg) && !guarded && !listed[variable] {
			listed[variable], writes = true, append(writes, variableWrite{s.siteOf(e), variable})
		}
	}
	return writes
}

func (c *checker) usesPool() bool {
	ecs := c.imported(model.ECSPath)
	if ecs == nil {
		return false
	}
	pool := ecs.Scope().Lookup("Pool")
	for _, used := range c.Info.Uses {
		if used == pool {
			return true
		}
	}
	return false
}

// warnOfPooledWorlds names each package variable that a system or a hook writes, itself or through a world that shares its memory.
func (w *whole) warnOfPooledWorlds(writes []touch) {
	if !w.usesPool() {
		return
	}
	warn := func(write variableWrite, what, remedy string) {
		if variable := w.spellRoot(root{Variable: write.Variable}); w.isNew("pooled " + write.Variable.Pkg + " " + write.Variable.Ident) {
			w.unit.warnings = append(w.unit.warnings, model.Errorf(write.Site.Pos,
				"%s writes %s%s, which races if the apps on an ecs.Pool update at once; %s", w.spellFunc(write.Site), what, variable, remedy))
		}
	}
	for _, sys := range w.systems {
		for _, write := range sys.Footprint.VariableWrites {
			warn(write, "", "make it a resource, or use sync/atomic or a mutex")
		}
	}
	for _, t := range writes {
		if variable := w.roots[t.target.Root].Variable; variable.Ident != "" && t.route == byWorld && !t.Atomic && !t.Guarded {
			warn(variableWrite{t.Site, variable}, "memory that "+w.spellRoot(t.At.Root)+" shares with ", cloneRemedy(t.At))
		}
	}
}
