package ecsimpl

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// FingerprintFile is the name of the output that holds a package's fingerprint.
const FingerprintFile = "ecs_gen_fingerprint.go"

// Sources takes the fingerprints of packages on disk, and reads each directory once.
// The generator, the vet tool and a running program all use it, so they agree.
//
// A fingerprint covers a package and those in its module's tree that it imports, at
// any depth. It has a hash for the files of every build, and one for the files with each
// build constraint, so it is the same on all platforms: "1f0c9a7e55b2d3c4; windows=…".
type Sources map[string][]sourceFile // by directory

// Fingerprint returns that of the package in dir.
func (s Sources) Fingerprint(dir string) (string, error) {
	hashes, err := s.hashes(dir, moduleOf(dir))
	parts := []string{hashes[""]}
	for _, constraint := range slices.Sorted(maps.Keys(hashes)) {
		if constraint != "" {
			parts = append(parts, constraint+"="+hashes[constraint])
		}
	}
	return strings.Join(parts, "; "), err
}

// Changed reports whether the package in dir has changed since it had the fingerprint, in the
// files whose constraints count. One that cannot be read, or is not the user's to regenerate, has not.
func (s Sources) Changed(dir, fingerprint string, counts func(constraint string) bool) bool {
	m := moduleOf(dir)
	if m.root == "" || m.downloaded(dir) {
		return false
	}
	now, err := s.hashes(dir, m)
	if err != nil {
		return false
	}
	for part := range strings.SplitSeq(fingerprint, "; ") {
		constraint, hash, constrained := strings.Cut(part, "=")
		if !constrained {
			constraint, hash = "", part
		}
		if now[constraint] != hash && counts(constraint) {
			return true
		}
		delete(now, constraint)
	}
	return slices.ContainsFunc(slices.Collect(maps.Keys(now)), counts)
}

// hashes returns the parts of a fingerprint, by constraint.
func (s Sources) hashes(dir string, m module) (map[string]string, error) {
	digests, dirs, seen := map[string][]byte{}, []string{dir}, map[string]bool{dir: true}
	for i := 0; i < len(dirs); i++ {
		files, err := s.read(dirs[i])
		if err != nil {
			return nil, err
		}
		for _, f := range files {
			digests[f.constraint] = append(digests[f.constraint], f.digest...)
			for _, imported := range f.imports {
				if at := m.dirOf(imported); at != "" && !seen[at] {
					dirs, seen[at] = append(dirs, at), true
				}
			}
		}
	}
	hashes := map[string]string{}
	for constraint, all := range digests {
		sum := sha256.Sum256(all)
		hashes[constraint] = hex.EncodeToString(sum[:8])
	}
	return hashes, nil
}

// read returns the files in dir that count, in the order of their names, which is that of their systems.
func (s Sources) read(dir string) ([]sourceFile, error) {
	if files, ok := s[dir]; ok {
		return files, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) { // a package may be yet to be generated
		return nil, err
	}
	var files []sourceFile
	for _, e := range entries {
		name := e.Name()
		if e.IsDir() || !isGoSource(name) {
			continue
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		if f, counts := scanFile(name, text); counts {
			files = append(files, f)
		}
	}
	s[dir] = files
	return files, nil
}

// isGoSource reports whether a file of this name is part of a package, tests aside.
func isGoSource(name string) bool {
	return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && name[0] != '.' && name[0] != '_'
}

// A module is the zero value where there is no go.mod.
type module struct{ root, path string }

// moduleOf returns the module that dir lies in.
func moduleOf(dir string) module {
	text, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil && filepath.Dir(dir) == dir {
		return module{}
	} else if err != nil {
		return moduleOf(filepath.Dir(dir))
	}
	var words []string
	for line := range strings.Lines(string(text)) {
		line, _, _ = strings.Cut(line, "//")
		words = append(words, strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\r\n()\"`\ufeff", r) })...)
	}
	if i := slices.Index(words, "module"); i >= 0 && i+1 < len(words) {
		return module{dir, words[i+1]}
	}
	return module{}
}

// runtimePrefix begins the import paths of ecsgen's runtime, which the analyzer knows without its source.
const runtimePrefix = "github.com/ecsgen/ecsgen/runtime/"

// dirOf returns where the package with an import path would lie in m, or "".
func (m module) dirOf(importPath string) string {
	rest, ok := strings.CutPrefix(importPath+"/", m.path+"/")
	if !ok || m.root == "" || strings.HasPrefix(importPath, runtimePrefix) {
		return ""
	}
	return filepath.Join(m.root, filepath.FromSlash(rest))
}

// downloaded reports whether dir is in the module cache or in m's vendor directory.
func (m module) downloaded(dir string) bool {
	return strings.Contains(filepath.Base(m.root), "@v") || strings.HasPrefix(dir, filepath.Join(m.root, "vendor")+string(filepath.Separator))
}
