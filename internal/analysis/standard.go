package analysis

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/derive"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// standard is read by each process that needs it, so none of it travels in facts.
var standard derive.Library

// ownTargets returns those of type d that the module's packages make, and so may have given to the standard library.
func (c *checker) ownTargets(d ir.Dynamic) answer {
	makers := c.ownPackages()
	a := answer{known: !slices.ContainsFunc(makers, c.hidesTargets)}
	sources := c.sources(makers, d.Slots)
	for _, path := range makers {
		for _, t := range c.summary(path).Open().Targets.Made {
			if t.Type != nil && packageOf(t.Type) != "" && c.isModelled(packageOf(t.Type)) {
				continue // the contract covers it
			}
			_, fits := d.Accepts(t.Dynamic)
			if d.Slots == nil && fits || d.Slots != nil && sources[t.Slots[0]] && t.Type == nil {
				a.add(c.locateTarget(path, t))
			}
		}
	}
	return a
}

// packageOf returns the package that declares t, or what it points to.
func packageOf(t *ir.Type) string {
	if t.Kind == ir.PointerType {
		t = t.Args[0]
	}
	return t.Name.Pkg
}
