package main

import (
	"bytes"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/ecsgen/ecsgen/internal/model"
)

const release = "v0.1.0"

// publish copies the product's source from root to dir/tree, and serves that as
// a release from the file proxy dir/proxy.
func publish(root, dir string) error {
	tree := filepath.Join(dir, "tree")
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case d.IsDir() && (strings.HasPrefix(name, ".") || slices.Contains([]string{"testdata", "bench", "docs", "example", "generated"}, d.Name())):
			return fs.SkipDir
		case !d.Type().IsRegular() || strings.HasPrefix(name, ".") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		data, err := os.ReadFile(filepath.Join(root, name))
		return errors.Join(err, writeFile(filepath.Join(tree, name), data))
	})
	if err != nil {
		return err
	}
	var archive bytes.Buffer
	if err := zip.CreateFromDir(&archive, module.Version{Path: model.Module, Version: release}, tree); err != nil {
		return err
	}
	goMod, err := os.ReadFile(filepath.Join(tree, "go.mod"))
	for name, data := range map[string][]byte{
		"list":            []byte(release + "\n"),
		release + ".info": []byte(`{"Version": "` + release + `"}`),
		release + ".mod":  goMod,
		release + ".zip":  archive.Bytes(),
	} {
		err = errors.Join(err, writeFile(filepath.Join(dir, "proxy", model.Module, "@v", name), data))
	}
	return err
}

func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}
