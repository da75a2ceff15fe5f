package driver

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/load"
	"github.com/ecsgen/ecsgen/internal/model"
)

// Where declarations differ between builds, the whole pipeline runs once for each, so that each has
// its own model, graph and verdict. survey.go finds the tags that matter, and merge.go joins the outputs.

// maxBuilds bounds the builds of one package, as each costs a run of the pipeline.
const maxBuilds = 16

// loadOtherBuilds adds a run for each other build that the declarations call for.
// One build may bring in packages with tags of their own, so it goes on until there are no more.
func (r *run) loadOtherBuilds() (err error) {
	r.survey = newSurvey()
	for done := 0; done < len(r.builds); {
		for ; done < len(r.builds); done++ {
			r.survey.add(r.builds[done])
		}
		if r.survey.errs != nil || len(r.survey.own) == 0 {
			r.report(r.survey.errs)
			r.checkCovered()
			return nil
		}
		if done == 1 {
			r.target, err = r.prog.Build()
		}
		if err != nil {
			return err
		}
		required, optional, errs := r.survey.builds(r.target)
		if errs != nil {
			r.report(errs)
			return nil
		}
		for _, target := range slices.Concat(required, optional) {
			i := slices.IndexFunc(r.builds, func(b *run) bool { return b.target.Equal(target) })
			if i < 0 {
				i, r.builds = len(r.builds), append(r.builds, r.forBuild(target))
				if err := r.builds[i].load(); err != nil {
					return err
				}
			}
			r.builds[i].optional = !slices.ContainsFunc(required, target.Equal)
		}
	}
	if err := r.align(); err != nil {
		return err
	}
	r.gatherFaults()
	r.checkCovered()
	return nil
}

// forBuild returns a run that does r's work for another build.
func (r *run) forBuild(target load.Build) *run {
	b := newRun(r.Options)
	b.target, b.secondary, b.fingerprints = target, true, r.fingerprints
	return b
}

// align lets the runs know of each other, and gives each the packages that only others import.
// A package's output then covers the same builds from whichever importer it is made.
func (r *run) align() error {
	declaring := map[string]string{} // directories, by import path
	for _, b := range r.builds {
		for _, u := range b.order {
			if u.Editable && u.declares() {
				declaring[u.Path] = u.Dir
			}
		}
	}
	for _, b := range r.builds {
		b.builds = r.builds
		var unlisted []string
		for _, path := range slices.Sorted(maps.Keys(declaring)) {
			if b.candidates[path] == nil {
				b.spare = append(b.spare, path)
			}
			if b.prog.Packages[path] == nil {
				unlisted = append(unlisted, declaring[path])
			}
		}
		if unlisted != nil {
			if err := b.prog.Add(unlisted...); err != nil {
				return err
			}
		}
		if err := b.findUnits(); err != nil {
			return err
		}
	}
	return nil
}

// inSomeBuild reports whether a package has some property in any of the builds.
func (r *run) inSomeBuild(path string, has func(*unit) bool) bool {
	return slices.ContainsFunc(r.builds, func(b *run) bool { return b.candidates[path] != nil && has(b.candidates[path]) })
}

// inNoBuild reports whether a package's directives are all for builds that no run is for. Its output is left as it is.
func (r *run) inNoBuild(path string) bool {
	return !r.inSomeBuild(path, func(u *unit) bool { return !u.onlyInOtherBuilds() })
}

// covers reports whether some build has a file of a package.
func (r *run) covers(path, file string) bool {
	return slices.ContainsFunc(r.builds, func(b *run) bool { return b.has(path, file) })
}

// has reports whether r's own build has a file of a package.
func (r *run) has(path, file string) bool {
	return r.candidates[path] != nil && slices.Contains(r.candidates[path].Sources, file)
}

// checkCovered reports the directives that no build has, unless they all have output from an earlier run.
func (r *run) checkCovered() {
	if r.survey.errs != nil {
		return
	}
	for _, b := range r.builds {
		for _, u := range b.order {
			if u.Named && len(u.Outputs) == 0 && r.inNoBuild(u.Path) {
				r.errorf(u.excluded.Directives[0], "a build constraint leaves this directive out of this build, so nothing is generated for it; pass the -tags, or set the GOOS and GOARCH, that its file needs")
			}
			for _, pos := range u.excluded.Directives {
				if u.Editable && len(u.outline.Directives) > 0 && !r.covers(u.Path, pos.File) {
					r.errorf(pos, "no build that ecsgen can make here has this file, so the package's output would lack its declarations; mend its build constraint or, if it imports \"C\", move them to a package of their own")
				}
			}
		}
	}
}

// buildAll takes every build from source to output, and gathers their faults in r.
func (r *run) buildAll() error {
	for _, b := range r.builds {
		if err := b.build(); err != nil {
			return err
		}
	}
	for _, b := range slices.DeleteFunc(slices.Clone(r.builds), func(b *run) bool { return !r.isUnintended(b) }) {
		if !b.optional {
			first := model.SortErrors(b.errs)[0]
			r.warnings = append(r.warnings, model.Errorf(first.Pos, "nothing is generated or checked for this package %s, as it does not compile there: %s", r.describe(b), first.Msg))
		}
		b.errs, b.dropped = nil, b.optional
	}
	for _, b := range r.builds {
		for _, u := range b.order {
			if u.vetted != nil && !u.failed {
				r.warnOfUnchecked(b, u)
			}
		}
		if b.errs == nil {
			b.vetImporters()
		}
	}
	r.gatherFaults()
	return nil
}

var missingOrTwice = regexp.MustCompile(`undefined|redeclared|already declared`)

// isUnintended reports whether b failed only as a mix of tags that the program is not meant for: both
// server and client, say, or a platform for which it has no file. Every declaration in b has then passed
// in another build. The build that was asked for is never such, nor is either side of a lone tag.
func (r *run) isUnintended(b *run) bool {
	if b == r || b.errs == nil {
		return false
	}
	for _, u := range b.order {
		for _, file := range u.Sources {
			passed := func(other *run) bool { return other.errs == nil && other.has(u.Path, file) }
			if u.failed && !u.spare && r.survey.declaring[file] && !slices.ContainsFunc(r.builds, passed) {
				return false
			}
		}
	}
	mixed := len(r.builds) > 2 || slices.Equal(b.target.Tags, r.target.Tags)
	return b.optional || mixed && slices.ContainsFunc(b.errs, func(e model.Error) bool { return missingOrTwice.MatchString(e.Msg) })
}

// gatherFaults moves the faults of the other builds to r. One that r's own build lacks names the first that has it.
func (r *run) gatherFaults() {
	type key struct {
		pos model.Pos
		msg string
	}
	seen := map[key]bool{}
	for _, b := range r.builds {
		from, to := []*[]model.Error{&b.errs, &b.findings, &b.warnings}, []*[]model.Error{&r.errs, &r.findings, &r.warnings}
		for i, list := range from {
			for _, e := range *list {
				if k := (key{e.Pos, e.Msg}); !seen[k] {
					seen[k] = true
					if b != r {
						e.Msg += " (" + r.describe(b) + ")"
						*to[i] = append(*to[i], e)
					}
				}
			}
			if b != r {
				*list = nil
			}
		}
	}
}

// describe says how to ask the go command for b's build: "with GOOS=js GOARCH=wasm -tags debug".
func (r *run) describe(b *run) string {
	var words []string
	if b.target.GOOS != r.target.GOOS || b.target.GOARCH != r.target.GOARCH {
		words = []string{"GOOS=" + b.target.GOOS, "GOARCH=" + b.target.GOARCH}
	}
	if len(b.target.Tags) > 0 {
		words = append(words, "-tags", strings.Join(b.target.Tags, ","))
	}
	return "with " + cmp.Or(strings.Join(words, " "), "no tags")
}
