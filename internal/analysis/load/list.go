package load

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"
)

const listFields = "ImportPath,Name,Dir,Module,Standard,Match,GoFiles,CgoFiles,CFiles,HFiles,IgnoredGoFiles,TestGoFiles,XTestGoFiles,Imports,Error"

// listed is a package as "go list -json" prints it.
type listed struct {
	ImportPath, Name, Dir, Export string
	Module                        *packages.Module
	Standard, DepOnly             bool
	Match, Imports                []string
	GoFiles, CgoFiles             []string
	CFiles, HFiles                []string
	IgnoredGoFiles                []string
	TestGoFiles, XTestGoFiles     []string
	CompiledGoFiles               []string
	Error                         *listError
}

type listError struct {
	ImportStack []string
	Pos, Err    string
}

func (e *listError) String() string {
	if e == nil {
		return ""
	}
	msg := strings.TrimSpace(e.Err)
	if strings.HasPrefix(msg, "# ") { // the heading over a compiler's messages
		_, msg, _ = strings.Cut(msg, "\n")
	}
	if strings.HasPrefix(msg, "import cycle") {
		msg += ": " + strings.Join(e.ImportStack, " -> ")
	}
	return msg
}

// list runs "go list". It sets no -mod flag: the user's settings decide.
func (p *Program) list(fields string, args ...string) ([]listed, error) {
	argv := append([]string{"list", "-e", "-buildvcs=false", "-json=" + fields}, p.tagsFlag()...)
	if len(p.overlay.files) > 0 {
		path, err := p.overlay.write()
		if err != nil {
			return nil, err
		}
		argv = append(argv, "-overlay="+path)
	}
	out, err := p.goCommand(append(argv, args...)...)
	if err != nil {
		return nil, err
	}
	var all []listed
	for dec := json.NewDecoder(bytes.NewReader(out)); dec.More(); {
		var l listed
		if err := dec.Decode(&l); err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		all = append(all, l)
	}
	return all, nil
}

func (p *Program) tagsFlag() []string {
	if b := p.cfg.Build; b != nil {
		return []string{"-tags=" + strings.Join(b.Tags, ",")} // even if empty, to override GOFLAGS
	} else if p.cfg.Tags != "" {
		return []string{"-tags=" + p.cfg.Tags}
	}
	return nil
}

// goCommand runs the go command for the program's platform, and returns its standard output.
func (p *Program) goCommand(args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	cmd.Dir = p.cfg.Dir
	if b := p.cfg.Build; b != nil {
		cmd.Env = append(cmd.Environ(), "GOOS="+b.GOOS, "GOARCH="+b.GOARCH)
		if !b.Cgo {
			cmd.Env = append(cmd.Env, "CGO_ENABLED=0")
		}
	}
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, errors.New(strings.TrimSpace(string(exit.Stderr)))
	} else if err != nil {
		return nil, fmt.Errorf("cannot run the go command: %w; install Go, and put it on the PATH", err)
	}
	return out, nil
}

// An overlay is what the go command is to see in place of the disk.
type overlay struct {
	files map[string]string // contents by path; "" for no file
	dirs  []string          // packages to list besides the patterns
	temp  string
}

// write saves the overlay and returns the value of the -overlay flag.
func (o *overlay) write() (path string, err error) {
	if o.temp == "" {
		o.temp, err = os.MkdirTemp("", "ecsgen")
		if err != nil {
			return "", err
		}
	}
	replace := map[string]string{}
	for name, content := range o.files {
		replace[name] = ""
		if content != "" {
			replace[name] = filepath.Join(o.temp, strconv.Itoa(len(replace)))
			if err := os.WriteFile(replace[name], []byte(content), 0o666); err != nil {
				return "", err
			}
		}
	}
	data, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return "", err
	}
	path = filepath.Join(o.temp, "overlay.json")
	return path, os.WriteFile(path, data, 0o666)
}
