package graph

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// checkStrict reports each pair of conflicting systems that renaming a file
// could swap. Rules, places in one file, the order of packages and last are firm.
func (p *phase) checkStrict() {
	type file struct{ pkg, name string }
	n := len(p.vertices)
	last := map[file]*vertex{}
	used, all, worlds := newAccessIndex(n), newSet(n), newSet(n)
	var ordered ancestry
	for i, v := range p.vertices {
		ordered.extend(v, n)
		f := file{v.Package.Path, filepath.Base(v.System.Pos.File)}
		if previous := last[f]; previous != nil {
			ordered.order(previous, v)
		}
		last[f] = v

		candidates := used.candidates(v)
		candidates.addAll(worlds)
		if v.System.TakesWorld() {
			candidates.addAll(all)
			worlds.add(i)
		}
		var unordered []*vertex
		var notes []model.Note
		for j := range candidates.descending(ordered[i]) {
			u := p.vertices[j]
			reason := ""
			if !u.System.Apart(v.System) {
				reason = p.conflict(u, v)
			}
			for _, w := range []*vertex{u, v} {
				if reason == "" && worlds.has(w.index) {
					reason = p.name(w) + " takes the whole world"
				}
			}
			switch {
			case reason == "":
			case u.Package != v.Package || u.System.Last != v.System.Last:
				ordered.order(u, v)
			default:
				unordered, notes = append(unordered, u), append(notes, model.Note{Pos: u.System.Pos, Msg: reason})
			}
		}
		if unordered != nil {
			p.reportUnordered(v, unordered, notes)
		}
		used.add(v)
		all.add(i)
	}
}

// reportUnordered reports the systems, latest first, that only file names put before v.
func (p *phase) reportUnordered(v *vertex, unordered []*vertex, notes []model.Note) {
	var shown, written []string
	for _, u := range slices.Backward(unordered) {
		shown, written = append(shown, p.name(u)), append(written, u.System.Name.Ident)
	}
	err := model.Errorf(v.System.Pos, "schedule %s is strict, and only the names of their files order %s before %s; give %[3]s after=%[4]s or before=%[4]s",
		p.decl.Name, strings.Join(shown, ", "), p.name(v), strings.Join(written, ","))
	slices.Reverse(notes)
	err.Notes = notes
	p.errs = append(p.errs, err)
}
