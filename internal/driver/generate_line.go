package driver

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/load"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A generateLine is a //go:generate line.
type generateLine struct {
	pos  model.Pos
	text string // all of it
	// ecsgen is set if it runs ecsgen, with these flags and other arguments.
	ecsgen bool
	flags  map[string]string
	args   []string
}

// generateLines returns the lines of some files, in the order in which go generate runs them.
func (r *run) generateLines(files []string) (lines []generateLine) {
	for _, f := range r.prog.Parse(files...) {
		for _, group := range f.Comments {
			for _, c := range group.List {
				if strings.HasPrefix(c.Text, "//go:generate ") || strings.HasPrefix(c.Text, "//go:generate\t") {
					lines = append(lines, parseGenerateLine(model.PosOf(r.prog.Fset.PositionFor(c.Pos(), false)), c.Text))
				}
			}
		}
	}
	return lines
}

// ownLines returns the lines by which a package runs ecsgen on itself.
func (r *run) ownLines(p *load.Package) (own []generateLine) {
	for _, line := range r.generateLines(p.Sources) {
		if line.ecsgen && (line.args == nil || slices.Contains(line.args, ".") || slices.Contains(line.args, "./...")) {
			own = append(own, line)
		}
	}
	return own
}

var generateWord = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\S+`)

func parseGenerateLine(pos model.Pos, text string) generateLine {
	line := generateLine{pos: pos, text: strings.TrimSpace(text), flags: map[string]string{}}
	words := generateWord.FindAllString(text, -1)
	for i, w := range words {
		if unquoted, err := strconv.Unquote(w); err == nil {
			words[i] = unquoted
		}
	}
	i := slices.IndexFunc(words, func(w string) bool {
		w, _, _ = strings.Cut(w, "@")
		return path.Base(w) == "ecsgen"
	})
	line.ecsgen = i >= 0
	for i++; line.ecsgen && i < len(words); i++ {
		name, value, joined := strings.Cut(words[i], "=")
		if !strings.HasPrefix(name, "-") {
			line.args = append(line.args, words[i])
			continue
		}
		name = strings.TrimLeft(name, "-")
		if !joined && slices.Contains([]string{"out", "tags", "header"}, name) && i+1 < len(words) {
			i++
			value = words[i]
		}
		line.flags[name] = os.ExpandEnv(value)
	}
	return line
}
