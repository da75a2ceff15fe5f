package templates

import (
	"fmt"
	"go/constant"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/model"
)

// What makes a package's helpers fit to inline from anywhere.
const (
	// SourceVar is an embed.FS of the package's Go files.
	SourceVar = "ECSSource"
	// SourceFileName is the file that [Source] makes.
	SourceFileName = "ecs_source_gen.go"
)

// userHeading starts the comment over the files that one package's kernels inline.
const userHeading = "// For the kernels of "

// Source returns the file that declares [SourceVar] for a package with these names in
// its scope. lists has the files to embed, by the path of the package that inlines them,
// and builtins those that the files call.
func Source(pkgPath, pkgName string, scope, builtins []string, lists map[string][]string) (File, error) {
	s := newSource(&model.Package{Path: pkgPath, Name: pkgName, Scope: scope})
	for _, user := range slices.Sorted(maps.Keys(lists)) {
		s.doc("%s%s:", userHeading, user)
		s.Comment(embedLine(lists[user]))
	}
	s.doc("%s lets the simd kernels that inline this package's helpers see when those change.", SourceVar)
	s.Var().Id(SourceVar).Add(s.qual("embed", "embed", "FS"))
	for _, name := range builtins {
		s.assertBuiltin(name)
	}
	return s.render(SourceFileName)
}

// SourceUser returns the package whose list a comment of [Source] heads, or "".
func SourceUser(comment string) string {
	if user, ok := strings.CutPrefix(comment, userHeading); ok {
		return strings.TrimSuffix(user, ":")
	}
	return ""
}

func embedLine(names []string) string {
	line := "//go:embed"
	for _, name := range names {
		if strings.ContainsAny(name, " \t") {
			name = strconv.Quote(name)
		}
		line += " " + name
	}
	return line
}

// staleGuard emits what tells whether the package's kernels are stale.
func (s *kernelSource) staleGuard() {
	var all ir.Origin
	for _, sys := range s.systems {
		all.Sources = ir.AppendNew(all.Sources, sys.Origin.Sources...)
		all.Constants = ir.AppendNew(all.Constants, sys.Origin.Constants...)
		all.Builtins = ir.AppendNew(all.Builtins, sys.Origin.Builtins...)
		all.Promotions = appendUnlike(all.Promotions, sys.Origin.Promotions)
		all.Variables = appendUnlike(all.Variables, sys.Origin.Variables)
	}
	var patterns []string
	var sources, libraries, constants []jen.Code
	for _, source := range all.Sources {
		if source.Library != nil {
			libraries = append(libraries, s.library(source.Library))
			continue
		}
		fs := jen.Id(s.embedded)
		if source.Owner.Path != "" {
			fs = s.qual(source.Owner.Path, source.Owner.Name, SourceVar)
		} else {
			patterns = append(patterns, source.Name)
		}
		sources = append(sources, jen.Values(keyed("FS", fs), keyed("Name", jen.Lit(source.Name)), keyed("Hash", jen.Lit(source.Hash))))
	}
	for _, c := range all.Constants {
		s.reserved[c.Name] = true
		constants = append(constants, jen.Values(keyed("Name", jen.Lit(c.Name)), keyed("Same", s.sameConstant(c))))
	}

	s.Line()
	s.Var().Id(s.guard).Add(impl("KernelGuard"))
	s.Line()
	s.Comment(embedLine(patterns))
	s.Var().Id(s.embedded).Qual("embed", "FS")

	o := s.locals().name("origin")
	body := []jen.Code{jen.Id(o).Op(":=").Add(impl("KernelOrigin")).Values(keyed("Package", jen.Lit(s.pkg.Name)))}
	if constants != nil {
		body = append(body, jen.Comment("Halving a one of the constant's kind tells an integer from a float of the same value."), jen.Id(o).Dot("Constants").Op("=").Index().Add(impl("KernelConstant"), lines(constants...)))
	}
	if libraries != nil {
		body = append(body, jen.Id(o).Dot("Libraries").Op("=").Index().Add(impl("KernelLibrary"), lines(libraries...)))
	}
	s.doc("%s returns what the kernels were made from.", s.origin)
	s.Func().Id(s.origin).Params().Add(impl("KernelOrigin")).Block(append(body,
		jen.If(impl("GuardSources")).Block(jen.Id(o).Dot("Sources").Op("=").Index().Add(impl("KernelSource"), lines(sources...))),
		jen.Return(jen.Id(o)),
	)...)

	for _, name := range all.Builtins {
		s.assertBuiltin(name)
	}
	for _, p := range all.Promotions {
		s.assertPromoted(p)
	}
	for _, v := range all.Variables {
		s.reserved[v.Name] = true
		s.doc("An error here means that the type of %s has changed: run go generate.", v.Name)
		s.Var().Id("_").Op("*").Add(s.typeName(v.Type)).Op("=").Op("&").Add(s.qual(v.Pkg.Path, v.Pkg.Name, v.Name))
	}
}

// appendUnlike is [ir.AppendNew] for values that == cannot compare.
func appendUnlike[T any](list, more []T) []T {
	for _, x := range more {
		if !slices.ContainsFunc(list, func(y T) bool { return reflect.DeepEqual(x, y) }) {
			list = append(list, x)
		}
	}
	return list
}

func (s *kernelSource) typeName(t ir.TypeName) *jen.Statement {
	name := jen.Id(t.Name)
	if t.Pkg.Path != "" {
		s.reserved[t.Name] = true
		name = s.qual(t.Pkg.Path, t.Pkg.Name, t.Name)
	}
	var args []jen.Code
	for _, arg := range t.Args {
		args = append(args, s.typeName(arg))
	}
	return jen.Op(t.Prefix).Add(name).Types(args...)
}

// assertBuiltin emits a use of a predeclared function that one of the user's would not allow.
func (s *source) assertBuiltin(name string) {
	s.doc("An error here means that %s is no longer the builtin: run go generate.", name)
	switch bytes := jen.Index().Uint8().Values(); name {
	case "copy":
		s.Func().Id("_").Params().Block(jen.Copy(bytes, bytes), jen.Copy(bytes, jen.Lit("")))
	case "clear":
		s.Func().Id("_").Params().Block(jen.Id(name).Call(bytes), jen.Id(name).Call(jen.Map(jen.Int()).Int().Values()))
	default:
		s.Const().Id("_").Op("=").Id(name).Call(jen.Lit(""))
	}
}

// assertPromoted emits a selector that finds a rival field, one level nearer than the
// method, only for as long as the type has no method that is as near.
func (s *kernelSource) assertPromoted(p ir.Promotion) {
	promoter := s.typeName(p.Type)
	var body []jen.Code
	names, rival := s.locals(), jen.Id(p.Method).Int()
	for range p.Depth {
		name := names.name("rival")
		body, rival = append(body, jen.Type().Id(name).Struct(rival)), jen.Id(name)
	}
	s.doc("An error here means that %s now has another method %s: run go generate.", p.Type.Name, p.Method)
	s.Func().Id("_").Params().Block(append(body, jen.Id("_").Op("=").Op("-").Struct(promoter, rival).Values().Dot(p.Method))...)
}

// library returns l as an ecsimpl.KernelLibrary.
func (s *kernelSource) library(l *ir.Library) jen.Code {
	fields := []jen.Code{
		keyed("Package", jen.Lit(l.Package)), keyed("Module", jen.Lit(l.Module)),
		keyed("Release", jen.Lit(l.Release)), keyed("Hash", jen.Lit(l.Hash)),
	}
	a := l.Anchor
	if a == nil {
		return lines(fields...)
	}
	function := s.qual(a.Pkg.Path, a.Pkg.Name, a.Name)
	if a.TypeArgs != nil {
		function.Index(jen.Id(strings.Join(a.TypeArgs, ", ")))
	}
	if a.Pointer {
		function = jen.Parens(jen.Op("*").Add(function))
	}
	if a.Method != "" {
		function.Dot(a.Method)
	}
	dir, _ := filepath.Rel(a.Pkg.Path, l.Package) // both start with the module's path
	return lines(append(fields, keyed("Anchor", function), keyed("Dir", jen.Lit(filepath.ToSlash(dir))))...)
}

func (s *kernelSource) sameConstant(c ir.Constant) jen.Code {
	name := func() *jen.Statement { return s.qual(c.Pkg.Path, c.Pkg.Name, c.Name) }
	same := name().Op("==").Id(c.Value)
	if half, ok := map[constant.Kind]string{constant.Int: "0", constant.Float: "0.5"}[c.Kind]; ok {
		// Half of one tells an integer from a float of the same value.
		same.Op("&&").Parens(name().Op("*").Lit(0).Op("+").Lit(1)).Op("/").Lit(2).Op("==").Id(half)
	}
	return same
}

// assertions emits a function that is only compiled, with the entry's parameters and an index.
func (t *entry) assertions(what string, body []jen.Code) {
	if len(body) > 0 {
		t.doc("An error here means that %s that %s uses has changed: run go generate.", what, t.sys.Name.Ident)
		t.Func().Id("_").Params(append(t.signature(), jen.Id(t.row).Int())...).Block(body...)
	}
}

func (t *entry) anyElement(r *ir.Root, steps []ir.Step) *jen.Statement {
	return t.path(r, steps, func(int) jen.Code { return jen.Id(t.row) })
}

// declared reports whether p's type is the user's to change.
func declared(p *ir.Place) bool {
	if slices.ContainsFunc(p.Steps, func(s ir.Step) bool { return s.OfEntity && s.Name == ir.EntityBits }) {
		return false
	}
	return p.Root.Role != ir.Scratch && p.Root.Role != ir.Reach && (p.Root.Role != ir.Companion || len(p.Steps) > 0)
}

// assertTypes pins the type of each number that the kernel uses.
func (s *kernelSource) assertTypes(sys simdSystem) {
	t := s.newEntry(sys)
	var body []jen.Code
	mirrored := map[string]bool{}
	for _, p := range ir.AppendNew(slices.Clone(sys.Places), sys.Twin.Places...) {
		i := slices.IndexFunc(p.Steps, func(s ir.Step) bool { return s.Mirror != "" })
		if i >= 0 && declared(p) && !mirrored[fmt.Sprint(*p.Root, p.Steps[:i])] {
			mirrored[fmt.Sprint(*p.Root, p.Steps[:i])] = true
			sized := func(x jen.Code) *jen.Statement { return jen.Index(jen.Qual("unsafe", "Sizeof").Call(x)).Struct() }
			body = append(body, jen.Var().Id("_").Add(sized(t.anyElement(p.Root, p.Steps[:i]))).Op("=").Add(sized(jen.Id(p.Steps[i].Mirror).Values())).Values())
		}
		if declared(p) && (len(p.Steps) == 0 || p.Steps[len(p.Steps)-1].Kind != ir.Length) {
			address := jen.Op("&").Add(t.anyElement(p.Root, p.Steps))
			if r := p.Root; len(p.Steps) == 0 && r.Param >= 0 && !r.Column && r.Role != ir.Service { // linters object to &*x
				address = t.pointer(r)
			}
			body = append(body, jen.Id("_").Op("=").Parens(jen.Op("*").Id(p.Type.String())).Call(address))
		}
	}
	t.assertions("the type of a field", body)
}

// assertLayout pins every size and offset that the assembly has built in.
func (s *kernelSource) assertLayout(sys simdSystem) {
	t := s.newEntry(sys)
	var body []jen.Code
	done := map[string]bool{}
	pin := func(measure string, want int64, r *ir.Root, steps []ir.Step) {
		if key := fmt.Sprint(measure, *r, steps); !done[key] {
			done[key] = true
			got := jen.Qual("unsafe", measure).Call(t.anyElement(r, steps))
			body = append(body, jen.Var().Id("_").Index(jen.Lit(int(want))).Struct().Op("=").Index(got).Struct().Values())
		}
	}
	for _, p := range sys.Places {
		if !declared(p) {
			continue
		}
		if p.Root.Column {
			pin("Sizeof", p.Root.Size, p.Root, nil)
		} else if !slices.Contains(sys.Tables, p.Root) {
			continue // only Go reads it
		}
		for i, step := range p.Steps {
			switch step.Kind {
			case ir.Field:
				pin("Offsetof", step.Offset, p.Root, p.Steps[:i+1])
			case ir.Element, ir.ArrayIndex:
				pin("Sizeof", step.Len*step.Size, p.Root, p.Steps[:i])
				pin("Sizeof", step.Size, p.Root, append(p.Steps[:i:i], ir.Step{Kind: ir.ArrayIndex}))
			case ir.SliceIndex:
				pin("Sizeof", step.Size, p.Root, p.Steps[:i+1])
			}
		}
	}
	t.assertions("the layout of a type", body)
}
