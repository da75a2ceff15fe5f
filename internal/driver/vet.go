package driver

import (
	"errors"
	"fmt"
	"slices"

	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/analysis"
	"github.com/ecsgen/ecsgen/internal/analysis/load"
	"github.com/ecsgen/ecsgen/internal/model"
)

// runtimeUsers returns the named packages that use the runtime but are no units.
// They have no output, but the analyzer has rules for them.
func (r *run) runtimeUsers() []*load.Package {
	return slices.DeleteFunc(r.named(), func(p *load.Package) bool {
		return !r.Vet || r.units[p.Path] != nil || !slices.Contains(p.Imports, model.ECSPath)
	})
}

// A loader gives the analyzer the packages of a run.
type loader struct{ run *run }

func (l loader) Load(path string) *analysis.Source {
	p, err := l.run.source(path)
	if err != nil {
		return nil // the analyzer rejects what it cannot see
	}
	s := &analysis.Source{Fset: p.Fset, Files: p.Syntax, Pkg: p.Types, Info: p.TypesInfo, OtherSystems: l.run.otherSystems(path)}
	if p.Module != nil {
		s.Module = p.Module.Path
	}
	return s
}

func (l loader) Outline(path string) (imports []string, declares bool) {
	if u := l.run.units[path]; u != nil {
		return u.imports, true
	}
	if p := l.run.prog.Packages[path]; p != nil {
		return p.Imports, false
	}
	return nil, false
}

// vet runs the analyzer on the user's packages that have come through so far.
func (r *run) vet(prog *analysis.Program) {
	for _, u := range r.order {
		if !u.failed && (u.Editable || u.Named) {
			if u.cached != nil {
				prog.Recall(u.Path, u.cached.Facts)
			} else {
				u.vetted = prog.Check(u.Path)
			}
			r.findings = append(r.findings, u.vetted.Errors...)
			r.warnings = append(r.warnings, u.vetted.Warnings...)
		}
	}
	for _, p := range r.runtimeUsers() {
		reported := slices.ContainsFunc(r.errs, func(e model.Error) bool { return slices.Contains(p.Sources, e.Pos.File) })
		if reported || !r.importable(&unit{Package: p}, r.prog.Parse(p.Sources...)) {
			continue
		}
		switch _, errs, err := r.checkAlone(p); {
		case err != nil:
			r.errorf(model.Pos{}, "package %s: %v", p.Path, err)
		case errs != nil:
			r.report(errs)
		default:
			vetted := prog.Check(p.Path)
			r.findings = append(r.findings, vetted.Errors...)
			r.warnings = append(r.warnings, vetted.Warnings...)
		}
	}
}

// source returns a package with its syntax and types, for the analyzer or for a
// kernel that calls into it.
func (r *run) source(path string) (*packages.Package, error) {
	if u := r.units[path]; u != nil && !u.failed {
		err := r.restore(u)
		return u.checked, err
	} else if u != nil || r.prog.Packages[path] == nil {
		return nil, fmt.Errorf("package %s cannot be loaded", path)
	}
	p, errs, err := r.checkAlone(r.prog.Packages[path])
	if len(errs) > 0 {
		return nil, errors.New(errs[0].Pos.String() + ": " + errs[0].Msg)
	}
	return p, err
}

// checkAlone type-checks a package that is no unit. Others go on importing it
// from its export data, so its types are its own.
func (r *run) checkAlone(p *load.Package) (*packages.Package, []model.Error, error) {
	if checked := r.sources[p.Path]; checked != nil {
		return checked, nil, nil
	}
	syntax, err := r.prog.Syntax(p)
	if err != nil {
		return nil, nil, err
	}
	checked, errs := r.prog.Check(p, syntax, r.importer, load.Bodies)
	if errs == nil {
		r.sources[p.Path] = checked
	}
	return checked, errs, nil
}
