package analysis

import (
	"go/ast"
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/summarize"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A package's verdict may rest on premises that its own code keeps: that every ring.Ring comes
// from ring.New, and that a field is its struct's key in every map. The rest of the program must keep them too.

// premises holds those that a package relies on, and where it, or one that it imports, breaks any.
type premises struct {
	RingReader site // the first system that is taken only to read a ring
	Keys       []summarize.Key

	ZeroRing   site
	BrokenKeys []brokenKey
}

type brokenKey struct {
	summarize.Key
	Site site
}

// zeroRing returns a place where a ring.Ring may be made without ring.New, if the package or those of its module that it imports have one.
func (c *checker) zeroRing() (found site) {
	for _, path := range c.moduleImports() {
		if at := c.check(path).sharing.Premises.ZeroRing; at != (site{}) {
			return at
		}
	}
	for _, f := range c.Files {
		if !slices.ContainsFunc(f.Imports, func(spec *ast.ImportSpec) bool { return c.Info.PkgNameOf(spec).Imported().Path() == library.Ring.Pkg }) {
			continue
		}
		ast.PreorderStack(f, nil, func(n ast.Node, stack []ast.Node) bool {
			e, ok := n.(ast.Expr)
			if !ok || !c.Info.Types[e].IsType() || nameOf(c.Info.TypeOf(e)) != library.Ring {
				return true
			}
			if _, pointer := stack[len(stack)-1].(*ast.StarExpr); !pointer && found == (site{}) {
				found = site{Pos: c.position(e.Pos()), Pkg: c.path}
			}
			return false
		})
	}
	return found
}

// withMadeRings adds to some models those of a ring's reading methods, if no ring can be zero.
func (s *subject) withMadeRings(models func(ir.Name) (library.Model, bool)) func(ir.Name) (library.Model, bool) {
	return func(name ir.Name) (library.Model, bool) {
		m, reads := library.FindForMadeRing(name)
		if !reads || s.lenient || s.zeroRing() != (site{}) {
			return models(name)
		}
		if reader := &s.unit.sharing.Premises.RingReader; *reader == (site{}) {
			*reader = site{Pos: s.pos, Pkg: s.path, Func: s.declared, System: true}
		}
		return m, true
	}
}

// checkPremises reports where the package, with all that it sees, breaks a premise of one of them.
func (w *whole) checkPremises() {
	own := &w.unit.sharing.Premises
	own.Keys = summarize.ReliedKeys(w.Files, w.Info)
	var broken []brokenKey
	deterministic := false
	for _, path := range w.packages {
		theirs := w.unit.sharing.Premises
		if path != w.path {
			theirs = w.check(path).sharing.Premises
			broken = append(broken, theirs.BrokenKeys...)
			for _, key := range theirs.Keys {
				if _, breach := key.Search(w.Files, w.Info); breach != nil {
					own.BrokenKeys = append(own.BrokenKeys, brokenKey{key, site{Pos: w.position(breach.Pos()), Pkg: w.path}})
				}
			}
		}
		if theirs.RingReader != (site{}) && own.ZeroRing != (site{}) {
			w.reportRace("this may make a ring.Ring that is not set up, which "+w.spellFunc(theirs.RingReader)+" would write to as it reads it; make every ring with ring.New",
				step{own.ZeroRing, "makes it"}, step{theirs.RingReader, "reads a ring"})
		}
		if pkg := w.model(path); pkg != nil {
			deterministic = deterministic || slices.ContainsFunc(pkg.Schedules, func(s *model.Schedule) bool { return s.Determinism != model.Unchecked })
		}
	}
	if !deterministic {
		return
	}
	for _, key := range slices.Concat(broken, own.BrokenKeys) {
		name := w.spellName(key.Type)
		w.reportRace("this may give two values of "+name+" in one map the same "+key.Field+", so a sort by that may leave ties, though the schedule is deterministic; "+
			"keep each under its "+key.Field+", or sort slices.Sorted(maps.Keys(m)) with slices.SortStableFunc", step{key.Site, "puts it in a map, or changes it"})
	}
}
