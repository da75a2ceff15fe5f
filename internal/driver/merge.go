package driver

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"go/build/constraint"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/load"
)

// A variant is one version of a generated file, with the builds that have it.
type variant struct {
	data   []byte
	builds []load.Build
	// own is the constraint that it carries already, as all the package's files with directives do.
	own string
	// label is its whole constraint, in a form fit for a file's name.
	label string
}

// outputs returns what the generated files are to hold, by path, with nil for those that are to go.
func (r *run) outputs() map[string][]byte {
	want := map[string][]byte{}
	done := map[string]bool{}
	for _, b := range r.builds {
		for _, u := range b.order {
			if done[u.Path] || r.inNoBuild(u.Path) {
				continue
			}
			done[u.Path] = true
			for _, path := range u.Outputs {
				want[path] = nil
			}
			for name, data := range r.merge(u.Path) {
				want[filepath.Join(u.Dir, name)] = data
			}
		}
	}
	return want
}

// merge returns a package's files for all builds, by name. A file that is the same in all is as it was emitted. Any other is
// constrained to its builds. The plainest variant keeps the name, since go generate stops if a file that it has listed is gone.
func (r *run) merge(path string) map[string][]byte {
	var known []load.Build
	variants := map[string][]*variant{}
	for _, b := range r.builds {
		u := b.units[path]
		if u != nil && u.failed || b.candidates[path] == nil {
			continue // it is not built there, whatever its output
		}
		known = append(known, b.target)
		if u == nil {
			continue
		}
		for _, f := range u.files {
			i := slices.IndexFunc(variants[f.Name], func(v *variant) bool { return bytes.Equal(v.data, f.Data) })
			if i < 0 {
				i, variants[f.Name] = len(variants[f.Name]), append(variants[f.Name], &variant{data: f.Data, own: b.constraintOf(u)})
			}
			variants[f.Name][i].builds = append(variants[f.Name][i].builds, b.target)
		}
	}
	files := map[string][]byte{}
	for name, list := range variants {
		ext := filepath.Ext(name)
		for _, v := range list {
			others := slices.DeleteFunc(slices.Clone(known), func(b load.Build) bool { return slices.ContainsFunc(v.builds, b.Equal) || !holds(v.own, b) })
			added := r.separate(path, v.builds, others)
			v.label = label(both(v.own, added))
			if added != "" && (ext == ".go" || ext == ".s") {
				v.data = constrain(v.data, added)
			}
		}
		slices.SortFunc(list, func(a, b *variant) int { return cmp.Or(a.tagsSet()-b.tagsSet(), cmp.Compare(a.label, b.label)) })
		files[name] = list[0].data
		for _, v := range list[1:] {
			// The go command finds a GOOS or GOARCH only before the first dot.
			files[strings.TrimSuffix(name, ext)+"."+v.label+ext] = v.data
		}
	}
	return files
}

// constraintOf returns the build constraint with which a unit's files are emitted.
func (r *run) constraintOf(u *unit) string {
	if len(r.builds) == 1 {
		return "" // nothing is merged, so no model need be fetched
	}
	return r.modelOf(cmp.Or(u.from, u).Path).Constraint
}

// separate returns a //go:build expression that holds in some builds and not in others, or "" if there are no others.
// It uses the package's own tags if those will do, so that the result is the same in any company.
func (r *run) separate(path string, yes, no []load.Build) string {
	if len(no) == 0 {
		return ""
	}
	apart := func(yes []load.Build, tags []string) bool {
		return !slices.ContainsFunc(yes, func(y load.Build) bool {
			return slices.ContainsFunc(no, func(n load.Build) bool { return y.Agrees(n, tags) })
		})
	}
	// fewest drops, in order, each tag that the rest can do without.
	fewest := func(yes []load.Build, tags []string) []string {
		for _, tag := range slices.Clone(tags) {
			if rest := slices.DeleteFunc(slices.Clone(tags), func(t string) bool { return t == tag }); apart(yes, rest) {
				tags = rest
			}
		}
		return tags
	}
	tags, _ := r.survey.tags(path)
	if !apart(yes, tags) {
		for _, own := range r.survey.own {
			tags = slices.AppendSeq(tags, maps.Keys(own))
		}
		tags = slices.Compact(slices.Sorted(slices.Values(tags)))
	}
	tags = fewest(yes, tags)
	var terms []string
	for _, y := range yes {
		// Those that do not hold go first, as windows reads better than !linux && !darwin.
		lacking := slices.DeleteFunc(slices.Clone(tags), y.Has)
		holding := slices.DeleteFunc(slices.Clone(tags), func(tag string) bool { return !y.Has(tag) })
		words := slices.Sorted(slices.Values(fewest([]load.Build{y}, append(lacking, holding...))))
		for i, tag := range words {
			if !y.Has(tag) {
				words[i] = "!" + tag
			}
		}
		terms = append(terms, strings.Join(words, " && "))
	}
	slices.Sort(terms)
	return strings.Join(slices.Compact(terms), " || ")
}

// holds reports whether a //go:build expression, which may be empty, holds in b.
func holds(expression string, b load.Build) bool {
	expr, err := constraint.Parse("//go:build " + expression)
	return err != nil || expr.Eval(b.Has)
}

// both returns the conjunction of two //go:build expressions, which may be empty, as gofmt writes it.
func both(a, b string) string {
	text := a + b
	if a != "" && b != "" {
		text = "(" + a + ") && (" + b + ")"
	}
	if expr, err := constraint.Parse("//go:build " + text); err == nil {
		return expr.String()
	}
	return text
}

var buildLine = regexp.MustCompile(`(?m)^//go:build (.*?)\r?$`)

// buildConstraint returns the //go:build expression of an output, or "".
func buildConstraint(output []byte) string {
	if m := buildLine.FindSubmatch(output); m != nil {
		return string(m[1])
	}
	return ""
}

// constrain adds to the build constraint of an output.
func constrain(output []byte, expression string) []byte {
	line := []byte("//go:build " + both(buildConstraint(output), expression))
	if at := buildLine.FindIndex(output); at != nil {
		return slices.Concat(output[:at[0]], line, output[at[1]:])
	}
	header, rest, _ := bytes.Cut(output, []byte("\n\n"))
	return bytes.Join([][]byte{header, line, rest}, []byte("\n\n"))
}

// label turns "debug && !trace" into "debug+no-trace". It has no underscore, which could make a test's name.
func label(expression string) string {
	text := strings.NewReplacer(" && ", "+", " || ", "+or+", "!", "no-", "_", "-", "(", "", ")", "").Replace(expression)
	if len(text) > 48 || strings.ContainsAny(expression, "(") || text != strings.ToLower(text) {
		// What the name loses, by its length, its brackets or a file system's blindness to case, a hash makes up for.
		return fmt.Sprintf("%.40s+%.3x", text, sha256.Sum256([]byte(expression)))
	}
	return text
}

// tagsSet counts the tags that v asks for.
func (v *variant) tagsSet() int { return strings.Count(v.label, "+") - strings.Count(v.label, "no-") }

// isMainOutput reports whether a file's name is that of a package's main output, or of a variant of it.
func isMainOutput(name string) bool {
	return strings.HasPrefix(name, outputPrefix+".") && strings.HasSuffix(name, ".go")
}

func isVariant(name string) bool { return strings.Count(name, ".") > 1 }
