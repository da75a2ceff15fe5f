// Package pure finds the systems that only compute on their own rows. Nobody
// can tell in which order the calls of two such systems are made, as long as it
// is kept for each entity, so the scheduler may interleave them.
//
// A function is pure here if it cannot panic, and writes only to its locals and
// through its pointer parameters. The test is a list of what is allowed, applied
// to the syntax of the function and of all that it calls; whatever is not on
// the list makes a system merely run as written. It rests on one invariant: the
// only references that pure code holds are its pointer parameters and the
// results of &, so none is nil and none leads to shared memory. Generic code is
// judged for each list of type arguments, with those in place of its type parameters.
package pure

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/generic"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A Source gives the files of a package that are the same in every build of the
// systems, with their types, or nothing if they cannot be had.
type Source func(path string) ([]*ast.File, *types.Info)

// Systems returns the pure systems of a well-typed package. The body of one
// that has a kernel is taken to be pure, which lowering has shown but for its
// panics; those the kernel's user accepts.
func Systems(pkg *model.Package, kernels bool, source Source) []*model.System {
	c := &checker{source: source, packages: map[string]map[string]*function{}}
	return slices.DeleteFunc(slices.Clone(pkg.Systems), func(s *model.System) bool {
		return !fits(s) || !(s.SIMD && kernels || c.isPure(s.Func().Pkg, s.Func().Ident, c.typeArgs(s)...)) ||
			slices.ContainsFunc(s.Conditions, func(cond model.Condition) bool { return !c.isPure(cond.Func.Pkg, cond.Func.Ident) })
	})
}

// fits reports whether the signature gives the system its own rows, and otherwise only what no such system writes.
func fits(s *model.System) bool {
	return s.Mode == model.EachEntity && s.Split && !s.ReturnsError && !slices.ContainsFunc(s.Params, func(p model.Param) bool {
		return !p.Kind.Info().InKernel && p.Kind != model.RandParam || p.Optional || p.Reduce
	})
}

type checker struct {
	source   Source
	packages map[string]map[string]*function // by path, then as "F" or "T.F"
}

type function struct {
	decl     *ast.FuncDecl
	info     *types.Info
	visiting bool
	pure     map[string]bool // by type arguments
}

// typeArgs returns those of a system that is an instance of a generic func.
func (c *checker) typeArgs(s *model.System) (args []types.Type) {
	if s.Instance != nil {
		if _, info := c.source(s.Name.Pkg); info != nil {
			_, args = generic.InstanceOf(info, generic.ValueOf(info, s.Name.Ident))
		}
	}
	return args
}

func (c *checker) isPure(path, name string, typeArgs ...types.Type) bool {
	if allows, ok := library[path]; ok {
		return allows(name)
	}
	if c.packages[path] == nil {
		c.packages[path] = functions(c.source(path))
	}
	f := c.packages[path][name]
	if f == nil || f.visiting { // which refuses recursion
		return false
	}
	key := fmt.Sprint(typeArgs)
	if _, judged := f.pure[key]; !judged {
		sig := f.info.Defs[f.decl.Name].(*types.Func).Signature()
		f.visiting = true
		f.pure[key] = body{c, f.info, generic.Bind(sig, typeArgs)}.allows(f.decl)
		f.visiting = false
	}
	return f.pure[key]
}

func functions(files []*ast.File, info *types.Info) map[string]*function {
	all := map[string]*function{}
	for _, file := range files {
		for _, d := range file.Decls {
			if d, ok := d.(*ast.FuncDecl); ok && d.Body != nil {
				if fn, ok := info.Defs[d.Name].(*types.Func); ok {
					all[nameOf(fn)] = &function{decl: d, info: info, pure: map[string]bool{}}
				}
			}
		}
	}
	return all
}

func nameOf(fn *types.Func) string {
	recv := fn.Signature().Recv()
	if recv == nil {
		return fn.Name()
	}
	if named, ok := types.Unalias(pointee(recv.Type())).(*types.Named); ok {
		return named.Obj().Name() + "." + fn.Name()
	}
	return ""
}

// library says which functions are pure in packages whose source is not read.
var library = map[string]func(name string) bool{
	"math":      func(string) bool { return true },
	"math/bits": func(name string) bool { return !strings.HasPrefix(name, "Div") && !strings.HasPrefix(name, "Rem") },
	"time":      oneOf("Duration.Hours Duration.Minutes Duration.Seconds Duration.Milliseconds Duration.Microseconds Duration.Nanoseconds Duration.Abs"),
	// The other methods of Rand panic on an empty range.
	model.ECSPath: oneOf("Rand.Float32 Rand.Float64 Rand.NormFloat64 Rand.ExpFloat64 Rand.Int Rand.Int32 Rand.Int64 Rand.Uint Rand.Uint32 Rand.Uint64"),
}

func oneOf(names string) func(string) bool {
	return func(name string) bool { return slices.Contains(strings.Fields(names), name) }
}
