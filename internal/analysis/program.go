package analysis

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/summarize"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A Source is a package that type-checks, with its generated files. Packages
// need share neither types nor a file set.
type Source struct {
	Fset  *token.FileSet
	Files []*ast.File // parsed with comments
	Pkg   *types.Package
	// Info needs Types, Defs, Uses, Implicits, Instances, Scopes, Selections and FileVersions.
	Info   *types.Info
	Module string // the path of its module
	// OtherSystems names the systems in the files that this build leaves out.
	OtherSystems []string
}

// A Result is the verdict on a package.
type Result struct {
	// Errors holds the faults in its declarations and the findings, in source order.
	Errors []model.Error
	// Warnings holds what may differ between machines, in a schedule that is
	// deterministic with no level, and the set-up code that was not followed whole.
	// [Analyzer] does not report them.
	Warnings []model.Error
	// Open is set if the verdict holds only until an importer adds a target to a call, or makes a callback.
	// Added holds those of Errors that are of that sort.
	Open  bool
	Added []model.Error
	// UnusedWrites lists, by [model.Name.Ident] of a system, the types that it
	// may write and never does.
	UnusedWrites map[string][]model.Name
	// Assumptions lists, in the same way, those that its verdict rests on.
	Assumptions map[string][]model.Assumption
	// Called has, by package, the functions that its systems may run beside others:
	// "Hurt" or "Index.Add". Another build's versions of those are unchecked.
	Called map[string]map[string]bool
}

// A Loader gives a program its packages.
type Loader interface {
	// Load returns nil for a package that cannot be seen. It is called at most once for a path,
	// when a check needs that package, and never for the standard library or the runtime.
	Load(path string) *Source
	// Outline tells, with no need to load it, what a package imports and whether it may have directives.
	Outline(path string) (imports []string, declares bool)
}

// A Program checks packages, and remembers what it learns of their dependencies.
// It is not safe for concurrent use.
type Program struct {
	loader   Loader
	units    map[string]*unit
	recalled map[string][]byte // see [Program.Recall]
}

// A unit is a package, and what has been worked out of it so far.
type unit struct {
	source *Source // nil if it cannot be seen, or is known from a fact

	declsRead  bool
	model      *model.Package // nil if it declares nothing
	faults     []model.Error
	owned      []ownedType
	unsaveable []decl.Unsaveable

	module       string
	otherSystems []string // from a fact
	assumptions  model.Assumptions

	summary *ir.Summary
	crash   error // in making the summary, which is then empty

	checked  bool
	findings []finding
	warnings []model.Error
	systems  []systemFacts
	called   []ir.Name // by its systems and run conditions, but for the exclusive ones
	sharing  sharingFacts

	refusedCallbacks []string // the keys of the targets
}

// NewProgram returns a program whose packages come from a loader.
func NewProgram(loader Loader) *Program {
	return &Program{loader: loader, units: map[string]*unit{}, recalled: map[string][]byte{}}
}

// Check returns the verdict on a package.
func (p *Program) Check(path string) *Result {
	if p.units[path] == nil && !library.IsRuntime(path) { // the user's module may be named like a standard package
		p.units[path] = &unit{source: p.loader.Load(path)}
	}
	u := p.check(path)
	r := &Result{Warnings: u.warnings, UnusedWrites: map[string][]model.Name{}, Assumptions: map[string][]model.Assumption{}, Called: map[string]map[string]bool{}}
	for _, name := range u.called {
		if r.Called[name.Pkg] == nil {
			r.Called[name.Pkg] = map[string]bool{}
		}
		r.Called[name.Pkg][name.Ident] = true
	}
	for _, f := range u.findings {
		r.Errors = append(r.Errors, f.Error)
		if f.added {
			r.Added = append(r.Added, f.Error)
		}
	}
	r.Open = u.model != nil && u.model.Callbacks != nil
	for _, s := range u.systems {
		r.Assumptions[s.System.Ident] = s.restsOn
		r.Open = r.Open || s.Open != nil
		if len(s.unusedWrites) > 0 {
			r.UnusedWrites[s.System.Ident] = s.unusedWrites
		}
	}
	return r
}

func (p *Program) unit(path string) *unit {
	u := p.units[path]
	if u == nil {
		u = p.recall(path)
		if u == nil && p.isModelled(path) {
			u = new(unit)
		} else if u == nil {
			u = &unit{source: p.loader.Load(path)}
		}
		p.units[path] = u
	}
	return u
}

// isModelled reports whether a package is described by tables, and not analysed.
func (p *Program) isModelled(path string) bool {
	if path == "" || library.IsRuntime(path) {
		return true
	}
	if !library.IsStandard(path) || p.recalled[path] != nil {
		return false
	}
	if u := p.units[path]; u != nil {
		return u.source == nil && u.summary == nil
	}
	for _, u := range p.units {
		if u.source != nil && library.IsStandard(u.source.Module) && ir.Within(path, u.source.Module) {
			return false
		}
	}
	return true
}

func (p *Program) imports(path string) []string {
	imports, _ := p.loader.Outline(path)
	return imports
}

// declares reports whether a package has declarations. Only one that may is loaded to tell.
func (p *Program) declares(path string) bool {
	_, may := p.loader.Outline(path)
	return may && p.model(path) != nil
}

func (p *Program) otherSystems(path string) []string {
	u := p.unit(path)
	if u.source != nil {
		return u.source.OtherSystems
	}
	return u.otherSystems
}

// model returns a package's declarations, or nil if it has none.
func (p *Program) model(path string) *model.Package {
	u := p.unit(path)
	if src := u.source; !u.declsRead && src != nil {
		u.declsRead = true
		u.model, u.faults = decl.Read(decl.Input{Fset: src.Fset, Files: src.Files, Pkg: src.Pkg, Info: src.Info, Import: p.model, OtherSystems: p.otherSystems})
		u.module, u.assumptions = src.Module, u.model.Assumptions
		if u.model.Empty() {
			u.model = nil
		} else {
			u.owned = readOwned(u.model, src.Pkg.Scope())
			u.unsaveable = decl.FindUnsaveable(u.model, src.Pkg, src.Fset)
		}
	}
	return u.model
}

// summary returns that of a package, or nil if it cannot be seen. One that the summarizer crashed on has
// no functions, so that a library costs only the systems that call it; the package's own check reports the crash.
func (p *Program) summary(path string) (s *ir.Summary) {
	u := p.unit(path)
	if src := u.source; u.summary == nil && src != nil {
		s = new(ir.Summary)
		u.summary = s
		defer model.Catch(&u.crash)
		defer model.InPackage(path)
		u.summary = summarize.Package(summarize.Source{
			Fset:      src.Fset,
			Files:     src.Files,
			Pkg:       src.Pkg,
			Info:      src.Info,
			Modelled:  p.isModelled,
			Skipped:   isGenerated,
			Generated: model.IsOutput,
			Trusted:   decl.Trusted,
			Tracked:   func(t types.Type) bool { return nameOf(t) == entityName },
			Watched:   p.watched,
			Callback:  p.isCallback,
		})
	}
	return u.summary
}

// isGenerated reports whether fn is ecsgen's, and works on the world's storage.
// The functions of a hash namespace are plain code.
func isGenerated(f *ast.File, fn *ast.FuncDecl) bool {
	name := fn.Name.Name
	plain := name == "String" || fn.Recv == nil && strings.HasPrefix(model.Capitalize(name), "Intern")
	return !plain && model.IsOutput(f)
}

var (
	entityName = ir.Name{Pkg: model.EntityPath, Ident: "Entity"}
	bufferName = ir.Name{Pkg: model.ECSPath, Ident: "Buffer"}
)

// nameOf returns the name of t, if it is a named type.
func nameOf(t types.Type) ir.Name {
	if named, ok := types.Unalias(t).(*types.Named); ok && named.Obj().Pkg() != nil {
		return ir.Name{Pkg: named.Obj().Pkg().Path(), Ident: named.Obj().Name()}
	}
	return ir.Name{}
}

// declaredType returns the declaration of a component, bundle, resource or event, or nil.
func (p *Program) declaredType(name ir.Name) *model.Type {
	if pkg := p.model(name.Pkg); pkg != nil {
		if i := slices.IndexFunc(pkg.Types, func(t *model.Type) bool { return t.Name.Ident == name.Ident }); i >= 0 {
			return pkg.Types[i]
		}
	}
	return nil
}

func irName(n model.Name) ir.Name { return ir.Name{Pkg: n.Pkg, Ident: n.Ident} }
