package driver

import (
	"fmt"
	"slices"

	"github.com/ecsgen/ecsgen/internal/model"
)

// vetImporters adds the findings in what the module's other packages give to the systems of this run to call.
// The usual //go:generate line names one package, and a verdict that rests on the targets in sight would be
// worth little if main could add another unseen. Any other fault of theirs is left for their own run,
// but one that keeps them from being looked at is a warning.
func (r *run) vetImporters() {
	var open []string
	for _, u := range r.order {
		if u.vetted != nil && u.vetted.Open && u.Editable && u.Name != "main" {
			open = append(open, u.Path)
		}
	}
	if open == nil {
		return
	}
	warn := func(who, why string) {
		u := r.units[open[0]]
		r.warnings = append(r.warnings, model.Errorf(u.outline.Directives[0],
			"%s could not be checked for funcs and types given to the systems of %s to call; mend this, and run ecsgen again:\n\t%s", who, u.Name, why))
	}
	importers, unread, err := r.prog.Importers(open)
	if err != nil {
		warn("the module's other packages", err.Error())
	}
	for path, why := range unread {
		if r.units[path] == nil {
			warn(path, why)
		}
	}
	importers = slices.DeleteFunc(importers, func(path string) bool { return r.units[path] != nil })
	if len(importers) == 0 {
		return
	}
	wider := newRun(Options{Dir: r.Dir, Patterns: importers, Tags: r.Tags, Vet: true, Cache: r.Cache, Progress: r.Progress})
	wider.target, wider.secondary, wider.fingerprints = r.target, r.secondary, r.fingerprints
	defer wider.close()
	err = wider.load()
	if err == nil && wider.errs == nil {
		err = wider.build()
	}
	if err == nil && len(wider.errs) > 0 {
		err = wider.forDisplay(wider.errs)[:1]
	}
	var missed []string
	for _, path := range importers {
		if u := wider.units[path]; u != nil && u.vetted != nil {
			r.findings = append(r.findings, u.vetted.Added...)
		} else if err != nil {
			missed = append(missed, path)
		}
	}
	if len(missed) > 1 {
		warn(fmt.Sprintf("%s and %d more", missed[0], len(missed)-1), err.Error())
	} else if missed != nil {
		warn(missed[0], err.Error())
	}
}
