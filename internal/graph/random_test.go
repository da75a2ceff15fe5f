package graph

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/model"
)

func randomSystems(r *rand.Rand) []string {
	types := []string{"P", "Q", "V", "T", "On", "Res", "Ev", "Floats", "Floats2", "Vecs", "Ints", "Iface"}
	for i := range r.IntN(100) {
		types = append(types, fmt.Sprint("C", i))
	}
	pick := func(list ...string) string { return list[r.IntN(len(list))] }
	n := 1 + r.IntN(90)
	hidden := r.Perm(n) // an order that the options agree with, so that they form no cycle
	systems := make([]string, n)
	for i := range systems {
		systems[i] = fmt.Sprint("S", i)
		for range r.IntN(3) {
			systems[i] += " " + pick("r", "w") + ":" + pick(types...)
		}
		systems[i] += " " + pick("", "", "with:T", "without:T", "with:On", "without:On", "lookup:P", "changed:Q", "parallel")
		if r.IntN(40) == 0 {
			systems[i] += " " + pick("sync", "exclusive")
		}
		if j := r.IntN(4 * n); j < n && hidden[j] < hidden[i] {
			systems[i] += fmt.Sprint(" after:S", j)
		} else if j < n && j != i {
			systems[i] += fmt.Sprint(" before:S", j)
		}
	}
	return systems
}

// mustOrder restates the rules for one pair, with no index.
func mustOrder(a, b *model.System) bool {
	names := func(list []model.Order, s *model.System) bool {
		return slices.ContainsFunc(list, func(o model.Order) bool { return o.System == s.Name })
	}
	if a.Sync || a.Exclusive || b.Sync || b.Exclusive || names(a.Before, b) || names(b.After, a) {
		return true
	}
	for _, x := range a.Accesses() {
		for _, y := range b.Accesses() {
			bothSend := x.Data.Kind == model.Event && x.Write && y.Write
			if x.Data.Name == y.Data.Name && (x.Write || y.Write) && !bothSend && !x.Rows.Disjoint(y.Rows) {
				return true
			}
			if (x.Behind && y.Value || y.Behind && x.Value) && x.Data.Overlaps(y.Data) {
				return true
			}
		}
	}
	return false
}

// TestRandomSchedules checks that a path orders every conflicting pair, and
// that no edge is needless.
func TestRandomSchedules(t *testing.T) {
	for seed := range uint64(300) {
		systems := randomSystems(rand.New(rand.NewPCG(seed, 1)))
		s, errs := build(model.Schedule{}, systems...)
		require.Empty(t, errs, "seed %d", seed)
		nodes := s.Phases[model.Update]
		require.Len(t, nodes, len(systems))

		place := map[model.Name]int{}
		reaches := make([]map[int]bool, len(nodes))
		for i, n := range nodes {
			place[n.System.Name], reaches[i] = i, map[int]bool{}
			for _, e := range slices.Backward(n.After) {
				require.Less(t, e.From, i)
				require.True(t, mustOrder(nodes[e.From].System, n.System), "seed %d: groundless edge: %s", seed, e.Reason)
				require.False(t, reaches[i][e.From], "seed %d: implied edge: %s", seed, e.Reason)
				reaches[i][e.From] = true
				for j := range reaches[e.From] {
					reaches[i][j] = true
				}
			}
			for j, earlier := range nodes[:i] {
				if mustOrder(earlier.System, n.System) && !reaches[i][j] {
					t.Fatalf("seed %d: %s and %s may overlap", seed, s.Name(earlier), s.Name(n))
				}
			}
		}
		for i, n := range nodes {
			for _, o := range n.System.After {
				require.Less(t, place[o.System], i, "seed %d", seed)
			}
			for _, o := range n.System.Before {
				require.Greater(t, place[o.System], i, "seed %d", seed)
			}
		}
	}
}
