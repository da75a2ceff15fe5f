package decl

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// InOtherBuild reports whether a file that this build leaves out is part of the package in some other.
// The package's name is empty if this build has none of its files.
func InOtherBuild(f *ast.File, pkgName string) bool {
	for _, group := range f.Comments {
		if slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return strings.TrimSpace(c.Text) == "//go:build ignore" }) {
			return false
		}
	}
	return f.Name.Name == pkgName || pkgName == "" && !strings.HasSuffix(f.Name.Name, "_test")
}

// FuncIdent returns "Hurt" for a function and "Index.Add" for a method.
func FuncIdent(fn *ast.FuncDecl) string {
	if fn.Recv == nil || len(fn.Recv.List) == 0 {
		return fn.Name.Name
	}
	receiver, _, _ := strings.Cut(types.ExprString(fn.Recv.List[0].Type), "[")
	return strings.Trim(receiver, "*()") + "." + fn.Name.Name
}

// otherSystems returns the names of the systems that a package has in other builds.
func (r *reader) otherSystems(path string) []string {
	if r.OtherSystems == nil {
		return nil
	}
	return r.OtherSystems(path)
}

// inOtherBuild reports whether a name in f, as Name or pkg.Name, is that of a system in some other build.
func (r *reader) inOtherBuild(f *ast.File, name string) bool {
	has := func(packages []*types.Package, ident string) bool {
		return slices.ContainsFunc(packages, func(p *types.Package) bool { return slices.Contains(r.otherSystems(p.Path()), ident) })
	}
	for i, c := range name {
		if c == '.' && has(r.packagesNamed(f, name[:i]), name[i+1:]) {
			return true
		}
	}
	return has(r.unqualified(f), name)
}
