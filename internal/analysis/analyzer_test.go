package analysis_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/ecsgen/ecsgen/internal/analysis"
	"github.com/ecsgen/ecsgen/internal/driver"
	"github.com/ecsgen/ecsgen/internal/model"
)

// TestSuite holds the analyzer to the expectations in testdata/suite, and the
// generator to the analyzer's verdict.
func TestSuite(t *testing.T) {
	m := newModule(t)
	require.NoError(t, os.CopyFS(m.dir, os.DirFS("testdata/suite")))
	m.meetsExpectations()
}

// TestOtherModules does the same for code that calls another module, which is in the folder engine.
func TestOtherModules(t *testing.T) {
	m := newModule(t)
	require.NoError(t, os.CopyFS(m.dir, os.DirFS("testdata/modules")))
	m.write("engine/go.mod", "module example.com/engine\n\ngo 1.26\n")
	mod, err := os.ReadFile(filepath.Join(m.dir, "go.mod"))
	require.NoError(t, err)
	m.write("go.mod", string(mod)+"require example.com/engine v0.0.0\nreplace example.com/engine => ./engine\n")
	m.meetsExpectations()
}

func (m module) meetsExpectations() {
	t := m.T
	var fromGenerator, fromAnalyzer []string
	for _, e := range m.findings("./...") {
		fromGenerator = append(fromGenerator, fmt.Sprintf("%s:%d:%d: %s", filepath.Base(e.Pos.File), e.Pos.Line, e.Pos.Col, e.Msg))
	}
	for _, r := range analysistest.Run(t, m.dir, analysis.Analyzer, "./...") {
		for _, d := range r.Action.Diagnostics {
			at := r.Action.Package.Fset.Position(d.Pos)
			first, _, _ := strings.Cut(d.Message, "\n")
			if strings.HasPrefix(first, m.dir) { // it stands in another package
				place, message, _ := strings.Cut(first, ": ")
				fromAnalyzer = append(fromAnalyzer, filepath.Base(place)+": "+message)
				continue
			}
			fromAnalyzer = append(fromAnalyzer, fmt.Sprintf("%s:%d:%d: %s", filepath.Base(at.Filename), at.Line, at.Column, first))
		}
	}
	assert.NotEmpty(t, fromAnalyzer)
	assert.ElementsMatch(t, fromAnalyzer, fromGenerator)
}

const position = `package p

//ecs:component
type Pos struct{ X float32 }
`

func TestDeclarationsAndOutput(t *testing.T) {
	m := newModule(t)
	for _, dir := range []string{"stale", "emptied", "current"} {
		m.write(dir+"/p.go", position+"\n//ecs:system\nfunc Move(p *Pos) {}\n")
	}
	m.generate("./...")

	// Each still compiles with the old output.
	m.write("stale/p.go", strings.Replace(position, "component", "component // want `out of date with its declarations; run go generate`", 1)+
		"\n//ecs:system readonly=p\nfunc Move(p *Pos) {}\n")
	m.write("emptied/p.go", "package p // want `generated code but no declarations`\n\ntype Pos struct{ X float32 }\n\nfunc Move(p *Pos) {}\n")
	m.write("current/p.go", position+"\n// Move has a new comment, name and body.\n//\n//ecs:system\nfunc Move(at *Pos) { at.X++ }\n")
	m.write("new/p.go", strings.Replace(position, "component", "component // want `has declarations but no generated code`", 1))
	m.write("misspelt/p.go", position+"\n//ecs:system with=Poss // want `Poss`\nfunc Move(p *Pos) {}\n")
	m.write("cycle/p.go", position+"\n//ecs:system after=B // want `cycle`\nfunc A(p *Pos) {}\n\n//ecs:system after=A\nfunc B(p *Pos) {}\n")
	analysistest.Run(t, m.dir, analysis.Analyzer, "./...")
}

func TestSuggestedFix(t *testing.T) {
	const declarations = position + `
//ecs:component
type Life float32

//ecs:component
type Steps []int

func zero(p *Pos) { p.X = 0 }

//ecs:system
`
	m := newModule(t)
	m.write("p.go", declarations+`func Run(p Pos, l Life, s Steps) {
	p.X = 1/float32(2/l) // want "writes Pos"
	zero(&p) // want "writes Pos"
	l-- // want "writes Life"
	s[0] = len(s) // want "behind Steps"
}
`)
	m.write("p.go.golden", declarations+`func Run(p *Pos, l *Life, s *Steps) {
	p.X = 1 / float32(2 / *l) // want "writes Pos"
	zero(p) // want "writes Pos"
	*l-- // want "writes Life"
	(*s)[0] = len(*s) // want "behind Steps"
}
`)
	m.generate()
	analysistest.RunWithSuggestedFixes(t, m.dir, analysis.Analyzer, ".")

	require.NoError(t, os.Rename(filepath.Join(m.dir, "p.go.golden"), filepath.Join(m.dir, "p.go")))
	assert.Empty(t, m.findings())
}

func TestUnusedWrites(t *testing.T) {
	m := newModule(t)
	m.write("p.go", position+`
//ecs:component
type Vel struct{ X float32 }

//ecs:system
func Move(p *Pos, v *Vel) { p.X += v.X }

//ecs:query
type Movers struct{ V *Vel }

//ecs:system
func Count(MoversQuery) {}

//ecs:system
func Mark([]Vel) {}

//ecs:resource
type Link struct{ Out chan int }

//ecs:system
func Offer(link *Link) {
	select {
	case link.Out <- 1:
	default:
	}
}
`)
	m.write("look.go", "package p\n\nimport \""+model.ECSPath+"\"\n\n//ecs:system\nfunc Look(ecs.LookupRW[Vel]) {}\n")
	var out strings.Builder
	require.NoError(t, driver.Explain(driver.Options{Dir: m.dir, Vet: true}, nil, &out))
	for _, edit := range []string{"add readonly=v", "tag field V of query Movers `ecs:\"readonly\"`", "name that parameter", "take ecs.Lookup in place of ecs.LookupRW"} {
		assert.Contains(t, out.String(), "never writes Vel, though it may; so that more can run beside it, "+edit)
	}
	assert.NotRegexp(t, `(?m)^.*never.*Pos|Pos.*never.*$`, out.String())
	assert.NotContains(t, out.String(), "never writes Link")
}

func TestAssemblyIsRejected(t *testing.T) {
	m := newModule(t)
	m.write("p.go", position+"\nfunc fast(p *Pos)\n\n//ecs:system\nfunc Move(p *Pos) { fast(p) }\n")
	m.write("p.s", "")
	assert.ErrorContains(t, m.findings(), "system Move runs code with no Go body (assembly or linkname) in fast")
}

func TestOneFindingForACallIntoAnotherModule(t *testing.T) {
	m := newModule(t)
	m.write("engine/go.mod", "module example.com/engine\n")
	m.write("engine/engine.go", `package engine
var calls, queue, frames int
func Fill(x float32) { flush(); go flush() }
func flush() { submit() }
func submit() { calls++; queue++; frames++ }
func Zero(x *float32) { *x = 0 }
`)
	mod, err := os.ReadFile(filepath.Join(m.dir, "go.mod"))
	require.NoError(t, err)
	m.write("go.mod", string(mod)+"require example.com/engine v0.0.0\nreplace example.com/engine => ./engine\n")
	m.write("p.go", `package p
import "example.com/engine"
//ecs:component
type Pos struct{ X float32 }
//ecs:system
func Paint(p Pos) { engine.Fill(p.X) }
//ecs:system exclusive
func Alone(p Pos) { engine.Fill(p.X); engine.Zero(&p.X) }
`)
	found := m.findings()
	require.Len(t, found, 2)
	assert.Equal(t, "system Paint calls engine.Fill, which writes state that all its callers share; "+
		"make the system exclusive (which does not guard it from another world's systems), or if engine.Fill is safe from any goroutine "+
		"and writes only state of its own, say so above the package clause: //ecs:assume concurrent=engine.Fill // reason", found[0].Msg)
	assert.Len(t, found[0].Notes, 2)
	assert.Contains(t, found[1].Msg, "system Alone writes Pos")
}

func TestOtherBuildsAreNamed(t *testing.T) {
	m := newModule(t)
	m.write("p.go", position+"\n//ecs:system\nfunc Move(p *Pos) { p.step() }\n")
	m.write("fast.go", "//go:build !slow\n\npackage p\n\nfunc (p *Pos) step() { p.X++ }\n")
	m.write("slow.go", "//go:build slow\n\npackage p\n\nvar steps int\n\nfunc (p *Pos) step() { steps++ }\n")
	m.write("window.go", "//go:build slow\n\npackage p\n\nfunc open() {}\n")
	var warnings strings.Builder
	require.NoError(t, driver.Generate(driver.Options{Dir: m.dir, Vet: true, Warnings: &warnings}, &warnings))
	assert.Regexp(t, `^slow.go:7:1: warning: this version of Pos.step, which a system calls, was not checked.*\n$`, warnings.String())
	assert.ErrorContains(t, driver.Check(driver.Options{Dir: m.dir, Vet: true, Tags: "slow"}), "writes package variable steps")
}

func TestSetUpThatIsNotFollowedIsNamed(t *testing.T) {
	tangle := "\n\ntype node struct{ next *node }\n\nfunc Small() {}\n\nfunc Wire() {\n\tall := []*node{" + strings.Repeat("{}, ", 1000) + "}\n\tall[0].next = all[1]\n}\n"
	m := newModule(t)
	m.write("p/p.go", position+tangle)
	m.write("tool/tool.go", "package tool\n\nimport _ \""+model.ECSPath+"\""+tangle)
	m.write("user/user.go", "package user\n\nimport (_ \""+model.ECSPath+"\"; _ \"suite/p\")"+tangle)
	var warnings strings.Builder
	require.NoError(t, driver.Generate(driver.Options{Dir: m.dir, Patterns: []string{"./..."}, Vet: true, Warnings: &warnings}, io.Discard))
	const warning = `:1: warning: function Wire was not followed whole, as it reaches more code and data .*\n`
	assert.Regexp(t, `^p.p.go:11`+warning+`user.user.go:9`+warning+`$`, warnings.String())
}
