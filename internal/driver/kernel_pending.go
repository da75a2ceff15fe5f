package driver

import (
	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/kernel"
	"github.com/ecsgen/ecsgen/internal/model"
	"github.com/ecsgen/ecsgen/templates"
)

type kernelOutput struct {
	Kernels []*kernel.Kernel
	Files   []templates.File
	Guards  map[string][]byte
}

func buildKernels(decl.Input, *model.Package, func(string) (*packages.Package, error)) (kernelOutput, []model.Error) {
	return kernelOutput{}, nil
}

func explainKernel(*model.Package, []*kernel.Kernel, *model.System) (string, error) { return "", nil }
