package decl

import (
	"go/ast"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var seeds = []string{
	"system with=Pos,Vel without=Frozen simd", "system readonly=p optional=p if=!Paused after=Run", "system with=ecs.Buffer[Stop]",
	"component shared", "buffer inline=8", "schedule Game uses=ecs order=dataflow", "trust because", "query any = Pos , Vel,",
	"system =,=", "System", "system with=.,a.,.b,[", "",
}

// FuzzParseDirective checks that no line is dropped in silence, that places lie
// in the line, and that a good line means the same when written tidily.
func FuzzParseDirective(f *testing.F) {
	for _, s := range seeds {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, line string) {
		c := &ast.Comment{Slash: 1, Text: prefix + line}
		d, faults := parseDirective(c)
		require.True(t, d != nil || len(faults) > 0)
		for _, fault := range faults {
			require.True(t, c.Pos() <= fault.pos && fault.pos < c.End(), fault.msg)
		}
		if len(faults) > 0 || d.keyword == trustKeyword {
			return
		}
		tidy := func(d *directive) string {
			parts := []string{prefix + d.keyword, d.name.text}
			for _, key := range sortedKeys(d.values) {
				for _, w := range d.values[key] {
					parts = append(parts, key+"="+w.text)
				}
			}
			return strings.Join(append(parts, sortedKeys(d.flags)...), " ")
		}
		for _, words := range d.values {
			for _, w := range words {
				require.True(t, strings.HasPrefix(c.Text[w.pos-c.Slash:], w.text))
			}
		}
		again, faults := parseDirective(&ast.Comment{Slash: 1, Text: tidy(d)})
		require.Empty(t, faults)
		assert.Equal(t, tidy(d), tidy(again))
	})
}

// FuzzRead puts a line on each sort of declaration, where it must be read or
// reported, never crash.
func FuzzRead(f *testing.F) {
	for _, s := range seeds {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if !utf8.ValidString(line) || strings.ContainsAny(line, "\n\x00\ufeff") {
			t.Skip("not a Go comment")
		}
		d := prefix + line + "\n"
		_, errs := read(t, common, snippet(d+"func Run(p *Pos, s *Score) {}\n"+d+"type T struct{ P Pos }"), "-- game/doc.go --\n"+d+"package game")
		require.NotEmpty(t, errs, "no directive suits all three places")
		for _, e := range errs {
			assert.Positive(t, e.Pos.Line, e.Msg)
		}
	})
}
