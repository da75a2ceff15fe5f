package driver

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/lower"
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
	"github.com/ecsgen/ecsgen/templates"
)

// guards decides how the files behind one package's kernels get into the
// program. go:embed reaches only down, and not into another module, so any
// other package has to embed its own.
type guards struct {
	own    *lower.Package
	dir    string
	load   func(path string) (*packages.Package, error)
	loaded map[*lower.Package]*packages.Package
	files  map[string][]byte // to write in those other packages
}

func (g *guards) importHelpers(path string) (*lower.Package, error) {
	for helpers, p := range g.loaded {
		if p.PkgPath == path {
			return helpers, nil
		}
	}
	unguarded := fmt.Errorf("only the helpers of your own module, or of a package that embeds its source, can be inlined, not those of %s; write one of your own, or remove simd", path)
	top, _, _ := strings.Cut(path, "/")
	if ownTop, _, _ := strings.Cut(g.own.Types.Path(), "/"); !strings.Contains(top, ".") && top != ownTop {
		return nil, unguarded // the standard library
	}
	p, err := g.load(path)
	if err != nil {
		return nil, fmt.Errorf("its package does not load: %w", err)
	}
	if !inMainModule(p) && !embedsSource(p) && path != ir.NumPath {
		return nil, unguarded
	}
	helpers := &lower.Package{Fset: p.Fset, Files: p.Syntax, Types: p.Types, Info: p.TypesInfo}
	g.loaded[helpers] = p
	return helpers, nil
}

func inMainModule(p *packages.Package) bool { return p.Module != nil && p.Module.Main }

func embedsSource(p *packages.Package) bool {
	v := p.Types.Scope().Lookup(templates.SourceVar)
	return v != nil && v.Type().String() == "embed.FS"
}

func (g *guards) guard(pkg *lower.Package, filename string) (ir.Source, error) {
	source := ir.Source{Name: filepath.Base(filename)}
	if rel, below := g.below(filename); below {
		source.Name = rel
	} else if p := g.loaded[pkg]; p != nil {
		source.Owner = ir.Package{Path: p.PkgPath, Name: p.Name}
		if err := g.embedIn(p, filepath.Dir(filename)); err != nil {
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
	source.Hash = ecsimpl.SourceHash(text)
	return source, err
}

// below returns the name by which the package can embed a file, if it can.
func (g *guards) below(filename string) (string, bool) {
	rel, err := filepath.Rel(g.dir, filename)
	if err != nil || !filepath.IsLocal(rel) || strings.HasPrefix(filepath.ToSlash(rel), "vendor/") {
		return "", false
	}
	for dir := filepath.Dir(rel); dir != "."; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(g.dir, dir, "go.mod")); err == nil {
			return "", false
		}
	}
	return filepath.ToSlash(rel), true
}

// embedIn sees to it that p, in dir, embeds its source.
func (g *guards) embedIn(p *packages.Package, dir string) error {
	path := filepath.Join(dir, templates.SourceFileName)
	scope := p.Types.Scope()
	switch generated := slices.Contains(p.GoFiles, path); {
	case embedsSource(p) && (!generated || !inMainModule(p)):
		return nil
	case !generated && scope.Lookup(templates.SourceVar) != nil:
		return fmt.Errorf("package %s declares %s, which ecsgen needs for its source; rename it", p.Name, templates.SourceVar)
	}
	file, err := templates.Source(p.PkgPath, p.Name, scope.Names())
	g.files[path] = file.Data
	return err
}
