package driver

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/lower"
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
	"github.com/ecsgen/ecsgen/templates"
)

// guards decides how a program will learn that the code behind one package's kernels has
// changed. go:embed reaches only down, and not into another module, so any other package of
// the user's has to embed its own files. One of another module need not: see [ir.Library].
type guards struct {
	run       *run
	own       *lower.Package
	dir       string
	loaded    map[*lower.Package]*packages.Package
	libraries []*ir.Library
}

func (g *guards) importHelpers(path string) (*lower.Package, error) {
	for helpers, p := range g.loaded {
		if p.PkgPath == path {
			return helpers, nil
		}
	}
	listed := g.run.prog.Packages[path]
	if listed != nil && listed.Standard && !lower.NeedsNoGuard(path) {
		return nil, fmt.Errorf("the standard library's %s is not inlined; write a helper of your own, or remove simd", path)
	}
	p, err := g.run.helperSource(path)
	switch {
	case err != nil:
		return nil, fmt.Errorf("its package does not load: %w", err)
	case isRuntime(path) && !embedsSource(p) && !lower.NeedsNoGuard(path):
		return nil, fmt.Errorf("%s is not inlined; do that in a system without simd", path)
	}
	helpers := &lower.Package{Fset: p.Fset, Files: p.Syntax, Types: p.Types, Info: p.TypesInfo, Runtime: isRuntime(path)}
	if p.Module != nil && !p.Module.Main && !embedsSource(p) {
		helpers.Sealed = true
		helpers.OtherCode, err = otherCode(listed)
	}
	g.loaded[helpers] = p
	return helpers, err
}

func inMainModule(p *packages.Package) bool { return p.Module != nil && p.Module.Main }

func (g *guards) guard(pkg *lower.Package, filename string) (ir.Source, error) {
	source := ir.Source{Name: filepath.Base(filename)}
	p := g.loaded[pkg]
	if p != nil {
		source.Owner = ir.Package{Path: p.PkgPath, Name: p.Name}
	}
	switch rel, below := g.below(filename); {
	case p != nil && !inMainModule(p):
		if !embeds(p, source.Name) || !g.own.CanImport(p.PkgPath) {
			library, err := g.library(p)
			return ir.Source{Owner: source.Owner, Library: library}, err
		}
	case below && !g.assertsBuiltins(p, source.Name):
		source = ir.Source{Name: rel}
	case p != nil:
		if err := g.checkEmbeddable(p, source.Name); err != nil {
			return source, err
		}
	}
	info, err := os.Lstat(filename)
	if err != nil {
		return source, err
	}
	if !info.Mode().IsRegular() || module.CheckFilePath(source.Name) != nil || strings.Contains(source.Name, "[") {
		return source, fmt.Errorf("go:embed cannot take %s, to notice when it changes; make it a regular file with a plain name", source.Name)
	}
	text, err := os.ReadFile(filename)
	source.Hash = ecsimpl.CodeHash(text)
	return source, err
}

// assertsBuiltins reports whether p, if it is another package, had better embed its file itself. Only
// code in p can tell that a new file there has hidden a builtin which that one calls.
func (g *guards) assertsBuiltins(p *packages.Package, name string) bool {
	return p != nil && len(builtinsIn(p, name)) > 0 && !embedsSource(p) && g.checkEmbeddable(p, name) == nil
}

// below returns the name by which the package can embed a file, if it can.
func (g *guards) below(filename string) (string, bool) {
	rel, err := filepath.Rel(g.dir, filename)
	if err != nil || !filepath.IsLocal(rel) {
		return "", false
	}
	for dir := filepath.Dir(rel); dir != "."; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(g.dir, dir, "go.mod")); err == nil {
			return "", false
		}
	}
	return filepath.ToSlash(rel), true
}

// checkEmbeddable says what keeps another package of the user's from embedding one of its files for the kernels.
func (g *guards) checkEmbeddable(p *packages.Package, name string) error {
	switch {
	case !g.own.CanImport(p.PkgPath):
		return fmt.Errorf("package %s is internal to another, so its source cannot be guarded; move the helper", p.PkgPath)
	case embedsSource(p) && !embeds(p, name):
		return fmt.Errorf("%s.%s does not hold %s; add that to its //go:embed line", p.Name, templates.SourceVar, name)
	case !embedsSource(p) && p.Types.Scope().Lookup(templates.SourceVar) != nil:
		return fmt.Errorf("package %s declares %s, which ecsgen needs for its source; rename it", p.Name, templates.SourceVar)
	}
	return nil
}
