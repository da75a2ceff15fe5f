// Package analysis is the vet analyzer. For now it has only its interface.
package analysis

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"

	"github.com/ecsgen/ecsgen/internal/model"
)

// Analyzer is the analyzer for go vet.
var Analyzer = &analysis.Analyzer{Name: "ecs", Doc: "check systems", Run: func(*analysis.Pass) (any, error) { return nil, nil }}

// A Source is a type-checked package.
type Source struct {
	Fset   *token.FileSet
	Files  []*ast.File
	Pkg    *types.Package
	Info   *types.Info
	Module string
}

// A Result is the verdict on one package.
type Result struct {
	Errors       []model.Error
	UnusedWrites map[string][]string
}

// A Program checks packages.
type Program struct{}

// NewProgram returns a Program that gets packages from load.
func NewProgram(load func(path string) *Source) *Program { return &Program{} }

// Check returns the verdict on a package.
func (*Program) Check(path string) *Result { return &Result{} }
