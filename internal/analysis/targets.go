package analysis

import (
	"fmt"
	"go/ast"
	"maps"
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A func or an interface that other packages can set is taken to be any value of its type that the
// code in sight can move to where it is found, as in variable type analysis. An importer may add to those, so
// a system's facts say what was found, and each importer that finds more checks the system again.

// An openCall is a call whose targets were found by their type.
type openCall struct {
	In    string // the package that it is written in
	Type  ir.Dynamic
	Found []string // the keys of the targets
	Known bool     // those are all
}

// A target is one that some package makes.
type target struct {
	ir.Target
	pos model.Pos
	pkg string
}

// An answer holds the targets of an open call, unless they cannot be told.
type answer struct {
	targets []target
	known   bool
}

func (a answer) keys() (keys []string) {
	for _, t := range a.targets {
		keys = append(keys, t.Key())
	}
	return keys
}

// targets answers the solver, and notes that the subject rests on the answer.
func (s *subject) targets(in string, d ir.Dynamic) (targets []ir.Target, known bool) {
	a := s.findTargets(in, d)
	for _, t := range a.targets {
		targets = append(targets, t.Target)
	}
	same := func(old openCall) bool { return question(old.In, old.Type) == question(in, d) }
	if !slices.ContainsFunc(s.open, same) {
		s.open = append(s.open, openCall{in, d, a.keys(), a.known})
	}
	return targets, a.known
}

func question(in string, d ir.Dynamic) string {
	signature := ""
	if d.Signature != nil {
		signature = fmt.Sprint(d.Signature.Index, d.Signature)
	}
	return fmt.Sprint(in, " ", signature, d.Methods, d.Declarer, d.Callback, d.Slots, d.Contracted, d.Own)
}

// findTargets returns what a value of type d, which package in has got from memory, can be.
func (c *checker) findTargets(in string, d ir.Dynamic) answer {
	key := question(in, d)
	a, ok := c.answers[key]
	if !ok {
		if d.Callback != (ir.Name{}) {
			a = c.callbacksOf(d.Callback)
		} else if d.Contracted {
			a = c.ownTargets(d)
		} else if !c.isModelled(in) {
			a = c.madeTargets(in, d)
		}
		c.answers[key] = a
	}
	return a
}

func (c *checker) madeTargets(in string, d ir.Dynamic) (a answer) {
	makers, sources := c.origins(in, d)
	if slices.ContainsFunc(makers, c.hidesTargets) {
		return answer{}
	}
	for _, path := range makers {
		listed := c.summary(path).Open().Targets
		for _, r := range listed.Received {
			if _, fits := d.Accepts(r.Dynamic); !fits || !sources[r.Slots[0]] || !c.isModelled(r.From) {
				continue
			}
			contract, ok := library.ContractOfFunc(r.Dynamic)
			if !ok {
				return answer{} // modelled code does not list what it makes
			}
			a.add(target{Target: ir.Target{Dynamic: r.Dynamic, Func: contract}, pkg: r.From})
		}
		for _, t := range listed.Made {
			typeArgs, fits := d.Accepts(t.Dynamic)
			if !fits || !sources[t.Slots[0]] {
				continue
			}
			if t.TypeArgs == nil && t.Func != t.Func.Declared() { // a literal, which has the type parameters of its function
				t.TypeArgs = typeArgs
			}
			t.TypeArgs = ir.AllWith(t.TypeArgs, typeArgs)
			a.add(c.locateTarget(path, t))
		}
	}
	// A library tests a hook for nil. The user's own, if nothing in sight sets it, is meant to be set elsewhere.
	a.known = len(a.targets) > 0 || !c.inModule(in) && !c.declares(in)
	return a
}

// hidesTargets reports whether the summarizer failed on a package, or on one of its functions.
func (p *Program) hidesTargets(path string) bool {
	summary := p.summary(path)
	return summary != nil && !summary.Open().Targets.Complete
}

// origins returns the packages and the slots from which a value of type d can come to package in.
func (c *checker) origins(in string, d ir.Dynamic) (makers []string, sources map[ir.Slot]bool) {
	if d.Own {
		return c.ownPackages(), c.sources(c.ownPackages(), d.Slots)
	}
	makers = c.makers(d, in)
	sources = c.sources(makers, d.Slots)
	if !sources[ir.Anywhere] {
		return makers, sources
	}
	// An empty interface can bring one from a package that shows no such type.
	makers = c.makers(d, append(c.ownPackages(), in)...)
	return makers, c.sources(makers, d.Slots)
}

func (a *answer) add(t target) {
	if !slices.ContainsFunc(a.targets, func(old target) bool { return old.Key() == t.Key() }) {
		a.targets = append(a.targets, t)
	}
}

func (c *checker) locateTarget(path string, t ir.Target) target {
	return target{t, c.locateIn(path, t.At), path}
}

// locateIn returns a position of a package's summary.
func (p *Program) locateIn(path string, at ir.Position) model.Pos {
	if at.File == 0 {
		return model.Pos{}
	}
	return model.Pos{File: p.summary(path).Open().Files[at.File-1], Line: int(at.Line), Col: int(at.Col)}
}

// ownPackages returns those in sight that are the module's.
func (c *checker) ownPackages() []string {
	return slices.DeleteFunc(slices.Clone(c.inSight()), func(path string) bool { return !c.inModule(path) })
}

// makers returns the packages whose values of type d can come to some packages: those that
// import one of them or the type's, and any that one of those gets such values from.
func (c *checker) makers(d ir.Dynamic, to ...string) []string {
	makers := map[string]bool{}
	var queue []string
	include := func(path string) {
		if makers[path] { // and so are its importers
			return
		}
		for _, importer := range c.importersOf(path) {
			if !makers[importer] {
				makers[importer], queue = true, append(queue, importer)
			}
		}
	}
	for _, path := range to {
		include(path)
	}
	if !c.isModelled(d.Declarer) {
		include(d.Declarer)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, r := range c.summary(queue[0]).Open().Targets.Received {
			if _, fits := d.Accepts(r.Dynamic); fits && !c.isModelled(r.From) {
				include(r.From)
			}
		}
	}
	return slices.Sorted(maps.Keys(makers))
}

// sources returns some slots, and all from which the packages move values to them.
func (c *checker) sources(packages []string, slots []ir.Slot) map[ir.Slot]bool {
	movesTo := map[ir.Slot][]ir.Slot{}
	for _, path := range packages {
		for _, m := range c.summary(path).Open().Targets.Moves {
			movesTo[m.To] = append(movesTo[m.To], m.From)
		}
	}
	found := map[ir.Slot]bool{}
	for queue := slices.Clone(slots); len(queue) > 0; queue = queue[1:] {
		if !found[queue[0]] {
			found[queue[0]], queue = true, append(queue, movesTo[queue[0]]...)
		}
	}
	return found
}

// importersOf returns a package, and those in sight that import it, however indirectly.
func (c *checker) importersOf(path string) (importers []string) {
	leads := map[string]bool{path: true}
	for _, p := range c.inSight() {
		if leads[p] || slices.ContainsFunc(c.imports(p), func(imp string) bool { return leads[imp] }) {
			leads[p] = true
			importers = append(importers, p)
		}
	}
	return importers
}

// inSight returns the package and all that it imports, but for what is modelled. Each comes after its imports.
func (c *checker) inSight() []string {
	seen := map[string]bool{}
	var visit func(string)
	visit = func(path string) {
		if !seen[path] && !c.isModelled(path) {
			seen[path] = true
			for _, imp := range c.imports(path) {
				visit(imp)
			}
			c.sight = append(c.sight, path)
		}
	}
	if c.sight == nil {
		visit(c.path)
	}
	return c.sight
}

// withNewTargets returns the facts of another package's system, having checked it again if this package sees more of its targets.
func (w *whole) withNewTargets(old *systemFacts) *systemFacts {
	written := w.Files[max(0, slices.IndexFunc(w.Files, func(f *ast.File) bool { return !model.IsOutput(f) }))]
	clause := w.position(written.Package)
	at, grown := clause, false
	for _, call := range old.Open {
		a := w.findTargets(call.In, call.Type)
		grown = grown || call.Known && !a.known
		for _, t := range slices.Backward(a.targets) {
			if !slices.Contains(call.Found, t.Key()) {
				grown = true
				if t.pos.File != "" && (t.pkg == w.path || w.inModule(t.pkg) && at == clause) {
					at = t.pos
				}
			}
		}
	}
	if !grown || old.Refused {
		return old
	}
	systems := systemsAndHooks(w.model(old.System.Pkg))
	sys := systems[slices.IndexFunc(systems, func(s *model.System) bool { return s.Name == old.System })]
	before := len(w.unit.findings)
	var facts systemFacts
	if old.Hook {
		facts = w.checkHook(sys, at)
	} else {
		facts = w.checkSystem(sys, at, map[model.Name]systemFacts{})
	}
	added := slices.DeleteFunc(slices.Clone(facts.Variables), func(use variableUse) bool {
		return w.determinismOf(sys) == model.Unchecked || slices.ContainsFunc(old.Variables, func(o variableUse) bool { return o.Variable == use.Variable })
	})
	initial := newInitialValues(w.checker, append(w.moduleImports(), w.path))
	for _, v := range slices.Concat(facts.Varies, initial.variations(added)) {
		known := slices.ContainsFunc(old.Varies, func(o variation) bool { return cause(o.Error) == cause(v.Error) })
		if !known && w.determinismOf(sys) >= v.RefusedFrom {
			w.reportError(v.Error)
		}
	}
	fresh := slices.DeleteFunc(w.unit.findings[before:], func(f finding) bool { return !w.isNew(sys.Name.String() + cause(f.Error)) })
	for i, f := range fresh {
		if f.Pos.File != w.position(f.pos).File {
			fresh[i].pos, fresh[i].elsewhere = written.Package, true
		}
	}
	w.unit.findings = w.unit.findings[:before+len(fresh)]
	return &facts
}

// cause is the same for one fault in whichever package it is reported.
func cause(e model.Error) string {
	if len(e.Notes) == 0 {
		return fmt.Sprint(e.Pos.File, e.Pos.Line)
	}
	last := e.Notes[len(e.Notes)-1].Pos
	return fmt.Sprint(last.File, last.Line)
}

// determinismOf returns the highest level of the schedules in sight that run a system.
func (w *whole) determinismOf(sys *model.System) (level model.Determinism) {
	for _, path := range w.packages {
		if pkg := w.model(path); pkg != nil {
			for _, s := range pkg.Schedules {
				if path == sys.Name.Pkg || slices.Contains(s.Uses, sys.Name.Pkg) {
					level = max(level, s.Determinism)
				}
			}
		}
	}
	return level
}
