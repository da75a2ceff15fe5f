package driver

import (
	"fmt"
	"go/ast"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/analysis"
	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/analysis/load"
	"github.com/ecsgen/ecsgen/internal/analysis/pure"
	"github.com/ecsgen/ecsgen/internal/graph"
	"github.com/ecsgen/ecsgen/internal/model"
	"github.com/ecsgen/ecsgen/templates"
)

// build takes every unit from source to final output.
func (r *run) build() error {
	r.recall()
	if err := r.compileImports(); err != nil {
		return err
	}
	for _, u := range r.order {
		before := r.errs
		u.failed = slices.ContainsFunc(u.imports, func(path string) bool { return r.units[path] != nil && r.units[path].failed })
		if u.cached != nil {
			continue
		}
		if r.Progress != nil {
			fmt.Fprintln(r.Progress, u.Path)
		}
		if err := r.draft(u); err != nil {
			return fmt.Errorf("package %s: %w", u.Path, err)
		}
		r.pointAtOtherBuilds(u, r.errs[len(before):])
		u.failed = u.failed || len(r.errs) > len(before)
		if u.spare {
			r.errs = before
		}
	}
	r.dropEchoes()
	if r.draftsOnly {
		return nil
	}
	analysed := analysis.NewProgram(loader{r})
	if r.Vet {
		r.vet(analysed)
	}
	var finished []*unit
	for _, u := range r.order {
		before := len(r.errs)
		if err := r.finish(u); err != nil {
			return fmt.Errorf("package %s: %w", u.Path, err)
		}
		if len(r.errs) == before {
			finished = append(finished, u)
		}
	}
	r.remember(finished, analysed)
	return nil
}

// compileImports has all that the units import built at once, if any will be type-checked.
func (r *run) compileImports() error {
	var imports []string
	if slices.ContainsFunc(r.order, func(u *unit) bool { return u.cached == nil }) {
		for _, u := range r.order {
			imports = append(imports, u.imports...)
			if u.declares() {
				imports = append(imports, model.ECSPath, model.ImplPath)
			}
		}
	}
	for _, p := range r.runtimeUsers() {
		imports = append(imports, p.Imports...)
	}
	return r.prog.Compile(slices.DeleteFunc(imports, func(path string) bool { return r.units[path] != nil })...)
}

// draft reads a unit's declarations, emits its output without kernels, and
// type-checks the two together. If a dependency failed it stops at the
// declarations, as any further error might be only an echo.
func (r *run) draft(u *unit) error {
	defer model.InPackage(u.Path)
	syntax, err := r.prog.Syntax(u.Package)
	if err != nil || !r.importable(u, syntax) {
		u.failed = true
		return err
	}
	before := len(r.errs)
	if u.declares() || u.failed {
		r.read(u, syntax)
	}
	if u.failed || len(r.errs) > before {
		return nil
	}
	if !u.Editable && u.model != nil && u.checked.Types.Scope().Lookup(model.HashPrefix+u.model.Hash()) == nil {
		r.errorf(u.outline.Directives[0], "the generated code of %s is missing or out of date, and ecsgen does not write to other modules; run this version of ecsgen in that module, or use a release of it that was", u.Path)
		return nil
	}
	if err := r.emit(u); err != nil {
		return err
	}
	if slices.ContainsFunc(u.files, func(f templates.File) bool { return !r.mayWrite(filepath.Join(u.Dir, f.Name)) }) {
		return nil
	}
	u.draft = u.files
	generated, err := r.parseDraft(u)
	if err != nil {
		return err
	}
	for _, file := range generated {
		r.checkVisible(u, file)
	}
	var errs []model.Error
	u.checked, errs = r.prog.Check(u.Package, slices.Concat(syntax, generated), r.importer, load.Bodies)
	if !r.draftsOnly {
		r.reportTypeErrors(u, errs)
	}
	return nil
}

// parseDraft returns the syntax of the Go files of a unit's draft.
func (r *run) parseDraft(u *unit) (files []*ast.File, err error) {
	for _, f := range u.draft {
		if strings.HasSuffix(f.Name, ".go") {
			file, err := r.prog.ParseData(filepath.Join(u.Dir, f.Name), f.Data)
			if err != nil {
				return nil, err
			}
			files = append(files, file)
		}
	}
	return files, nil
}

// importable reports whether every import of the files can be had, and if not says why.
func (r *run) importable(u *unit, files []*ast.File) bool {
	ok := true
	for _, f := range files {
		for _, spec := range f.Imports {
			path := load.ImportPath(spec)
			if dep := r.units[path]; dep != nil {
				ok = ok && (dep.checked != nil || dep.cached != nil)
			} else if _, err := r.importer(path); err != nil && path != "C" {
				r.reportImport(model.PosOf(r.prog.Fset.Position(spec.Path.Pos())), path, err)
				ok = false
			}
		}
	}
	if ok && u.Editable && len(u.outline.Directives) > 0 {
		if _, err := r.importer(model.ImplPath); err != nil {
			r.errorf(u.outline.Directives[0], "generated code needs ecsgen's runtime, which this module cannot import; run go get -tool %s/cmd/ecsgen, or see docs/command.md there for a local clone\n%v", model.Module, err)
			return false
		}
	}
	return ok
}

// read sets the unit's model and schedules from its source alone.
func (r *run) read(u *unit, syntax []*ast.File) {
	// Errors are expected here: the source may name what is not generated yet.
	var typeErrs []model.Error
	u.checked, typeErrs = r.prog.Check(u.Package, r.withTypesDrafted(u, syntax), r.importer, load.Declarations)
	in := r.input(u.checked)
	in.TypeErrors = typeErrs
	if u.Editable {
		for _, f := range r.prog.Parse(u.Tests...) {
			if f.Name.Name == u.Name {
				in.Files = append(slices.Clip(in.Files), f)
			} else {
				_, errs := decl.Read(decl.Input{Fset: in.Fset, Files: []*ast.File{f}, Pkg: types.NewPackage(u.Path+"_test", f.Name.Name), Info: &types.Info{}})
				r.report(errs)
			}
		}
	}
	m, errs := decl.Read(in)
	r.report(errs)
	if len(errs) > 0 {
		r.reportBrokenTypes(syntax, typeErrs)
	}
	if m.Empty() {
		return
	}
	// The output must also suit the tests, and the other builds.
	m.Cgo = m.Cgo || u.excluded.Cgo
	m.Scope = slices.Concat(m.Scope, u.tested.Names, u.excluded.Names)
	slices.Sort(m.Scope)
	u.model = m
	u.schedules, errs = graph.Build(m, r.modelOf)
	r.report(errs)
}

func (r *run) input(p *packages.Package) decl.Input {
	return decl.Input{Fset: p.Fset, Files: p.Syntax, Pkg: p.Types, Info: p.TypesInfo, Import: r.modelOf, OtherSystems: r.otherSystems}
}

func (r *run) modelOf(path string) *model.Package {
	u := r.units[path]
	if u == nil {
		return nil
	}
	if u.model == nil && u.cached != nil && u.cached.Model != nil {
		u.model = new(model.Package)
		if err := decode(u.cached.Model, u.model); err != nil {
			panic(err) // this very program encoded it
		}
	}
	return u.model
}

// otherSystems returns the names of the systems that a package has in other builds.
func (r *run) otherSystems(path string) []string {
	if u := r.units[path]; u != nil {
		return u.excluded.SystemNames
	}
	return nil
}

func (r *run) importer(path string) (*types.Package, error) {
	u := r.units[path]
	if u == nil {
		return r.prog.Import(path)
	}
	if err := r.restore(u); err != nil {
		return nil, err
	}
	if u.checked == nil {
		return nil, fmt.Errorf("%s has errors", path)
	}
	return u.checked.Types, nil
}

func (u *unit) rejected() bool { return u.vetted != nil && len(u.vetted.Errors) > 0 }

// watched reports whether programs are to notice when u's output is stale. They do
// not for ecsgen's runtime, which is not the user's to generate, or for string hashes alone.
func (u *unit) watched() bool {
	m := u.model
	return !isRuntime(u.Path) && len(m.Types)+len(m.Queries)+len(m.Systems)+len(m.Schedules) > 0
}

// emit sets the unit's files from all that is known of it so far.
func (r *run) emit(u *unit) (err error) {
	switch {
	case u.from != nil:
		u.files, err = emitSchedules(u)
		if err != nil {
			return err
		}
		return u.record(fromRecord, u.from)
	case u.model == nil || !u.Editable:
		return nil
	}
	in := templates.Input{Package: u.model, Kernels: u.kernels, Targets: targets(u.model), Pure: u.pure, Rejected: u.rejected() || r.draftsOnly, Import: r.modelOf}
	if u.out == nil {
		in.Schedules = u.schedules
	}
	if u.watched() {
		in.Fingerprint, err = r.fingerprints.Fingerprint(u.Dir)
		if err != nil {
			return err
		}
	}
	u.files, err = templates.Package(in)
	if err != nil {
		return err
	}
	if u.out != nil {
		return u.record(outRecord, u.out)
	}
	return nil
}

// finish adds to a drafted unit what needs well-typed bodies: its kernels, which
// systems are pure, and the analyzer's mark.
func (r *run) finish(u *unit) error {
	defer model.InPackage(u.Path)
	if u.failed || u.cached != nil || u.model == nil {
		return nil
	}
	simd := slices.ContainsFunc(u.model.Systems, func(s *model.System) bool { return s.SIMD || s.AutoSIMD })
	if simd && u.Editable {
		kernels, errs := r.buildKernels(u)
		switch {
		case len(errs) == 0:
			u.kernels, u.inlined = kernels, inlinedFiles(kernels)
		case u.rejected():
			// The mark must reach the disk, or the old output would go on running.
			r.findings = append(r.findings, withoutRejected(errs, u.vetted.Errors)...)
		default:
			r.report(errs)
		}
	}
	copies := false
	if u.Editable {
		u.pure = pure.Systems(u.model, len(u.kernels) > 0, r.fixedSource(u))
		copies = decl.ReadInstanceBodies(u.model, func(path string) []*ast.File { files, _ := r.fixedSource(u)(path); return files })
	}
	if simd || copies || len(u.pure) > 0 || u.rejected() {
		return r.emit(u)
	}
	return nil
}

// fixedSource gives the files that are the same wherever u's output is built. It
// leaves out the standard library, which differs between releases of Go.
func (r *run) fixedSource(u *unit) pure.Source {
	return func(path string) ([]*ast.File, *types.Info) {
		if listed := r.prog.Packages[path]; listed == nil || listed.Module == nil {
			return nil, nil
		}
		p, err := r.source(path)
		if err != nil {
			return nil, nil
		}
		return slices.DeleteFunc(slices.Clone(p.Syntax), func(f *ast.File) bool {
			constraint := decl.Constraint(p.Fset, f)
			return constraint != "" && constraint != u.model.Constraint
		}), p.TypesInfo
	}
}
