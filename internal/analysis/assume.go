package analysis

import (
	"cmp"
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/model"
)

// assumptions returns those that a package declares.
func (p *Program) assumptions(path string) model.Assumptions {
	p.model(path)
	return p.unit(path).assumptions
}

// findAssumption returns the one about a callee that holds for a call written in package in,
// on the way from the subject. The user's word counts before ecsgen's.
func (s *subject) findAssumption(in string, callee ir.Name) *model.Assumption {
	if _, ok := library.FindForSetUp(callee); ok && s.lenient {
		return nil // the model says what becomes of a logger's writer
	}
	return cmp.Or(
		s.assumptions(in).Of(callee.Pkg, callee.Ident),
		s.assumptions(s.declared.Pkg).Of(callee.Pkg, callee.Ident),
		decl.Shipped().Of(callee.Pkg, callee.Ident),
	)
}

// assumed answers the solver, and notes that the subject rests on the answer.
func (s *subject) assumed(in string, callee ir.Name) *model.Assumption {
	a := s.findAssumption(in, callee)
	if a != nil && !slices.ContainsFunc(s.restsOn, func(old model.Assumption) bool { return old.Text == a.Text && old.Pos == a.Pos }) {
		s.restsOn = append(s.restsOn, *a)
	}
	return a
}

// checkAssumptions reports those about code that is the user's own to mend, or ecsgen's.
func (c *checker) checkAssumptions() {
	for _, a := range c.unit.assumptions {
		switch {
		case library.IsRuntime(a.Name.Pkg):
			c.reportError(model.Errorf(a.Pos, "%s names ecsgen's runtime, which the analyzer knows; remove it", a.Text))
		case c.Module != "" && c.inModule(a.Name.Pkg) && c.moduleOf(a.Name.Pkg) == c.Module:
			c.reportError(model.Errorf(a.Pos, "%s names code of this module, and //ecs:assume is for other modules; mark the function with //ecs:trust", a.Text))
		}
	}
}

// moduleOf returns the path of a package's module, which may lie within another's.
func (p *Program) moduleOf(path string) string {
	p.model(path)
	return p.unit(path).module
}
