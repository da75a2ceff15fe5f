package analysis

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
)

// storedTypes returns the types that the package, or one of the module's that it imports,
// stores in a field or variable, and that are not safe to print.
func (c *checker) storedTypes() []ir.Stored {
	all := slices.Clone(c.summary(c.path).Open().Stored)
	for _, path := range c.moduleImports() {
		all = append(all, c.summary(path).Open().Stored...)
	}
	return slices.DeleteFunc(all, func(stored ir.Stored) bool { return !slices.ContainsFunc(stored.Methods, c.plainlyWrites) })
}

// plainlyWrites reports whether a method writes its receiver or a package variable, with no
// lock or Once. One that cannot be told is given the benefit of the doubt, as most are harmless.
func (c *checker) plainlyWrites(method ir.Name) bool {
	if !c.inModule(method.Pkg) {
		return false
	}
	effects := solve.Solve(solve.Query{Entry: library.Model(callModel(method, `*region("receiver")`)), Summary: c.summary, Model: c.functionModel, Home: c.path})
	return slices.ContainsFunc(effects, func(e solve.Effect) bool {
		return e.Kind == ir.Write && (e.Place.Origin == solve.Region || e.Place.Origin == solve.Global)
	}) && !slices.ContainsFunc(effects, func(e solve.Effect) bool { return e.Func().Pkg == "sync" })
}
