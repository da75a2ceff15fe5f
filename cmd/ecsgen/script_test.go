package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/model"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ecsgen": main})
}

// TestScripts plays the user stories in testdata/script. Each starts in the
// module example.com/game, which requires this checkout, unless it brings its
// own go.mod or calls newmod. ECSGEN_LONG=1 adds the slow parts, of which only the
// building of golangci-lint reaches the network.
func TestScripts(t *testing.T) {
	h := newHost(t)
	// A workspace needs every module of go.mod, even those that only other packages' tests use.
	out, err := exec.Command("go", "mod", "download").CombinedOutput()
	require.NoError(t, err, "%s", out)
	proxy, err := exec.Command("go", "env", "GOPROXY").Output()
	require.NoError(t, err)
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, h.environ()...)
			env.Setenv("ECSGEN", model.Module)
			env.Setenv("CHECKOUT", h.root)
			env.Setenv("HOSTPROXY", strings.TrimSpace(string(proxy)))
			if _, err := os.Stat(filepath.Join(env.WorkDir, "go.mod")); err == nil {
				return nil
			}
			return h.newModule(env.WorkDir, "example.com/game")
		},
		Condition: func(name string) (bool, error) {
			if value, ok := map[string]bool{"cgo": h.env["CGO_ENABLED"] == "1", "long": os.Getenv("ECSGEN_LONG") != ""}[name]; ok {
				return value, nil
			}
			return false, fmt.Errorf("unknown condition %q", name)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"replace": cmdReplace, "prepend": cmdPrepend, "age": cmdAge, "aged": cmdAged, "roughen": cmdRoughen, "crowd": cmdCrowd,
			"confined": cmdConfined, "manual": cmdManual, "linterhost": cmdLinterHost, "golangci": cmdGolangci,
			// newmod DIR PATH makes a module that requires this checkout.
			"newmod": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(h.newModule(ts.MkAbs(args[0]), args[1]))
			},
			// publish puts this checkout, as v0.1.0, in a file proxy. It gives the
			// script an empty module cache that fills from there and from the real cache.
			"publish": func(ts *testscript.TestScript, _ bool, _ []string) {
				dir := ts.MkAbs(".proxy")
				ts.Check(publish(h.root, dir))
				ts.Setenv("CACHEPROXY", fileURL(filepath.Join(h.env["GOMODCACHE"], "cache", "download")))
				ts.Setenv("GOPROXY", fileURL(dir)+","+ts.Getenv("CACHEPROXY"))
				ts.Setenv("GOMODCACHE", ts.MkAbs(".modcache"))
				ts.Setenv("WORKURL", fileURL(ts.MkAbs(".")))
			},
		},
	})
}

// A host is the checkout and the Go installation that tests run against.
type host struct {
	root string
	env  map[string]string
}

func newHost(tb testing.TB) host {
	root, err := filepath.Abs(filepath.Join("..", ".."))
	require.NoError(tb, err)
	h := host{root: root}
	out, err := exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOROOT", "CGO_ENABLED").Output()
	require.NoError(tb, err)
	require.NoError(tb, json.Unmarshal(out, &h.env))
	return h
}

// environ lets scripts use what "go test" has just compiled. A flag that changes
// how packages are built, such as -trimpath, would have it all compiled again.
func (h host) environ() []string {
	vars := []string{"GOFLAGS=-buildvcs=false -modcacherw -ldflags=-s", "GOPROXY=off", "GOSUMDB=off", "GOTOOLCHAIN=local", "GOENV=off"}
	for name, value := range h.env {
		vars = append(vars, name+"="+value)
	}
	return vars
}

// play is a package that each module gets, to keep the scripts short.
const play = `// Package play runs schedules.
package play

import (
	"log"
	"time"

	"` + model.ECSPath + `"
)

// Frame runs one frame of a second.
func Frame(w *ecs.World, plan *ecs.Plan) {
	app, err := ecs.NewApp(w, plan)
	if err != nil {
		log.Fatal(err)
	}
	defer app.Close()
	if err := app.Update(time.Second); err != nil {
		log.Fatal(err)
	}
}
`

func (h host) newModule(dir, path string) error {
	files := map[string]string{filepath.Join("play", "play.go"): play}
	for _, name := range []string{"go.mod", "go.sum"} {
		data, err := os.ReadFile(filepath.Join(h.root, name))
		if err != nil {
			return err
		}
		files[name] = string(data)
	}
	files["go.mod"] = strings.Replace(files["go.mod"], "module "+model.Module, "module "+path, 1) +
		fmt.Sprintf("\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", model.Module, h.root)
	for name, text := range files {
		if err := writeFile(filepath.Join(dir, name), []byte(text)); err != nil {
			return err
		}
	}
	return nil
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}

// replace FILE OLD NEW changes every OLD in a file, and fails if there is none.
// In both, \n is a line end.
func cmdReplace(ts *testscript.TestScript, _ bool, args []string) {
	text, lines := ts.ReadFile(args[0]), strings.NewReplacer(`\n`, "\n")
	if !strings.Contains(text, lines.Replace(args[1])) {
		ts.Fatalf("%s has no %q", args[0], args[1])
	}
	ts.Check(writeFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, lines.Replace(args[1]), lines.Replace(args[2])))))
}

// prepend TEXT FILE... puts the contents of one file at the start of others.
func cmdPrepend(ts *testscript.TestScript, _ bool, args []string) {
	for _, name := range args[1:] {
		ts.Check(writeFile(ts.MkAbs(name), []byte(ts.ReadFile(args[0])+ts.ReadFile(name))))
	}
}

var longAgo = time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC)

// age FILE dates a file long ago.
func cmdAge(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.Chtimes(ts.MkAbs(args[0]), longAgo, longAgo))
}

// aged FILE checks that a file has not been written since age.
func cmdAged(ts *testscript.TestScript, neg bool, args []string) {
	info, err := os.Stat(ts.MkAbs(args[0]))
	ts.Check(err)
	if info.ModTime().Equal(longAgo) == neg {
		ts.Fatalf("%s is dated %v", args[0], info.ModTime())
	}
}

// roughen FILE gives a file a byte-order mark and CRLF, and its directives tabs,
// trailing spaces and spaces after commas.
func cmdRoughen(ts *testscript.TestScript, _ bool, args []string) {
	lines := strings.Split(ts.ReadFile(args[0]), "\n")
	for i, line := range lines {
		if strings.HasPrefix(line, "//ecs:") {
			lines[i] = strings.NewReplacer(" ", "\t", ",", ",  ").Replace(line) + "  \t"
		}
	}
	ts.Check(writeFile(ts.MkAbs(args[0]), []byte("\ufeff"+strings.Join(lines, "\r\n"))))
}

// crowd FILE COMPONENTS SYSTEMS writes the source that crowd returns.
func cmdCrowd(ts *testscript.TestScript, _ bool, args []string) {
	components, err := strconv.Atoi(args[1])
	ts.Check(err)
	systems, err := strconv.Atoi(args[2])
	ts.Check(err)
	ts.Check(writeFile(ts.MkAbs(args[0]), []byte(crowd(components, systems))))
}

// crowd returns a file of package main with components C0, C1 and so on, a list
// of one of each, and systems that each add to one from another.
func crowd(components, systems int) string {
	var b strings.Builder
	b.WriteString("package main\n")
	var all []string
	for i := range components {
		fmt.Fprintf(&b, "\n//ecs:component\ntype C%d struct{ N int }\n", i)
		all = append(all, fmt.Sprintf("C%d{%[1]d}", i))
	}
	for i := range systems {
		fmt.Fprintf(&b, "\n//ecs:system\nfunc S%d(a *C%d, b C%d) { a.N += b.N }\n", i, components-1-i, (2*components-2-i)%components)
	}
	fmt.Fprintf(&b, "\ntype Last = C%d\n\nvar All = []any{%s}\n", components-1, strings.Join(all, ", "))
	return b.String()
}
