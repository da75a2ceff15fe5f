package driver

import (
	"errors"
	"go/ast"

	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/analysis/load"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/runtime/num"
)

// helperSource returns a package that a kernel calls into. That of runtime/num is the
// generator's own copy, as a program that calls package math need not import it.
func (r *run) helperSource(path string) (*packages.Package, error) {
	if path != ir.NumPath {
		return r.source(path)
	}
	if r.sources[path] != nil {
		return r.sources[path], nil
	}
	entries, err := num.ECSSource.ReadDir(".")
	if err != nil {
		return nil, err
	}
	files := make([]*ast.File, len(entries))
	for i, e := range entries {
		text, err := num.ECSSource.ReadFile(e.Name())
		if err != nil {
			return nil, err
		}
		files[i], err = r.prog.ParseData(path+"/"+e.Name(), text)
		if err != nil {
			return nil, err
		}
	}
	checked, errs := r.prog.Check(&load.Package{Path: path, Name: "num"}, files, r.importer, load.Bodies)
	if errs != nil {
		return nil, errors.New(errs[0].Msg)
	}
	r.sources[path] = checked
	return checked, nil
}
