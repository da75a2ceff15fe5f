package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// This file has the commands of the scripts that put ecsgen beside other tools.

// confined LOG checks that none of the recorded calls of the go command, one a line with tabs between
// the arguments, writes outside a temporary folder of ecsgen's, and that no such folder is left.
func cmdConfined(ts *testscript.TestScript, neg bool, args []string) {
	own := filepath.Join(ts.Getenv("TMPDIR"), "ecsgen")
	var faults []string
	for line := range strings.Lines(ts.ReadFile(args[0])) {
		if fault := strays(strings.Split(strings.TrimSuffix(line, "\n"), "\t"), own); fault != "" {
			faults = append(faults, fault+": go "+line)
		}
	}
	left, err := filepath.Glob(own + "*")
	ts.Check(err)
	if len(faults) > 0 != neg || len(left) > 0 {
		ts.Fatalf("calls at fault: %q; folders left: %q", faults, left)
	}
}

// strays says how a call of the go command may write outside the folders whose paths start with own, or returns "".
// It knows only the calls and the flags that ecsgen has been seen to need, so a new one has to be judged here.
func strays(call []string, own string) string {
	const pathless = "e json f deps export compiled test find tags buildvcs trimpath race msan asan pgo p run"
	compiles := len(call) > 1 && call[0] == "tool" && call[1] == "compile"
	if !compiles && !slices.Contains([]string{"list", "env", "version", "generate"}, call[0]) {
		return "an unknown command"
	}
	for i, arg := range call {
		name, value, joined := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		if !joined && i+1 < len(call) {
			value = call[i+1]
		}
		switch {
		case !strings.HasPrefix(arg, "-") || arg == "--" || slices.Contains(strings.Fields(pathless), name):
		case name != "o" && name != "overlay":
			return "the unknown flag " + arg
		case !strings.HasPrefix(filepath.Dir(value), own):
			return "the path " + value
		case name == "o":
			compiles = false
		}
	}
	if compiles {
		return "an object file in the working directory"
	}
	return ""
}

// manual LINE FILE writes the block of docs/command.md that starts with a line, with this checkout as the clone.
func cmdManual(ts *testscript.TestScript, _ bool, args []string) {
	root := ts.Getenv("CHECKOUT")
	block := regexp.MustCompile("(?s)```[^\n]*\n(" + regexp.QuoteMeta(args[0]) + "\n.*?)```").FindStringSubmatch(ts.ReadFile(filepath.Join(root, "docs", "command.md")))
	if block == nil {
		ts.Fatalf("the manual has no block that starts with %q", args[0])
	}
	ts.Check(writeFile(ts.MkAbs(args[1]), []byte(strings.ReplaceAll(block[1], "/path/to/ecsgen", root))))
}

var linterPlugin = regexp.MustCompile(`- module: (\S+).*\n +import: (\S+).*\n +path: (\S+)`)

// linterhost CONFIG DIR makes a module as "golangci-lint custom" does from its own: with
// an import and a replace for each plugin, and nothing else of the user's.
func cmdLinterHost(ts *testscript.TestScript, _ bool, args []string) {
	mod, source := "module example.com/linter\n\ngo 1.26.0\n", "package linter\n"
	for _, m := range linterPlugin.FindAllStringSubmatch(ts.ReadFile(args[0]), -1) {
		mod += fmt.Sprintf("\nreplace %s => %q\n", m[1], ts.MkAbs(m[3]))
		source += fmt.Sprintf("\nimport _ %q\n", m[2])
	}
	if !strings.Contains(source, "import") {
		ts.Fatalf("%s lists no plugin", args[0])
	}
	for name, text := range map[string]string{"go.mod": mod, "go.sum": ts.ReadFile("go.sum"), "plugins.go": source} {
		ts.Check(writeFile(filepath.Join(ts.MkAbs(args[1]), name), []byte(text)))
	}
}

// golangci CONFIG DIR copies the source of the configured golangci-lint from the module proxy, and sets GOLANGCI_VERSION.
func cmdGolangci(ts *testscript.TestScript, _ bool, args []string) {
	version := regexp.MustCompile(`(?m)^version: (\S+)`).FindStringSubmatch(ts.ReadFile(args[0]))[1]
	ts.Check(ts.Exec("go", "mod", "download", "-json", "github.com/golangci/golangci-lint/v2@"+version))
	var module struct{ Dir string }
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &module))
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(module.Dir)))
	ts.Setenv("GOLANGCI_VERSION", version)
}
