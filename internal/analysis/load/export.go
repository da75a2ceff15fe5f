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
		e := export{file: l.Export, err: l.Error.String()}
		for _, dep := range l.Imports {
			if e.file == "" && e.err == "" {
				e.err = p.exports[dep].err
			}
		}
		p.exports[l.ImportPath] = e
	}
	return nil
}

// Import returns a package's types from its export data. If the package does
// not build, the error holds the compiler's messages.
func (p *Program) Import(path string) (*types.Package, error) {
	if pkg := p.Packages[path]; pkg != nil && pkg.Err != "" {
		return nil, errors.New(pkg.Err)
	}
	if err := p.Compile(path); err != nil {
		return nil, err
	}
	if e := p.exports[path]; e.err != "" {
		return nil, errors.New(e.err)
	}
	return p.compiled.Import(path)
}

func (p *Program) openExport(path string) (io.ReadCloser, error) {
	file := p.exports[path].file
	if file == "" {
		return nil, fmt.Errorf("the go command built no package %s", path)
	}
	return os.Open(file)
}
