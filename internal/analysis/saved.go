package analysis

import (
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/model"
)

// checkSaved reports each field that no file can hold, of the types that a schedule with the option saved uses.
func (c *checker) checkSaved(pkg *model.Package) {
	reported := map[decl.Unsaveable]bool{}
	for _, sched := range pkg.Schedules {
		if !sched.Saved {
			continue
		}
		for _, f := range c.unsaveableIn(pkg, sched, reported) {
			c.report(f)
		}
	}
}

// unsaveableIn returns a finding for each such field of one schedule that is not yet in reported, and adds it there.
func (c *checker) unsaveableIn(pkg *model.Package, sched *model.Schedule, reported map[decl.Unsaveable]bool) (found []finding) {
	for _, use := range c.typesUsed(pkg, sched) {
		for _, part := range c.Program.unit(use.typ.Name.Pkg).unsaveable {
			if part.Owner == use.typ.Name.Ident && !reported[part] {
				reported[part] = true
				found = append(found, c.unsaveableFinding(sched, use, part))
			}
		}
	}
	return found
}

func (c *checker) unsaveableFinding(sched *model.Schedule, use typeUse, part decl.Unsaveable) finding {
	name := use.typ.Name.From(c.path)
	remedy := "give " + name + " the option transient"
	if part.Field != "" {
		remedy = fmt.Sprintf("tag field %s `ecs:\"transient\"`, or %s", part.Field, remedy)
	}
	err := model.Errorf(part.Pos, "%s%s has type %s, which cannot be written to a file, though schedule %s is saved; "+
		"give it or a type around it the methods MarshalBinary and UnmarshalBinary, or leave it out: %s", name, part.Path, part.Type, sched.Name, remedy)
	err.Notes = []model.Note{use.where}
	f := finding{Error: err, elsewhere: use.typ.Name.Pkg != c.path}
	if f.elsewhere {
		f.pos = c.tokenPos(sched.Pos)
	}
	return f
}

// A typeUse is the first reason found to think that a schedule's world may hold a type.
type typeUse struct {
	typ   *model.Type
	where model.Note
}

// A useSearch follows code by the names that it mentions, and needs no effects. A function
// may be called once it is named, and a type's methods once it is put in an interface.
type useSearch struct {
	*Program
	uses    []typeUse
	known   map[ir.Name]bool // types and functions
	pending []ir.Name
	// others has the packages that only the program's other schedules run.
	others []string
	// importsECS has the answers of seesECS.
	importsECS map[string]bool
}

// typesUsed returns the types that the systems declare; those that any code of the schedule's packages, or
// that it calls, may give to a world; and, unless the schedule is a command's, all that those packages export.
func (c *checker) typesUsed(pkg *model.Package, sched *model.Schedule) []typeUse {
	s := &useSearch{Program: c.Program, known: map[ir.Name]bool{}, importsECS: map[string]bool{}}
	var packages []*model.Package
	paths := append(slices.Clone(sched.Uses), pkg.Path)
	for _, path := range paths {
		if p := c.model(path); p != nil {
			packages = append(packages, p)
		}
	}
	for _, p := range packages {
		for _, sys := range p.Systems {
			s.addSystem(sys)
		}
	}
	s.follow()

	// Set-up code may make a world for each schedule, and which gets what cannot be told.
	for _, other := range pkg.Schedules {
		s.others = append(s.others, slices.DeleteFunc(slices.Clone(other.Uses), func(path string) bool { return slices.Contains(sched.Uses, path) })...)
	}
	for _, path := range paths {
		for _, fn := range c.summary(path).Open().Funcs {
			s.addFunc(ir.Name{Pkg: path, Ident: fn.Ident})
		}
	}
	s.follow()
	for _, p := range packages {
		for _, t := range p.Types {
			if pkg.Name != "main" && token.IsExported(t.Name.Ident) {
				s.addDeclared(irName(t.Name), model.Note{Pos: t.Pos, Msg: "package " + p.Name + " exports it, so a program may add it to the world"})
			}
		}
	}
	return s.uses
}

func (s *useSearch) addSystem(sys *model.System) {
	where := model.Note{Pos: sys.Pos, Msg: "system " + sys.Name.Ident + " uses it"}
	for _, a := range sys.Accesses() {
		s.addDeclared(irName(a.Data.Name), where)
	}
	s.addFilter(sys.Filter, where)
	s.addFunc(irName(sys.Name))
	params := slices.Clone(sys.Params)
	for _, cond := range sys.Conditions {
		s.addFunc(irName(cond.Func))
		params = append(params, cond.Params...)
	}
	for _, p := range params {
		s.addDeclared(irName(p.Data.Name), where)
		if p.Query != nil {
			s.addQuery(p.Query, where)
		}
	}
}

func (s *useSearch) addQuery(q *model.Query, where model.Note) {
	for _, f := range q.Fields {
		s.addDeclared(irName(f.Data.Name), where)
	}
	s.addFilter(q.Filter, where)
}

func (s *useSearch) addFilter(f model.Filter, where model.Note) {
	for _, d := range slices.Concat(f.With, f.Without, f.Any) {
		s.addDeclared(irName(d.Name), where)
	}
}

// visit notes that name has been met. It reports whether name is in sight, and this is the first time.
func (s *useSearch) visit(name ir.Name) bool {
	if s.known[name] || s.isModelled(name.Pkg) || slices.Contains(s.others, name.Pkg) {
		return false
	}
	s.known[name] = true
	return true
}

func (s *useSearch) addDeclared(name ir.Name, where model.Note) {
	if s.isModelled(name.Pkg) || !s.declares(name.Pkg) {
		return
	}
	if t := s.declaredType(name); t != nil && s.visit(name) {
		s.uses = append(s.uses, typeUse{t, where})
		s.addMethods(name.Pkg, name) // among which may be hooks
		for _, m := range t.Members {
			s.addDeclared(irName(m.Data.Name), where)
		}
	}
}

// addMethods adds the methods of a type, which is described in the summary of the package at path.
func (s *useSearch) addMethods(path string, typ ir.Name) {
	if d := s.summary(path).Open().Decl(typ); d != nil {
		for _, m := range d.Methods {
			s.addFunc(m.Func)
		}
	}
}

func (s *useSearch) addFunc(name ir.Name) {
	if !s.isModelled(name.Pkg) && s.seesECS(name.Pkg) && s.visit(name) {
		s.pending = append(s.pending, name)
	}
}

// seesECS reports whether a package has declarations or imports the runtime, itself or through its imports.
// Any other can neither name a declared type nor reach a world, and so need not be loaded.
func (s *useSearch) seesECS(path string) bool {
	sees, ok := s.importsECS[path]
	if !ok {
		sees = path == model.ECSPath || path == model.ImplPath || !s.isModelled(path) && (s.declares(path) || slices.ContainsFunc(s.imports(path), s.seesECS))
		s.importsECS[path] = sees
	}
	return sees
}

func (s *useSearch) follow() {
	for ; len(s.pending) > 0; s.pending = s.pending[1:] {
		name := s.pending[0]
		fn := s.summary(name.Pkg).Open().Func(name.Ident)
		if fn == nil {
			continue
		}
		// Making an interface or a func has no position, and takes that of what is next done with it.
		first := 0
		for i, o := range fn.Ops {
			if o.At.File == 0 {
				continue
			}
			pos := s.locateIn(name.Pkg, o.At)
			if base := filepath.Base(pos.File); !strings.HasPrefix(base, "ecs_gen") && !strings.HasSuffix(base, "_test.go") {
				for j := first; j <= i; j++ {
					s.addOp(&fn.Ops[j], model.Note{Pos: pos, Msg: "it is used here"})
				}
			}
			first = i + 1
		}
	}
}

func (s *useSearch) addOp(o *ir.Op, where model.Note) {
	switch o.Code {
	case ir.OpGlobal: // it may be a table of templates
		s.addFunc(ir.Name{Pkg: o.Name.Pkg, Ident: ir.PackageInit})
	case ir.OpCall, ir.OpClosure:
		s.addFunc(o.Name)
		s.addConstructed(o.Name, where)
		fallthrough
	case ir.OpBox:
		for _, t := range o.Types {
			s.addType(t, where)
		}
	}
}

// addConstructed adds the query that fn makes, if it makes one.
func (s *useSearch) addConstructed(fn ir.Name, where model.Note) {
	if s.isModelled(fn.Pkg) || !s.declares(fn.Pkg) {
		return
	}
	for _, q := range s.model(fn.Pkg).Queries {
		if q.ConstructorName() == fn.Ident {
			s.addQuery(q, where)
		}
	}
}

func (s *useSearch) addType(t *ir.Type, where model.Note) {
	if t.Kind == ir.NamedType && !s.isModelled(t.Name.Pkg) && s.seesECS(t.Name.Pkg) {
		s.addDeclared(t.Name, where)
		s.addMethods(t.Home, t.Name)
	}
	// What lies within a struct is no component of its own.
	for i := 0; t.Kind != ir.StructType && i < len(t.Args); i++ {
		s.addType(t.Args[i], where)
	}
}
