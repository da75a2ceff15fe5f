package driver

import (
	"go/ast"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/analysis"
	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/analysis/load"
	"github.com/ecsgen/ecsgen/internal/graph"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/model"
	"github.com/ecsgen/ecsgen/templates"
)

// A unit is a package that is checked from source: one with directives or
// output, or one that imports such a package and so cannot be compiled yet.
type unit struct {
	*load.Package
	imports []string
	// outline is of this build's files; excluded and tested are of the others.
	outline, excluded, tested decl.Outline
	// out is the package that holds this one's schedules, and from its inverse.
	out, from *unit
	// spare is set if only other builds import it. It need not compile in this one.
	spare bool

	// key is the hash of all that its result depends on, or nil if that is not to be kept.
	// With a cached result, checked and model are set only once they are asked for.
	key    []byte
	cached *cachedResult

	// checked is the package with its new output or, if it failed, as far as it got.
	checked   *packages.Package
	failed    bool
	model     *model.Package
	schedules []*graph.Schedule
	vetted    *analysis.Result
	kernels   []*ir.Kernel
	// inlined has the files that its kernels inline, by their package.
	inlined map[string][]string
	pure    []*model.System
	// draft is its output as it was type-checked, and files as it is so far.
	draft, files []templates.File
}

// declares reports whether the package has anything that is ecsgen's business.
func (u *unit) declares() bool {
	for _, o := range []decl.Outline{u.outline, u.excluded, u.tested} {
		if len(o.Directives) > 0 {
			return true
		}
	}
	return u.outline.Faulty || u.tested.Faulty || len(u.Outputs) > 0 || u.from != nil
}

// onlyInOtherBuilds reports whether all of the package's directives belong to other
// builds. Its output does too, and is left as it is.
func (u *unit) onlyInOtherBuilds() bool {
	return len(u.outline.Directives) == 0 && len(u.excluded.Directives) > 0
}

// findUnits finds the units, and the order in which to build them.
func (r *run) findUnits() error {
	var added []string
	for {
		r.errs, r.order, r.units = nil, nil, map[string]*unit{}
		for _, p := range r.named() {
			r.visit(p.Path)
		}
		for _, path := range r.spare {
			r.visit(path)
		}
		// The packages that -out ties together need not import each other yet.
		missing := r.pairOutputs()
		missing = slices.DeleteFunc(missing, func(dir string) bool { return slices.Contains(added, dir) })
		if len(missing) == 0 {
			break
		}
		added = append(added, missing...)
		if err := r.prog.Add(missing...); err != nil {
			return err
		}
	}
	for path, u := range r.units {
		u.spare = r.spare != nil && r.candidates[path] == nil
	}
	r.candidates = maps.Clone(r.units)
	r.sortUnits()
	for _, p := range r.prog.Sorted() {
		if u := r.units[p.Path]; p.Named || u != nil && !u.spare {
			r.checkFiles(p)
		}
	}
	return nil
}

// visit makes a candidate unit of a package and of each that it imports.
func (r *run) visit(path string) *unit {
	p := r.prog.Packages[path]
	if p == nil || p.Standard || r.units[path] != nil {
		return r.units[path]
	}
	u := &unit{Package: p, imports: p.Imports}
	r.units[path] = u
	generated := slices.ContainsFunc(slices.Concat(p.Sources, p.Excluded), func(file string) bool { return isMainOutput(filepath.Base(file)) })
	if p.Editable || p.Local() && !isRuntime(path) || generated {
		files := r.prog.Parse(p.Sources...)
		u.imports, u.outline = load.ImportsOf(files), decl.ReadOutline(r.prog.Fset, files...)
	}
	if p.Editable || generated {
		u.excluded = decl.ReadOutline(r.prog.Fset, r.otherBuilds(p)...)
	}
	if p.Editable {
		u.tested = decl.ReadOutline(r.prog.Fset, r.prog.Parse(p.Tests...)...)
	}
	for _, dep := range u.imports {
		r.visit(dep)
	}
	return u
}

// isRuntime reports whether path is a package of ecsgen's own, which has
// declarations only if it has output.
func isRuntime(path string) bool { return strings.HasPrefix(path, model.Module+"/runtime/") }

// otherBuilds returns the files that are part of p under other build constraints.
func (r *run) otherBuilds(p *load.Package) []*ast.File {
	return slices.DeleteFunc(r.prog.Parse(p.Excluded...), func(f *ast.File) bool { return !decl.InOtherBuild(f, p.Name) })
}

// sortUnits drops the candidates that export data can stand for, and sorts the rest.
func (r *run) sortUnits() {
	const visiting, dropped, kept = 1, 2, 3
	state := map[*unit]int{}
	var walk func(u *unit, path []string) bool
	walk = func(u *unit, path []string) bool {
		switch state[u] {
		case visiting:
			cycle := append(path[slices.Index(path, u.Path):], u.Path)
			r.errorf(model.Pos{}, "import cycle: %s; break it, bearing in mind that a package of schedules imports their systems", strings.Join(cycle, " -> "))
		case 0:
			state[u] = visiting
			keep := u.declares() && !u.Absent()
			for _, dep := range u.imports {
				if d := r.units[dep]; d != nil && walk(d, append(path, u.Path)) {
					keep = true
				}
			}
			state[u] = dropped
			if keep {
				state[u], r.order = kept, append(r.order, u)
			}
		}
		return state[u] == kept
	}
	for _, p := range r.prog.Sorted() {
		if u := r.units[p.Path]; u != nil {
			walk(u, nil)
		}
	}
	for u, s := range state {
		if s == dropped {
			delete(r.units, u.Path)
		}
	}
}

// checkFiles reports what keeps a package from being read at all.
func (r *run) checkFiles(p *load.Package) {
	switch errs := r.prog.SyntaxErrors(p.Sources...); {
	case len(errs) > 0:
		r.report(errs)
	case p.Err == "" || strings.Contains(p.Err, "import cycle"): // sortUnits reports those that matter
	case p.Absent() && r.inSomeBuild(p.Path, func(u *unit) bool { return !u.Absent() }):
	case p.Absent():
		r.errorf(model.Pos{}, "%s; pass the -tags, or set the GOOS and GOARCH, that the package needs", p.Err)
	case strings.HasPrefix(p.Err, "no Go files"):
		r.errorf(model.Pos{}, "%s; name a package, or ./... for all below", p.Err)
	case p.Dir == "" && token.IsIdentifier(p.Path):
		r.errorf(model.Pos{}, `%s is no command or package; run "ecsgen help", or write ./%[1]s for a directory`, p.Path)
	default:
		r.errorf(model.Pos{}, "%s", p.Err)
	}
}
