package analysis

import (
	"cmp"
	"go/ast"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/model"
)

// Package main has the whole program in sight, and so can tell which schedules that may run.
// What follows from it is only a warning: a server may well import a client's package for its components.

// A namedSchedule is one whose variable the program names.
type namedSchedule struct {
	*model.Schedule
	pkg *model.Package
}

func (c *checker) warnOfCommandSchedules() {
	if c.Pkg.Name() != "main" {
		return
	}
	if named := c.namedSchedules(); named != nil {
		c.warnOfUnscheduled(named)
		c.warnOfUnsaveable(named)
	}
}

// namedSchedules returns the schedules that the module's packages in sight name, outside generated code.
func (c *checker) namedSchedules() (named []namedSchedule) {
	seen := map[ir.Name]bool{}
	for _, path := range c.inSight() {
		if _, mayDeclare := c.loader.Outline(path); path != c.path && (!mayDeclare || !c.inModule(path)) {
			continue
		}
		for _, fn := range c.summary(path).Open().Funcs {
			for _, o := range fn.Ops {
				if o.Code == ir.OpGlobal && o.At.File != 0 && !seen[o.Name] && !strings.HasPrefix(filepath.Base(c.locateIn(path, o.At).File), "ecs_gen") {
					seen[o.Name] = true
					named = append(named, c.schedulesIn(o.Name)...)
				}
			}
		}
	}
	return named
}

// schedulesIn returns the schedule that a package variable holds, if any. With -out, that is declared in a package which the variable's imports.
func (c *checker) schedulesIn(variable ir.Name) (found []namedSchedule) {
	if c.isModelled(variable.Pkg) {
		return nil
	}
	paths := []string{variable.Pkg}
	if !c.declares(variable.Pkg) {
		paths = c.imports(variable.Pkg)
	}
	for _, path := range paths {
		if c.isModelled(path) || !c.declares(path) {
			continue
		}
		for _, sched := range c.model(path).Schedules {
			if sched.Name == variable.Ident {
				found = append(found, namedSchedule{sched, c.model(path)})
			}
		}
	}
	return found
}

// warnOfUnscheduled names each package of the module whose systems the program never runs, though main or the package of a schedule imports it.
func (c *checker) warnOfUnscheduled(named []namedSchedule) {
	settled := c.scheduledPackages(named)
	forgotten := func(path string) bool {
		if settled[path] || c.isModelled(path) || !c.inModule(path) || !c.declares(path) {
			return false
		}
		settled[path] = true
		// One that names a schedule of its own has another program in mind.
		return slices.ContainsFunc(c.model(path).Schedules, func(s *model.Schedule) bool { return s.Implicit })
	}
	warn := func(at model.Pos, path string) {
		c.unit.warnings = append(c.unit.warnings, model.Errorf(at, "this program never runs the systems of %s; "+
			"list it in a schedule, as in //ecs:schedule Game uses=%[1]s, or write var _ = %[1]s.Schedule in package main to leave them out", c.model(path).Name))
	}
	if forgotten(c.path) {
		c.unit.warnings = append(c.unit.warnings, model.Errorf(c.model(c.path).Schedules[0].Pos, "this program never runs the systems of main, as it runs only the schedules of other packages; "+
			"write //ecs:schedule Game uses=%s above the package clause, and pass Game to ecs.NewApp", strings.Join(c.packagesRun(named[0]), ",")))
	}
	for _, f := range slices.DeleteFunc(slices.Clone(c.Files), model.IsOutput) {
		for _, spec := range f.Imports {
			if path := c.importPath(spec); forgotten(path) {
				warn(c.position(spec.Pos()), path)
			}
		}
	}
	for _, sched := range named {
		for _, path := range c.imports(sched.pkg.Path) {
			if !sched.Implicit && forgotten(path) {
				warn(sched.Pos, path)
			}
		}
	}
}

func (c *checker) importPath(spec *ast.ImportSpec) string {
	if name := c.Info.PkgNameOf(spec); name != nil {
		return name.Imported().Path()
	}
	return ""
}

// packagesRun returns the names of the packages whose systems a schedule runs.
func (c *checker) packagesRun(sched namedSchedule) (names []string) {
	for _, path := range sched.Uses {
		names = append(names, c.model(path).Name)
	}
	if sched.pkg.Systems != nil {
		names = append(names, sched.pkg.Name)
	}
	return names
}

// scheduledPackages returns the packages that the named schedules or those of main have systems from. One whose
// generic funcs such systems instantiate is there as a library, and counts too.
func (c *checker) scheduledPackages(named []namedSchedule) map[string]bool {
	var paths []string
	for _, sched := range named {
		paths = append(append(paths, sched.Uses...), sched.pkg.Path)
	}
	for _, sched := range cmp.Or(c.model(c.path), &model.Package{}).Schedules {
		paths = append(paths, sched.Uses...)
	}
	scheduled := map[string]bool{}
	for _, path := range paths {
		scheduled[path] = true
		for _, sys := range cmp.Or(c.model(path), &model.Package{}).Systems {
			if sys.Instance != nil {
				scheduled[sys.Instance.Func.Pkg] = true
			}
		}
	}
	return scheduled
}

// warnOfUnsaveable names what no file can hold, of the types that main adds to the world of an imported schedule
// with the option saved. If the program has any other schedule, which world gets what cannot be told.
func (c *checker) warnOfUnsaveable(named []namedSchedule) {
	if slices.ContainsFunc(named, func(s namedSchedule) bool { return !s.Saved || s.pkg.Path == c.path }) {
		return
	}
	reported := map[decl.Unsaveable]bool{}
	for _, sched := range named {
		c.unsaveableIn(sched.pkg, sched.Schedule, reported) // its own package has had those
	}
	main := &model.Package{Path: c.path, Name: "main"}
	for _, f := range c.unsaveableIn(main, &model.Schedule{Name: named[0].pkg.Name + "." + named[0].Name}, reported) {
		c.unit.warnings = append(c.unit.warnings, f.Error)
	}
}
