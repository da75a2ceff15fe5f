package load

import (
	"crypto/sha256"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/ecsgen/ecsgen/internal/model"
)

type parsed struct {
	file   *ast.File
	digest Digest
	err    error
}

const parseMode = parser.ParseComments | parser.SkipObjectResolution | parser.AllErrors

// Parse returns the syntax of the files, each as far as it can be read. No file
// is parsed twice.
func (p *Program) Parse(paths ...string) []*ast.File {
	results := make([]parsed, len(paths))
	var g errgroup.Group
	g.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range paths {
		if cached, ok := p.parsed[path]; ok {
			results[i] = cached
			continue
		}
		g.Go(func() (crash error) {
			defer model.Catch(&crash)
			data, err := os.ReadFile(path)
			results[i].digest, results[i].err = sha256.Sum256(data), err
			if err == nil {
				results[i].file, results[i].err = parser.ParseFile(p.Fset, path, data, parseMode)
			}
			return nil
		})
	}
	if crash := g.Wait(); crash != nil { // the errors are in the results
		panic(crash)
	}
	var files []*ast.File
	for i, r := range results {
		p.parsed[paths[i]] = r
		if _, read := p.digests[paths[i]]; !read {
			p.digests[paths[i]] = r.digest
		}
		if r.file != nil {
			files = append(files, r.file)
		}
	}
	return files
}

// ParseData returns the syntax of a file that is not on disk yet.
func (p *Program) ParseData(path string, data []byte) (*ast.File, error) {
	return parser.ParseFile(p.Fset, path, data, parseMode)
}

// SyntaxErrors returns what keeps the files from being parsed.
func (p *Program) SyntaxErrors(paths ...string) []model.Error {
	p.Parse(paths...)
	var errs []model.Error
	for _, path := range paths {
		err := p.parsed[path].err
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			errs = append(errs, p.compilerErrors(path, model.Error{Pos: model.PosOf(list[0].Pos), Msg: "syntax error: " + list[0].Msg})...)
		} else if err != nil {
			errs = append(errs, model.Error{Msg: err.Error()})
		}
	}
	return errs
}

var compilerLine = regexp.MustCompile(`(?m)^.*?\.go:(\d+):(\d+): (.*)$`)

// compilerErrors returns a file's syntax errors in the compiler's words, which
// users know and go/parser does not share, or else first.
func (p *Program) compilerErrors(path string, first model.Error) []model.Error {
	// The compiler deletes its output when it fails, so that must not be os.DevNull.
	temp, err := os.MkdirTemp("", "ecsgen")
	if err != nil {
		return []model.Error{first}
	}
	defer os.RemoveAll(temp)
	cmd := exec.Command("go", "tool", "compile", "-p=p", "-o="+filepath.Join(temp, "p.o"), path)
	cmd.Dir = p.cfg.Dir
	out, _ := cmd.CombinedOutput() // it is meant to fail
	var errs []model.Error
	for _, m := range compilerLine.FindAllStringSubmatch(string(out), -1) {
		line, _ := strconv.Atoi(m[1])
		col, _ := strconv.Atoi(m[2])
		errs = append(errs, model.Error{Pos: model.Pos{File: path, Line: line, Col: col}, Msg: strings.TrimSpace(m[3])})
	}
	// If it got as far as imports and names, the file is whole by its lights.
	if len(errs) == 0 || strings.Contains(string(out), "could not import") || strings.Contains(string(out), "undefined: ") {
		return []model.Error{first}
	}
	return errs
}

// Syntax returns the files to type-check for pkg: its sources or, if it uses
// cgo, what cgo makes of them.
func (p *Program) Syntax(pkg *Package) ([]*ast.File, error) {
	if !pkg.Cgo {
		return p.Parse(pkg.Sources...), nil
	}
	if pkg.Editable {
		p.hide(pkg.Dir) // the go command refuses assembly beside cgo
	}
	// With -trimpath the cache may answer with files whose //line directives
	// point into another copy of the package.
	listed, err := p.list("CompiledGoFiles,Error", "-compiled", "-trimpath=false", "--", pkg.Path)
	if err != nil {
		return nil, err
	}
	if len(listed) != 1 {
		return nil, errors.New("the go command does not know the package")
	}
	if listed[0].Error != nil {
		return nil, errors.New(listed[0].Error.String())
	}
	paths := listed[0].CompiledGoFiles
	for i, path := range paths {
		if !filepath.IsAbs(path) {
			paths[i] = filepath.Join(pkg.Dir, path)
		}
	}
	return p.Parse(paths...), nil
}

// ImportsOf returns the paths that the files import, sorted.
func ImportsOf(files []*ast.File) []string {
	var paths []string
	for _, f := range files {
		for _, spec := range f.Imports {
			paths = append(paths, ImportPath(spec))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// ImportPath returns the path that spec imports.
func ImportPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // a bad one is a syntax error
	return path
}
