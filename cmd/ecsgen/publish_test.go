package main

import (
	"bytes"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/ecsgen/ecsgen/internal/model"
)

const release = "v0.1.0"

// publish serves the module in root as a release from the file proxy in dir.
func publish(root, dir string) error {
	var archive bytes.Buffer
	if err := zip.CreateFromDir(&archive, module.Version{Path: model.Module, Version: release}, root); err != nil {
		return err
	}
	goMod, err := os.ReadFile(filepath.Join(root, "go.mod"))
	for name, data := range map[string][]byte{
		"list":            []byte(release + "\n"),
		release + ".info": []byte(`{"Version": "` + release + `"}`),
		release + ".mod":  goMod,
		release + ".zip":  archive.Bytes(),
	} {
		err = errors.Join(err, writeFile(filepath.Join(dir, model.Module, "@v", name), data))
	}
	return err
}

func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}
