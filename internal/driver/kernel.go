package driver

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/analysis/lower"
	"github.com/ecsgen/ecsgen/internal/kernel"
	"github.com/ecsgen/ecsgen/internal/kernel/amd64"
	"github.com/ecsgen/ecsgen/internal/model"
	"github.com/ecsgen/ecsgen/templates"
)

// kernelOutput is what the simd systems of a package add to the output.
type kernelOutput struct {
	Kernels []*kernel.Kernel
	Files   []templates.File // the assembly
	// Guards are files for other packages whose helpers are inlined, by absolute path.
	Guards map[string][]byte
}

// buildKernels vectorises the simd systems of a well-typed package. source
// gives a dependency with its syntax and module.
func buildKernels(in decl.Input, pkg *model.Package, source func(path string) (*packages.Package, error)) (kernelOutput, []model.Error) {
	own := &lower.Package{Fset: in.Fset, Files: in.Files, Types: in.Pkg, Info: in.Info}
	g := &guards{own: own, load: source, loaded: map[*lower.Package]*packages.Package{}, files: map[string][]byte{}}
	out := kernelOutput{Guards: g.files}
	var functions []amd64.Function
	var errs []model.Error
	var first model.Pos
	for _, s := range pkg.Systems {
		if !s.SIMD {
			continue
		}
		if g.dir == "" {
			first, g.dir = s.Pos, declaringDir(in, s)
		}
		k, refusals := lower.System(lower.Input{Package: own, Import: g.importHelpers, Guard: g.guard}, s)
		errs = append(errs, refusals...)
		out.Kernels = append(out.Kernels, k)
		functions = append(functions, amd64.Function{Name: templates.AssemblyName(pkg, s), Kernel: k})
	}
	if len(errs) > 0 || len(functions) == 0 {
		return kernelOutput{}, model.SortErrors(errs)
	}
	if !pkg.Cgo {
		text, err := amd64.File(model.Header, templates.AssemblyConstraint(pkg), functions)
		if err != nil {
			return kernelOutput{}, []model.Error{model.Errorf(first, "%v; this is a fault in ecsgen, so please report it", err)}
		}
		out.Files = []templates.File{{Name: templates.AssemblyFileName, Data: text}}
	}
	return out, nil
}

// declaringDir returns the directory of the system's package, whatever a //line comment says.
func declaringDir(in decl.Input, s *model.System) string {
	if i := slices.IndexFunc(in.Files, decl.IsOutput); i >= 0 {
		return filepath.Dir(in.Fset.PositionFor(in.Files[i].Package, false).Filename)
	}
	return filepath.Dir(s.Pos.File)
}

// explainKernel says how a simd system was vectorised, a fact to a line, and then gives its assembly.
func explainKernel(pkg *model.Package, kernels []*kernel.Kernel, s *model.System) (string, error) {
	i := slices.IndexFunc(kernels, func(k *kernel.Kernel) bool { return k.System == s.Name.Ident })
	if i < 0 {
		return "", fmt.Errorf("system %s has no kernel", s.Name)
	}
	k := kernels[i]
	var b strings.Builder
	switch {
	case pkg.Cgo:
		b.WriteString("runs as its Go twin: a package that uses cgo may hold no assembly\n")
	case k.Flat:
		fmt.Fprintf(&b, "AVX2, %d entities at a time; every field gets the same operations, so columns are taken as flat arrays\n", kernel.Lanes)
	default:
		fmt.Fprintf(&b, "AVX2, %d entities at a time, each field in a register of its own\n", kernel.Lanes)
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
	count("inner loops", kernel.Count[*kernel.Loop](k.Body))
	count("branches skipped when no entity of the group takes them", kernel.Count[*kernel.Branch](k.Body))
	var sunk []string
	for _, column := range k.Columns {
		if k.Sunk(column) {
			sunk = append(sunk, s.Params[column.Param].Data.Name.Ident)
		}
	}
	list("loaded and stored only when such a branch is taken", sunk)
	count("checks for a panic", kernel.Count[*kernel.Check](k.Body))
	var origin []string
	for _, source := range k.Origin.Sources {
		origin = append(origin, strings.TrimPrefix(source.Owner.Path+"/"+source.Name, "/"))
	}
	for _, c := range k.Origin.Constants {
		origin = append(origin, "const "+c.Name)
	}
	list("stale after a change to", origin)
	if pkg.Cgo {
		return b.String(), nil
	}
	text, err := amd64.Text(amd64.Function{Name: templates.AssemblyName(pkg, s), Kernel: k})
	return b.String() + "\n" + text, err
}
