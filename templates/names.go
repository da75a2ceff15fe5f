package templates

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ecsgen/ecsgen/internal/model"
)

// unused returns base, lengthened until the user's package has no such name.
func unused(pkg *model.Package, base string) string {
	for {
		if _, taken := slices.BinarySearch(pkg.Scope, base); !taken {
			return base
		}
		base += "_"
	}
}

// helper returns a new package-level name, such as ecsRunIndexAdd for ("Run", "Index.Add").
func (s *source) helper(role, of string) string {
	name := "ecs" + role
	for part := range strings.SplitSeq(of, ".") {
		if part != "" {
			name += model.Capitalize(part)
		}
	}
	for name = unused(s.pkg, name); s.helpers[name]; {
		name = unused(s.pkg, name+"_")
	}
	s.helpers[name], s.reserved[name] = true, true
	return name
}

// A namer names the locals of one function.
type namer struct {
	reserved, taken map[string]bool
}

func (s *source) locals() namer { return namer{s.reserved, map[string]bool{}} }

// name returns want, or the nearest name that hides nothing the function may need.
func (n namer) name(want string) string {
	if want == "" || want == "_" {
		want = "arg"
	}
	name := want
	for i := 2; n.reserved[name] || n.taken[name] || token.IsKeyword(name) || types.Universe.Lookup(name) != nil; i++ {
		name = fmt.Sprint(want, i)
	}
	n.taken[name] = true
	return name
}

func lowerFirst(s string) string {
	r, n := utf8.DecodeRuneInString(s)
	return string(unicode.ToLower(r)) + s[n:]
}

// namesIn returns every declaration that the package's output may mention, as it spells them.
func namesIn(pkg *model.Package) []model.Name {
	var names []model.Name
	add := func(n model.Name) {
		if n.Ident != "" {
			names = append(names, pkg.Spell(n))
		}
	}
	addData := func(lists ...[]model.Data) {
		for _, d := range slices.Concat(lists...) {
			add(d.Name)
		}
	}
	addParams := func(params []model.Param) {
		for _, p := range params {
			add(p.Data.Name)
			if p.Query != nil {
				add(queryType(p.Query))
			}
		}
	}
	for _, t := range pkg.Types {
		add(t.Name)
		for _, name := range t.Constants {
			add(model.Name{Pkg: t.Name.Pkg, Ident: name})
		}
	}
	for _, q := range pkg.Queries {
		add(q.Name)
		add(queryType(q))
		add(model.Name{Pkg: q.Name.Pkg, Ident: q.ChunkName()})
		addData(q.Filter.With, q.Filter.Without, q.Filter.Any)
		for _, f := range q.Fields {
			add(f.Data.Name)
		}
	}
	for _, s := range pkg.Systems {
		add(s.Name)
		if s.Instance != nil {
			add(s.Instance.Func)
			for _, t := range s.Instance.Args {
				add(t.Name)
			}
		}
		addParams(s.Params)
		addData(s.Filter.With, s.Filter.Without, s.Filter.Any, s.Added, s.Removed, s.Changed, s.ChangedResources, s.Touched)
		for _, v := range slices.Concat(s.In, s.On) {
			add(v.Const)
			add(v.State.Name)
		}
		for _, c := range s.Conditions {
			add(c.Func)
			addParams(c.Params)
		}
	}
	return names
}

func queryType(q *model.Query) model.Name {
	return model.Name{Pkg: q.Name.Pkg, PkgName: q.Name.PkgName, Ident: q.TypeName()}
}
