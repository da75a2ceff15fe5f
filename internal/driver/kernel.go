package driver

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/kernel"
	"github.com/ecsgen/ecsgen/internal/kernel/amd64"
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
	return []*kernel.Target{amd64.AVX512, amd64.AVX2}
}

// buildKernels vectorises the simd systems of a well-typed package. source
// gives a dependency with its syntax and module.
func buildKernels(in decl.Input, pkg *model.Package, source func(path string) (*packages.Package, error)) ([]*ir.Kernel, []model.Error) {
	own := &lower.Package{Fset: in.Fset, Files: in.Files, Types: in.Pkg, Info: in.Info}
	g := &guards{own: own, load: source, loaded: map[*lower.Package]*packages.Package{}}
	var kernels []*ir.Kernel
	var errs []model.Error
	for _, s := range pkg.Systems {
		if !s.SIMD {
			continue
		}
		if g.dir == "" {
			g.dir = declaringDir(in, s)
		}
		k, refusals := lower.System(lower.Input{Package: own, Import: g.importHelpers, Guard: g.guard}, s)
		errs = append(errs, refusals...)
		kernels = append(kernels, k)
	}
	if len(errs) > 0 {
		return nil, model.SortErrors(errs)
	}
	return kernels, nil
}

// declaringDir returns the directory of the system's package, whatever a //line comment says.
func declaringDir(in decl.Input, s *model.System) string {
	if i := slices.IndexFunc(in.Files, decl.IsOutput); i >= 0 {
		return filepath.Dir(in.Fset.PositionFor(in.Files[i].Package, false).Filename)
	}
	return filepath.Dir(s.Pos.File)
}

// explainKernel says how a simd system was vectorised, a fact to a line, and then gives its assembly.
func explainKernel(pkg *model.Package, kernels []*ir.Kernel, s *model.System) string {
	k := kernels[slices.IndexFunc(kernels, func(k *ir.Kernel) bool { return k.System == s.Name.Ident })]
	var b strings.Builder
	if pkg.Cgo {
		b.WriteString("runs as its Go twin: a package that uses cgo may hold no assembly\n")
	}
	method := ", each field in a register of its own"
	if k.Flat {
		method = "; every field gets the same operations, so columns are taken as flat arrays"
	}
	for _, target := range targets(pkg) {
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
	count("checks for a panic", len(ir.All[*ir.Check](k.Body)))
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
	for _, target := range targets(pkg) {
		b.WriteString("\n" + target.Compile(templates.KernelFunction(pkg, target, k)))
	}
	return b.String()
}
