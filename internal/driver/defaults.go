package driver

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// explainDefaults lists the options that a system has from each //ecs:defaults line.
func (r *run) explainDefaults(b *bytes.Buffer, sys *model.System) {
	var lines []string
	options := map[string][]string{}
	for _, d := range sys.Defaults {
		line := fmt.Sprintf("%s:%d", r.short(d.Pos.File), d.Pos.Line)
		if options[line] == nil {
			lines = append(lines, line)
		}
		options[line] = append(options[line], d.Text)
	}
	for _, line := range lines {
		fmt.Fprintf(b, "  by default (%s): %s\n", line, strings.Join(options[line], " "))
	}
}

// noteDefaultSIMD tells where simd is, if the refusals of a kernel ask to remove one that the system's own line lacks.
func noteDefaultSIMD(refusals []model.Error, sys *model.System) []model.Error {
	if i := slices.IndexFunc(sys.Defaults, func(d model.Default) bool { return d.Text == "simd" }); i >= 0 {
		note := model.Note{Pos: sys.Defaults[i].Pos, Msg: "simd is a default; simd=auto, here or on the system, leaves plain what cannot be vectorised"}
		for j := range refusals {
			refusals[j].Notes = append(refusals[j].Notes, note)
		}
	}
	return refusals
}
