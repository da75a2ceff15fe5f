package driver

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/model"
)

// missingName matches the message of the compiler, or of a directive, for a name that is not declared, and gives its package and the name.
var missingName = regexp.MustCompile(`^(?:undefined:|unknown \w+) (?:([\pL\pN_]+)\.)?([\pL\pN_]+)(?:;|$)`)

// pointAtOtherBuilds mends the remedy of each error of u's about a name that only a file of other builds declares, such as a debug-only component.
func (r *run) pointAtOtherBuilds(u *unit, errs []model.Error) {
	for i, e := range errs {
		m := missingName.FindStringSubmatch(e.Msg)
		if m == nil {
			continue
		}
		home := u
		if m[1] != "" {
			j := slices.IndexFunc(u.imports, func(path string) bool { return r.units[path] != nil && r.units[path].Name == m[1] })
			if j < 0 {
				continue
			}
			home = r.units[u.imports[j]]
		}
		if slices.Contains(home.outline.Names, m[2]) || !slices.Contains(home.excluded.Names, m[2]) {
			continue
		}
		for _, f := range r.otherBuilds(home.Package) {
			if constraint := decl.Constraint(r.prog.Fset, f); constraint != "" && !model.IsOutput(f) && slices.Contains(decl.ReadOutline(r.prog.Fset, f).Names, m[2]) {
				errs[i].Msg = fmt.Sprintf("%s; %s declares it only for //go:build %s, so use it in a file with that line, or declare it for the other builds too",
					strings.TrimSuffix(m[0], ";"), filepath.Base(r.fileName(f)), constraint)
				break
			}
		}
	}
}
