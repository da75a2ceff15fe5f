package analysis

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// initialValues finds the package variables that do not always start out the same.
// A variable varies if an initialiser that sets it does something that varies, or
// uses a variable that does.
type initialValues struct {
	*checker
	schedule []string // the packages that a schedule runs, or its own imports: their initialisers may set any variable
	packages map[string][]*initializer
}

// An initializer is an [ir.Initializer], with what the solver has added to it.
type initializer struct {
	sets, uses []ir.Name
	varies     []solve.Effect
}

func newInitialValues(c *checker, schedule []string) *initialValues {
	return &initialValues{checker: c, schedule: schedule, packages: map[string][]*initializer{}}
}

// variations returns what is wrong with the variables that a system uses.
func (iv *initialValues) variations(uses []variableUse) (list []variation) {
	for _, use := range uses {
		for _, e := range iv.causes(use.Variable, use.Variable.Pkg, map[*initializer]bool{}) {
			v := variation{Error: use.Error, RefusedFrom: refusedFrom(e), edits: iv.variationEdits(e)}
			if v.RefusedFrom == model.Warned {
				v.RefusedFrom = model.Portable
			}
			v.Msg += fmt.Sprintf(", whose initialiser %s, though its schedule is deterministic; %s", e.Text, variationRemedy(e))
			v.Notes = slices.Clone(v.Notes)
			for _, step := range e.Chain() {
				v.Notes = append(v.Notes, model.Note{Pos: modelPos(step.Position), Msg: step.Text + iv.spellName(step.Callee)})
			}
			list = addVariation(list, v, false)
		}
	}
	return list
}

// causes returns the effects that make a variable of a package vary.
func (iv *initialValues) causes(variable ir.Name, path string, seen map[*initializer]bool) (effects []solve.Effect) {
	for _, path := range append([]string{path}, iv.schedule...) {
		for _, init := range iv.initializers(path) {
			if seen[init] || !slices.Contains(init.sets, variable) {
				continue
			}
			seen[init] = true
			effects = append(effects, init.varies...)
			for _, used := range init.uses {
				effects = append(effects, iv.causes(used, cmp.Or(used.Pkg, path), seen)...)
			}
		}
	}
	return effects
}

func (iv *initialValues) initializers(path string) []*initializer {
	list, ok := iv.packages[path]
	if ok || iv.isModelled(path) {
		return list
	}
	summary := iv.summary(path).Open()
	effects := map[string][]solve.Effect{}
	for _, piece := range summary.Initializers {
		if _, ok := effects[piece.Func]; !ok {
			effects[piece.Func] = solve.Solve(solve.Query{
				Entry: library.Model(callModel(ir.Name{Pkg: path, Ident: piece.Func})), Summary: iv.summary, Model: iv.functionModel,
				Home: path, Lenient: true, Initializing: true,
			})
		}
		list = append(list, &initializer{sets: slices.Clone(piece.Sets), uses: slices.Clone(piece.Uses)})
	}
	for _, fn := range slices.Sorted(maps.Keys(effects)) {
		for _, e := range effects[fn] {
			if chain := e.Chain(); len(chain) > 0 {
				at := chain[0].Position
				i := slices.IndexFunc(summary.Initializers, func(piece ir.Initializer) bool {
					return piece.Covers(at.Line, at.Column) && summary.Files[piece.Start.File-1] == at.Filename
				})
				if i >= 0 {
					list[i].add(e, chain)
				}
			}
		}
	}
	iv.packages[path] = list
	return list
}

func (init *initializer) add(e solve.Effect, chain []solve.Step) {
	switch {
	case e.Kind == ir.Mention:
		if len(chain) > 1 { // the initialiser's own are listed, and more exactly
			init.uses = append(init.uses, e.Place.Name)
		}
	case e.Kind.IsVariation():
		if e.Kind != ir.Varying || !library.SteadyAtStart(chain[len(chain)-1].Callee) {
			init.varies = append(init.varies, e)
		}
	case (e.Kind == ir.Write || e.Kind == ir.AtomicWrite) && e.Place.Origin == solve.Global:
		init.sets = append(init.sets, e.Place.Name)
	}
}
