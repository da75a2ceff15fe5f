// Package summarize reduces each function of a Go package, from its SSA form, to
// an [ir.Func]: how references move between its parameters, results, memory and
// callees, and where it writes. It reads the files that one build of the package has.
//
// Every block counts as reached, and a deferred call or a go statement as a call.
// A generic function has one summary for all its instances. What cannot be read
// (assembly, cgo, a conversion to or from unsafe.Pointer) is [ir.UnknownCode].
//
// The IR has no order, so what depends on order or on the whole package is
// settled here. Each step must leave the summary covering all that the function does:
//
//   - A local variable is not memory until its address escapes (locals.go).
//   - A load just after a store to the same address sees only that store (memory.go).
//     This takes it that no other goroutine stores there in between, nor a
//     function that is passed no reference.
//   - A clone no longer holds the elements that a loop has replaced (deepcopy.go), nor a local
//     variable the fields that a callee has (overwrite.go). Until the loop ends, a function
//     that is passed no way to the clone is taken to find none in a package variable.
//   - Each operation keeps its place in the control flow, for the sake of mutexes (locks.go, setonce.go).
//   - A func or interface that only this package can set has the targets that its
//     code gives it (targets.go). Tests, reflect and unsafe are taken to set none.
//     For the others it lists what the package may give them (escapes.go).
//
// What may vary between runs or machines is noted too: products that may be fused
// (fma.go), the order of maps (maporder.go), and the rest (varying.go).
package summarize

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// A Source is a type-checked package, and how to read it. Each func but
// Modelled may be nil.
type Source struct {
	Fset  *token.FileSet
	Files []*ast.File
	Pkg   *types.Package
	Info  *types.Info

	// Modelled reports whether a package has models in place of summaries.
	Modelled func(path string) bool
	// Skipped reports whether a function of a file is to have no summary.
	Skipped func(*ast.File, *ast.FuncDecl) bool
	// Generated reports whether a file is ecsgen's. The funcs that it lists are no targets of the user's calls.
	Generated func(*ast.File) bool
	// Trusted reports whether a function is taken to affect only what its
	// arguments reach.
	Trusted func(*ast.FuncDecl) bool
	// Callback reports whether a func or interface type is declared a callback.
	Callback func(ir.Name) bool
	// Tracked reports whether values of a type that holds no reference are to be
	// followed all the same. A model marks one by making it point to a region.
	Tracked func(types.Type) bool
	// Watched names a region that a write to a field of a struct type also
	// writes, or returns "". Composite literals do not count as writes, nor do
	// changes to a function's own copy that it goes on to use.
	Watched func(owner types.Type, field *types.Var) string
}

// A summarizer holds what the functions of a package share while they are summarized.
type summarizer struct {
	Source
	out        *ir.Package
	syntax     syntaxFacts
	funcs      []*ssa.Function // declared functions, literals, and wrappers found so far
	names      map[*ssa.Function]ir.Name
	described  map[types.Type]*ir.Type
	contents   map[types.Type]content
	leaves     map[types.Type][]ir.Path
	files      map[string]int32
	undeclared []*types.Named // mentioned, and perhaps not yet in out.Decls
	boxed      map[string]bool
	targets    *targetFinder
	listed     map[listing]bool
	received   map[receipt]bool
	overwrites map[overwriteKey]overwritten

	assignments   map[*types.Var][]ssa.Value // see assigned
	platformFiles map[*token.File]bool
	// receiverParams has, for a type parameter of a method, how many its receiver has.
	receiverParams map[*types.TypeParam]int
}

// Package returns the summary of a package. A function that it cannot read has the effect [ir.UnknownCode].
func Package(src Source) *ir.Summary {
	s := new(ir.Summary)
	p := &summarizer{
		Source:     src,
		out:        s.Open(),
		names:      map[*ssa.Function]ir.Name{},
		described:  map[types.Type]*ir.Type{},
		contents:   map[types.Type]content{},
		leaves:     map[types.Type][]ir.Path{},
		files:      map[string]int32{},
		boxed:      map[string]bool{},
		listed:     map[listing]bool{},
		received:   map[receipt]bool{},
		overwrites: map[overwriteKey]overwritten{},

		receiverParams: map[*types.TypeParam]int{},
	}
	files, declared := p.withoutSkipped()
	for _, f := range files {
		p.fileNumber(p.Fset.Position(f.Package).Filename)
	}
	p.syntax = scanSyntax(files, p.Info)
	pkg := p.buildSSA(files)
	for _, fn := range declared {
		p.add(pkg.Prog.FuncValue(fn))
		for param := range fn.Signature().TypeParams().TypeParams() {
			p.receiverParams[param] = fn.Signature().RecvTypeParams().Len()
		}
	}
	p.add(pkg.Func("init"))
	p.targets, p.out.Targets.Complete = newTargetFinder(p), true
	for i := 0; i < len(p.funcs); i++ { // lowering adds the wrappers that it meets
		p.out.Funcs = append(p.out.Funcs, p.function(p.funcs[i]))
	}
	slices.SortFunc(p.out.Funcs, func(a, b *ir.Func) int { return cmp.Compare(a.Ident, b.Ident) })
	p.out.Instances = p.instances()
	p.declareAll()
	p.out.Initializers = p.initializers()
	for _, name := range p.Pkg.Scope().Names() {
		if v, ok := p.Pkg.Scope().Lookup(name).(*types.Var); ok && v.Type() == types.Universe.Lookup("error").Type() {
			p.out.Errors = append(p.out.Errors, name)
		}
	}
	return s
}

// withoutSkipped returns copies of the files in which skipped functions have
// no body, and the other functions.
func (p *summarizer) withoutSkipped() (files []*ast.File, declared []*types.Func) {
	// The version decides what a loop variable is. Info is the caller's, so the copies get theirs in a copy of it.
	versions := map[*ast.File]string{}
	maps.Copy(versions, p.Info.FileVersions)
	p.Info = new(*p.Info)
	p.Info.FileVersions = versions
	for _, f := range p.Files {
		own := f
		for i, d := range f.Decls {
			switch d, ok := d.(*ast.FuncDecl); {
			case ok && p.Skipped != nil && p.Skipped(f, d):
				if own == f {
					own = new(*f)
					own.Decls = slices.Clone(f.Decls)
					versions[own] = versions[f]
				}
				bare := new(*d)
				bare.Body = nil
				if d.Recv == nil && d.Name.Name == "init" {
					bare.Body = new(ast.BlockStmt)
				}
				own.Decls[i] = bare
			case ok && d.Name.Name != "_":
				declared = append(declared, p.Info.Defs[d.Name].(*types.Func))
			}
		}
		files = append(files, own)
	}
	return files, declared
}

func (p *summarizer) buildSSA(files []*ast.File) *ssa.Package {
	prog := ssa.NewProgram(p.Fset, ssa.BareInits)
	for _, imp := range p.Pkg.Imports() {
		prog.CreatePackage(imp, nil, nil, true)
	}
	pkg := prog.CreatePackage(p.Pkg, files, p.keepingConversions(files), false)
	pkg.Build()
	return pkg
}

// add queues fn, and the literals in it, to be summarized.
func (p *summarizer) add(fn *ssa.Function) {
	name := ir.Name{Pkg: p.Pkg.Path(), Ident: fn.Name()}
	switch obj, _ := fn.Object().(*types.Func); {
	case fn.Parent() != nil:
		name.Ident = fmt.Sprintf("%s$%d", p.names[fn.Parent()].Ident, slices.Index(fn.Parent().AnonFuncs, fn)+1)
	case fn.Pkg == nil: // a wrapper, for a method value or a method expression
		name.Ident = fmt.Sprintf("%s$wrapper%d", ir.FuncName(obj).Ident, len(p.funcs))
	case fn.Signature.Recv() != nil:
		name = ir.FuncName(obj)
	case fn.Synthetic != "":
		name.Ident = ir.PackageInit
	}
	p.names[fn] = name
	p.funcs = append(p.funcs, fn)
	for _, lit := range fn.AnonFuncs {
		p.add(lit)
	}
}

// isWrapper reports whether fn was made for a method value or expression.
func isWrapper(fn *ssa.Function) bool {
	return strings.HasSuffix(fn.Name(), "$bound") || strings.HasSuffix(fn.Name(), "$thunk")
}

// callee returns the name of fn's summary or model, and its type arguments.
func (p *summarizer) callee(fn *ssa.Function) (ir.Name, []*ir.Type) {
	if _, ok := p.names[fn]; !ok && isWrapper(fn) {
		p.add(fn)
	}
	if name, ok := p.names[fn]; ok {
		var own []*ir.Type
		if fn.Parent() == nil { // a generic function that calls itself is no instance
			for param := range fn.TypeParams().TypeParams() {
				own = append(own, p.describe(param))
			}
		}
		return name, own
	}
	obj, ok := fn.Object().(*types.Func)
	if !ok {
		return ir.Name{Pkg: fn.Pkg.Pkg.Path(), Ident: fn.Name()}, nil
	}
	return ir.FuncName(obj), p.describeAll(fn.TypeArgs()...)
}

// declareAll declares the package's named types, and those of modelled
// packages that its summaries mention.
func (p *summarizer) declareAll() {
	p.undeclared = append(p.syntax.named, p.undeclared...)
	done := map[*types.Named]bool{}
	for i := 0; i < len(p.undeclared); i++ { // declaring one may mention more
		if t := p.undeclared[i]; !done[t] {
			done[t] = true
			p.out.Decls = append(p.out.Decls, p.declare(t))
		}
	}
	slices.SortFunc(p.out.Decls, func(a, b *ir.TypeDecl) int { return a.Name.Compare(b.Name) })
}

// noteBoxed records that code outside tests puts a t in an interface.
func (p *summarizer) noteBoxed(t types.Type, at token.Pos) {
	elem, _ := ir.Deref(t)
	named, ok := elem.(*types.Named)
	if !ok || named.Obj().Pkg() != p.Pkg || p.inTest(at) {
		return
	}
	d := p.describe(t)
	if key := d.String(); !p.boxed[key] {
		p.boxed[key] = true
		methods := types.NewMethodSet(t)
		if slices.ContainsFunc(soughtMethods, func(m string) bool { return methods.Lookup(nil, m) != nil }) {
			p.out.Boxed = append(p.out.Boxed, d)
		}
	}
}

func (p *summarizer) fileNumber(name string) int32 {
	if p.files[name] == 0 {
		p.out.Files = append(p.out.Files, name)
		p.files[name] = int32(len(p.out.Files))
	}
	return p.files[name]
}

func (p *summarizer) inTest(pos token.Pos) bool {
	f := p.Fset.File(pos)
	return f != nil && strings.HasSuffix(f.Name(), "_test.go")
}
