// Ecsgen turns annotated Go into a race-free, multi-core Entity Component
// System. It is both the generator and a tool for "go vet -vettool".
//
// Run "ecsgen help" for its usage.
package main

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/ecsgen/ecsgen/internal/driver"
	"github.com/ecsgen/ecsgen/internal/model"

	// With this, "go get -tool", "go mod tidy" and "go mod vendor" bring in all
	// that generated code needs, before there is any.
	_ "github.com/ecsgen/ecsgen/runtime/ecs"
)

//go:embed help.txt
var help string

func main() {
	if fromVet(os.Args[1:]) {
		vet(os.Args[1:])
	}
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

// A command is a parsed command line.
type command struct {
	verb    string // empty to generate
	opts    driver.Options
	format  string
	systems []string
	version bool
	verbose bool
}

func run(args []string, stdout, stderr io.Writer) (status int) {
	c, err := parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(stdout, help)
		return 0
	case err != nil:
		fmt.Fprintf(stderr, "ecsgen: %v; run \"ecsgen help\" for usage\n", err)
		return 2
	case c.version:
		fmt.Fprintln(stdout, "ecsgen", version(), runtime.Version())
		return 0
	}
	if err := c.execute(stdout, stderr); err != nil {
		fmt.Fprintln(stderr, err)
		return 1
	}
	return 0
}

func (c command) execute(stdout, stderr io.Writer) (err error) {
	defer model.Catch(&err)
	c.opts.Warnings = stderr
	if c.verbose {
		c.opts.Progress = stderr
	}
	c.opts.Dir, err = os.Getwd()
	if err != nil {
		return err
	}
	switch c.verb {
	case "check":
		return driver.Check(c.opts)
	case "graph":
		return driver.Graph(c.opts, c.format, stdout)
	case "explain":
		return driver.Explain(c.opts, c.systems, stdout)
	}
	c.opts.Cache, c.opts.Line = true, generateLine(c.opts.Dir)
	return driver.Generate(c.opts, stderr)
}

// generateLine returns the place of the line by which go generate has run ecsgen in dir, or nothing.
func generateLine(dir string) model.Pos {
	file := filepath.Join(dir, os.Getenv("GOFILE"))
	line, err := strconv.Atoi(os.Getenv("GOLINE"))
	if info, missing := os.Stat(file); err != nil || missing != nil || info.IsDir() || os.Getenv(driver.AheadVariable) != "" {
		return model.Pos{}
	}
	return model.Pos{File: file, Line: line}
}

func parse(args []string) (command, error) {
	var c command
	flags := flag.NewFlagSet("ecsgen", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&c.opts.Out, "out", "", "")
	flags.StringVar(&c.opts.Tags, "tags", "", "")
	flags.StringVar(&c.opts.Header, "header", "", "")
	flags.BoolVar(&c.opts.Vet, "vet", true, "")
	flags.StringVar(&c.format, "format", "", "")
	flags.BoolVar(&c.verbose, "v", false, "")
	flags.BoolVar(&c.version, "version", false, "")

	// Flags may come before, between and after the other words.
	var words []string
	for {
		if err := flags.Parse(args); err != nil {
			return c, err
		}
		if flags.NArg() == 0 {
			break
		}
		words, args = append(words, flags.Arg(0)), flags.Args()[1:]
	}
	if len(words) > 0 && slices.Contains([]string{"check", "graph", "explain", "help", "version"}, words[0]) {
		c.verb, words = words[0], words[1:]
	}
	for _, w := range words {
		if c.verb == "explain" && !strings.ContainsAny(w, `/\`) && !strings.HasPrefix(w, ".") {
			c.systems = append(c.systems, w)
		} else {
			c.opts.Patterns = append(c.opts.Patterns, w)
		}
	}
	c.version = c.version || c.verb == "version"
	c.opts.Vet = c.opts.Vet && c.verb != "graph"
	switch {
	case c.verb == "help":
		return c, flag.ErrHelp
	case c.format != "" && c.verb != "graph":
		return c, errors.New("-format is only for ecsgen graph")
	case c.format != "" && !slices.Contains(driver.Formats, c.format):
		return c, fmt.Errorf("unknown format %s: the formats are %s", c.format, strings.Join(driver.Formats, ", "))
	}
	return c, nil
}

// version returns the module's version, or "(devel)" for a build from a checkout.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
