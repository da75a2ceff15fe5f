package driver

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/model"
)

// vetImporters returns the findings in what the module's other packages give to the systems of this run to call.
// The usual //go:generate line names one package, and a verdict that rests on the targets in sight would be
// worth little if main could add another unseen. Any other fault of theirs is left for their own run.
func (r *run) vetImporters() []model.Error {
	var open []string
	for _, u := range r.order {
		if u.vetted != nil && u.vetted.Open && u.Editable && u.Name != "main" {
			open = append(open, u.Path)
		}
	}
	if open == nil {
		return nil
	}
	importers, _ := r.prog.Importers(open) // a module that cannot be listed cannot be built either
	importers = slices.DeleteFunc(importers, func(path string) bool { return r.units[path] != nil })
	if len(importers) == 0 {
		return nil
	}
	wider := newRun(Options{Dir: r.Dir, Patterns: importers, Tags: r.Tags, Vet: true})
	defer wider.close()
	if wider.load() != nil || wider.errs != nil || wider.build() != nil {
		return nil
	}
	var found []model.Error
	for _, u := range wider.order {
		if u.vetted != nil && slices.Contains(importers, u.Path) {
			found = append(found, u.vetted.Added...)
		}
	}
	return found
}
