package templates

import (
	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/model"
)

// guards emits what makes output stop compiling once it is stale.
func (s *source) guards(imported func(path string) *model.Package) {
	hash := model.HashPrefix + s.pkg.Hash()
	s.doc("%s names this version of the package's declarations.", hash)
	s.Const().Id(hash).Op("=").Lit(0)

	var checks []jen.Code
	seen := map[string]bool{s.pkg.Path: true, model.ECSPath: true}
	for _, n := range namesIn(s.pkg) {
		if seen[n.Pkg] || imported == nil {
			continue
		}
		seen[n.Pkg] = true
		if dep := imported(n.Pkg); dep != nil && !dep.Empty() {
			checks = append(checks, jen.Id("_").Op("=").Add(s.qual(n.Pkg, n.PkgName, model.HashPrefix+dep.Hash())))
		}
	}
	for _, t := range s.pkg.Types {
		if len(t.Shape) > 0 {
			pointer := jen.Parens(jen.Op("*").Id(t.Name.Ident)).Call(jen.Nil())
			checks = append(checks, jen.Id("_").Op("=").Parens(jen.Op("*").Add(s.shape(t.Shape))).Call(pointer))
		}
	}
	if len(checks) > 0 {
		s.doc("A compile error here means that a declaration has changed: run go generate.")
		s.Var().Defs(checks...)
	}
}

func (s *source) shape(terms []model.Term) jen.Code {
	shape := jen.Null()
	for _, t := range terms {
		if t.Text != "" {
			shape.Op(t.Text)
		} else {
			shape.Add(s.name(t.Name))
		}
	}
	return shape
}
