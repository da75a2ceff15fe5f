// Package analyzer exports ecsgen's vet analyzer, for linters that run several.
//
// The ecsgen command runs the same checks after generating, and is itself a
// tool for go vet -vettool, so most projects do not need this package.
// docs/safety.md is the guide to its findings, and docs/command.md has the set-up for golangci-lint.
package analyzer

import (
	"golang.org/x/tools/go/analysis"

	internal "github.com/ecsgen/ecsgen/internal/analysis"
)

// Analyzer reports systems that do more than their signatures declare. It needs
// type information, and uses facts, so a driver runs it on dependencies too.
var Analyzer *analysis.Analyzer = internal.Analyzer
