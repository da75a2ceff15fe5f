package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A variation is something that a system does which differs between runs or machines.
type variation struct {
	model.Error
	// RefusedFrom is the first level at which it is an error.
	RefusedFrom model.Determinism
	// Sum is the place of a sum that may be fused. However many systems reach it, it is reported once.
	Sum model.Pos

	edits []analysis.TextEdit // they mend it, in the system's own package
}

// A variableUse is the first place where a system names a package variable.
type variableUse struct {
	model.Error // its message says only who uses it
	Variable    ir.Name
}

func (s *subject) noteVariation(facts *systemFacts, e solve.Effect) {
	if s.exempt(e) {
		return
	}
	if e.Kind == ir.Mention {
		name := e.Place.Name
		if !s.isModelled(name.Pkg) && !slices.ContainsFunc(facts.Variables, func(old variableUse) bool { return old.Variable == name }) {
			facts.Variables = append(facts.Variables, variableUse{s.finding(e.Chain(), "uses "+s.describe(e.Place)).Error, name})
		}
		return
	}
	chain := e.Chain()
	message := fmt.Sprintf("%s, though its schedule is deterministic; %s", s.actionText(e), variationRemedy(e))
	if refusedFrom(e) > model.SameMachine && s.moduleExit(chain) >= 0 {
		message += ", in your own copy of that code; or settle for deterministic=machine"
	}
	v := variation{Error: s.finding(chain, message).Error, RefusedFrom: refusedFrom(e), edits: s.variationEdits(e)}
	if e.Kind == ir.FMA && len(chain) > 1 {
		v.Sum = modelPos(chain[len(chain)-1].Position)
	}
	facts.Varies = addVariation(facts.Varies, v, false)
}

// noteFirstComer notes a write to a component in the func of a Once that the system's workers share.
func (s *subject) noteFirstComer(facts *systemFacts, e solve.Effect) {
	isShared := func(g solve.Guard) bool {
		return g.Once && g.Exclusive && g.Place.Origin != solve.Local && s.single(g.Place)
	}
	if s.system != nil && s.system.Split && !s.single(e.Place) && slices.ContainsFunc(e.Guards, isShared) {
		e.Kind, e.Phrase = ir.Varying, solve.Phrase{Text: changesFirstComer}
		s.noteVariation(facts, e)
	}
}

const changesFirstComer = "changes whichever entity comes to a sync.Once first"

// exempt reports whether e cannot change a run: a kernel makes it portable,
// or the system only draws.
func (s *subject) exempt(e solve.Effect) bool {
	sys := s.system
	if sys == nil {
		return false
	}
	changesWorld := slices.ContainsFunc(sys.Accesses(), func(a model.Access) bool { return a.Write }) ||
		slices.ContainsFunc(sys.Params, func(p model.Param) bool { return p.Kind.Info().Structural })
	return s.portableInKernel(e) || sys.Phase == model.Draw && !changesWorld
}

// portableInKernel reports whether e is in the body of a simd system, and is a product, which
// a kernel rounds, or a call of package math, for which it has num's function. Under simd=auto
// neither counts: whether a world is portable must not hang on an estimate of speed.
func (s *subject) portableInKernel(e solve.Effect) bool {
	chain := e.Chain()
	if !s.system.SIMD || len(chain) == 0 || chain[0].In.Declared() != s.name && chain[0].In != s.declared { // a Merge method runs as Go
		return false
	}
	callee, _ := library.VarianceOf(lastStep(e).Callee)
	return e.Kind == ir.FMA || e.Kind == ir.Platform && callee.Replacement != ""
}

func refusedFrom(e solve.Effect) model.Determinism {
	switch {
	case e.Kind == ir.Varying || e.Kind == ir.MapOrder:
		return model.SameMachine
	case e.Variation.Tolerated:
		return model.Portable
	}
	return model.Warned
}

var variationRemedies = map[string]string{
	changesFirstComer:    "mark the system serial",
	ir.TakesTurns:        "write only the loop's part, or return a result with job.Reduce",
	ir.PollsChannel:      "drain it between frames, into a resource or events",
	ir.LeavesTies:        "end the comparison by comparing the keys themselves, or sort slices.Sorted(maps.Keys(m)) with slices.SortStableFunc",
	ir.WritesInMapOrder:  "range over slices.Sorted(maps.Keys(m))",
	ir.EncodesInAnyOrder: "use encoding/json, which sorts them",
	ir.UsesConcurrent:    "have main put what is needed in a resource",
	ir.UsesLocalZone:     "use UTC",
	ir.ShowsAddress:      "use an ecs.Entity, an index or the value itself",
	ir.TimesComplex:      "some processors fuse its products and sums, so work on the real and imaginary parts, as in float64(x*y) + z",
	ir.DividesComplex:    "some processors fuse its products and sums, so work on the real and imaginary parts, as in float64(x*y) + z",
}

func variationRemedy(e solve.Effect) string {
	remedy := "use ecs.Time, *ecs.Rand or a resource"
	switch e.Kind {
	case ir.MapOrder:
		remedy = "range over slices.Sorted(maps.Keys(m))"
	case ir.FMA:
		remedy = "some processors fuse the two, so convert the product, as in float32(x*y) + z"
	case ir.Platform:
		remedy = "do the same on every platform"
	}
	ofCallee, _ := library.VarianceOf(lastStep(e).Callee)
	return cmp.Or(ofCallee.Remedy, variationRemedies[e.Text], remedy)
}

func lastStep(e solve.Effect) (last solve.Step) {
	if chain := e.Chain(); len(chain) > 0 {
		last = chain[len(chain)-1]
	}
	return last
}

// addVariation adds v to a list, or merges it with one that reads the same or, if
// bySum is set, is about the same sum. Of two, the one that more levels refuse stays.
func addVariation(list []variation, v variation, bySum bool) []variation {
	i := slices.IndexFunc(list, func(old variation) bool {
		return old.Pos == v.Pos && old.Msg == v.Msg || bySum && v.Sum != model.Pos{} && old.Sum == v.Sum
	})
	if i < 0 {
		return append(list, v)
	}
	edits := mergeEdits(list[i].edits, v.edits)
	if v.RefusedFrom < list[i].RefusedFrom {
		list[i] = v
	}
	list[i].edits = edits
	return list
}

// checkDeterminism reports the variations of the systems that deterministic schedules run, and of the hooks in their sight.
func (c *checker) checkDeterminism(pkg *model.Package) {
	var refused, warned []variation
	for _, schedule := range pkg.Schedules {
		if schedule.Determinism == model.Unchecked {
			continue
		}
		paths := append([]string{c.path}, schedule.Uses...)
		initial := newInitialValues(c, slices.Concat(paths, c.moduleImports()))
		others := slices.DeleteFunc(c.visiblePackages(), func(path string) bool { return slices.Contains(paths, path) })
		for _, path := range slices.Concat(paths, others) {
			for _, facts := range c.check(path).systems {
				if !facts.Hook && !slices.Contains(paths, path) {
					continue
				}
				for _, v := range slices.Concat(facts.Varies, initial.variations(facts.Variables)) {
					if path != c.path {
						v = v.seenFrom(schedule, facts.System)
					}
					if schedule.Determinism >= v.RefusedFrom {
						refused = addVariation(refused, v, true)
					} else if schedule.Determinism == model.Warned {
						warned = addVariation(warned, v, true)
					}
				}
			}
		}
	}
	for _, v := range refused {
		f := finding{Error: v.Error}
		if len(v.edits) > 0 {
			f.fix = &analysis.SuggestedFix{Message: "Compute it alike on every machine", TextEdits: v.edits}
		}
		c.report(f)
	}
	for _, v := range warned {
		if !slices.ContainsFunc(refused, func(r variation) bool { return r.Pos == v.Pos && r.Msg == v.Msg }) {
			c.unit.warnings = append(c.unit.warnings, v.Error)
		}
	}
}

// moduleImports returns the packages of the module that this one imports by name.
func (c *checker) moduleImports() (paths []string) {
	for _, imp := range c.Pkg.Imports() {
		if c.inModule(imp.Path()) {
			paths = append(paths, imp.Path())
		}
	}
	return paths
}

// seenFrom returns v as a finding at a schedule that uses the system's package.
func (v variation) seenFrom(schedule *model.Schedule, system model.Name) variation {
	notes := slices.Clone(v.Notes)
	if len(notes) == 0 {
		notes = []model.Note{{Pos: v.Pos, Msg: "here"}}
	}
	v.Error = model.Error{Pos: schedule.Pos, Msg: fmt.Sprintf("in package %s, %s", system.PkgName, v.Msg), Notes: notes}
	v.edits = nil
	return v
}
