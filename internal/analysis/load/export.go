package load

import (
	"errors"
	"fmt"
	"go/types"
	"io"
	"os"
	"slices"
)

// An export is the outcome of compiling a package.
type export struct {
	file string
	err  string // from the package or, failing that, a dependency
	own  bool   // err is the package's
	// fromSource stands in for the export data of a package that does not build.
	fromSource *types.Package
}

// Compile has the go command build the packages and their dependencies, so that
// Import finds them. It is only to save time: one call costs less than several.
func (p *Program) Compile(paths ...string) error {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		_, done := p.exports[path]
		return done || path == "unsafe" || path == "C"
	})
	if len(paths) == 0 {
		return nil
	}
	slices.Sort(paths)
	listed, err := p.list("ImportPath,Export,Imports,Error", append([]string{"-export", "-deps", "--"}, slices.Compact(paths)...)...)
	if err != nil {
		return err
	}
	for _, l := range listed { // dependencies come first
		e := export{file: l.Export, err: l.Error.String(), own: l.Error != nil}
		for _, dep := range l.Imports {
			if e.file == "" && e.err == "" {
				e.err = p.exports[dep].err
			}
		}
		if _, known := p.exports[l.ImportPath]; !known {
			p.exports[l.ImportPath] = e
		}
	}
	return nil
}

// Import returns a package's types from its export data. If the user's own
// package does not build, the error holds the compiler's messages.
func (p *Program) Import(path string) (*types.Package, error) {
	if pkg := p.Packages[path]; pkg != nil && pkg.Err != "" {
		return nil, errors.New(pkg.Err)
	}
	if err := p.Compile(path); err != nil {
		return nil, err
	}
	e := p.exports[path]
	if e.err == "" {
		return p.compiled.Import(path)
	}
	if pkg := p.Packages[path]; e.fromSource == nil && pkg != nil && !pkg.Standard && !(pkg.Editable && e.own) {
		e.fromSource = p.typesFromSource(pkg)
		p.exports[path] = e
	}
	if e.fromSource == nil {
		return nil, errors.New(e.err)
	}
	return e.fromSource, nil
}

// typesFromSource returns what the source of a package tells of its types, or nil if an
// import of it cannot be had. It is for a game engine whose C headers are not
// installed, as is common in CI: declarations can be read without building it.
func (p *Program) typesFromSource(pkg *Package) *types.Package {
	whole := true
	conf := types.Config{IgnoreFuncBodies: true, FakeImportC: true, Error: func(error) {}}
	conf.Importer = Importer(func(path string) (*types.Package, error) {
		imported, err := p.Import(path)
		whole = whole && err == nil
		return imported, err
	})
	if checked, _ := conf.Check(pkg.Path, p.Fset, p.Parse(pkg.Sources...), nil); whole {
		return checked
	}
	return nil
}

func (p *Program) openExport(path string) (io.ReadCloser, error) {
	file := p.exports[path].file
	if file == "" {
		return nil, fmt.Errorf("the go command built no package %s", path)
	}
	return os.Open(file)
}
