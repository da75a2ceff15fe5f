package analysis_test

import (
	"fmt"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/driver"
	"github.com/ecsgen/ecsgen/internal/model"
)

// suiteModule returns a module with some packages of the suite.
func suiteModule(t *testing.T, dirs ...string) module {
	m := newModule(t)
	for _, dir := range dirs {
		require.NoError(t, os.CopyFS(filepath.Join(m.dir, dir), os.DirFS(filepath.Join("testdata/suite", dir))))
	}
	return m
}

func (m module) read(name string) string {
	m.Helper()
	text, err := os.ReadFile(filepath.Join(m.dir, name))
	require.NoError(m, err)
	return string(text)
}

// goCommand runs the go command in the module, and returns what it prints.
func (m module) goCommand(env []string, args ...string) string {
	m.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env = m.dir, append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	require.NoError(m, err, "%s", out)
	return string(out)
}

// TestLevels gives one package each level in turn. TestSuite holds that go vet accepts it with none.
func TestLevels(t *testing.T) {
	m := suiteModule(t, "warned", "vectors")
	source := m.read("warned/warned.go")
	want := map[string]string{}
	for n, line := range strings.Split(source, "\n") {
		if _, message, ok := strings.Cut(line, "// warns: "); ok {
			want[fmt.Sprintf("warned.go:%d:", n+1)] = message
		}
	}
	require.NotEmpty(t, want)
	run := func(option string) (warnings string, err error) {
		var out strings.Builder
		m.write("warned/warned.go", strings.Replace(source, "Warned deterministic", "Warned "+option, 1))
		err = driver.Generate(driver.Options{Dir: m.dir, Patterns: []string{"./warned"}, Vet: true, Warnings: &out}, io.Discard)
		return out.String(), err
	}

	warnings, err := run("deterministic=machine")
	require.NoError(t, err)
	assert.Empty(t, warnings)
	output := m.read("warned/ecs_gen.go")

	warnings, err = run("deterministic")
	require.NoError(t, err)
	assert.Equal(t, len(want), strings.Count(warnings, ": warning: "), warnings)
	assert.Equal(t, output, m.read("warned/ecs_gen.go"), "neither a level nor a warning changes the output")

	none, err := run("deterministic=portable")
	require.Error(t, err)
	assert.Empty(t, none)
	assert.Equal(t, strings.ReplaceAll(warnings, "warning: ", ""), err.Error()+"\n")
	for at, message := range want {
		assert.Regexp(t, regexp.QuoteMeta(at)+`\d+: warning: .*`+regexp.QuoteMeta(message), warnings)
	}
}

// TestAllThatTheCompilerFusesIsReported compiles each system of package fused for
// the processors that can fuse, and looks for the instructions.
func TestAllThatTheCompilerFusesIsReported(t *testing.T) {
	m := suiteModule(t, "fused", "vectors")
	reported := map[string]bool{}
	for _, e := range m.findings("./fused") {
		reported[strings.Fields(e.Msg)[1]] = true
	}
	source := m.read("fused/fused.go")
	function, instruction := regexp.MustCompile(`^suite/fused\.(\w+)\S* STEXT`), regexp.MustCompile(`\tV?FN?M(ADD|SUB)`)
	for _, env := range [][]string{{"GOARCH=arm64"}, {"GOARCH=amd64", "GOAMD64=v3"}} {
		fused, name := map[string]bool{}, ""
		for line := range strings.Lines(m.goCommand(env, "build", "-gcflags=-S", "./fused")) {
			if match := function.FindStringSubmatch(line); match != nil {
				name, _, _ = strings.Cut(match[1], "-")
			} else if strings.Contains(line, " STEXT") {
				name = ""
			} else if instruction.MatchString(line) && strings.Contains(source, "//ecs:system\nfunc "+name+"(") {
				fused[name] = true
			}
		}
		t.Logf("%v fuses %d of the %d systems that are reported", env, len(fused), len(reported))
		assert.NotEmpty(t, fused)
		for name := range fused {
			assert.True(t, reported[name], "%v fuses in %s", env, name)
		}
	}
}

// TestDeterminismFixes has go vet apply the fixes, which must leave nothing to report.
func TestDeterminismFixes(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/fixes.txtar")
	require.NoError(t, err)
	m := suiteModule(t, "vectors")
	for _, f := range archive.Files {
		m.write(f.Name, string(f.Data))
	}
	tool := filepath.Join(t.TempDir(), "ecsgen.exe")
	m.goCommand(nil, "build", "-o", tool, model.Module+"/cmd/ecsgen")
	require.NotEmpty(t, m.findings())

	m.goCommand(nil, "vet", "-fix", "-vettool="+tool, ".")
	for _, f := range archive.Files {
		if name, ok := strings.CutSuffix(f.Name, ".fixed"); ok {
			assert.Equal(t, string(f.Data), m.read(name))
		}
	}
	assert.Empty(t, m.findings())
	m.goCommand(nil, "vet", "-vettool="+tool, ".")
}

// TestRuntimeIsPortable runs the systems of transform, and calls every function of it
// and of num, in a portable schedule. Each result is added to, as a user may.
func TestRuntimeIsPortable(t *testing.T) {
	const transform, num = model.Module + "/runtime/transform", model.Module + "/runtime/num"
	pkgs, err := packages.Load(&packages.Config{Mode: packages.LoadTypes}, transform, num)
	require.NoError(t, err)
	var body strings.Builder
	call := func(spelling string, sig *types.Signature) {
		qualify := (*types.Package).Name
		var args, results, sums []string
		for _, p := range ir.Parameters(sig) {
			args = append(args, "*new("+types.TypeString(p.Type(), qualify)+")")
		}
		for i := range sig.Results().Len() {
			results = append(results, fmt.Sprint("r", i))
			switch name := types.TypeString(sig.Results().At(i).Type(), qualify); {
			case strings.HasPrefix(name, "float"):
				sums = append(sums, results[i]+" + 1")
			case strings.HasPrefix(name, "transform.Vec"):
				sums = append(sums, results[i]+".Add("+results[i]+")")
			default:
				sums = append(sums, results[i])
			}
		}
		if results == nil {
			fmt.Fprintf(&body, "%s(%s)\n", spelling, strings.Join(args, ", "))
			return
		}
		fmt.Fprintf(&body, "{ %s := %s(%s); _ = []any{%s} }\n", strings.Join(results, ", "), spelling, strings.Join(args, ", "), strings.Join(sums, ", "))
	}
	for _, pkg := range pkgs {
		for _, name := range pkg.Types.Scope().Names() {
			obj, spelling := pkg.Types.Scope().Lookup(name), pkg.Name+"."+name
			if !obj.Exported() || strings.HasPrefix(name, "ECS") {
				continue
			}
			switch typ := obj.Type().(type) {
			case *types.Signature:
				if typ.TypeParams().Len() > 0 { // one summary serves all instances
					instance, err := types.Instantiate(nil, typ, []types.Type{types.Typ[types.Float32]}, true)
					require.NoError(t, err)
					typ = instance.(*types.Signature)
				}
				if typ.Results().Len() > 0 { // the rest are systems
					call(spelling, typ)
				}
			case *types.Named:
				for method := range typ.Methods() {
					if method.Exported() && !strings.HasPrefix(method.Name(), "ECS") {
						receiver := types.TypeString(method.Signature().Recv().Type(), (*types.Package).Name)
						call("("+receiver+")."+method.Name(), method.Signature())
					}
				}
			}
		}
	}
	require.Contains(t, body.String(), "num.Sincos(")
	require.Contains(t, body.String(), "(transform.World3D).Mul(")

	m := newModule(t)
	m.write("p.go", fmt.Sprintf("//ecs:schedule Game uses=transform deterministic=portable\npackage p\nimport (%q; %q)\n\n"+
		"//ecs:system\nfunc Use(*transform.Local2D) {\n%s}\n", transform, num, &body))
	assert.Empty(t, m.findings())
}
