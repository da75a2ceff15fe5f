package analysis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// isCallback reports whether a type is declared with //ecs:callback.
func (p *Program) isCallback(name ir.Name) bool {
	return p.declares(name.Pkg) && slices.Contains(p.model(name.Pkg).Callbacks, name.Ident)
}

// callbacksOf returns all that becomes a callback of a type in the code in sight, but for what has been refused there.
func (c *checker) callbacksOf(name ir.Name) answer {
	importers := c.importersOf(name.Pkg)
	a := answer{known: !slices.ContainsFunc(importers, c.hidesTargets)}
	for _, path := range importers {
		for _, conversion := range c.summary(path).Open().Targets.Conversions {
			if conversion.To != name {
				continue
			}
			for _, t := range c.converted(path, conversion).targets {
				if !c.inModule(path) || !slices.Contains(c.check(path).refusedCallbacks, t.Key()) {
					a.add(t)
				}
			}
		}
	}
	return a
}

// converted returns what a conversion in a package may make a callback of.
func (c *checker) converted(path string, conversion ir.Conversion) (a answer) {
	if conversion.Targets == nil {
		return c.findTargets(path, conversion.From)
	}
	for _, t := range conversion.Targets {
		a.add(c.locateTarget(path, t))
	}
	a.known = true
	return a
}

// checkCallbacks holds what the package makes callbacks of to their rules.
func (c *checker) checkCallbacks() {
	declaresOne := func(path string) bool { return c.declares(path) && c.model(path).Callbacks != nil }
	if !slices.ContainsFunc(c.inSight(), declaresOne) {
		return
	}
	defer c.markAdded(len(c.unit.findings))
	checked := map[string]bool{}
	for _, conversion := range c.summary(c.path).Open().Targets.Conversions {
		start, _ := c.extent(conversion.At.Pos())
		pos, name := c.position(start), c.spellName(conversion.To)
		a := c.converted(c.path, conversion)
		if len(a.targets) == 0 && !conversion.Possible {
			c.reportError(model.Errorf(pos, "a value whose targets the analyzer cannot tell becomes callback %s; give it that type where it is made, and in each parameter and field on its way here", name))
		}
		for _, t := range a.targets {
			if key := name + t.Key(); !checked[key] {
				checked[key] = true
				c.checkCallback(t.Target, conversion.Methods, "callback "+name, pos)
			}
		}
	}
}

// markAdded sets added in the findings from some index on.
func (c *checker) markAdded(from int) {
	for i := from; i < len(c.unit.findings); i++ {
		c.unit.findings[i].added = true
	}
}

// checkCallback solves a call of t, or of each of the methods, with arguments that it may write.
func (c *checker) checkCallback(t ir.Target, methods []ir.Name, who string, pos model.Pos) {
	s := c.newSubject(who, ir.Name{Pkg: c.path}, pos)
	s.placed = true
	given := pointerOrCopy(s.add(region{role: unrelated}), false)
	args := strings.Repeat(given+", ", solve.MaxCallbackParams)
	value := pointerOrCopy(s.add(region{role: captured, what: "what it captured"}), false)
	if t.Type != nil { // its receiver is a parameter, which each system that calls it answers for
		value = given
	}
	before := len(c.unit.findings)
	q := s.query(fmt.Sprintf("(%s)(%s)", value, args))
	q.Callback = &ir.Conversion{Targets: []ir.Target{t}, Methods: methods}
	s.reportEffects(s.solve(q))
	if len(c.unit.findings) > before {
		c.unit.refusedCallbacks = append(c.unit.refusedCallbacks, t.Key())
	}
}
