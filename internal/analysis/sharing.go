package analysis

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/ecsgen/ecsgen/internal/analysis/alias"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A system is checked alone as if each way to memory led to memory of its own. This file
// puts together the footprints of a package and of all that it imports, to find where
// that is not so. Each package does it anew, as each may add set-up code or a schedule.

// sharingFacts holds what a package adds to that, beyond its systems' footprints.
type sharingFacts struct {
	// Visible lists the package and those below it that have to do with a world, sorted.
	// It is empty if the package has not.
	Visible  []string
	SetUp    footprint
	Premises premises
	// Reported has the keys of the races found here, so that no importer repeats them.
	Reported []string
}

// A whole is all of a program that one package can see.
type whole struct {
	*checker
	packages           []string
	systems            []*systemFacts
	links              []link
	loggers            []access // what the writers and handlers of loggers write
	bareWrites         []bareWrite
	resliced, appended []location
	roots              map[string]root
	reported           map[string]bool
	orders             []order // made when first needed
}

func (c *checker) checkSharing() {
	facts := &c.unit.sharing
	facts.Visible, facts.Premises.ZeroRing = c.visiblePackages(), c.zeroRing()
	if facts.Visible == nil {
		return
	}
	facts.SetUp = c.setUp(facts.Visible)

	w := &whole{checker: c, packages: facts.Visible, roots: map[string]root{}, reported: map[string]bool{}}
	for _, path := range w.packages {
		u := c.unit
		if path != c.path {
			u = c.check(path)
		}
		w.include(u.sharing.SetUp)
		for i := range u.systems {
			w.systems = append(w.systems, &u.systems[i])
		}
		for _, key := range u.sharing.Reported {
			w.reported[key] = true
		}
	}
	before := len(c.unit.findings)
	for i, sys := range w.systems {
		w.systems[i] = w.withNewTargets(sys)
		w.include(w.systems[i].Footprint)
	}
	c.markAdded(before)
	w.includeInitialisers()
	w.includeBundles()
	w.includeListed()
	w.checkBuffers()
	w.dropUnreachable()
	w.dropBlank()
	w.checkRaces()
	w.checkBareLoggers()
	w.checkLoops()
	w.checkPremises()
	w.checkOwnWorlds()
}

// visiblePackages returns [sharingFacts.Visible]. Of other modules, only the
// packages with declarations are looked at.
func (c *checker) visiblePackages() []string {
	visible := map[string]bool{}
	var imports []string
	if pkg := c.model(c.path); pkg != nil {
		visible[c.path] = true
		for _, schedule := range pkg.Schedules {
			imports = append(imports, schedule.Uses...)
		}
	}
	for _, imp := range c.Pkg.Imports() {
		declares := func(name string) bool { return strings.HasPrefix(name, model.HashPrefix) }
		switch path := imp.Path(); {
		case path == model.ECSPath:
			visible[c.path] = true
		case !c.isModelled(path) && (c.inModule(path) || slices.ContainsFunc(imp.Scope().Names(), declares)):
			imports = append(imports, path)
		}
	}
	for _, path := range imports {
		for _, below := range c.check(path).sharing.Visible {
			visible[below], visible[c.path] = true, true
		}
	}
	return slices.Sorted(maps.Keys(visible))
}

func (w *whole) include(f footprint) {
	w.resliced, w.appended = append(w.resliced, f.Resliced...), append(w.appended, f.Appended...)
	w.bareWrites = append(w.bareWrites, f.BareWrites...)
	for _, l := range f.Links {
		w.links = append(w.links, l)
		w.roots[l.Holder.Root.key()], w.roots[l.Target.Root.key()] = l.Holder.Root, l.Target.Root
	}
	for _, a := range f.Accesses {
		w.roots[a.At.Root.key()] = a.At.Root
		if a.Logger {
			w.loggers = append(w.loggers, a)
		}
	}
}

// includeInitialisers adds those of the module's packages that know of no world, but
// whose variables are linked to one or used by a system.
func (w *whole) includeInitialisers() {
	done := map[string]bool{"": true}
	include := func(r root) {
		path := r.Variable.Pkg
		if !done[path] && !slices.Contains(w.packages, path) && w.inModule(path) && !w.isModelled(path) {
			f, _ := w.traceSetUp(ir.Name{Pkg: path, Ident: ir.PackageInit}, w.packages)
			w.include(f)
		}
		done[path] = true
	}
	for _, sys := range w.systems {
		for _, a := range sys.Footprint.Accesses {
			include(a.At.Root)
		}
	}
	for i := 0; i < len(w.links); i++ { // one may lead to another
		include(w.links[i].Target.Root)
	}
}

// includeBundles links each component to the values that it may be spawned from.
func (w *whole) includeBundles() {
	_, untyped := w.roots[anyComponent.key()]
	for _, path := range w.packages {
		pkg := w.model(path)
		if pkg == nil {
			continue
		}
		for _, t := range pkg.Types {
			whole := location{Root: dataRoot(t.Data)}
			var links []link
			for _, m := range t.Members {
				field := location{whole.Root, solve.Trail(m.Field + ".")}
				links = append(links, link{Holder: location{Root: dataRoot(m.Data)}, Target: field, Copy: true, Queued: true})
			}
			if untyped && (t.Kind == model.Bundle || t.Kind.IsComponent()) {
				links = append(links, link{Holder: whole, Target: location{anyComponent, solve.TypeTrail(t.Name.Ident)}, Copy: true, Queued: true})
			}
			w.include(footprint{Links: links})
		}
	}
}

// includeListed gives what World.Components yields each reference of a component that some system follows.
// A copy of every whole component would do, but that and a Spawn of the copies make a cycle too large to follow.
func (w *whole) includeListed() {
	if _, used := w.roots[listedComponent.key()]; !used {
		return
	}
	known := map[location]bool{}
	for _, sys := range w.systems {
		for _, a := range sys.Footprint.Accesses {
			if a.At.Root.Kind == 0 || !a.At.Root.Kind.IsComponent() {
				continue
			}
			reference, ok := w.ownership(a.At.Root.Data).Owned.firstShared(a.At.Trail)
			if target := (location{a.At.Root, reference + "*"}); ok && !known[target] {
				known[target] = true
				w.include(footprint{Links: []link{{Holder: location{listedComponent, reference}, Target: target}}})
			}
		}
	}
}

// dropUnreachable drops the links that no system can come to, such as those of an engine's own data.
func (w *whole) dropUnreachable() {
	targets, reachable := map[root][]root{}, map[root]bool{}
	var reach func(r root)
	reach = func(r root) {
		if !reachable[r] {
			reachable[r] = true
			for _, next := range targets[r] {
				reach(next)
			}
		}
	}
	for _, l := range w.links {
		targets[l.Holder.Root] = append(targets[l.Holder.Root], l.Target.Root)
	}
	for _, sys := range w.systems {
		for _, a := range slices.Concat(sys.Footprint.Accesses, w.accesses(sys)) {
			reach(a.At.Root)
		}
	}
	for _, l := range w.links {
		if l.Holder.Trail.Behind() && l.Holder.Root.Object == "" { // it may be a store into the world
			reach(l.Holder.Root)
		}
	}
	w.links = slices.DeleteFunc(w.links, func(l link) bool { return !reachable[l.Holder.Root] })
}

// ownedBy returns what an entity owns of the component that a root stands for, if it is one.
func (w *whole) ownedBy(r root) ownedFields { return w.ownership(r.Data).Owned }

// graph returns what some links imply.
func (w *whole) graph(links []link) *alias.Graph {
	var all []alias.Link
	for _, l := range links {
		next := alias.Link{Holder: l.Holder.path(), Target: l.Target.path(), Copy: l.Copy, Clones: strings.Fields(l.Replaced)}
		if l.Queued {
			t := w.ownership(l.Holder.Root.Data)
			for _, field := range slices.Concat(t.Owned, t.Copied) {
				next.Clones = append(next.Clones, string(field))
			}
		}
		all = append(all, next)
	}
	return alias.New(all)
}

// written returns those of links that some lists name, less the ones that no line makes.
func written(links []link, indexes ...[]int) (chosen []link) {
	for _, i := range slices.Concat(indexes...) {
		if l := links[i]; l.Site != (site{}) && !slices.ContainsFunc(chosen, func(old link) bool { return old.Site == l.Site }) {
			chosen = append(chosen, l)
		}
	}
	return chosen
}

// A step is a line that has a part in a race.
type step struct {
	site
	text string
}

// isNew reports whether neither this package nor an import has had a race with a key. Now it has.
func (w *whole) isNew(key string) bool {
	if w.reported[key] {
		return false
	}
	w.reported[key] = true
	w.unit.sharing.Reported = append(w.unit.sharing.Reported, key)
	return true
}

// reportRace reports a race at the first of its steps that is in this package, or else in its module. A line is blamed just once.
func (w *whole) reportRace(message string, steps ...step) { w.reportRaceWithCause("", message, steps) }

// reportRaceWithCause is reportRace for a finding to which other places with that cause may be added.
func (w *whole) reportRaceWithCause(cause, message string, steps []step) {
	if !w.isNew(steps[0].Pos.String()) {
		return
	}
	e := model.Error{Pos: w.position(w.Files[0].Package), Msg: message}
	if pkg := w.model(w.path); pkg != nil && len(pkg.Schedules) > 0 {
		e.Pos = pkg.Schedules[0].Pos
	}
	if i := slices.IndexFunc(steps, func(s step) bool { return s.Pkg == w.path }); i >= 0 {
		e.Pos = steps[i].Pos
	}
	here := w.tokenPos(e.Pos)
	if i := slices.IndexFunc(steps, func(s step) bool { return w.inModule(s.Pkg) }); i >= 0 && !slices.ContainsFunc(steps, func(s step) bool { return s.Pkg == w.path }) {
		e.Pos = steps[i].Pos
	}
	for _, s := range steps {
		if note := (model.Note{Pos: s.Pos, Msg: s.text}); !slices.Contains(e.Notes, note) {
			e.Notes = append(e.Notes, note)
		}
	}
	w.report(finding{Error: e, pos: here, elsewhere: e.Pos.File != w.position(here).File, cause: cause})
}

func sharingSteps(links []link) (steps []step) {
	for _, l := range links {
		steps = append(steps, step{l.Site, "shares it"})
	}
	return steps
}

// checkBuffers reports buffers that are given shared elements, which a system writes.
func (w *whole) checkBuffers() {
	writes := map[root]access{}
	for _, sys := range slices.Backward(w.systems) {
		for _, a := range sys.Footprint.Accesses {
			if a.Writes && a.At.Root.Kind == model.Buffer && w.ownedBy(a.At.Root).inElements(a.At.Trail) {
				writes[a.At.Root] = a
			}
		}
	}
	for _, l := range w.links {
		if write, ok := writes[l.Holder.Root]; ok && l.Shared != "" {
			w.reportRace(w.spellFunc(l.Site)+" "+l.Shared, step{l.Site, "shares them"}, step{write.Site, "writes them"})
		}
	}
}

// checkLoops reports the parallel loops that read, by another way, the slice whose parts they write.
func (w *whole) checkLoops() {
	links := slices.DeleteFunc(slices.Clone(w.links), func(l link) bool { return l.Apart })
	graph := sync.OnceValue(func() *alias.Graph { return w.graph(links) })
	for _, sys := range w.systems {
		for _, write := range sys.Footprint.Accesses {
			if write.Loop == 0 || !write.Writes {
				continue
			}
			if undone := w.undoneLinks(sys, write.At.object()); len(undone) > 0 {
				lasting := slices.DeleteFunc(slices.Clone(links), func(l link) bool { return undone[l] })
				w.checkLoop(sys, write, lasting, w.graph(lasting))
			} else {
				w.checkLoop(sys, write, links, graph())
			}
		}
	}
}

// checkLoop is checkLoops for one write of a loop's parts, given some links and their graph.
func (w *whole) checkLoop(sys *systemFacts, write access, links []link, aliases *alias.Graph) {
	parts := aliases.Resolve(write.At.path())
	for _, read := range sys.Footprint.Accesses {
		if read.Loop != write.Loop || read.Writes || read.At.object() == write.At.object() { // the check of one system covers that
			continue
		}
		for _, t := range aliases.Resolve(read.At.path()) {
			if i := slices.IndexFunc(parts, func(part alias.Target) bool { return part.Overlaps(t.Cell) }); i >= 0 {
				w.reportLoop(written(links, t.Via, parts[i].Via), write, read)
				break
			}
		}
	}
	if aliases.Exhausted() {
		w.reportRace(w.spellFunc(write.Site)+" cannot be checked: its parallel loop reaches more linked data than the analyzer can follow; please report this", step{write.Site, "writes it"})
	}
}

func (w *whole) reportLoop(links []link, write, read access) {
	if len(links) == 0 || w.refused(read.Site.Pos) {
		return
	}
	message := fmt.Sprintf("%s makes %s share memory with %s, so the parallel loop of %s reads what its other calls write; swap the two, or copy the elements",
		w.spellFunc(links[0].Site), w.spellField(read.At), w.spellField(write.At), w.spellFunc(write.Site))
	w.reportRace(message, append(sharingSteps(links), step{write.Site, "writes it"}, step{read.Site, "reads it"})...)
}

func (w *whole) spellRoot(r root) string {
	switch {
	case r.Kind != 0:
		return spellData(model.Data{Name: r.Data, Kind: r.Kind}, w.path)
	case r.Object != "":
		return "other memory"
	}
	return "package variable " + w.spellName(r.Variable)
}

// spellField names the root of a location, with the fields up to its first reference.
func (w *whole) spellField(at location) string {
	fields, _, _ := strings.Cut(string(at.Trail), "*")
	return strings.TrimSuffix(w.spellRoot(at.Root)+"."+fields, ".")
}
