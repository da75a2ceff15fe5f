package driver

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/kernel"
	"github.com/ecsgen/ecsgen/internal/kernel/amd64"
	"github.com/ecsgen/ecsgen/internal/kernel/arm64"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/lower"
	"github.com/ecsgen/ecsgen/internal/model"
	"github.com/ecsgen/ecsgen/templates"
)

// targets returns the back ends for a package's kernels. Of two for one
// architecture, the first that the processor can run is used.
func targets(pkg *model.Package) []*kernel.Target {
	if pkg.Cgo {
		return nil // it may hold no Go assembly
	}
	return []*kernel.Target{amd64.AVX512, amd64.AVX2, arm64.NEON}
}

// buildKernels vectorises the systems of a well-typed unit that ask for it.
func (r *run) buildKernels(u *unit) ([]*ir.Kernel, []model.Error) {
	in := r.lowerInput(u)
	var kernels []*ir.Kernel
	var errs []model.Error
	for _, s := range u.model.Systems {
		if !s.SIMD && !s.AutoSIMD {
			continue
		}
		switch k, refusals := vectorise(in, s); {
		case s.SIMD && k == nil:
			errs = append(errs, noteDefaultSIMD(refusals, s)...)
		case s.SIMD || k != nil && drawback(u.model, k) == "":
			kernels = append(kernels, k)
		}
	}
	if len(errs) > 0 {
		return nil, model.SortErrors(errs)
	}
	return kernels, nil
}

// vectorise is [lower.System], with the system named in any crash.
func vectorise(in lower.Input, s *model.System) (*ir.Kernel, []model.Error) {
	defer model.InSystem(s, model.WithoutSIMD)
	return lower.System(in, s)
}

func (r *run) lowerInput(u *unit) lower.Input {
	own := &lower.Package{Fset: u.checked.Fset, Files: u.checked.Syntax, Types: u.checked.Types, Info: u.checked.TypesInfo}
	g := &guards{run: r, own: own, dir: u.Dir, loaded: map[*lower.Package]*packages.Package{}}
	return lower.Input{Package: own, Import: g.importHelpers, Guard: g.guard}
}

// explainKernel says how a simd system was vectorised, a fact to a line, and then gives its assembly.
func explainKernel(pkg *model.Package, k *ir.Kernel, s *model.System) string {
	var b strings.Builder
	if pkg.Cgo {
		b.WriteString("runs as its Go twin: a package that uses cgo may hold no assembly\n")
	}
	method := ", each field in a register of its own"
	if k.Flat {
		method = "; every field gets the same operations, so columns are taken as flat arrays"
	}
	for _, target := range kernel.Suited(targets(pkg), k) {
		fmt.Fprintf(&b, "%s, %d entities at a time%s\n", target.Name, target.Lanes, method)
	}
	list := func(what string, items []string) {
		if len(items) > 0 {
			fmt.Fprintf(&b, "%s: %s\n", what, strings.Join(items, ", "))
		}
	}
	count := func(what string, n int) {
		if n > 0 {
			fmt.Fprintf(&b, "%s: %d\n", what, n)
		}
	}
	list("inlined", k.Origin.Inlined)
	count("values computed once for each run of entities", len(k.Inputs))
	count("inner loops", len(ir.All[*ir.Loop](k.Body)))
	count("branches skipped when no entity of the group takes them", len(ir.All[*ir.Branch](k.Body)))
	var sunk []string
	for _, column := range k.Columns {
		if k.Sunk(column) && column.Role == ir.Data {
			sunk = append(sunk, s.Params[column.Param].Data.Name.Ident)
		}
	}
	list("loaded and stored only when such a branch is taken", sunk)
	count("checks for a panic", len(slices.DeleteFunc(ir.All[*ir.Check](k.Body), func(c *ir.Check) bool { return !c.Panics })))
	say := func(fact string, holds bool) {
		if holds {
			b.WriteString(fact + "\n")
		}
	}
	say("Go looks up other entities first", k.Before != nil)
	say("Go then finishes every entity", k.After != nil && k.Visit == nil)
	say("Go then finishes the entities that took a branch which needs it", k.After != nil && k.Visit != nil)
	say("an entity that needs Go inside a loop is run again by the twin", k.Deferred != nil)
	say("returns to Go during a long run, so as not to hold up the collector", k.Share != nil)
	var origin []string
	for _, source := range k.Origin.Sources {
		if l := source.Library; l != nil {
			origin = ir.AppendNew(origin, cmp.Or(l.Release, l.Package+" (checked on disk)"))
		} else {
			origin = append(origin, path.Join(source.Owner.Path, source.Name))
		}
	}
	for _, c := range k.Origin.Constants {
		origin = append(origin, "const "+c.Name)
	}
	list("stale after a change to", origin)
	for _, target := range kernel.Suited(targets(pkg), k) {
		b.WriteString("\n" + target.Compile(templates.KernelFunction(pkg, target, k)))
	}
	return b.String()
}
