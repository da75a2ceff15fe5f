// Package decl reads a package's directives and signatures into a model.
//
// The generator calls it with the old output hidden, so on a package with type
// errors, and the analyzer calls it with the output present. Both get the same
// model: nothing here depends on a generated declaration.
package decl

import (
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// Input is a parsed and type-checked package. It may have type errors, and its
// function bodies need not have been checked.
type Input struct {
	Fset *token.FileSet
	// Files are parsed with comments. They may include ecsgen's own output, and tests.
	Files []*ast.File
	Pkg   *types.Package
	// Info needs Defs, Uses, Implicits, Instances and Types.
	Info *types.Info
	// TypeErrors, if known, say why a var is no valid instance.
	TypeErrors []model.Error
	// Import returns the model of a direct or indirect import, or nil if that
	// package declares nothing.
	Import func(path string) *model.Package
	// OtherSystems, if set, returns the names of the systems in the files that this
	// build leaves out of a package, which is this one or an import.
	OtherSystems func(path string) []string
}

// Read returns the package's model and, in source order, every fault in its
// declarations. If there is a fault, the model is fit only for resolving the
// names that other packages mention.
func Read(in Input) (*model.Package, []model.Error) {
	pkg, errs := readWith(in, Shipped())
	hasOutput := func(p *model.Package) bool { return in.Pkg.Scope().Lookup(model.HashPrefix+p.Hash()) != nil }
	if slices.ContainsFunc(pkg.Systems, splitByHandles) && !hasOutput(pkg) {
		// The first release knew no handles, and its output may be in a module that cannot be generated again.
		if released, errs := readWith(in, nil); hasOutput(released) {
			return released, errs
		}
	}
	return pkg, errs
}

// ReadTypes is [Read] without the systems and schedules.
func ReadTypes(in Input) (*model.Package, []model.Error) {
	r := newReader(in, Shipped())
	r.readAllButSystems()
	return r.finish()
}

func splitByHandles(sys *model.System) bool {
	return sys.Split && slices.ContainsFunc(sys.Params, func(p model.Param) bool { return p.Write && p.Data.Handles })
}

// readWith is Read, with the assumptions that hold for every package.
func readWith(in Input, shipped model.Assumptions) (*model.Package, []model.Error) {
	r := newReader(in, shipped)
	// Each step resolves names that those before it declare.
	sites := r.readAllButSystems()
	r.readInstances(sites)
	r.readSystems(sites)
	r.readSchedules(sites)
	return r.finish()
}

func newReader(in Input, shipped model.Assumptions) *reader {
	r := &reader{
		Input:   in,
		shipped: shipped,
		pkg:     &model.Package{Path: in.Pkg.Path(), Name: in.Pkg.Name()},
		indexes: map[string]*index{},
		specs:   map[types.Object]ast.Spec{},
		madeUp:  map[ast.Expr]types.Type{},
	}
	r.own = newIndex(r.pkg)
	r.indexes[r.pkg.Path] = r.own
	return r
}

// readAllButSystems returns the sites that it has not finished with.
func (r *reader) readAllButSystems() (sites []site) {
	for _, f := range r.sources() {
		found := r.scan(f)
		if strings.HasSuffix(r.fileName(f), "_test.go") {
			r.refuse(found, "a test file, which the generated code cannot see; move the declaration to an ordinary file, or to a package that only tests import")
			continue
		}
		r.recordScope(f)
		sites = append(sites, found...)
	}
	sites = slices.DeleteFunc(sites, func(s site) bool { return s.keyword == trustKeyword })
	sites = r.readAssumptions(sites)
	r.readConstraint(sites)
	sites = r.readNamespaces(sites)
	sites = r.readCallbacks(sites)
	r.readTypes(sites)
	return sites
}

func (r *reader) finish() (*model.Package, []model.Error) {
	r.checkGeneratedNames()
	slices.Sort(r.pkg.Scope)
	r.pkg.Scope = slices.Compact(r.pkg.Scope)
	return r.pkg, model.SortErrors(r.errs)
}

// Trusted reports whether fn has a //ecs:trust directive, with its reason.
func Trusted(fn *ast.FuncDecl) bool {
	return fn.Doc != nil && slices.ContainsFunc(fn.Doc.List, func(c *ast.Comment) bool {
		d, _ := parseDirective(c)
		return d != nil && d.keyword == trustKeyword && d.text != ""
	})
}

// A reader holds the state of one call of Read.
type reader struct {
	Input
	shipped model.Assumptions
	pkg     *model.Package
	errs    []model.Error
	own     *index
	indexes map[string]*index // by import path

	files []*ast.File // the user's, without tests
	// specs holds the syntax of the user's package-level types and constants.
	specs map[types.Object]ast.Spec
	// madeUp holds the types of the expressions that funcType makes.
	madeUp map[ast.Expr]types.Type
}

// sources returns the user's files, by name.
func (r *reader) sources() []*ast.File {
	files := slices.DeleteFunc(slices.Clone(r.Files), model.IsOutput)
	slices.SortStableFunc(files, func(a, b *ast.File) int { return strings.Compare(r.fileName(a), r.fileName(b)) })
	return files
}

// recordScope records what f declares, with or without a directive.
func (r *reader) recordScope(f *ast.File) {
	r.files = append(r.files, f)
	r.pkg.Cgo = r.pkg.Cgo || usesCgo(f)
	for id, spec := range declarations(f) {
		r.pkg.Scope = append(r.pkg.Scope, id.Name)
		if obj := r.Info.Defs[id]; obj != nil && spec != nil {
			r.specs[obj] = spec
		}
	}
}

// fileName returns the base name of f or, if cgo wrote it, of its source.
func (r *reader) fileName(f *ast.File) string {
	return filepath.Base(r.Fset.Position(f.Package).Filename)
}

// fileAt returns the user's file that holds pos, or nil.
func (r *reader) fileAt(pos token.Pos) *ast.File {
	for _, f := range r.files {
		if f.FileStart <= pos && pos <= f.FileEnd {
			return f
		}
	}
	return nil
}

func (r *reader) pos(pos token.Pos) model.Pos { return model.PosOf(r.Fset.Position(pos)) }

func (r *reader) errorf(pos token.Pos, format string, args ...any) {
	r.errorAt(r.pos(pos), format, args...)
}

func (r *reader) errorAt(pos model.Pos, format string, args ...any) {
	r.errs = append(r.errs, model.Errorf(pos, format, args...))
}

// local returns the name of one of the package's own declarations.
func (r *reader) local(ident string) model.Name {
	return model.Name{Pkg: r.pkg.Path, PkgName: r.pkg.Name, Ident: ident}
}

// show returns a declared type's name as this package would write it.
func (r *reader) show(d model.Data) string { return d.Name.From(r.pkg.Path) }

// showType returns t as this package would write it.
func (r *reader) showType(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string {
		if p == r.Pkg {
			return ""
		}
		return p.Name()
	})
}

func nameOf(obj types.Object) model.Name {
	return model.Name{Pkg: obj.Pkg().Path(), PkgName: obj.Pkg().Name(), Ident: obj.Name()}
}
