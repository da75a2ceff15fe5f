package save

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func isJSON(path string) bool { return strings.EqualFold(filepath.Ext(path), ".json") }

// WriteFile saves w at path: as JSON if that ends in .json, and otherwise in the
// binary format. An error leaves the earlier file whole. So does a crash on Unix,
// where the file is replaced atomically; Windows makes no such promise. A link is
// followed, even to a file that does not exist yet. The directory must exist.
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
// is none, the error wraps [io/fs.ErrNotExist].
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
