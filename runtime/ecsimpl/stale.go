package ecsimpl

import (
	"bytes"
	"cmp"
	"go/build/constraint"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// An Output is the generated code of one package.
type Output struct {
	Package     string // its name
	Fingerprint string // of the source that ecsgen read
	// Guard and Origin are those of the package's kernels, if it has any.
	Guard  *KernelGuard
	Origin func() KernelOrigin

	caller [1]uintptr // in the package's FingerprintFile
}

var watched struct {
	sync.Mutex
	unchecked []Output
	stale     bool
}

// Watch has [Stale] look after the output. Only a package's [FingerprintFile] may call it.
func Watch(o Output) {
	runtime.Callers(2, o.caller[:])
	watched.Lock()
	defer watched.Unlock()
	watched.unchecked = append(watched.unchecked, o)
}

// Stale reports whether the program was built with output that is older than its
// source. The call that finds out logs a warning.
//
// Only a program that go run or go test has just built is known to be made of the source
// that is on disk. Any other may be older than its source with no harm, and reads nothing.
func Stale() bool {
	if !GuardSources {
		return false
	}
	watched.Lock()
	defer watched.Unlock()
	outputs := watched.unchecked
	watched.unchecked = nil
	if len(outputs) == 0 {
		return watched.stale
	}
	if exe, err := os.Executable(); err != nil || !justBuilt(exe) {
		return false
	}
	var stale, causes []string
	sources := Sources{}
	for _, o := range outputs {
		if dir := o.dir(); dir == "" || !sources.Changed(dir, o.Fingerprint, inThisBuild) {
			continue
		}
		stale = append(stale, o.Package)
		if o.Guard != nil { // this warning stands for the guard's
			if _, why := o.Guard.checkOnce(o.Origin); why != "" {
				causes = append(causes, why)
			}
		}
	}
	if len(stale) > 0 {
		watched.stale = true
		log.Printf("ecs: warning: the generated code of %s is stale, as %s, so systems run as they were last scheduled, and on one worker; run go generate",
			strings.Join(stale, ", "), cmp.Or(cmp.Or(causes...), "the source has changed"))
	}
	return watched.stale
}

// justBuilt reports whether exe is where go run and go test put a program: in
// the go command's work directory, or in its cache.
func justBuilt(exe string) bool {
	dir := filepath.Dir(exe)
	if filepath.Base(dir) == "exe" {
		dir = filepath.Dir(dir)
	}
	inner, outer := filepath.Base(dir), filepath.Base(filepath.Dir(dir))
	numbered := func(name, prefix string) bool {
		digits, ok := strings.CutPrefix(name, prefix)
		return ok && digits != "" && strings.Trim(digits, "0123456789") == ""
	}
	const cacheEntry = 64 + len("-d")
	return numbered(outer, "go-build") && numbered(inner, "b") ||
		len(inner) == cacheEntry && strings.HasSuffix(inner, "-d") && inner[:2] == outer
}

// dir returns the directory that holds this very output, or "".
func (o Output) dir() string {
	frame, _ := runtime.CallersFrames(o.caller[:]).Next()
	holds := func(file string) bool {
		text, err := os.ReadFile(file)
		return err == nil && bytes.Contains(text, []byte(strconv.Quote(o.Fingerprint)))
	}
	if file := filepath.FromSlash(frame.File); filepath.IsAbs(file) && holds(file) {
		return filepath.Dir(file)
	}
	// With -trimpath the name begins with the import path, and the go command was run within the module.
	if here, err := os.Getwd(); err == nil {
		if file := moduleOf(here).dirOf(frame.File); file != "" && holds(file) {
			return filepath.Dir(file)
		}
	}
	return ""
}

// inThisBuild reports whether a //go:build expression, which may be empty, holds for the running program.
func inThisBuild(expression string) bool {
	expr, err := constraint.Parse("//go:build " + expression)
	if err != nil {
		return true
	}
	tags := []string{runtime.GOOS, runtime.GOARCH, runtime.Compiler}
	if !slices.Contains([]string{"windows", "plan9", "js", "wasip1"}, runtime.GOOS) {
		tags = append(tags, "unix")
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			switch {
			case s.Key == "-tags":
				tags = append(tags, strings.Split(s.Value, ",")...)
			case s.Key == "-race":
				tags = append(tags, "race")
			case s.Key == "CGO_ENABLED" && s.Value == "1":
				tags = append(tags, "cgo")
			}
		}
	}
	return expr.Eval(func(tag string) bool { return slices.Contains(tags, tag) || strings.HasPrefix(tag, "go1.") })
}
