package analysis

import (
	"go/types"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/model"
)

// These checks find code that does nothing because a directive lacks an option.
// They only warn, as such a program is safe, and its author may do that work in another way.

// warnOfUncalledHooks names each method that has the form of a hook, on a component without the option hooks.
func (c *checker) warnOfUncalledHooks(pkg *model.Package) {
	for _, t := range pkg.Types {
		if t.Kind != model.Plain {
			continue
		}
		if len(t.Hooks) > 0 {
			c.warnOfMisnamedHook(t)
			continue
		}
		for _, name := range model.HookNames {
			obj, index, _ := types.LookupFieldOrMethod(c.Pkg.Scope().Lookup(t.Name.Ident).Type(), true, c.Pkg, name)
			if method, ok := obj.(*types.Func); ok && len(index) == 1 && decl.IsHook(method.Signature()) && !c.mayCall(method) {
				c.unit.warnings = append(c.unit.warnings, model.Errorf(c.position(method.Pos()),
					"the world never calls %s.%s, as %[1]s lacks the option hooks; add hooks to its //ecs:component line", t.Name.Ident, name))
			}
		}
	}
}

// warnOfMisnamedHook names each method, such as OnRemoved, that looks meant for the hook that a component with hooks lacks.
func (c *checker) warnOfMisnamedHook(t *model.Type) {
	missing := slices.IndexFunc(model.HookNames[:], func(name string) bool { return !slices.Contains(t.Hooks, name) })
	if missing < 0 {
		return
	}
	for method := range c.Pkg.Scope().Lookup(t.Name.Ident).Type().(*types.Named).Methods() {
		name := method.Name()
		if strings.HasPrefix(model.Capitalize(name), "On") && !slices.Contains(t.Hooks, name) && decl.IsHook(method.Signature()) && !c.mayCall(method) {
			c.unit.warnings = append(c.unit.warnings, model.Errorf(c.position(method.Pos()),
				"the world never calls %s.%s, as that is not the name of a hook; did you mean %s?", t.Name.Ident, name, model.HookNames[missing]))
		}
	}
}

// mayCall reports whether the package names the method, or an interface's method of that name.
func (c *checker) mayCall(method *types.Func) bool {
	for _, obj := range c.Info.Uses {
		if used, ok := obj.(*types.Func); ok && used.Name() == method.Name() {
			if recv := used.Signature().Recv(); used == method || recv != nil && types.IsInterface(recv.Type()) {
				return true
			}
		}
	}
	return false
}

const transformPath = model.Module + "/runtime/transform"

var worldMatrices = []model.Name{
	{Pkg: transformPath, PkgName: "transform", Ident: "World2D"},
	{Pkg: transformPath, PkgName: "transform", Ident: "World3D"},
}

// warnOfUnwrittenMatrices names each schedule whose systems read a world matrix that none of them writes.
func (c *checker) warnOfUnwrittenMatrices(pkg *model.Package) {
	for _, sched := range pkg.Schedules {
		remedy := "add transform to its uses="
		if sched.Implicit {
			if pkg.Name != "main" {
				continue // an importer's schedule runs these systems
			}
			remedy = "write //ecs:schedule " + sched.Name + " uses=transform above the package clause"
		}
		for _, matrix := range worldMatrices {
			if reader := c.readerOfUnwritten(sched, matrix); reader != nil {
				c.unit.warnings = append(c.unit.warnings, model.Errorf(sched.Pos,
					"system %s reads %s, which no system of schedule %s brings up to date; %s", reader.Name.From(c.path), matrix, sched.Name, remedy))
			}
		}
	}
}

// readerOfUnwritten returns the first system of the schedule that reads the type, or nil if any writes it.
func (c *checker) readerOfUnwritten(sched *model.Schedule, typ model.Name) (reader *model.System) {
	for _, path := range append(slices.Clone(sched.Uses), c.path) {
		pkg := c.model(path)
		if pkg == nil {
			continue
		}
		for _, sys := range pkg.Systems {
			for _, a := range sys.Accesses() {
				switch {
				case a.Data.Name != typ:
				case a.Write:
					return nil
				case a.Value && reader == nil:
					reader = sys
				}
			}
		}
	}
	return reader
}
