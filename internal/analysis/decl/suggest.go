package decl

import (
	"maps"
	"slices"
	"strings"
)

// closest returns the first of the candidates that is nearest to name, if any is
// near enough to be a slip of the keys.
func closest(name string, candidates []string) (string, bool) {
	have := []rune(strings.ToLower(name))
	best, limit := "", min(len(have)/4+1, len(have)-1, 3)
	for _, c := range candidates {
		want := []rune(strings.ToLower(c))
		if max(len(want)-len(have), len(have)-len(want)) > limit {
			continue
		}
		if d := distance(have, want); d <= limit {
			best, limit = c, d-1
		}
	}
	return best, best != ""
}

// distance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b.
func distance(a, b []rune) int {
	cost := make([][]int, len(a)+1)
	for i := range cost {
		cost[i] = make([]int, len(b)+1)
		for j := range cost[i] {
			switch {
			case i == 0 || j == 0:
				cost[i][j] = i + j
			case a[i-1] == b[j-1]:
				cost[i][j] = cost[i-1][j-1]
			default:
				cost[i][j] = 1 + min(cost[i-1][j], cost[i][j-1], cost[i-1][j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					cost[i][j] = min(cost[i][j], 1+cost[i-2][j-2])
				}
			}
		}
	}
	return cost[len(a)][len(b)]
}

// suggest returns the remedy for an unknown name: the candidate that it
// misspells, or else otherwise.
func suggest(name string, candidates []string, otherwise string) string {
	if c, ok := closest(name, candidates); ok {
		return "did you mean " + c + "?"
	}
	return otherwise
}

// choose is suggest for a short, closed set, which it lists after lead.
func choose(name string, candidates []string, lead string) string {
	return suggest(name, candidates, lead+" "+strings.Join(candidates, ", "))
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// article returns noun after "a" or "an".
func article(noun string) string {
	if strings.ContainsRune("aeiou", rune(noun[0])) {
		return "an " + noun
	}
	return "a " + noun
}

// choosePhase is choose for a phase. It knows other engines' names, such as
// PreUpdate, whose nearest spelling is the wrong phase.
func choosePhase(name string) string {
	if key := strings.TrimPrefix(strings.ToLower(name), "on"); key == "enter" || key == "exit" {
		return "write " + key + "= with a constant of a state, in place of phase="
	}
	if stem, ok := strings.CutSuffix(strings.ToLower(name), "update"); ok && stem != "" {
		name = strings.TrimRight(stem, "_-")
	}
	return choose(name, phaseNames(), "the phases are")
}
