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

const listFields = "ImportPath,Name,Dir,Module,Standard,Match,GoFiles,CgoFiles,IgnoredGoFiles,TestGoFiles,XTestGoFiles,Imports,Error"

// listed is a package as "go list -json" prints it.
type listed struct {
	ImportPath, Name, Dir, Export string
	Module                        *packages.Module
	Standard                      bool
	Match, Imports, Deps          []string
	GoFiles, CgoFiles             []string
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
	argv := []string{"list", "-e", "-buildvcs=false", "-json=" + fields}
	if p.cfg.Tags != "" {
		argv = append(argv, "-tags="+p.cfg.Tags)
	}
	if len(p.overlay.files) > 0 {
		path, err := p.overlay.write()
		if err != nil {
			return nil, err
		}
		argv = append(argv, "-overlay="+path)
	}
	cmd := exec.Command("go", append(argv, args...)...)
	cmd.Dir = p.cfg.Dir
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, errors.New(strings.TrimSpace(string(exit.Stderr)))
	} else if err != nil {
		return nil, fmt.Errorf("cannot run the go command: %w; install Go, and put it on the PATH", err)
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
