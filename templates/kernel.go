package templates

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/kernel"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/model"
)

// KernelFunction returns a simd system's kernel as a function of the target's assembly.
func KernelFunction(pkg *model.Package, target *kernel.Target, k *ir.Kernel) kernel.Function {
	prefix := "ecs"
	if k.Paused != nil {
		prefix += "Long"
	}
	return kernel.NewFunction(kernelName(pkg, prefix+target.Name, k.System), k)
}

// kernelEntry returns the name of the function that runs a simd system for a run of rows.
func kernelEntry(pkg *model.Package, s *model.System) string {
	return kernelName(pkg, "ecsKernel", s.Name.Ident)
}

// kernelName returns a name with this prefix that no other simd system is given.
func kernelName(pkg *model.Package, prefix, system string) string {
	taken := map[string]bool{}
	for _, s := range pkg.Systems {
		name := unused(pkg, prefix+model.Capitalize(strings.ReplaceAll(s.Name.Ident, ".", "")))
		for taken[name] {
			name = unused(pkg, name+"_")
		}
		if s.Name.Ident == system {
			return name
		}
		taken[name] = s.SIMD || s.AutoSIMD
	}
	panic("templates: no system " + system)
}

// A kernelSource is one of the kernels' Go files.
type kernelSource struct {
	*source
	systems []simdSystem
	targets []*kernel.Target
	// Package-level names.
	guard, origin, embedded, vector, vectorType, noVector string
}

// A simdSystem is a system with its kernel.
type simdSystem struct {
	*model.System
	*ir.Kernel
}

func newKernelSource(in Input, targets []*kernel.Target, constraint string) *kernelSource {
	s := &kernelSource{source: newConstrainedSource(in.Package, constraint), targets: targets}
	s.guard, s.origin, s.embedded = s.helper("SIMD", "Guard"), s.helper("SIMD", "Origin"), s.helper("SIMD", "Source")
	s.vector, s.vectorType, s.noVector = s.helper("SIMD", ""), s.helper("SIMD", "Vector"), s.helper("SIMD", "NoVector")
	for _, std := range []string{"embed", "math", "unsafe"} {
		s.importAs(std, std)
	}
	s.importAs(ir.NumPath, "num")
	for _, k := range in.Kernels {
		i := slices.IndexFunc(s.pkg.Systems, func(sys *model.System) bool { return sys.Name.Ident == k.System })
		s.systems = append(s.systems, simdSystem{s.pkg.Systems[i], k})
		for _, part := range k.Parts() {
			for _, v := range part.Values() {
				s.reserveNames(v)
			}
		}
	}
	return s
}

// reserveNames keeps locals from hiding what v names.
func (s *kernelSource) reserveNames(v *ir.Value) {
	var pieces []ir.Piece
	if v.Place != nil {
		pieces = []ir.Piece{{Root: v.Place.Root}}
	} else if v.Code != nil {
		pieces = v.Code.Pieces
	}
	for _, p := range pieces {
		if p.Root != nil {
			p.Pkg, p.Text = p.Root.Pkg, p.Root.Name
		}
		if p.Pkg.Path != "" {
			s.reserved[p.Text] = true
			s.importAs(p.Pkg.Path, p.Pkg.Name)
		}
	}
}

// functions returns the target's functions for all the systems.
func (s *kernelSource) functions(target *kernel.Target) (all []kernel.Function) {
	for _, sys := range s.systems {
		if !slices.Contains(kernel.Suited(s.targets, sys.Kernel), target) {
			continue
		}
		all = append(all, KernelFunction(s.pkg, target, sys.Kernel))
		if sys.Long != nil {
			all = append(all, KernelFunction(s.pkg, target, sys.Long))
		}
	}
	return all
}

// kernelFiles returns the file of the entries, their twins and the guard, and for
// each architecture that has targets, the assembly and a file that declares it.
func kernelFiles(in Input) ([]File, error) {
	s := newKernelSource(in, in.Targets, "")
	s.Comment("//lint:file-ignore SA4006 A variable may start with a field's old value, though every branch sets it.")
	for _, sys := range s.systems {
		s.emitEntry(sys)
		s.assertTypes(sys)
	}
	s.staleGuard()
	s.noVectors()
	portable, err := s.render("ecs_gen_kernel.go")
	if err != nil {
		return nil, err
	}
	files := []File{portable}
	byArch := map[string][]*kernel.Target{}
	for _, target := range in.Targets {
		byArch[target.GOARCH] = append(byArch[target.GOARCH], target)
	}
	for _, arch := range slices.Sorted(maps.Keys(byArch)) {
		const constraint = "gc && !purego"
		s := newKernelSource(in, byArch[arch], constraint)
		assembly := fmt.Sprintf("// %s\n\n%s\n\n#include \"textflag.h\"\n%s", model.Header, buildLine(s.pkg.Constraint, constraint), s.vectors())
		declarations, err := s.render("ecs_gen_kernel_" + arch + ".go")
		if err != nil {
			return nil, err
		}
		files = append(files, declarations, File{"ecs_gen_kernel_" + arch + ".s", []byte(assembly)})
	}
	return files, nil
}

// vectorParams returns the parameters and the result of a function in assembly, and their names as arguments.
func vectorParams(f kernel.Function) (signature jen.Code, args []jen.Code) {
	params, args := []jen.Code{jen.Id(f.Rows.Name).Int()}, []jen.Code{jen.Id(f.Rows.Name)}
	for _, a := range f.Arguments {
		typ := jen.Qual("unsafe", "Pointer")
		if a.Input != nil {
			typ = jen.Id(a.Input.Type.String())
		}
		params, args = append(params, jen.Id(a.Name).Add(typ)), append(args, jen.Id(a.Name))
	}
	return jen.Params(params...).Params(jen.Id(f.Done.Name).Int()), args
}

// method emits a method that does no more than return a result, so that it is inlined.
func (s *kernelSource) method(receiver, name string, signature, result jen.Code) {
	s.Line()
	s.Func().Params(jen.Id(receiver)).Id(name).Add(signature).Block(jen.Return(result))
}

// noVectors emits what stands in for the assembly. Hiding it behind an
// embedded field saves a file of stubs for the other platforms.
func (s *kernelSource) noVectors() {
	if len(s.targets) == 0 {
		return
	}
	s.doc("%s leads to the assembly. Where there is any, methods of its own", s.vector)
	s.Comment("take the place of those it embeds.")
	s.Var().Id(s.vector).Id(s.vectorType)
	s.Line()
	s.Type().Id(s.vectorType).Struct(jen.Id(s.noVector))
	s.Line()
	s.Type().Id(s.noVector).Struct()
	for _, target := range s.targets {
		s.method(s.noVector, "has"+target.Name, jen.Params().Bool(), jen.False())
		for _, f := range s.functions(target) {
			signature, _ := vectorParams(f)
			s.method(s.noVector, f.Name, signature, jen.Lit(0))
		}
	}
}

// vectors emits the declarations of the targets' assembly, and returns that.
func (s *kernelSource) vectors() (assembly string) {
	for _, target := range s.targets {
		has := jen.Null()
		for i, feature := range target.Features {
			if i > 0 {
				has.Op("&&")
			}
			has.Add(impl(feature))
		}
		s.method(s.vectorType, "has"+target.Name, jen.Params().Bool(), has)
		for _, f := range s.functions(target) {
			signature, args := vectorParams(f)
			s.method(s.vectorType, f.Name, signature, jen.Id(f.Name).Call(args...))
			s.doc("//go:noescape")
			s.Func().Id(f.Name).Add(signature)
			assembly += "\n" + s.compile(target, f)
		}
	}
	for _, sys := range s.systems {
		s.assertLayout(sys)
	}
	return assembly
}

// compile returns the assembly of f, and names its system in any crash.
func (s *kernelSource) compile(target *kernel.Target, f kernel.Function) string {
	i := slices.IndexFunc(s.systems, func(sys simdSystem) bool { return sys.Name.Ident == f.Kernel.System })
	defer model.InSystem(s.systems[i].System, model.WithoutSIMD)
	return target.Compile(f)
}
