package save

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func isJSON(path string) bool { return strings.EqualFold(filepath.Ext(path), ".json") }

// WriteFile saves w at path: as JSON if that ends in .json, and otherwise in the
// binary format. It replaces the file atomically, so that an error or a crash
// leaves the earlier one whole. The directory must exist.
func WriteFile(path string, w *ecs.World) error {
	write := Write
	if isJSON(path) {
		write = WriteJSON
	}
	if err := replaceFile(path, func(dst io.Writer) error { return write(dst, w) }); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

// ReadFile replaces the state of w with that in a file of [WriteFile]. If there
// is none, the error wraps [fs.ErrNotExist].
func ReadFile(path string, w *ecs.World, options ...Option) error {
	f, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("save: %w", err)
	}
	defer f.Close()
	if isJSON(path) {
		err = ReadJSON(f, w, options...)
	} else {
		err = read(f, w, options, true)
	}
	if err != nil {
		return fmt.Errorf("reading %s: %w", path, err)
	}
	return nil
}

// replaceFile keeps the permissions of the old file, and any link that leads to it.
func replaceFile(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	switch {
	case err == nil && !old.Mode().IsRegular():
		return errors.New("it is not a regular file; give the name of one")
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	}
	dir := filepath.Dir(path)
	f, err := os.OpenFile(filepath.Join(dir, ".save-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	// Both fail, harmlessly, once the file is in its place.
	defer os.Remove(f.Name())
	defer f.Close()
	if old != nil {
		_ = f.Chmod(old.Mode().Perm()) // not every file system has permissions
	}
	if err := write(f); err != nil {
		return err
	}
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return err
	}
	if err := os.Rename(f.Name(), path); err != nil {
		return err
	}
	if d, err := os.Open(dir); err == nil {
		_ = d.Sync() // makes the new name durable, where the system can
		_ = d.Close()
	}
	return nil
}
