package templates

import (
	"bytes"
	"fmt"
	"path"

	"github.com/dave/jennifer/jen"
	"golang.org/x/tools/imports"

	"github.com/ecsgen/ecsgen/internal/model"
)

// A source is a Go file being made for a package.
type source struct {
	*jen.File
	pkg     *model.Package
	imports map[string]string // path → the name it has here
	// reserved are the names that a local must not hide.
	reserved map[string]bool
	helpers  map[string]bool
	// described are the variables that hold the runtime's descriptions of types.
	described    map[model.Name]string
	descriptions []jen.Code
}

func newSource(pkg *model.Package) *source { return newConstrainedSource(pkg, "") }

// newConstrainedSource starts a file that is built when both the package's
// constraint and the given one hold.
func newConstrainedSource(pkg *model.Package, constraint string) *source {
	s := &source{
		File: jen.NewFilePathName(pkg.Path, pkg.Name), pkg: pkg,
		imports: map[string]string{}, reserved: map[string]bool{}, helpers: map[string]bool{}, described: map[model.Name]string{},
	}
	s.HeaderComment(model.Header)
	if line := buildLine(pkg.Constraint, constraint); line != "" {
		s.HeaderComment(line)
	}
	// Every import is named before any local, so that no local can hide one.
	for _, p := range []string{model.ECSPath, model.ImplPath, model.ArenaPath, model.JobPath, "iter"} {
		s.importAs(p, path.Base(p))
	}
	for _, n := range namesIn(pkg) {
		if n.Pkg == pkg.Path {
			s.reserved[n.Ident] = true
		} else {
			s.importAs(n.Pkg, n.PkgName)
		}
	}
	return s
}

func buildLine(a, b string) string {
	switch {
	case a != "" && b != "":
		return fmt.Sprintf("//go:build (%s) && (%s)", a, b)
	case a+b != "":
		return "//go:build " + a + b
	}
	return ""
}

// importAs settles the name of an import. It appears in the file only if used.
func (s *source) importAs(importPath, pkgName string) {
	if _, done := s.imports[importPath]; done || importPath == s.pkg.Path {
		return
	}
	name := pkgName
	for n := 2; s.reserved[name] || unused(s.pkg, name) != name || jen.IsReservedWord(name); n++ {
		name = fmt.Sprint(pkgName, n)
	}
	s.imports[importPath], s.reserved[name] = name, true
	if name == pkgName && name == path.Base(importPath) {
		s.ImportName(importPath, name)
	} else {
		s.ImportAlias(importPath, name)
	}
}

func (s *source) qual(importPath, pkgName, ident string) *jen.Statement {
	s.importAs(importPath, pkgName)
	return jen.Qual(importPath, ident)
}

func (s *source) name(n model.Name) *jen.Statement {
	n = s.pkg.Spell(n)
	return s.qual(n.Pkg, n.PkgName, n.Ident)
}

func ecs(ident string) *jen.Statement  { return jen.Qual(model.ECSPath, ident) }
func impl(ident string) *jen.Statement { return jen.Qual(model.ImplPath, ident) }

// typ returns the type of d's values.
func (s *source) typ(d model.Data) *jen.Statement {
	if wrapper := d.Kind.Info().Wrapper; wrapper != "" {
		return ecs(wrapper).Types(s.name(d.Name))
	}
	return s.name(d.Name)
}

// decl returns the variable that holds the runtime's description of d.
func (s *source) decl(d model.Data) *jen.Statement {
	if d.Kind == model.Scoped {
		return impl("ScopeOf").Call(s.decl(model.Data{Name: d.Name, Kind: model.State}))
	}
	if s.described[d.Name] == "" {
		s.described[d.Name] = s.helper("", d.Name.From(s.pkg.Path)+".Type")
		marker := jen.Parens(jen.Op("*").Add(s.name(d.Name))).Dot(d.Kind.Method())
		s.descriptions = append(s.descriptions, jen.Id(s.described[d.Name]).Op("=").Add(impl("Describe")).Call(marker))
	}
	return jen.Id(s.described[d.Name])
}

// declVariables emits the variables that decl has named.
func (s *source) declVariables() {
	if len(s.descriptions) > 0 {
		s.doc("The runtime's descriptions of the types that this file names.")
		s.Var().Defs(s.descriptions...)
	}
}

// doc writes a comment above the next declaration.
func (s *source) doc(format string, args ...any) {
	s.Line()
	s.Commentf(format, args...)
}

// export declares a variable by way of a hidden one, since go doc would print its whole value.
func (s *source) export(name, hidden string, value jen.Code) {
	s.Var().Id(name).Op("=").Id(hidden)
	s.Line()
	s.Var().Id(hidden).Op("=").Add(value)
}

func (s *source) render(name string) (File, error) {
	var b bytes.Buffer
	err := s.Render(&b)
	data := b.Bytes()
	// Only the head is formatted again, which sets the standard library's imports apart.
	if start := bytes.Index(data, []byte("\nimport (\n")); err == nil && start >= 0 {
		end := start + bytes.Index(data[start:], []byte("\n)\n")) + len("\n)\n")
		var head []byte
		head, err = imports.Process(name, data[:end], &imports.Options{FormatOnly: true, Comments: true, TabIndent: true, TabWidth: 8})
		data = append(head, data[end:]...)
	}
	if err != nil {
		return File{}, fmt.Errorf("writing %s for %s: %w", name, s.pkg.Path, err)
	}
	return File{name, data}, nil
}

// lines is a composite literal's body with one element a line.
func lines(elements ...jen.Code) *jen.Statement {
	return jen.Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}, elements...)
}

// keyed is an element of a struct literal.
func keyed(key string, value jen.Code) jen.Code { return jen.Id(key).Op(":").Add(value) }
