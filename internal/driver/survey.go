package driver

import (
	"go/ast"
	"go/build/constraint"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/analysis/load"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A survey finds, from syntax alone, the tags by which each package's output may vary.
type survey struct {
	// own has the tags of a package's own files, if any, and imports what it imports in any build. Both are by import path.
	own     map[string]tagSet
	imports map[string][]string
	// at has a directive of each package that has some.
	at map[string]model.Pos
	// declaring has the files with directives or run conditions.
	declaring map[string]bool
	errs      []model.Error
}

// A tagSet tells of each tag whether it is required. It is if it tells a package's files with directives
// apart, for then no one output suits all builds. Any other is served only while the builds are few enough.
type tagSet map[string]bool

func newSurvey() *survey {
	return &survey{own: map[string]tagSet{}, imports: map[string][]string{}, at: map[string]model.Pos{}, declaring: map[string]bool{}}
}

// add surveys the packages of one build.
func (s *survey) add(r *run) {
	conditions := map[string]bool{}
	for _, u := range r.candidates {
		for _, name := range slices.Concat(u.outline.Conditions, u.excluded.Conditions) {
			conditions[name] = true
		}
	}
	for _, u := range r.candidates {
		s.imports[u.Path] = append(s.imports[u.Path], u.imports...)
		if u.from != nil {
			s.at[u.Path] = u.from.outline.Directives[0]
		}
		s.addDirectives(r, u)
		s.addOutputs(u)
		if !u.Editable {
			continue
		}
		for _, f := range slices.Concat(r.prog.Parse(u.Sources...), r.otherBuilds(u.Package)) {
			name, expr := r.fileName(f), decl.Constraint(r.prog.Fset, f)
			if expr == "" || strings.HasSuffix(name, "_test.go") {
				continue
			}
			if declaresFunc(f, conditions) {
				s.declaring[name] = true
				s.offer(u, expr)
			} else if !slices.Contains(u.Sources, name) && r.leadsToDirectives(u, f, map[string]bool{}) {
				s.offer(u, expr)
			}
		}
	}
}

// addDirectives adds the tags of a package's files with directives.
func (s *survey) addDirectives(r *run, u *unit) {
	directives := slices.Concat(u.outline.Directives, u.excluded.Directives)
	if len(directives) == 0 {
		return
	}
	s.at[u.Path] = directives[0]
	first := map[string]model.Pos{} // by constraint
	for _, f := range slices.Concat(r.prog.Parse(u.Sources...), r.otherBuilds(u.Package)) {
		name := r.prog.Fset.Position(f.Package).Filename
		if i := slices.IndexFunc(directives, func(pos model.Pos) bool { return pos.File == name }); i >= 0 && !strings.HasSuffix(name, "_test.go") {
			s.declaring[r.fileName(f)], first[decl.Constraint(r.prog.Fset, f)] = true, directives[i]
		}
	}
	for expr, pos := range first {
		if len(first) == 1 {
			s.offer(u, expr)
			continue
		}
		for _, tag := range tagsIn(expr) {
			switch {
			case load.IsCustom(tag) || load.IsPlatform(tag):
				s.addTag(u, tag, true)
			case u.Editable && !load.IsRelease(tag):
				s.errs = append(s.errs, model.Errorf(pos, "this file's build constraint has %s, but a package's declarations can vary only with -tags, GOOS and GOARCH; use a tag of your own, or move them to a package of their own", tag))
			}
		}
	}
}

// addOutputs adds the tags by which a package's output varies already. An importer's run
// may have found that it does, and the package's own must not undo that.
func (s *survey) addOutputs(u *unit) {
	for _, path := range slices.Concat(u.Outputs, u.Sources, u.Excluded) {
		if name := filepath.Base(path); isMainOutput(name) && isVariant(name) {
			data, _ := os.ReadFile(path) // the go command has just read it
			for _, tag := range tagsIn(buildConstraint(data)) {
				if load.IsCustom(tag) || load.IsPlatform(tag) {
					s.addTag(u, tag, false)
				}
			}
		}
	}
}

// offer adds the tags of a constraint as optional, if -tags alone decides it. Another platform may need tools that this machine lacks.
func (s *survey) offer(u *unit, expr string) {
	if tags := tagsIn(expr); !slices.ContainsFunc(tags, func(tag string) bool { return !load.IsCustom(tag) }) {
		for _, tag := range tags {
			s.addTag(u, tag, false)
		}
	}
}

func (s *survey) addTag(u *unit, tag string, required bool) {
	if s.own[u.Path] == nil {
		s.own[u.Path] = tagSet{}
	}
	s.own[u.Path][tag] = s.own[u.Path][tag] || required
}

// tags returns those of a package and of all that it imports, sorted, and the required ones among them.
func (s *survey) tags(path string) (all, required []string) {
	seen := map[string]bool{}
	for queue := []string{path}; len(queue) > 0; queue = queue[1:] {
		if !seen[queue[0]] {
			seen[queue[0]], queue = true, append(queue, s.imports[queue[0]]...)
			for tag, must := range s.own[queue[0]] {
				all = append(all, tag)
				if must {
					required = append(required, tag)
				}
			}
		}
	}
	slices.Sort(all)
	slices.Sort(required)
	return slices.Compact(all), slices.Compact(required)
}

// builds returns the variations of base that the packages need. Tags
// are tried together only if they meet in one package that has declarations.
func (s *survey) builds(base load.Build) (required, optional []load.Build, errs []model.Error) {
	for _, path := range slices.Sorted(maps.Keys(s.imports)) {
		pos, declares := s.at[path]
		if !declares && s.own[path] == nil {
			continue
		}
		all, must := s.tags(path)
		needed := base.Variations(must, maxBuilds)
		if needed == nil && declares {
			return nil, nil, []model.Error{model.Errorf(pos, "the declarations of this package and its imports vary with %s, which makes more than the %d builds that ecsgen serves; put more of them under one tag, or switch systems with if=",
				strings.Join(must, ", "), maxBuilds)}
		}
		required, optional = append(required, needed...), append(optional, base.Variations(all, maxBuilds)...)
	}
	return required, optional, nil
}

// tagsIn returns the tags of a //go:build expression, which may be empty.
func tagsIn(expression string) (tags []string) {
	if expr, err := constraint.Parse("//go:build " + expression); err == nil {
		expr.Eval(func(tag string) bool { // it asks for every one
			tags = append(tags, tag)
			return false
		})
	}
	return tags
}

func declaresFunc(f *ast.File, names map[string]bool) bool {
	return slices.ContainsFunc(f.Decls, func(d ast.Decl) bool {
		fn, ok := d.(*ast.FuncDecl)
		return ok && fn.Recv == nil && names[fn.Name.Name]
	})
}

// leadsToDirectives reports whether a file that this build leaves out imports, however
// indirectly, a package of u's module that has directives and that this build lacks.
func (r *run) leadsToDirectives(u *unit, f *ast.File, seen map[string]bool) bool {
	for _, path := range load.ImportsOf([]*ast.File{f}) {
		rest, ok := strings.CutPrefix(path+"/", u.Module.Path+"/")
		if !ok || seen[path] || r.candidates[path] != nil || isRuntime(path) {
			continue
		}
		seen[path] = true
		dir := filepath.Join(u.Module.Dir, filepath.FromSlash(rest))
		entries, _ := os.ReadDir(dir) // the build that has the import reports it
		for _, e := range entries {
			if !strings.HasSuffix(e.Name(), ".go") || strings.HasSuffix(e.Name(), "_test.go") {
				continue
			}
			for _, next := range r.prog.Parse(filepath.Join(dir, e.Name())) {
				if len(decl.ReadOutline(r.prog.Fset, next).Directives) > 0 || r.leadsToDirectives(u, next, seen) {
					return true
				}
			}
		}
	}
	return false
}

// fileName returns the path of f on disk, whatever its //line comments say.
func (r *run) fileName(f *ast.File) string { return r.prog.Fset.File(f.FileStart).Name() }
