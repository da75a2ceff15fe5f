package templates

import (
	"errors"

	"github.com/ecsgen/ecsgen/internal/model"
)

func kernelFiles(Input) ([]File, error) { return nil, errors.New("kernels cannot be emitted") }

func kernelEntry(pkg *model.Package, s *model.System) string {
	return unused(pkg, "ecsKernel"+s.Name.Ident)
}
