package analysis

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"
	"strings"
	"sync"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/graph"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A checker makes the findings of one package.
type checker struct {
	*Program
	*Source
	path     string
	unit     *unit
	decls    map[ir.Name]*ast.FuncDecl // the user's functions
	reported map[string]bool           // findings, by place and message
	blamed   map[model.Pos]bool        // the steps of the findings in systems
	answers  map[string]answer         // to the questions of findTargets
	sight    []string                  // inSight, once it is needed
	stored   func() []ir.Stored        // storedTypes, worked out once

	solvedSystems []*subject // neighbours, once they are needed
}

// check returns a package, with its findings and the facts of its systems.
func (p *Program) check(path string) *unit {
	u := p.unit(path)
	if u.checked || u.source == nil {
		return u
	}
	u.checked = true
	c := &checker{
		Program:  p,
		Source:   u.source,
		path:     path,
		unit:     u,
		decls:    map[ir.Name]*ast.FuncDecl{},
		reported: map[string]bool{},
		answers:  map[string]answer{},
		blamed:   map[model.Pos]bool{},
	}
	c.stored = sync.OnceValue(c.storedTypes)
	if len(c.Files) > 0 {
		c.run()
	}
	slices.SortStableFunc(u.findings, func(a, b finding) int { return a.Pos.Compare(b.Pos) })
	return u
}

func (c *checker) run() {
	defer func() {
		if r := recover(); r != nil {
			e := model.AsCrash(r).Report()
			e.Pos = cmp.Or(e.Pos, c.position(c.Files[0].Name.Pos()))
			c.reportError(e)
		}
	}()
	defer model.InPackage(c.path)
	pkg := c.model(c.path)
	faults := c.unit.faults
	if pkg != nil && len(faults) == 0 {
		_, faults = graph.Build(pkg, c.model)
	}
	if dep := c.faultyImport(); len(faults) > 0 && dep != nil {
		c.reportAt(dep, "package %s has faults in its declarations, so those of this one cannot be checked; run ecsgen on it, and mend those first", c.Info.PkgNameOf(dep).Imported().Path())
		return
	}
	for _, e := range faults {
		c.reportError(e)
	}
	if len(faults) > 0 {
		return
	}
	c.summary(c.path) // making it sets crash
	if c.unit.crash != nil {
		if slices.ContainsFunc(c.inSight(), c.declares) {
			panic(c.unit.crash)
		}
		// It has no world to set up. A system that calls it, or may get a func from it, is refused.
		c.warnOfUnfollowed(c.position(c.Files[0].Name.Pos()), "package "+c.Pkg.Name(), crashReason(c.unit.crash))
		return
	}
	c.indexFunctions()
	c.checkOutput(pkg)
	c.checkAssumptions()
	c.checkCallbacks()
	if pkg != nil {
		c.checkSystems(pkg)
		c.checkDeterminism(pkg)
		c.checkSaved(pkg)
		c.warnOfUncalledHooks(pkg)
		c.warnOfUnwrittenMatrices(pkg)
	}
	c.checkQueryUsers()
	c.checkCalls()
	c.checkSharing()
	c.warnOfEmbeddedEntities()
	c.warnOfAssignedSystems()
	c.warnOfCommandSchedules()
}

// faultyImport returns the import of a package whose declarations have faults, or nil.
func (c *checker) faultyImport() *ast.ImportSpec {
	for _, f := range c.Files {
		for _, spec := range f.Imports {
			if name := c.Info.PkgNameOf(spec); name != nil {
				if u := c.units[name.Imported().Path()]; u != nil && u.faults != nil {
					return spec
				}
			}
		}
	}
	return nil
}

func (c *checker) indexFunctions() {
	inits := 0
	for _, f := range c.Files {
		for _, d := range f.Decls {
			d, ok := d.(*ast.FuncDecl)
			if !ok || d.Name.Name == "_" {
				continue
			}
			name := ir.FuncName(c.Info.Defs[d.Name].(*types.Func))
			if name.Ident == "init" {
				inits++
				name.Ident = fmt.Sprintf("init#%d", inits)
			}
			if !model.IsOutput(f) {
				c.decls[name] = d
			}
		}
	}
}

// checkOutput reports generated code that was made from other declarations.
func (c *checker) checkOutput(pkg *model.Package) {
	const remedy = "run go generate"
	i := slices.IndexFunc(c.Pkg.Scope().Names(), func(name string) bool { return strings.HasPrefix(name, model.HashPrefix) })
	switch {
	case pkg == nil && i >= 0:
		f := c.Files[max(0, slices.IndexFunc(c.Files, func(f *ast.File) bool { return !model.IsOutput(f) }))]
		c.reportAt(f.Name, "package %s has generated code but no declarations; %s", c.Pkg.Name(), remedy)
	case pkg == nil || c.Pkg.Scope().Lookup(model.HashPrefix+pkg.Hash()) != nil:
	case i >= 0:
		c.reportError(model.Errorf(c.firstDirective(), "the generated code of package %s is out of date with its declarations; %s", pkg.Name, remedy))
	default:
		c.reportError(model.Errorf(c.firstDirective(), "package %s has declarations but no generated code; %s", pkg.Name, remedy))
	}
}

func (c *checker) firstDirective() model.Pos {
	for _, f := range c.Files {
		for _, group := range f.Comments {
			for _, comment := range group.List {
				if strings.HasPrefix(comment.Text, "//ecs:") && !model.IsOutput(f) {
					return c.position(comment.Pos())
				}
			}
		}
	}
	return c.position(c.Files[0].Package)
}

func (c *checker) position(pos token.Pos) model.Pos { return modelPos(c.Fset.Position(pos)) }

func modelPos(p token.Position) model.Pos {
	return model.Pos{File: p.Filename, Line: p.Line, Col: p.Column}
}

// tokenPos is the inverse of position. For a place in no file of the package
// it returns the package clause.
func (c *checker) tokenPos(p model.Pos) token.Pos {
	for _, f := range c.Files {
		file := c.Fset.File(f.Package)
		for line := 1; line <= file.LineCount(); line++ { // a search, since //line directives may renumber them
			start := file.LineStart(line)
			at := file.Position(start)
			if at.Filename == p.File && at.Line == p.Line {
				return min(start+token.Pos(max(p.Col, 1)-1), f.FileEnd)
			}
		}
	}
	return c.Files[0].Package
}

// nodesAround returns the nodes that hold pos, the innermost first.
func (c *checker) nodesAround(pos token.Pos) []ast.Node {
	for _, f := range c.Files {
		if f.FileStart <= pos && pos <= f.FileEnd {
			// The search sorts a node's children each time, so it is shown just one declaration.
			part := *f
			i := sort.Search(len(f.Decls), func(i int) bool { return f.Decls[i].End() > pos })
			part.Decls = f.Decls[i:min(i+1, len(f.Decls))]
			path, _ := astutil.PathEnclosingInterval(&part, pos, pos+1)
			path[len(path)-1] = f
			return path
		}
	}
	return nil
}

// extent returns the statement or call to point at for an operation at pos.
func (c *checker) extent(pos token.Pos) (start, end token.Pos) {
	for _, n := range c.nodesAround(pos) {
		switch n.(type) {
		case *ast.CallExpr, ast.Stmt:
			if line := c.position(pos).Line; c.position(n.Pos()).Line != line {
				return pos, token.NoPos
			} else if c.position(n.End()).Line != line {
				return n.Pos(), token.NoPos
			}
			return n.Pos(), n.End()
		}
	}
	return pos, token.NoPos
}

func (c *checker) report(f finding) {
	if key := f.Pos.String() + f.Msg; !c.reported[key] {
		c.reported[key] = true
		if !f.pos.IsValid() {
			f.pos = c.tokenPos(f.Pos)
		}
		c.unit.findings = append(c.unit.findings, f)
	}
}

func (c *checker) reportError(e model.Error) { c.report(finding{Error: e}) }

func (c *checker) reportAt(n ast.Node, format string, args ...any) {
	c.report(finding{Error: model.Error{Pos: c.position(n.Pos()), Msg: fmt.Sprintf(format, args...)}, pos: n.Pos(), end: n.End()})
}
