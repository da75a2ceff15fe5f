package templates

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/kernel"
	"github.com/ecsgen/ecsgen/internal/model"
)

// Names of the kernels' files.
const (
	kernelFileName = "ecs_gen_kernel.go"
	vectorFileName = "ecs_gen_kernel_amd64.go"
	// AssemblyFileName holds the functions that [AssemblyName] names.
	AssemblyFileName = "ecs_gen_kernel_amd64.s"
)

const assemblyConstraint = "gc && !purego"

// AssemblyConstraint returns the //go:build expression of the package's assembly.
func AssemblyConstraint(pkg *model.Package) string {
	return strings.TrimPrefix(buildLine(pkg.Constraint, assemblyConstraint), "//go:build ")
}

// AssemblyName returns the name of the assembly function of a simd system.
func AssemblyName(pkg *model.Package, s *model.System) string { return kernelName(pkg, "ecsAVX2", s) }

// kernelEntry returns the name of the function that runs a simd system for a run of rows.
func kernelEntry(pkg *model.Package, s *model.System) string { return kernelName(pkg, "ecsKernel", s) }

// kernelName returns a name with this prefix that no other simd system is given.
func kernelName(pkg *model.Package, prefix string, s *model.System) string {
	taken := map[string]bool{}
	name := ""
	for _, other := range pkg.Systems {
		if !other.SIMD {
			continue
		}
		name = unused(pkg, prefix+model.Capitalize(strings.ReplaceAll(other.Name.Ident, ".", "")))
		for taken[name] {
			name = unused(pkg, name+"_")
		}
		if taken[name] = true; other.Name == s.Name {
			break
		}
	}
	return name
}

// A kernelSource is one of the kernels' Go files.
type kernelSource struct {
	*source
	// Package-level names.
	guard, origin, embedded, vector, vectorType, noVector string
}

// A simdSystem is a system with its kernel.
type simdSystem struct {
	*model.System
	*kernel.Kernel
}

func newKernelSource(pkg *model.Package, systems []simdSystem, constraint string) *kernelSource {
	s := &kernelSource{source: newConstrainedSource(pkg, constraint)}
	s.guard, s.origin, s.embedded = s.helper("SIMD", "Guard"), s.helper("SIMD", "Origin"), s.helper("SIMD", "Source")
	s.vector, s.vectorType, s.noVector = s.helper("SIMD", ""), s.helper("SIMD", "Vector"), s.helper("SIMD", "NoVector")
	for _, std := range []string{"embed", "math", "unsafe"} {
		s.importAs(std, std)
	}
	for _, sys := range systems {
		s.reserved[AssemblyName(pkg, sys.System)] = true
		for _, p := range sys.Places {
			if p.Root.Param < 0 {
				s.reserved[p.Root.Name] = true
				s.importAs(p.Root.Pkg.Path, p.Root.Pkg.Name)
			}
		}
	}
	return s
}

// kernelFiles returns the Go half of the kernels.
func kernelFiles(in Input) ([]File, error) {
	var systems []simdSystem
	for _, sys := range in.Package.Systems {
		if !sys.SIMD {
			continue
		}
		i := slices.IndexFunc(in.Kernels, func(k *kernel.Kernel) bool { return k.System == sys.Name.Ident })
		if i < 0 {
			return nil, fmt.Errorf("simd system %s has no kernel", sys.Name)
		}
		systems = append(systems, simdSystem{sys, in.Kernels[i]})
	}

	s := newKernelSource(in.Package, systems, "")
	for _, sys := range systems {
		s.entry(sys)
		s.assertTypes(sys)
	}
	s.staleGuard(systems)
	if in.Package.Cgo {
		file, err := s.render(kernelFileName)
		return []File{file}, err
	}
	s.noVectors(systems)
	portable, err := s.render(kernelFileName)
	if err != nil {
		return nil, err
	}

	s = newKernelSource(in.Package, systems, assemblyConstraint)
	s.Func().Params(jen.Id(s.vectorType)).Id(hasVectors).Params().Bool().Block(jen.Return(impl("HasAVX2").Call()))
	for _, sys := range systems {
		s.vectorMethod(sys)
		s.assertLayout(sys)
	}
	vector, err := s.render(vectorFileName)
	return []File{portable, vector}, err
}

// vectorParams returns the parameters of a system's assembly, as names gives them.
func (s *kernelSource) vectorParams(sys simdSystem, name func(string) string) (params, args []jen.Code) {
	add := func(want string, typ jen.Code) {
		id := name(want)
		params, args = append(params, jen.Id(id).Add(typ)), append(args, jen.Id(id))
	}
	add(kernel.RowsName, jen.Int())
	for _, a := range sys.Arguments() {
		if a.Root != nil {
			add(a.Name, jen.Qual("unsafe", "Pointer"))
		} else {
			add(a.Name, jen.Id(a.Input.Type.String()))
		}
	}
	return params, args
}

// hasVectors is the method that reports whether the assembly can run.
const hasVectors = "hasAVX2"

// noVectors emits what stands in for the assembly. Hiding it behind an
// embedded field saves a file of stubs for the other platforms.
func (s *kernelSource) noVectors(systems []simdSystem) {
	s.doc("%s leads to the assembly. Where there is any, methods of its own", s.vector)
	s.Comment("take the place of those it embeds.")
	s.Var().Id(s.vector).Id(s.vectorType)
	s.Line()
	s.Type().Id(s.vectorType).Struct(jen.Id(s.noVector))
	s.Line()
	s.Type().Id(s.noVector).Struct()
	s.Line()
	s.Func().Params(jen.Id(s.noVector)).Id(hasVectors).Params().Bool().Block(jen.Return(jen.False()))
	for _, sys := range systems {
		params, _ := s.vectorParams(sys, func(string) string { return "" })
		s.Line()
		s.Func().Params(jen.Id(s.noVector)).Id(AssemblyName(s.pkg, sys.System)).Params(params...).Int().Block(jen.Return(jen.Lit(0)))
	}
}

// vectorMethod emits the declaration of a system's assembly, and the method
// that calls it, which does no more than that so that it is inlined.
func (s *kernelSource) vectorMethod(sys simdSystem) {
	assembly := AssemblyName(s.pkg, sys.System)
	params, args := s.vectorParams(sys, s.locals().name)
	s.Line()
	s.Func().Params(jen.Id(s.vectorType)).Id(assembly).Params(params...).Int().Block(jen.Return(jen.Id(assembly).Call(args...)))
	params, _ = s.vectorParams(sys, func(want string) string { return want }) // as the assembly has them
	s.Line()
	s.Comment("//go:noescape")
	s.Func().Id(assembly).Params(params...).Params(jen.Id(kernel.DoneName).Int())
}
