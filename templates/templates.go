// Package templates turns a package's model into Go source, one file for each
// thing emitted. It is not public API.
//
// The output calls no builtin function and takes no name for granted, since the
// user's package may declare len, ecs or unsafe itself.
package templates

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/graph"
	"github.com/ecsgen/ecsgen/internal/kernel"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/model"
)

// FileName is the name of a package's main output.
const FileName = "ecs_gen.go"

// A File is generated source, named relative to its package's directory.
type File struct {
	Name string
	Data []byte
}

// Input is what the output of one package is made from.
type Input struct {
	Package *model.Package
	// Import returns the model of a dependency, or nil if it declares nothing.
	Import    func(path string) *model.Package
	Schedules []*graph.Schedule
	// Kernels holds one for each system that is vectorised. The others call the user's function.
	Kernels []*ir.Kernel
	// Targets are what the kernels are compiled to, the preferred first.
	Targets []*kernel.Target
	// Pure lists the systems whose calls may be interleaved with their neighbours'.
	Pure []*model.System
	// Rejected marks the systems so that no app will run them.
	Rejected bool
	// Fingerprint is that of the source, or "" for output that is not to notice a change.
	Fingerprint string
}

// KernelOf returns a system's kernel, or nil.
func (in Input) KernelOf(sys *model.System) *ir.Kernel {
	if i := slices.IndexFunc(in.Kernels, func(k *ir.Kernel) bool { return k.System == sys.Name.Ident }); i >= 0 {
		return in.Kernels[i]
	}
	return nil
}

// Package returns the output of a package.
func Package(in Input) ([]File, error) {
	s := newSource(in.Package)
	s.importSchedules(in.Schedules)
	s.types()
	s.namespaces()
	for _, q := range in.Package.Queries {
		s.query(q)
	}
	s.systems(in)
	s.schedules(in.Schedules)
	s.declVariables()
	s.guards(in.Import)
	file, err := s.render(FileName)
	files := []File{file}
	if err == nil && in.Fingerprint != "" {
		file, err = fingerprintFile(in)
		files = append(files, file)
	}
	if err != nil || len(in.Kernels) == 0 {
		return files, err
	}
	kernels, err := kernelFiles(in)
	return append(files, kernels...), err
}

// Schedules returns the output of a package that holds nothing but schedules.
func Schedules(pkgPath, pkgName string, schedules []*graph.Schedule) (File, error) {
	pkg := &model.Package{Path: pkgPath, Name: pkgName}
	for _, g := range schedules {
		pkg.Scope = append(pkg.Scope, g.Decl.Name)
		pkg.Constraint = g.Packages[len(g.Packages)-1].Constraint
	}
	slices.Sort(pkg.Scope)
	s := newSource(pkg)
	s.PackageComment("Package " + pkgName + " holds generated schedules.")
	s.importSchedules(schedules)
	s.schedules(schedules)
	return s.render(FileName)
}
