package driver

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/ecsgen/ecsgen/internal/analysis"
	"github.com/ecsgen/ecsgen/internal/analysis/load"
	"github.com/ecsgen/ecsgen/internal/graph"
	"github.com/ecsgen/ecsgen/internal/model"
	"github.com/ecsgen/ecsgen/templates"
)

// Under go generate ./... each package's line would do all of its imports again. So what comes of a
// package that passes is kept on disk, under a key that hashes all that it was made from: ecsgen's own
// binary, the go command's settings, and every file of the package and of all that it imports.
// No date is part of the key. A cache that cannot be read or written only costs time.

// A cachedResult is what a run needs of a unit that it does not work on.
type cachedResult struct {
	Draft, Files []templates.File
	Inlined      map[string][]string
	Verdict      *analysis.Result // nil if it was not analysed
	// These are decoded only for an importer that is worked on.
	Model, Facts []byte
}

// executable returns a hash of the running program, or nil.
var executable = sync.OnceValue(func() []byte {
	path, err := os.Executable()
	if err != nil {
		return nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer f.Close()
	h := sha256.New()
	if _, err := io.Copy(h, f); err != nil {
		return nil
	}
	return h.Sum(nil)
})

// cacheDir returns where results are kept, or "" if they are not. Under -overlay the go command reads other files than ecsgen does.
func (r *run) cacheDir() string {
	dir := r.prog.Env["GOCACHE"]
	if !r.Cache || !r.Vet || !filepath.IsAbs(dir) || strings.Contains(r.prog.Env["GOFLAGS"], "-overlay") || executable() == nil {
		return ""
	}
	return filepath.Join(dir, "ecsgen")
}

// cacheFile returns the place of a unit's result. It does not depend on the source, so each result replaces the one before.
func (r *run) cacheFile(u *unit) string {
	return filepath.Join(r.cacheDir(), fmt.Sprintf("%.16x", sha256.Sum256(fmt.Append(nil, u.Dir, r.settings()))))
}

func (r *run) settings() string {
	if r.secondary {
		return fmt.Sprintf("%q %v", r.prog.Env, r.target)
	}
	return fmt.Sprintf("%q %q", r.prog.Env, r.Tags)
}

// key returns a hash of all that a package's result depends on. Keys holds those that are known, by import path.
func (r *run) key(path string, keys map[string][]byte) []byte {
	p := r.prog.Packages[path]
	if key, done := keys[path]; done || p == nil || p.Standard {
		return key
	}
	keys[path] = nil // a cycle ends here, and is reported elsewhere
	h := sha256.New()
	fmt.Fprintf(h, "%x %s %q %q %q %q %v\n", executable(), r.settings(), p.Path, p.Name, p.Dir, p.Err, p.Editable)
	if m := p.Module; m != nil {
		fmt.Fprintf(h, "%q %q %q %q %v %x\n", m.Path, m.Version, m.Dir, m.GoVersion, m.Main, r.prog.Digest(m.GoMod))
		if m.Replace != nil {
			fmt.Fprintf(h, "%q %q\n", m.Replace.Path, m.Replace.Version)
		}
	}
	for i, files := range [][]string{p.Sources, p.Excluded, p.Tests, p.Foreign} {
		for _, file := range files {
			fmt.Fprintf(h, "%d %q %x\n", i, file, r.prog.Digest(file))
		}
	}
	imports := p.Imports
	if u := r.units[path]; u != nil {
		imports = u.imports
		if u.out != nil {
			fmt.Fprintf(h, "out %q %q\n", u.out.Path, u.out.Dir)
		}
		if u.from != nil {
			fmt.Fprintf(h, "from %q\n", u.from.Path)
		}
		if u.Editable && len(u.outline.Directives) > 0 { // it covers what other builds import, too
			fingerprint, err := r.fingerprints.Fingerprint(u.Dir)
			fmt.Fprintln(h, fingerprint, err)
		}
	}
	for _, dep := range imports {
		fmt.Fprintf(h, "%q %x\n", dep, r.key(dep, keys))
	}
	keys[path] = h.Sum(nil)
	return keys[path]
}

// seal binds an encoded result to its key, so that neither another's nor a damaged one is taken.
func seal(key, encoded []byte) []byte {
	sum := sha256.Sum256(slices.Concat(key, encoded))
	return sum[:]
}

// recall gives each unit its key and, if the cache has one for that, its result.
func (r *run) recall() {
	if r.cacheDir() == "" {
		return
	}
	keys := map[string][]byte{}
	for _, u := range r.order {
		if u.Named && !u.Editable || u.onlyInOtherBuilds() {
			continue // what comes of these depends on how they were asked for
		}
		u.key = r.key(u.Path, keys)
		data, _ := os.ReadFile(r.cacheFile(u)) // there may be none
		var kept cachedResult
		if len(data) < sha256.Size || !bytes.Equal(data[:sha256.Size], seal(u.key, data[sha256.Size:])) || decode(data[sha256.Size:], &kept) != nil {
			continue
		}
		u.cached, u.draft, u.files, u.inlined, u.vetted = &kept, kept.Draft, kept.Files, kept.Inlined, kept.Verdict
		if u.out != nil {
			u.schedules, _ = graph.Build(r.modelOf(u.Path), r.modelOf) // it had no errors
		}
	}
}

// restore type-checks a unit whose result was recalled, if that is yet to be done.
func (r *run) restore(u *unit) error {
	if u.cached == nil || u.checked != nil {
		return nil
	}
	syntax, err := r.prog.Syntax(u.Package)
	if err != nil {
		return err
	}
	generated, err := r.parseDraft(u)
	if err != nil {
		return err
	}
	checked, errs := r.prog.Check(u.Package, slices.Concat(syntax, generated), r.importer, load.Bodies)
	if errs != nil {
		return errs[0]
	}
	u.checked = checked
	return nil
}

// remember keeps the results of units that have passed, unless a file was edited while they were worked on.
func (r *run) remember(units []*unit, analysed *analysis.Program) {
	units = slices.DeleteFunc(units, func(u *unit) bool { return u.key == nil || u.cached != nil || u.failed || u.rejected() })
	if len(units) == 0 || !r.prog.Unchanged() || os.MkdirAll(r.cacheDir(), 0o777) != nil {
		return
	}
	trimCache(r.cacheDir())
	for _, u := range units {
		if data, err := encodeResult(u, analysed); err == nil {
			_ = apply([]change{{path: r.cacheFile(u), new: append(seal(u.key, data), data...)}}) // the next run does without
		}
	}
}

func encodeResult(u *unit, analysed *analysis.Program) (data []byte, err error) {
	kept := cachedResult{Draft: u.draft, Files: u.files, Inlined: u.inlined, Verdict: u.vetted}
	if u.vetted != nil {
		kept.Facts, err = analysed.Facts(u.Path)
	}
	if u.model != nil && err == nil {
		kept.Model, err = encode(u.model)
	}
	if err != nil {
		return nil, err
	}
	return encode(&kept)
}

func encode[T cachedResult | model.Package](v *T) ([]byte, error) {
	var b bytes.Buffer
	err := gob.NewEncoder(&b).Encode(v)
	return b.Bytes(), err
}

func decode[T cachedResult | model.Package](data []byte, v *T) error {
	return gob.NewDecoder(bytes.NewReader(data)).Decode(v)
}

// trimCache removes, once a day, the results that were made over a week ago.
func trimCache(dir string) {
	const day = 24 * time.Hour
	mark := filepath.Join(dir, "trimmed")
	if info, err := os.Stat(mark); err == nil && time.Since(info.ModTime()) < day || os.WriteFile(mark, []byte("\n"), 0o666) != nil {
		return
	}
	entries, _ := os.ReadDir(dir) // it has just been written to
	for _, e := range entries {
		if info, err := e.Info(); err == nil && time.Since(info.ModTime()) > 7*day {
			os.Remove(filepath.Join(dir, e.Name()))
		}
	}
}
