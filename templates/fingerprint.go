package templates

import (
	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
)

// fingerprintFile returns the file by which a program notices that the output is stale.
// It is apart from the rest, so that an edited body changes one line of one small file.
func fingerprintFile(in Input) (File, error) {
	s := newKernelSource(in, nil, "")
	output := []jen.Code{keyed("Package", jen.Lit(in.Package.Name)), keyed("Fingerprint", jen.Lit(in.Fingerprint))}
	if len(in.Kernels) > 0 {
		output = append(output, keyed("Guard", jen.Op("&").Id(s.guard)), keyed("Origin", jen.Id(s.origin)))
	}
	s.doc("Under go run and go test, ecs.NewApp warns if the source has changed. After a merge conflict here, run go generate.")
	s.Func().Id("init").Params().Block(impl("Watch").Call(impl("Output").Add(lines(output...))))
	return s.render(ecsimpl.FingerprintFile)
}
