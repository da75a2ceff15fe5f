package random

import (
	"flag"
	"go/ast"
	"hash/maphash"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/graph"
	"github.com/ecsgen/ecsgen/internal/model"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
)

var schedules = flag.Int("schedules", 25, "how many schedules TestSameWorldAtAnyWorkerCount tries")

// TestSameWorldAtAnyWorkerCount draws schedules from the package's systems,
// derives their graphs, and compares running those with running the systems one by one.
// It then has some systems fail, and compares the worker counts with each other.
func TestSameWorldAtAnyWorkerCount(t *testing.T) {
	pkg := readModel(t)
	results, harmed := map[uint64]bool{}, 0
	update := func(_ *ecs.World, app *ecs.App) { require.NoError(t, app.Update(frameTime)) }
	for seed := range uint64(*schedules) {
		plan, oneByOne := randomPlan(t, pkg, rand.New(rand.NewPCG(seed, 2)))
		want := simulate(t, oneByOne, seed, ecs.Workers(1), update)
		for _, workers := range []int{1, 2, 8} {
			require.Equal(t, want, simulate(t, plan, seed, ecs.Workers(workers), update), "seed %d, %d workers", seed, workers)
		}
		results[want] = true

		injectFailures(plan, rand.New(rand.NewPCG(seed, 3)))
		var failures [3][]string
		var digests [3]uint64
		for i, workers := range []int{1, 2, 8} {
			digests[i] = simulate(t, plan, seed, ecs.Workers(workers), func(w *ecs.World, app *ecs.App) {
				failures[i] = append(failures[i], failureOf(w, app))
			})
			require.Equal(t, failures[0], failures[i], "seed %d, %d workers", seed, workers)
			require.Equal(t, digests[0], digests[i], "seed %d, %d workers, after %q", seed, workers, failures[i])
		}
		if digests[0] != want {
			harmed++
		}
	}
	require.Len(t, results, *schedules, "the digest must tell worlds apart")
	require.Greater(t, harmed, *schedules*3/4, "the failures must happen")
}

const frameTime = time.Second / 40

func noImports(string) *model.Package { return nil }

func readModel(t *testing.T) *model.Package {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax}, ".")
	require.NoError(t, err)
	p := loaded[0]
	pkg, errs := decl.Read(decl.Input{
		Fset: p.Fset, Files: slices.DeleteFunc(p.Syntax, ast.IsGenerated), Pkg: p.Types, Info: p.TypesInfo, Import: noImports,
	})
	require.Empty(t, errs)
	return pkg
}

func randomPlan(t *testing.T, all *model.Package, rng *rand.Rand) (plan, oneByOne *ecs.Plan) {
	pkg := *all
	pkg.Systems = nil
	for _, i := range rng.Perm(len(all.Systems))[:8+rng.IntN(len(all.Systems)-8)] {
		s := *all.Systems[i]
		s.Sync = s.Sync || rng.IntN(12) == 0
		if rng.IntN(4) == 0 {
			s.Phase = model.Fixed
		}
		pkg.Systems = append(pkg.Systems, &s)
	}
	// Neighbouring kernels are interleaved, which chance alone would seldom bring about.
	if rng.IntN(2) == 0 {
		rank := map[bool]int{true: 0, false: 1}
		slices.SortStableFunc(pkg.Systems[2:], func(a, b *model.System) int { return rank[a.SIMD] - rank[b.SIMD] })
	}
	graphs, errs := graph.Build(&pkg, noImports)
	require.Empty(t, errs)

	nodes := func(phase model.Phase) (derived, plain []ecsimpl.Node) {
		for _, n := range graphs[0].Phases[phase] {
			at := slices.IndexFunc(Schedule.Update, func(g ecsimpl.Node) bool { return g.System.Name == n.System.Name.String() })
			system := *Schedule.Update[at].System
			system.Sync = n.System.Sync
			node := ecsimpl.Node{System: &system}
			for _, e := range n.After {
				node.After = append(node.After, ecsimpl.Edge(e))
			}
			alone := system
			alone.Exclusive, alone.Split, alone.Pure = true, false, false
			derived, plain = append(derived, node), append(plain, ecsimpl.Node{System: &alone})
		}
		return derived, plain
	}
	plan, oneByOne = new(ecs.Plan), new(ecs.Plan)
	plan.Fixed, oneByOne.Fixed = nodes(model.Fixed)
	plan.Update, oneByOne.Update = nodes(model.Update)
	return plan, oneByOne
}

// simulate returns a digest of the world, handles and row order included, after some frames.
func simulate(t *testing.T, plan *ecs.Plan, seed uint64, workers ecs.Option, frame func(*ecs.World, *ecs.App)) uint64 {
	w, rng := ecs.NewWorld(ecs.Seed(seed)), ecs.NewRand(seed)
	var made []ecs.Entity
	// Small worlds have their chunks divided among the workers.
	for i := range []int{12_000, 500, 40}[seed%3] {
		e := w.Spawn(a(rng.Uint64()), b(rng.Uint64()), x{rng.Float32()}, y{rng.Float32()})
		made = append(made, e)
		if i%2 == 0 {
			ecs.Set(w, e, c(i))
		}
		if i%7 == 0 {
			ecs.Set(w, e, tag{})
		}
		if i%5 == 0 {
			ecs.Set(w, e, peer{made[rng.IntN(len(made))]})
		}
	}
	app, err := ecs.NewApp(w, plan, workers)
	require.NoError(t, err)
	defer app.Close()
	for range 4 {
		frame(w, app)
	}
	digest := mix(uint64(*ecs.Resource[total](w)), bits(ecs.Resource[sum](w).v))
	handle := func(e ecs.Entity) uint64 { return maphash.Comparable(hashSeed, e) }
	for r := range newEverythingQuery(w).All() {
		for _, n := range [...]uint64{
			handle(r.Entity), handle(or(r.Peer).entity), uint64(or(r.A)), uint64(or(r.B)), uint64(or(r.C)), bits(or(r.X).v), bits(or(r.Y).v),
		} {
			digest = maphash.Comparable(hashSeed, [2]uint64{digest, n})
		}
		if r.Tag != nil {
			digest++
		}
	}
	return digest
}

var hashSeed = maphash.MakeSeed()

func bits(f float32) uint64 { return uint64(math.Float32bits(f)) }

func or[T any](p *T) (v T) {
	if p != nil {
		return *p
	}
	return v
}
