package driver

import (
	"bytes"
	"errors"
	"fmt"
	"go/build/constraint"
	"go/format"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ecsgen/ecsgen/internal/model"
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
	"github.com/ecsgen/ecsgen/templates"
)

// A licence is the lines of text that stand in comments above the header of an output.
// The output is made without it, and gets it only when it is compared with the disk.
type licence []string

// withLicence returns an output as it is to be on disk. It has the licence that -header gives
// its package or else, untouched, the comments above old. A new file takes after its package's others.
func (r *run) withLicence(path string, data, old []byte) ([]byte, error) {
	above := aboveHeader(old)
	if file := r.licenceFile(filepath.Dir(path)); file != "" {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, fmt.Errorf("-header: %w; name a file that holds the text", err)
		}
		l, err := parseLicence(text)
		if err != nil {
			return nil, fmt.Errorf("-header: %s %w", r.short(file), err)
		}
		above = l.comment(path)
	} else if len(old) == 0 {
		sibling, _ := os.ReadFile(filepath.Join(filepath.Dir(path), templates.FileName)) // there may be none
		if l, err := parseLicence(aboveHeader(sibling)); err == nil {
			above = l.comment(path)
		}
	}
	data = slices.Concat(above, data)
	if bytes.Contains(above, []byte("/*")) && strings.HasSuffix(path, ".go") {
		return format.Source(data) // gofmt wants the //go:build line above such a comment
	}
	return data, nil
}

// licenceFile returns the file that holds the licence of the package in dir, or "". The flag is for
// the named packages and for those with no //go:generate line for ecsgen, so that no two lines undo each other.
func (r *run) licenceFile(dir string) string {
	for _, b := range r.builds {
		p := b.prog.InDir(dir)
		if p == nil {
			continue
		}
		if u := b.units[p.Path]; u != nil && u.from != nil {
			p = u.from.Package
		}
		own := b.ownLines(p)
		if r.Header != "" && (p.Named || own == nil) {
			return absolute(r.Dir, r.Header)
		}
		for _, line := range own {
			if file := line.flags["header"]; file != "" {
				return absolute(p.Dir, filepath.FromSlash(file))
			}
		}
	}
	return ""
}

// notLicence matches what else may be above a header: a conflict marker, or the line that gofmt has moved there.
// It also matches whole comments, in its group, so that nothing is taken out of one.
var notLicence = regexp.MustCompile(`(?m)^(?:<{7}|\|{7}|={7}|>{7})(?: .*)?\n|^//go:build .*\n+|(//.*|/\*(?s:.*?)\*/)`)

// aboveHeader returns the comments that someone has put above the header of an output.
func aboveHeader(output []byte) []byte {
	output = plainText(output)
	above := notLicence.ReplaceAll(output[:max(ecsimpl.HeaderOffset(output), 0)], []byte("$1"))
	return bytes.TrimLeft(above, " \t\n")
}

// plainText undoes what a checkout or an editor on Windows does to a file.
func plainText(data []byte) []byte {
	return bytes.ReplaceAll(bytes.TrimPrefix(data, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
}

// parseLicence takes plain text, or text that is in Go's comments already.
func parseLicence(data []byte) (licence, error) {
	text := strings.ReplaceAll(string(plainText(data)), "\r", "\n")
	if !utf8.ValidString(text) || strings.ContainsAny(text, "\x00\ufeff") {
		return nil, errors.New("is not text that a Go file can hold; save it as UTF-8")
	}
	mark := regexp.MustCompile(`^\s*// ?`)
	if inner, ok := strings.CutPrefix(strings.TrimSpace(text), "/*"); ok && strings.HasSuffix(inner, "*/") && strings.Count(inner, "*/") == 1 {
		text, mark = strings.TrimSuffix(inner, "*/"), regexp.MustCompile(`^\s*\*(?: |$)`)
	}
	var l licence
	for line := range strings.Lines(strings.TrimLeft(strings.TrimRight(text, " \t\n"), "\n")) {
		line = strings.TrimRight(mark.ReplaceAllString(strings.TrimSuffix(line, "\n"), ""), " \t")
		if constraint.IsPlusBuild("// "+line) || strings.TrimSpace(line) == model.Header {
			return nil, fmt.Errorf("has the line %q, which tools would obey even in a comment; remove it", line)
		}
		l = append(l, line)
	}
	return l, nil
}

// comment returns l in the syntax of a file. The space after each mark keeps a line from being a directive.
func (l licence) comment(path string) []byte {
	if len(l) == 0 {
		return nil
	}
	mark := "//"
	if strings.HasSuffix(path, ".mmd") {
		mark = "%%"
	}
	var b bytes.Buffer
	for _, line := range l {
		if line == "" && mark == "%%" {
			b.WriteString("\n") // Mermaid takes a bare mark for a node
		} else {
			fmt.Fprintln(&b, strings.TrimSpace(mark+" "+line))
		}
	}
	return append(b.Bytes(), '\n')
}
