package driver

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// explainDisabled says so if the system is one of those that do not skip disabled entities.
func explainDisabled(b *bytes.Buffer, sys *model.System) {
	named := slices.Concat(sys.Filter.With, sys.Filter.Any, sys.Added, sys.Removed, sys.Changed, sys.Touched)
	for _, p := range sys.Params {
		if p.Kind.Info().Scope == model.OwnRows {
			named = append(named, p.Data)
		}
	}
	if slices.ContainsFunc(named, func(d model.Data) bool { return d.Name.Pkg == model.ECSPath && d.Name.Ident == "Disabled" }) {
		b.WriteString("  does not skip disabled entities, as it names ecs.Disabled\n")
	}
}

// explainHooks names the hooks that the system's structural changes may call, and those that its writes do not.
func (r *run) explainHooks(b *bytes.Buffer, sys *model.System) {
	var hooks []string
	for _, u := range r.order {
		if u.model == nil {
			continue
		}
		for _, t := range u.model.Types {
			name := t.Name.From(sys.Name.Pkg)
			for _, method := range t.Hooks {
				hooks = append(hooks, name+"."+method)
			}
			if len(t.Hooks) > 0 && slices.ContainsFunc(sys.Accesses(), func(a model.Access) bool { return a.Write && a.Data.Name == t.Name }) {
				fmt.Fprintf(b, "  writes %s in place, which calls none of its hooks\n", name)
			}
		}
	}
	if hooks != nil && slices.ContainsFunc(sys.Params, func(p model.Param) bool { return p.Kind.Info().Structural }) {
		fmt.Fprintf(b, "  its structural changes may call hooks, which run alone: %s\n", strings.Join(hooks, ", "))
	}
}
