package driver

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
)

// outputPrefix begins the name of every file that is generated for a package.
const outputPrefix = "ecs_gen"

// ours reports whether a file is ecsgen's to replace: it has the header, or holds nothing to lose.
func ours(data []byte) bool { return len(data) == 0 || ecsimpl.HeaderOffset(data) >= 0 }

// outputsIn returns the paths of the files that ecsgen wrote for the package in dir.
func outputsIn(dir string) []string {
	entries, _ := os.ReadDir(dir) // the go command reports a directory that cannot be read
	var paths []string
	for _, e := range entries {
		if path := filepath.Join(dir, e.Name()); strings.HasPrefix(e.Name(), outputPrefix) {
			if data, err := os.ReadFile(path); err == nil && ours(data) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// mayWrite reports whether path is free or ecsgen's own, and if not says so.
func (r *run) mayWrite(path string) bool {
	switch data, err := os.ReadFile(path); {
	case errors.Is(err, fs.ErrNotExist) || err == nil && ours(data):
		return true
	case err != nil:
		r.errorf(model.Pos{}, "%v; clear the way for the generated file", err)
	default:
		r.errorf(model.Pos{File: path, Line: 1, Col: 1}, "ecsgen did not write this file, and will not overwrite it; rename it, or delete it if it is damaged output")
	}
	return false
}

// A change is a file that differs from what it should be. Old and new are nil
// where there is, or is to be, no file.
type change struct {
	path     string
	old, new []byte
}

func (c change) describe() string {
	switch {
	case c.old == nil:
		return "generated file is missing"
	case c.new == nil:
		return "generated file is no longer needed"
	}
	return "generated file is out of date"
}

// line returns the first line that differs.
func (c change) line() int {
	n := 0
	for n < len(c.old) && n < len(c.new) && c.old[n] == c.new[n] {
		n++
	}
	return 1 + bytes.Count(c.old[:n], []byte("\n"))
}

// changes compares the units' files with the disk.
func (r *run) changes() []change {
	want := r.outputs()
	if err := r.sourceFiles(want); err != nil {
		r.errorf(model.Pos{}, "%v", err)
	}
	var list []change
	for _, path := range slices.Sorted(maps.Keys(want)) {
		if !r.mayWrite(path) {
			continue
		}
		c := change{path: path, new: want[path]}
		if old, err := os.ReadFile(path); err == nil {
			c.old = append([]byte{}, plainText(old)...)
		}
		if c.new != nil {
			var err error
			c.new, err = r.withLicence(path, c.new, c.old)
			if err != nil {
				r.errorf(model.Pos{}, "%v", err)
			}
		}
		if c.new == nil || !sameOutput(path, c.old, c.new) {
			list = append(list, c)
		}
	}
	return list
}

// apply makes the changes. Every file is written in full beside its place before
// any is moved in, so a full disk or a read-only directory leaves the old output whole.
func apply(changes []change) error {
	// The go command ignores a name that starts with a dot.
	temp := func(c change) string {
		return filepath.Join(filepath.Dir(c.path), fmt.Sprintf(".%s.%d", filepath.Base(c.path), os.Getpid()))
	}
	writes := slices.DeleteFunc(slices.Clone(changes), func(c change) bool { return c.new == nil })
	for _, c := range writes {
		defer os.Remove(temp(c))
		if err := errors.Join(os.MkdirAll(filepath.Dir(c.path), 0o777), os.WriteFile(temp(c), c.new, 0o666)); err != nil {
			return fmt.Errorf("cannot write %s, so nothing was changed: %w", c.path, err)
		}
	}
	for _, c := range writes {
		if err := os.Rename(temp(c), c.path); err != nil {
			return err
		}
	}
	for _, c := range changes {
		if c.new == nil {
			if err := os.Remove(c.path); err != nil {
				return err
			}
			os.Remove(filepath.Dir(c.path)) // succeeds only if nothing else was there
		}
	}
	return nil
}
