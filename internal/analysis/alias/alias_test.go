package alias_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/internal/analysis/alias"
)

// path reads "root:trail".
func path(s string) alias.Path {
	root, trail, _ := strings.Cut(s, ":")
	return alias.Path{Root: root, Trail: trail}
}

func points(holder, target string) alias.Link {
	return alias.Link{Holder: path(holder), Target: path(target)}
}

func copies(holder, source string, clones ...string) alias.Link {
	return alias.Link{Holder: path(holder), Target: path(source), Copy: true, Clones: clones}
}

func TestWhichPathsMeet(t *testing.T) {
	for _, c := range []struct {
		name  string
		links []alias.Link
		a, b  string
		meet  bool
	}{
		{"no link", nil, "a:P.*", "b:P.*", false},
		{"a pointer into a value", []alias.Link{points("a:", "b:")}, "a:*X.", "b:", true},
		{"another field", []alias.Link{points("a:", "b:")}, "a:*X.", "b:Y.", false},
		{"behind a copy", []alias.Link{copies("a:", "b:")}, "a:P.*", "b:P.*", true},
		{"a copy's own bytes", []alias.Link{copies("a:", "b:")}, "a:P.", "b:P.", false},
		{"two sources of one holder", []alias.Link{copies("a:", "b:"), copies("a:", "c:")}, "b:P.*", "c:P.*", false},
		{"a store through an alias", []alias.Link{points("a:*P.", "c:"), points("a:", "b:")}, "b:P.*", "c:", true},
		{"a clone", []alias.Link{copies("a:", "b:", "P.")}, "a:P.*", "b:P.*", false},
		{"behind a clone", []alias.Link{copies("a:", "b:", "P.")}, "a:P.*Q.*", "b:P.*Q.*", true},
		{"down a list", []alias.Link{points("a:N.", "a:N.*N.*"), points("a:N.*N.*V.", "b:")}, "a:N.*V.*", "b:", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := alias.New(c.links)
			others := g.Resolve(path(c.b))
			meet := slices.ContainsFunc(g.Resolve(path(c.a)), func(a alias.Target) bool {
				return slices.ContainsFunc(others, func(b alias.Target) bool { return a.Overlaps(b.Cell) })
			})
			assert.Equal(t, c.meet, meet)
			assert.False(t, g.Exhausted())
		})
	}
}
