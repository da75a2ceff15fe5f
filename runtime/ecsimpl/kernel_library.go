package ecsimpl

import (
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"
)

// A KernelLibrary is a package of another module that a kernel was made from. Its
// source cannot be embedded, so the program has to find out what it was built with.
type KernelLibrary struct {
	Package, Module string
	// Release is the "module@version" that ecsgen read from the module cache, where
	// nothing changes. It is "" if ecsgen read a replacement's directory or a vendored copy.
	Release string
	Hash    string // see [LibraryHash]
	// Anchor is a function of the module, or nil. The compiler records its file, and Dir
	// leads from that file's directory to the package's.
	Anchor any
	Dir    string
}

// A build is what the go command has recorded in a program.
type build struct {
	modules []*debug.Module // none in a test
	// finished is when it was linked, or zero if go run or go test has only just built it.
	finished time.Time
}

func thisBuild() (b build) {
	if info, ok := debug.ReadBuildInfo(); ok {
		b.modules = info.Deps
	}
	exe, _ := os.Executable()
	if justBuilt(exe) {
		return b
	}
	b.finished = time.Unix(0, 0) // before any source, unless the executable tells
	if info, err := os.Stat(exe); err == nil {
		b.finished = info.ModTime()
	}
	return b
}

// staleness says why the library may not be as ecsgen saw it, or returns "".
func (l KernelLibrary) staleness(b build) string {
	dir := l.dir()
	switch release := l.builtRelease(b, dir); {
	case release != "" && strings.EqualFold(release, l.Release):
		return ""
	case release != "":
		return "the version of " + l.Module + " has changed"
	case !GuardSources:
		return ""
	}
	// The build had a copy that can be edited, so only the disk can tell.
	hash, modified, err := LibraryHash(dir)
	switch {
	case err == nil && hash != l.Hash:
		return l.Package + " has changed"
	case err != nil || !b.finished.IsZero() && modified.After(b.finished):
		return "the source that " + l.Package + " was built from is not there to check (-tags ecsrelease skips that)"
	}
	return ""
}

// builtRelease returns the "module@version" that the program was built with, or "" unless
// that is known to have come from the module cache. The case of its letters may be lost.
func (l KernelLibrary) builtRelease(b build, dir string) string {
	if i := slices.IndexFunc(b.modules, func(m *debug.Module) bool { return m.Path == l.Module }); i >= 0 {
		m := b.modules[i]
		if m.Replace != nil {
			m = m.Replace
		}
		if m.Sum == "" { // a directory, or a vendored copy
			return ""
		}
		return m.Path + "@" + m.Version
	}
	// The cache keeps a module in a directory named after its release, with ! before each capital.
	root := strings.TrimSuffix(strings.ReplaceAll(filepath.ToSlash(dir), "!", ""), strings.TrimPrefix(l.Package, l.Module))
	if l.Release != "" && strings.HasSuffix(strings.ToLower(root), "/"+strings.ToLower(l.Release)) {
		return l.Release
	}
	return ""
}

// dir returns where the package was when it was compiled, or "". A build with
// -trimpath does not tell: it names the version required, even of a module that is replaced.
func (l KernelLibrary) dir() string {
	if l.Anchor == nil {
		return ""
	}
	// The function may begin with another that is inlined in it, which a second address has Next pass on from.
	frames := runtime.CallersFrames([]uintptr{reflect.ValueOf(l.Anchor).Pointer() + 1, 0})
	frame, more := frames.Next()
	for frame.Func == nil && more {
		frame, more = frames.Next()
	}
	// A program built on Unix may run on Windows, to which its paths are not absolute.
	if frame.Func == nil || !strings.HasPrefix(frame.File, "/") && !strings.Contains(frame.File, ":/") {
		return ""
	}
	return filepath.Join(filepath.Dir(frame.File), l.Dir)
}

// LibraryHash digests the code of the package in dir, for all builds, and tells when that last changed.
func LibraryHash(dir string) (hash string, modified time.Time, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", modified, err
	}
	var hashes []byte
	for _, e := range entries {
		name := e.Name()
		if e.IsDir() || !isGoSource(name) && filepath.Ext(name) != ".s" {
			continue
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return "", modified, err
		}
		info, err := os.Stat(filepath.Join(dir, name))
		if err != nil {
			return "", modified, err
		}
		if !neverBuilt(text) { // go mod vendor leaves those out
			hashes = append(hashes, name+" "+SourceHash(text)+"\n"...)
		}
		if info.ModTime().After(modified) {
			modified = info.ModTime()
		}
	}
	return SourceHash(hashes), modified, nil
}

func neverBuilt(text []byte) bool {
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		if line == "//go:build ignore" || line == "// +build ignore" {
			return true
		}
		if strings.HasPrefix(line, "package ") {
			break
		}
	}
	return false
}
