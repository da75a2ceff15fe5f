package driver

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/analysis/load"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/templates"
)

// embedsSource reports whether p declares the variable itself. The generated
// file that does so is hidden in the user's own packages.
func embedsSource(p *packages.Package) bool {
	v := p.Types.Scope().Lookup(templates.SourceVar)
	return v != nil && v.Type().String() == "embed.FS"
}

// embeds reports whether p declares the variable, with one of its files in it.
func embeds(p *packages.Package, name string) bool {
	if !embedsSource(p) {
		return false
	}
	pos := p.Types.Scope().Lookup(templates.SourceVar).Pos()
	var patterns []string
	for _, file := range p.Syntax {
		// A directive is for the first variable after it.
		start := file.Package
		for n := range ast.Preorder(file) {
			if spec, ok := n.(*ast.ValueSpec); ok && spec.End() < pos {
				start = spec.End()
			}
		}
		for _, group := range file.Comments {
			if start < group.Pos() && group.End() < pos && pos < file.FileEnd {
				patterns = append(patterns, embedPatterns(group)...)
			}
		}
	}
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := path.Match(pattern, name)
		return matches
	})
}

func embedPatterns(group *ast.CommentGroup) (patterns []string) {
	for _, c := range group.List {
		if d, ok := ast.ParseDirective(c.Slash, c.Text); ok && d.Tool == "go" && d.Name == "embed" {
			args, _ := d.ParseArgs() // the compiler reports what is malformed
			for _, a := range args {
				patterns = append(patterns, a.Arg)
			}
		}
	}
	return patterns
}

// sourceFiles adds to want the files by which the user's packages embed their helpers for
// the kernels of others. Each has a list for every such other, and one run knows only some
// of those, so the rest are kept, less the files that are gone.
func (r *run) sourceFiles(want map[string][]byte) error {
	inlined := map[string]map[string][]string{} // the files that each unit's kernels inline in any build, by their package
	for _, b := range r.builds {
		for _, u := range b.order {
			if u.Editable && !r.inNoBuild(u.Path) && inlined[u.Path] == nil {
				inlined[u.Path] = map[string][]string{}
			}
			for owner, names := range u.inlined {
				inlined[u.Path][owner] = ir.AppendNew(inlined[u.Path][owner], names...)
			}
		}
	}
	done := map[string]bool{}
	for _, b := range r.builds {
		for _, p := range b.prog.Sorted() {
			if u := b.units[p.Path]; p.Module == nil || !p.Module.Main || p.Absent() || done[p.Path] || u != nil && u.failed {
				continue
			}
			done[p.Path] = true
			if err := b.sourceFile(p, inlined, want); err != nil {
				return err
			}
		}
	}
	return nil
}

// sourceFile is sourceFiles for one package.
func (r *run) sourceFile(p *load.Package, inlined map[string]map[string][]string, want map[string][]byte) error {
	filename := filepath.Join(p.Dir, templates.SourceFileName)
	lists := readSourceLists(filename)
	listed := len(lists) > 0
	for user, files := range inlined {
		lists[user] = slices.Sorted(slices.Values(files[p.Path]))
	}
	maps.DeleteFunc(lists, func(_ string, names []string) bool { return len(names) == 0 })
	if len(lists) == 0 && !listed {
		return nil
	}
	checked, err := r.source(p.Path)
	if err != nil || embedsSource(checked) {
		return err
	}
	file, err := templates.Source(p.Path, p.Name, checked.Types.Scope().Names(), builtinsIn(checked, slices.Concat(slices.Collect(maps.Values(lists))...)...), lists)
	want[filename] = file.Data
	return err
}

// builtinsIn returns those of [ir.Builtins] that these files of p call.
func builtinsIn(p *packages.Package, names ...string) []string {
	called := map[string]bool{}
	for _, file := range p.Syntax {
		if !slices.Contains(names, filepath.Base(p.Fset.File(file.Package).Name())) {
			continue
		}
		for n := range ast.Preorder(file) {
			if id, ok := n.(*ast.Ident); ok && slices.Contains(ir.Builtins, id.Name) && p.TypesInfo.Uses[id] == types.Universe.Lookup(id.Name) {
				called[id.Name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(called))
}

// inlinedFiles returns the names of the files that the kernels expect other packages to embed, by package.
func inlinedFiles(kernels []*ir.Kernel) map[string][]string {
	names := map[string][]string{}
	for _, k := range kernels {
		for _, source := range k.Origin.Sources {
			names[source.Owner.Path] = ir.AppendNew(names[source.Owner.Path], source.Name)
		}
	}
	return names
}

// readSourceLists returns the files that a generated file embeds and that still exist, by the package that inlines them.
func readSourceLists(filename string) map[string][]string {
	lists := map[string][]string{}
	file, _ := parser.ParseFile(token.NewFileSet(), filename, nil, parser.ParseComments|parser.AllErrors) // a merge conflict leaves the comments
	if file == nil {
		return lists
	}
	for _, group := range file.Comments {
		if user := templates.SourceUser(group.List[0].Text); user != "" {
			lists[user] = slices.DeleteFunc(embedPatterns(group), func(name string) bool {
				_, err := os.Stat(filepath.Join(filepath.Dir(filename), name))
				return err != nil
			})
		}
	}
	return lists
}
