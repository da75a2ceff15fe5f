// Package driver runs the generator's pipeline: load, model, graph, emit, vet.
//
// All of it happens in memory, dependencies first, with the old output hidden.
// The disk is touched last, and only if every package came through.
package driver

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/analysis/load"
	"github.com/ecsgen/ecsgen/internal/model"
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
	"github.com/ecsgen/ecsgen/templates"
)

// Options says what to work on.
type Options struct {
	// Dir is the absolute directory that Patterns, Out and messages are relative to.
	Dir string
	// Patterns name packages as for the go command. None means ".".
	Patterns []string
	Tags     string
	// Out is the directory of the schedules' package, or empty to keep each
	// package's schedules where they were last put.
	Out string
	// Header is the file whose text goes above the header of each output, or empty.
	Header string
	// Vet runs the analyzer.
	Vet bool
	// Warnings, if set, receives what the analyzer finds that does not fail the run.
	Warnings io.Writer
	// Progress, if set, receives the import path of each package that is worked on, and not recalled.
	Progress io.Writer
	// Cache lets Generate keep what it makes of each package, and use what it has kept.
	Cache bool
	// Line, if set, is the //go:generate line that has run ecsgen. Generate then runs other generators that it needs.
	Line model.Pos

	// everyBuild is set to work on all the builds that the declarations call for, and not only on the one that Tags selects.
	everyBuild bool
	// generators is nil if no other is to be run.
	generators *generators
}

// Errors is every fault that one run found, in source order, dependencies first.
type Errors []model.Error

// Error returns the faults one a line, each with its notes below it.
func (list Errors) Error() string {
	var lines []string
	for _, e := range list {
		if e.Pos.File == "" {
			lines = append(lines, "ecsgen: "+e.Msg)
		} else {
			lines = append(lines, e.Error())
		}
	}
	return strings.Join(lines, "\n")
}

// Generate brings the packages' generated files up to date. After findings of
// the analyzer it still writes them, marked, and returns the findings; after
// any other fault it writes nothing. Notices go to log.
func Generate(opts Options, log io.Writer) error {
	opts.everyBuild = true
	if opts.Line.File != "" {
		opts.generators = &generators{log: log, tries: map[model.Pos]int{}, failures: map[string]model.Error{}}
	}
	return runPipeline(opts, func(r *run) error {
		changes := r.changes()
		if r.errs != nil {
			return nil
		}
		// After an edit during the run, the fingerprint might vouch for code that the analyzer never saw.
		if changes != nil && slices.ContainsFunc(r.builds, func(b *run) bool { return !b.prog.Unchanged() }) {
			return errAgain
		}
		for _, u := range r.order {
			if u.Named && r.inNoBuild(u.Path) {
				fmt.Fprintf(log, "ecsgen: left %s as it is: its directives need other -tags, GOOS or GOARCH\n", u.Path)
			}
		}
		if !slices.ContainsFunc(r.builds, (*run).anyDeclarations) {
			fmt.Fprintf(log, "ecsgen: no //ecs: directives in %s, so nothing to generate\n", strings.Join(r.Patterns, " "))
		}
		if err := apply(changes); err != nil || r.findings != nil {
			return err
		}
		r.prefetch()
		return nil
	})
}

// Check writes nothing. It fails if Generate would fail or would change a file.
func Check(opts Options) error {
	opts.everyBuild, opts.Cache = true, false
	return runPipeline(opts, func(r *run) error {
		changes := r.changes()
		if r.errs != nil {
			return nil
		}
		for _, c := range changes {
			r.errorf(model.Pos{File: c.path, Line: c.line(), Col: 1}, "%s; run go generate, or ecsgen, and commit the result", c.describe())
		}
		return nil
	})
}

// A run is one pass of the pipeline over a program.
type run struct {
	Options
	prog *load.Program
	// builds holds the runs that work on the program together, one for each build. The first is for the build that was asked for.
	builds []*run
	survey *survey // of the first
	// target is the run's build. It may be unset if there is no other.
	target load.Build
	// secondary is set for a build that was not asked for, and optional if no package's output depends on having it.
	secondary, optional bool
	// dropped is set for an optional build that failed, of which the user hears nothing.
	dropped bool
	// draftsOnly is set for a run that takes no notice of bodies.
	draftsOnly bool
	// spare lists the packages that only other builds import.
	spare []string
	// candidates holds all the packages that were looked at, of which some are units.
	candidates map[string]*unit
	// units holds the packages that are checked from source, by import path, and
	// order lists them with dependencies first.
	units map[string]*unit
	order []*unit
	// sources caches the packages that are no units but whose code was needed.
	sources      map[string]*packages.Package
	fingerprints ecsimpl.Sources
	// errs keep output from being written; findings do not.
	errs, findings []model.Error
	warnings       []model.Error
}

func newRun(opts Options) *run {
	r := &run{Options: opts, sources: map[string]*packages.Package{}, fingerprints: ecsimpl.Sources{}}
	r.builds = []*run{r}
	return r
}

func (r *run) close() {
	for _, b := range r.builds {
		if b.prog != nil {
			b.prog.Close()
		}
	}
}

// errAgain ends a pass of the pipeline during which the source has changed.
var errAgain = errors.New("the source has changed")

// runPipeline runs the pipeline and then, if it had no errors, finish.
func runPipeline(opts Options, finish func(*run) error) error {
	if len(opts.Patterns) == 0 {
		opts.Patterns = []string{"."}
	}
	r := newRun(opts)
	defer r.close()
	err := r.pipeline(finish)
	if errors.Is(err, errAgain) {
		return runPipeline(opts, finish)
	}
	if r.errs != nil && r.generators != nil {
		r.warnings = slices.AppendSeq(r.warnings, maps.Values(r.generators.failures))
	}
	if crash, ok := errors.AsType[*model.Crash](err); ok {
		r.errs = append(r.errs, crash.Report())
	} else if err != nil {
		r.errorf(model.Pos{}, "%v", err)
	}
	if r.Warnings != nil {
		for _, w := range r.forDisplay(r.warnings) {
			w.Msg = "warning: " + w.Msg
			fmt.Fprintln(r.Warnings, w.Error())
		}
	}
	if all := r.forDisplay(append(r.errs, r.findings...)); len(all) > 0 {
		return all
	}
	return nil
}

func (r *run) pipeline(finish func(*run) error) (err error) {
	defer model.Catch(&err)
	err = r.load()
	if err == nil && r.everyBuild {
		err = r.loadOtherBuilds()
	}
	if err == nil {
		err = r.runOthersFirst()
	}
	if err == nil && r.errs == nil {
		err = r.buildAll()
		if err == nil && r.errs != nil {
			err = r.runOthersFirst()
		}
	}
	if err == nil && r.errs == nil {
		err = finish(r)
	}
	return err
}

func (r *run) load() (err error) {
	for _, p := range r.Patterns {
		if strings.HasSuffix(p, ".go") {
			return fmt.Errorf("%s is a file, and ecsgen works on whole packages; name its directory, or nothing for this one", p)
		}
	}
	var fresh []string
	if r.Out != "" {
		r.Out = absolute(r.Dir, r.Out)
		fresh = []string{r.Out}
	}
	cfg := load.Config{Dir: r.Dir, Tags: r.Tags, Outputs: outputsIn, Embedder: templates.SourceFileName}
	if r.secondary {
		cfg.Build = &r.target
	}
	r.prog, err = load.Load(cfg, r.Patterns, fresh...)
	if err != nil {
		return err
	}
	if len(r.named()) == 0 && !r.secondary {
		return errors.New("no packages match " + strings.Join(r.Patterns, " ") + "; check the pattern, and -tags")
	}
	return r.findUnits()
}

// named returns the packages that the patterns match.
func (r *run) named() []*load.Package {
	var list []*load.Package
	for _, p := range r.prog.Sorted() {
		if p.Named {
			list = append(list, p)
		}
	}
	return list
}

// anyDeclarations reports whether any package has, or had, declarations.
func (r *run) anyDeclarations() bool {
	return slices.ContainsFunc(r.order, func(u *unit) bool { return u.declares() && (u.Editable || u.Named) })
}

func (r *run) report(errs []model.Error) { r.errs = append(r.errs, errs...) }

func (r *run) errorf(pos model.Pos, format string, args ...any) {
	r.errs = append(r.errs, model.Errorf(pos, format, args...))
}

// short returns path relative to the working directory, if that is shorter.
func (r *run) short(path string) string {
	if rel, err := filepath.Rel(r.Dir, path); err == nil && len(rel) < len(path) {
		return rel
	}
	return path
}

func absolute(base, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}
