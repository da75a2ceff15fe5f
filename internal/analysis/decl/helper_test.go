package decl

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/ecsgen/ecsgen/internal/model"
)

// runtimeOutline has the names that signatures can mention, and nothing behind them.
const runtimeOutline = `
-- ` + model.EntityPath + `/entity.go --
package entity
type Entity struct{ index, generation uint32 }
-- ` + model.ECSPath + `/ecs.go --
package ecs
import "` + model.EntityPath + `"
type (
	Entity = entity.Entity
	ChildOf struct{ Target Entity }
	Disabled struct{}
	Time struct{ Delta float32 }
	World struct{ p *int }
	Commands struct{ p *int }
	Rand struct{ state uint64 }
	Buffer[T any] struct{ p *T }
	Lookup[T any] struct{ p *T }
	LookupRW[T any] struct{ p *T }
	Related[T any] struct{ p *T }
	Links[T any] struct{ p *T }
	Old[T any] struct{ Value T }
	Scope[S any] struct{ Value S }
	EventReader[T any] struct{ p *T }
	EventWriter[T any] struct{ p *T }
)
-- ` + model.JobPath + `/job.go --
package job
type Pool struct{}
-- ` + model.ArenaPath + `/arena.go --
package arena
type Arena struct{}
`

// A packageSet reads packages from txtar archives, whose folders are import paths.
type packageSet struct {
	t      testing.TB
	fset   *token.FileSet
	files  []txtar.File
	types  map[string]*types.Package
	models map[string]*model.Package
	errs   []model.Error
}

func newPackageSet(t testing.TB, archives ...string) *packageSet {
	u := &packageSet{t: t, fset: token.NewFileSet(), types: map[string]*types.Package{"unsafe": types.Unsafe}, models: map[string]*model.Package{}}
	for _, a := range append(archives, runtimeOutline) {
		u.files = append(u.files, txtar.Parse([]byte(a)).Files...)
	}
	return u
}

func (u *packageSet) Import(importPath string) (*types.Package, error) {
	if p := u.types[importPath]; p != nil {
		return p, nil
	}
	in := Input{Fset: u.fset, Import: func(p string) *model.Package { return u.models[p] }, Info: &types.Info{
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{},
	}}
	for _, f := range u.files {
		if path.Dir(f.Name) == importPath {
			file, err := parser.ParseFile(u.fset, f.Name, f.Data, parser.ParseComments)
			require.NoError(u.t, err)
			in.Files = append(in.Files, file)
		}
	}
	if in.Files == nil {
		return nil, fmt.Errorf("no package %s", importPath)
	}
	conf := types.Config{Importer: u, Error: func(error) {}, FakeImportC: true}
	in.Pkg, _ = conf.Check(importPath, u.fset, in.Files, in.Info)
	m, errs := Read(in)
	u.types[importPath], u.models[importPath], u.errs = in.Pkg, m, append(u.errs, errs...)
	return in.Pkg, nil
}

// read returns the model of package game, and the errors of all packages.
func read(t testing.TB, archives ...string) (*model.Package, []model.Error) {
	u := newPackageSet(t, archives...)
	_, err := u.Import("game")
	require.NoError(t, err)
	return u.models["game"], u.errs
}

func mustRead(t *testing.T, archives ...string) *model.Package {
	t.Helper()
	m, errs := read(t, archives...)
	require.Empty(t, errs)
	return m
}

const common = `
-- game/common.go --
package game
import "` + model.ECSPath + `"

//ecs:component
type Pos struct{ X, Y float32 }
//ecs:component
type Vel struct{ X, Y float32 }
//ecs:component
type Frozen struct{}
//ecs:component enableable
type Awake struct{}
//ecs:component
type Trail struct{ Points []float32 }
//ecs:component shared
type Team int
//ecs:component chunk
type Bounds struct{ R float32 }
//ecs:buffer inline=4
type Stop struct{ At int }
//ecs:relation cascade
type Owner struct{ Target ecs.Entity }
//ecs:bundle
type Body struct { Pos; V Vel }
//ecs:resource
type Score struct{ N int }
func (s *Score) Merge(part Score) {}
//ecs:resource
type Names map[int]string
//ecs:event
type Hit struct{}
//ecs:query
type Movers struct { E ecs.Entity; P *Pos; V Vel }
//ecs:query with=Frozen
type Walls struct{ P Pos }

func Paused(s Score, t ecs.Time) bool { return false }
`

// snippet returns an archive with src as a file of package game. Its first line is line 2.
func snippet(src string) string {
	return fmt.Sprintf("-- game/main.go --\npackage game; import (%q; %q; %q)\n%s\n", model.ECSPath, model.JobPath, model.ArenaPath, src)
}
