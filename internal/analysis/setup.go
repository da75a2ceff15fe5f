package analysis

import (
	"maps"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// Set-up code is all of a package that is no system, whenever it runs. It may do as it
// likes, so only the references that it leaves for systems to find are of interest.

// maxDivided bounds the functions of a package that are followed again in parts.
const maxDivided = 4

// setUp returns the footprint of the package's set-up code. It is followed from each
// function that no other calls by name, and so sees what callers pass to their helpers.
func (c *checker) setUp(visible []string) (all footprint) {
	summary := c.summary(c.path).Open()
	reached := map[ir.Name]bool{}
	if pkg := c.model(c.path); pkg != nil {
		for _, sys := range systemsAndHooks(pkg) {
			reached[irName(sys.Func())] = true
		}
	}
	callees, called := map[ir.Name][]ir.Name{}, map[ir.Name]bool{}
	for _, fn := range summary.Funcs {
		caller := ir.Name{Pkg: c.path, Ident: fn.Ident}.Declared()
		for _, o := range fn.Ops {
			if o.Code == ir.OpCall && o.Name.Pkg == c.path && o.Name != caller && c.isSetUp(caller) {
				callees[caller], called[o.Name] = append(callees[caller], o.Name), true
			}
		}
	}
	initialiser, main := ir.Name{Pkg: c.path, Ident: ir.PackageInit}, ir.Name{Pkg: c.path, Ident: "main"}
	if c.isSetUp(main) { // together they show what main finds in the tables that initialisers fill
		if f, followed := c.traceSetUp(main, visible, c.initialisers(visible)...); followed != nil {
			all.add(f)
			maps.Copy(reached, followed)
		}
	}
	queue := []ir.Name{initialiser, main}
	for _, fn := range summary.Funcs {
		if name := (ir.Name{Pkg: c.path, Ident: fn.Ident}); !called[name] {
			queue = append(queue, name)
		}
	}
	divided := 0
	for ; len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		if reached[name] || !c.isSetUp(name) {
			continue
		}
		f, followed := c.traceSetUp(name, visible)
		all.add(f)
		reached[name] = true
		if followed == nil && divided < maxDivided { // it is too much at once, so its parts are taken one by one
			divided++
			queue = append(queue, callees[name]...)
		}
		for callee := range followed {
			reached[callee] = true
		}
	}
	return all
}

// initialisers returns those of the module's packages that are visible, or that this one imports.
func (c *checker) initialisers(visible []string) (names []ir.Name) {
	for _, path := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(visible, c.moduleImports())))) {
		if path == c.path || c.inModule(path) && !c.isModelled(path) {
			names = append(names, ir.Name{Pkg: path, Ident: ir.PackageInit})
		}
	}
	return names
}

// isSetUp reports whether a function is the package's own, and not a test's.
func (c *checker) isSetUp(name ir.Name) bool {
	d := c.decls[name]
	return name.Ident == ir.PackageInit || d != nil && !strings.HasSuffix(c.Fset.File(d.Pos()).Name(), "_test.go")
}

// traceSetUp returns the footprint of a function, with those that run before it, and all that
// they call. If the solver gave up, the first is only a part and the second is nil.
func (c *checker) traceSetUp(name ir.Name, visible []string, before ...ir.Name) (footprint, map[ir.Name]bool) {
	s := c.newSubject("", name, c.position(c.Files[0].Package))
	s.lenient = true
	var args []string
	for range s.variables {
		args = append(args, pointerOrCopy(s.add(region{role: unrelated}), false))
	}
	entry := callModel(name, args...)
	for _, fn := range before {
		entry = callModel(fn) + "\n" + entry
	}
	var traced solve.Footprint
	effects := solveSetUp(solve.Query{
		Entry:     library.Model(entry),
		Summary:   c.summary,
		Model:     c.lenientModel,
		Home:      name.Pkg,
		Lenient:   true,
		External:  func(path string) bool { return !c.inModule(path) && !slices.Contains(visible, path) },
		Footprint: &traced,
		SetUp:     true,
	})
	if i := slices.IndexFunc(effects, isUnknown); i >= 0 {
		traced.Reached = nil
		c.warnOfSetUp(name, visible, effects[i].Text)
	}
	return s.footprint(traced), traced.Reached
}

// solveSetUp solves a query about code that is no system. A crash leaves that incomplete, as its size may, and does not stop the user.
func solveSetUp(q solve.Query) (effects []solve.Effect) {
	defer func() {
		if r := recover(); r != nil {
			effects = []solve.Effect{{Kind: ir.Incomplete, Phrase: solve.Phrase{Text: crashReason(model.AsCrash(r))}}}
		}
	}()
	return solve.Solve(q)
}

func crashReason(crash error) string { return "the analyzer had an " + crash.Error() }

// warnOfSetUp names a function that the solver could not finish with. Code that sees no
// declarations matters only by way of a caller that does, and is followed again from there.
func (c *checker) warnOfSetUp(name ir.Name, visible []string, reason string) {
	if !slices.ContainsFunc(visible, func(path string) bool { return c.model(path) != nil }) {
		return
	}
	pos, what := c.Files[0].Package, "the initialisation of package "+name.Pkg
	if d := c.decls[name]; d != nil {
		pos, what = d.Pos(), "function "+name.Ident
	}
	c.warnOfUnfollowed(c.position(pos), what, reason)
}

func (c *checker) warnOfUnfollowed(pos model.Pos, what, reason string) {
	c.unit.warnings = append(c.unit.warnings, model.Errorf(pos,
		"%s was not followed whole, as %s; check by hand that it shares no memory that a system writes", what, reason))
}

// lenientModel is functionModel for code that may set up loggers and schedules.
func (p *Program) lenientModel(name ir.Name) (library.Model, bool) {
	if m, ok := library.FindForSetUp(name); ok {
		return m, true
	}
	if name.Pkg == model.ImplPath {
		return library.Pure, true // it is given the systems, but they are checked as such
	}
	return p.functionModel(name)
}
