package summarize

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/token"
	"go/types"
	"io"
	"path/filepath"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// platformValue says how the thing that id names depends on the machine, or returns "".
func (p *summarizer) platformValue(id *ast.Ident) string {
	obj := p.Info.Uses[id]
	if _, isType := obj.(*types.TypeName); isType || obj == nil || obj.Pkg() == nil {
		return ""
	}
	if value := p.syntax.constants[obj]; value != nil {
		for n := range ast.Preorder(value) {
			inner, _ := n.(*ast.Ident)
			if text := p.platformValue(inner); text != "" {
				return text
			}
		}
	}
	name := ir.Name{Pkg: obj.Pkg().Path(), Ident: obj.Name()}
	_, isFunc := obj.(*types.Func)
	switch {
	case obj.Parent() != obj.Pkg().Scope() && !isFunc:
	case obj.Pkg() == p.Pkg:
		if p.onSomePlatforms(obj.Pos()) && !p.onSomePlatforms(id.Pos()) {
			return "uses " + obj.Name() + ", whose file is built only for some platforms"
		}
	case name == ir.Name{Pkg: "time", Ident: "Local"} && !isFunc:
		return ir.UsesLocalZone
	case library.IsPlatformValue(name):
		return "depends on " + name.String()
	}
	return ""
}

// onSomePlatforms reports whether pos lies in a file whose name or build constraint mentions a GOOS or GOARCH.
func (p *summarizer) onSomePlatforms(pos token.Pos) bool {
	if p.platformFiles == nil {
		p.platformFiles = map[*token.File]bool{}
		for _, f := range p.Files {
			file := p.Fset.File(f.Package)
			p.platformFiles[file] = namesPlatform(filepath.Base(file.Name())) || constrainsPlatform(f)
		}
	}
	return p.platformFiles[p.Fset.File(pos)]
}

// namesPlatform asks package build, which has the lists, whether a file of that name is left out on a made-up platform.
func namesPlatform(file string) bool {
	nowhere := build.Context{OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil }}
	built, _ := nowhere.MatchFile("", file)
	return !built && strings.HasSuffix(file, ".go")
}

func constrainsPlatform(f *ast.File) (found bool) {
	for _, group := range f.Comments {
		for _, comment := range group.List {
			if expr, err := constraint.Parse(comment.Text); err == nil && comment.Pos() < f.Package {
				expr.Eval(func(tag string) bool {
					tag, _, _ = strings.Cut(tag, ".") // as in amd64.v3
					found = found || tag == "unix" || namesPlatform("file_"+tag+".go")
					return false
				})
			}
		}
	}
	return found
}
