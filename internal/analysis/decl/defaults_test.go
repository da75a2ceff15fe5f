package decl

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/model"
)

const forDefaults = `
-- game/more.go --
package game

//ecs:state
type Screen uint8

const (
	Menu Screen = iota
	Level
)

func Alive(s Score) bool { return true }
func Ready(s Score) bool { return true }
`

// withOptions reads a file of three systems. The first is the one under test, and has the given parameters.
func withOptions(t *testing.T, pkg, file, own, params string) *model.Package {
	t.Helper()
	line := func(options string) string {
		if strings.TrimSpace(strings.TrimPrefix(options, "package")) == "" {
			return ""
		}
		return "//ecs:defaults " + options + "\n"
	}
	return mustRead(t, common, forDefaults, "-- game/doc.go --\n"+line("package "+pkg)+"package game\n", fmt.Sprintf(`-- game/main.go --
%spackage game
//ecs:system %s
func Run(%s) {}
//ecs:system
func First(p *Pos, v *Vel) {}
//ecs:system
func Other(p *Pos, v *Vel) {}
`, line(file), own, params))
}

// TestDefaults holds a system with defaults to the one with those that it should take written out.
func TestDefaults(t *testing.T) {
	const each, once, chunks = "p *Pos", "s *Score", "p []Pos"
	for _, c := range []struct{ pkg, file, own, params, want string }{
		{"", "phase=fixed without=Frozen simd=auto sync", "", each, "phase=fixed without=Frozen simd=auto sync"},
		{"phase=fixed", "in=Level every=1s", "", each, "phase=fixed in=Level every=1s"},
		{"phase=fixed if=Ready", "without=Frozen", "nodefaults with=Vel", each, "with=Vel"},

		// The nearer option wins.
		{"phase=fixed", "phase=post", "", each, "phase=post"},
		{"phase=fixed", "phase=post", "phase=pre", each, "phase=pre"},
		{"without=Awake", "without=Frozen", "", each, "without=Frozen"},
		{"", "without=Frozen in=Level", "without=Awake in=Menu", each, "without=Awake in=Menu"},
		{"simd", "simd=auto", "", each, "simd=auto"},
		{"", "simd=auto", "simd", each, "simd"},
		{"", "parallel", "serial", each, "serial"},
		{"exclusive", "parallel", "", each, "parallel"},
		{"", "enter=Level", "phase=post", each, "phase=post"},

		// Conditions add up, the widest first.
		{"if=Ready", "if=!Paused", "if=Alive", each, "if=Ready,!Paused,Alive"},
		{"if=!Paused,Ready", "", "if=Paused", each, "if=Ready,Paused"},
		{"if=Ready", "if=Ready", "if=Ready", each, "if=Ready"},

		// What a system could not say itself is left out.
		{"", "simd parallel without=Frozen changed=Score,Pos", "", once, "changed=Score"},
		{"", "simd", "", chunks, ""},
		{"", "without=Frozen,Awake", "with=Frozen", each, "with=Frozen without=Awake"},
		{"", "without=Frozen", "", "p *Pos, f Frozen", ""},
		{"", "changed=Pos", "touched=Vel", each, "touched=Vel"},
		{"", "readonly=v", "", each, ""},
		{"", "readonly=v", "", "v *Team, p *Pos", "readonly=v"},
		{"", "phase=fixed in=Level every=1s if=Ready", "enter=Level", once, "enter=Level if=Ready"},
		{"", "phase=fixed in=Level", "exit=Menu", once, "exit=Menu"},
		{"", "in=Level every=1s", "phase=startup", once, "phase=startup"},
		{"", "enter=Level in=Level", "", once, "enter=Level in=Level"},

		{"", "after=First", "", each, "after=First"},
		{"", "after=Run", "", each, ""},
		{"", "after=Run,First", "", each, ""},
		{"", "after=First", "before=First", each, "before=First"},
		{"", "before=First", "after=First", each, "after=First"},
		{"", "after=First", "phase=post", each, "phase=post"},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			hash := func(p *model.Package) string { return (&model.Package{Systems: p.Systems[:1]}).Hash() }
			got, want := withOptions(t, c.pkg, c.file, c.own, c.params), withOptions(t, "", "", c.want, c.params)
			assert.Equal(t, hash(want), hash(got), "%+v", got.Systems[0])
		})
	}
}

func TestDefaultsAreListedAndHashed(t *testing.T) {
	p := withOptions(t, "phase=fixed", "without=Frozen if=Ready", "if=Alive", "s *Score")
	assert.Equal(t, []model.Default{
		{Text: "if=Ready", Pos: model.Pos{File: "game/main.go", Line: 1, Col: 34}},
		{Text: "phase=fixed", Pos: model.Pos{File: "game/doc.go", Line: 1, Col: 30}},
	}, p.Systems[0].Defaults)
	assert.NotEqual(t, p.Hash(), withOptions(t, "phase=post", "without=Frozen if=Ready", "if=Alive", "s *Score").Hash())
}

func TestOneErrorAcrossPackages(t *testing.T) {
	const user = "\n//ecs:system if=%s.Playing\nfunc Run() {}\n"
	_, errs := read(t, "-- rules/rules.go --\npackage rules",
		"-- ai/ai.go --\npackage ai; import law \"rules\""+fmt.Sprintf(user, "law"),
		"-- game/game.go --\npackage game; import (_ \"ai\"; _ \"rules\")"+fmt.Sprintf(user, "rules"))
	errs = model.SortErrors(errs)
	require.Len(t, errs, 1)
	assert.Equal(t, []model.Note{{Pos: model.Pos{File: "game/game.go", Line: 2, Col: 17}, Msg: "likewise, unknown condition rules.Playing"}}, errs[0].Notes)
}

func TestOneErrorForAMissingName(t *testing.T) {
	_, errs := read(t, common, snippet(`
//ecs:system if=Playing
func A(p *Pos) {}
//ecs:system if=!Playing without=Gone
func B(p *Pos) {}
//ecs:system if=Playing
func C(g *Gone) {}`))
	require.Len(t, errs, 2)
	assert.Equal(t, `game/main.go:3:17: unknown condition Playing; declare a func of resources that returns bool
	game/main.go:5:17: likewise, unknown condition Playing
	game/main.go:7:17: likewise, unknown condition Playing`, errs[0].Error())
	assert.Equal(t, `game/main.go:5:34: unknown component Gone; declare it with //ecs:component, or name its package
	game/main.go:8:11: likewise, undefined: Gone`, errs[1].Error())
}
