// Package load finds, parses and type-checks packages, even ones that do not
// compile until their generated files are written again.
//
// It runs the go command itself, rather than through go/packages, because the
// caller chooses package by package what to check from source, and with which
// files. All else comes from the build cache's export data.
package load

import (
	"go/importer"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// Config says how to find packages.
type Config struct {
	// Dir is the absolute directory that patterns are relative to.
	Dir string
	// Tags is the value of the go command's -tags flag.
	Tags string
	// Build, if set, takes the place of Tags and of the environment's platform.
	Build *Build
	// Outputs returns the paths of the generated files in a directory, to hide.
	Outputs func(dir string) []string
	// Embedder is the name of a generated file that only outputs use. In a main module it
	// is hidden too, since it may name files that are gone.
	Embedder string
}

// A Package is what the go command knows of one package. Paths are absolute.
type Package struct {
	Path, Name, Dir string
	Module          *packages.Module
	Standard        bool
	// Named is set if a pattern matched it.
	Named bool
	// Editable is set if it is the user's to write to: it is in a main module or,
	// being named, in a local replacement.
	Editable bool

	// Outputs are the hidden files of an editable package. No list below has them.
	Outputs []string
	// Sources are the Go files of this build; Excluded are those of other builds.
	Sources, Excluded, Tests []string
	// Foreign are the files that cgo compiles with them.
	Foreign []string
	Cgo     bool
	// Imports may still have what only Outputs import.
	Imports []string
	// Err is the go command's complaint about the package, if it has one.
	Err string
}

// Local reports whether the package's source is where the user keeps it, rather
// than in the module cache or a vendor directory.
func (p *Package) Local() bool {
	m := p.Module
	return m != nil && (m.Main || m.Replace != nil && m.Replace.Version == "" && m.Dir != "" && strings.HasPrefix(p.Dir, m.Dir))
}

// A Program is a set of packages and their dependencies. Close it after use.
type Program struct {
	Fset *token.FileSet
	// Packages holds every known package, by import path.
	Packages map[string]*Package
	// Env holds some of the go command's settings.
	Env map[string]string

	cfg      Config
	patterns []string
	overlay  overlay
	parsed   map[string]parsed
	digests  map[string]Digest
	exports  map[string]export
	compiled types.Importer
}

// Load lists the packages that the patterns match, and their dependencies. Each
// of the directories in fresh counts as a package even if it does not exist yet.
func Load(cfg Config, patterns []string, fresh ...string) (*Program, error) {
	p := &Program{
		Fset: token.NewFileSet(), Packages: map[string]*Package{},
		cfg: cfg, patterns: patterns, overlay: overlay{files: map[string]string{}},
		parsed: map[string]parsed{}, digests: map[string]Digest{}, exports: map[string]export{},
	}
	if err := p.readEnv(); err != nil {
		return nil, err
	}
	p.compiled = importer.ForCompiler(p.Fset, "gc", p.openExport)
	if err := p.Add(fresh...); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// Close removes the program's temporary files.
func (p *Program) Close() { os.RemoveAll(p.overlay.temp) }

// Add lists the packages again, with those in dirs. A directory that has no Go
// files, or does not exist, counts as an empty package.
func (p *Program) Add(dirs ...string) error {
	for _, dir := range dirs {
		p.hide(dir)
		p.overlay.dirs = append(p.overlay.dirs, dir)
	}
	for {
		listed, err := p.list(listFields, slices.Concat([]string{"-deps", "--"}, p.patterns, p.overlay.dirs)...)
		if err != nil {
			return err
		}
		clear(p.Packages)
		anyErrors, hidden := false, len(p.overlay.files)
		for _, l := range listed {
			pkg := p.newPackage(l)
			p.Packages[pkg.Path] = pkg
			anyErrors = anyErrors || pkg.Err != ""
		}
		// Old output can be at fault in many ways: conflict markers, a package's
		// former name, a file that it embeds. Only then is a second listing paid for.
		if !anyErrors {
			return nil
		}
		p.hideAll()
		if len(p.overlay.files) == hidden {
			return nil
		}
	}
}

// Importers returns the packages of the main modules that import any of some others, however
// indirectly. Unread has the go command's complaints about those whose imports it cannot tell.
func (p *Program) Importers(paths []string) (importers []string, unread map[string]string, err error) {
	all, err := p.list("ImportPath,Imports,DepOnly,Error", "-deps", "--", "work")
	leads, unread := map[string]bool{}, map[string]string{}
	for _, l := range all { // dependencies come first
		leads[l.ImportPath] = slices.ContainsFunc(l.Imports, func(path string) bool { return leads[path] || slices.Contains(paths, path) })
		switch {
		case l.DepOnly:
		case leads[l.ImportPath]:
			importers = append(importers, l.ImportPath)
		case l.Error != nil:
			unread[l.ImportPath] = l.Error.String()
		}
	}
	return importers, unread, err
}

// Sorted returns the known packages, by import path.
func (p *Program) Sorted() []*Package {
	return slices.SortedFunc(maps.Values(p.Packages), func(a, b *Package) int { return strings.Compare(a.Path, b.Path) })
}

// InDir returns the known package in dir, or nil.
func (p *Program) InDir(dir string) *Package {
	for _, pkg := range p.Packages {
		if pkg.Dir == dir {
			return pkg
		}
	}
	return nil
}

func (p *Program) newPackage(l listed) *Package {
	pkg := &Package{
		Path: l.ImportPath, Name: l.Name, Dir: l.Dir, Module: l.Module, Standard: l.Standard,
		Cgo: len(l.CgoFiles) > 0, Imports: l.Imports, Err: l.Error.String(),
		Named: slices.ContainsFunc(l.Match, func(m string) bool {
			return !slices.Contains(p.overlay.dirs, m) || slices.Contains(p.patterns, m)
		}),
	}
	// For a package that was not found, the place is only that of an import.
	if l.Error != nil && l.Error.Pos != "" && l.Dir != "" {
		pkg.Err = l.Error.Pos + ": " + pkg.Err
	}
	pkg.Editable = pkg.Local() && (pkg.Module.Main || pkg.Named)
	if pkg.Editable {
		pkg.Outputs = p.cfg.Outputs(pkg.Dir)
	}
	hidden := pkg.Outputs
	if path := filepath.Join(l.Dir, p.cfg.Embedder); pkg.Local() && pkg.Module.Main && isFile(path) {
		hidden, p.overlay.files[path] = append(slices.Clip(hidden), path), ""
	}
	files := func(names ...[]string) (paths []string) {
		for _, name := range slices.Concat(names...) {
			if path := filepath.Join(l.Dir, name); name != stubName && !slices.Contains(hidden, path) {
				paths = append(paths, path)
			}
		}
		slices.Sort(paths)
		return slices.Compact(paths)
	}
	pkg.Sources, pkg.Excluded, pkg.Tests = files(l.GoFiles, l.CgoFiles), files(l.IgnoredGoFiles), files(l.TestGoFiles, l.XTestGoFiles)
	if pkg.Cgo {
		pkg.Foreign = files(l.CFiles, l.HFiles)
	}
	return pkg
}

// Absent reports whether build constraints leave out every file of the package.
func (p *Package) Absent() bool { return strings.Contains(p.Err, "build constraints exclude") }

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// hideAll hides the outputs of every known package from the go command.
func (p *Program) hideAll() {
	for _, pkg := range p.Packages {
		if len(pkg.Outputs) > 0 {
			p.hide(pkg.Dir)
		}
	}
}

// stubName is the file that stands in for a package with no source of its own.
const stubName = "ecsgen_stub.go"

// hide hides the outputs in dir from the go command, and leaves a package there.
func (p *Program) hide(dir string) {
	outputs := p.cfg.Outputs(dir)
	for _, path := range outputs {
		p.overlay.files[path] = ""
	}
	entries, _ := os.ReadDir(dir) // a missing directory has no source either
	if !slices.ContainsFunc(entries, func(e os.DirEntry) bool {
		name := e.Name()
		return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && !slices.Contains(outputs, filepath.Join(dir, name))
	}) {
		p.overlay.files[filepath.Join(dir, stubName)] = "package " + nameFor(dir) + "\n"
	}
}

// nameFor returns the name that a new package in dir is given.
func nameFor(dir string) string {
	name := strings.Map(func(r rune) rune {
		if token.IsIdentifier("a" + string(r)) {
			return r
		}
		return -1
	}, filepath.Base(dir))
	if !token.IsIdentifier(name) || name == "_" || name == "main" || name == "init" {
		return "generated" + name
	}
	return name
}
