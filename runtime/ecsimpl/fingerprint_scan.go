package ecsimpl

import (
	"crypto/sha256"
	"encoding/hex"
	"go/build/constraint"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// A sourceFile is what a fingerprint takes from a Go file.
type sourceFile struct {
	digest     []byte
	constraint string // as a //go:build expression; "" for every build
	imports    []string
}

// A fileScan reduces a file to its tokens and directives. It leaves out comments, all that
// gofmt or a checkout changes, and the numbers in package-level constants, which people tune.
// A 0 counts even there, as the analyzer's verdict may rest on an empty slice or on a loop's start.
// It also leaves out the strings and numbers that a generator's output gives to constants and variables, such as a date.
type fileScan struct {
	sourceFile
	text    []byte
	specs   []string    // the imports, each with its name
	spec    string      // the one so far
	section token.Token // the keyword of the present package-level declaration, if any
	depth   int         // of brackets
	pending token.Token // a comma or semicolon, which counts unless a bracket closes next

	inBody, generated, directives, declares bool
	inFunc                                  bool // the present declaration has had the word func
	everyLiteral                            bool // no number or string is left out
}

// scanFile reports false for a file that is no part of a fingerprint: ecsgen's output,
// and one that declares nothing or is never built.
func scanFile(name string, text []byte) (sourceFile, bool) {
	if strings.HasPrefix(name, "ecs_") && HeaderOffset(text) >= 0 {
		return sourceFile{}, false
	}
	var f fileScan
	f.scan(text)
	counts := (f.directives || f.declares) && f.constraint != "ignore"
	terms := platformIn(name)
	if f.constraint != "" && len(terms) > 0 {
		terms = append(terms, "("+f.constraint+")")
	} else if f.constraint != "" {
		terms = append(terms, f.constraint)
	}
	f.constraint = strings.Join(terms, " && ")
	return f.sourceFile, counts
}

// CodeHash digests a Go file that a kernel is made from, less its comments and all that gofmt or goimports changes.
func CodeHash(text []byte) string {
	f := fileScan{everyLiteral: true}
	f.scan(text)
	sum := sha256.Sum256(append(f.digest, f.constraint...))
	return hex.EncodeToString(sum[:])
}

func (f *fileScan) scan(text []byte) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, scanner.ScanComments)
	f.text = make([]byte, 0, len(text))
	for _, tok, lit := s.Scan(); tok != token.EOF; _, tok, lit = s.Scan() {
		if tok == token.COMMENT {
			f.comment(lit)
		} else {
			f.token(tok, lit)
		}
	}
	slices.Sort(f.imports)
	slices.Sort(f.specs)
	sum := sha256.Sum256(append(f.text, strings.Join(slices.Compact(f.specs), "\n")...))
	f.digest = sum[:]
}

func (f *fileScan) comment(text string) {
	switch {
	case strings.HasPrefix(text, "//ecs:"):
		f.directives = true
		f.separate()
		f.write(strings.Join(strings.Fields(text), ""))
	case f.inBody:
	case constraint.IsGoBuild(text):
		if expr, err := constraint.Parse(text); err == nil {
			f.constraint = expr.String()
		}
	case strings.HasPrefix(text, "// Code generated ") && strings.HasSuffix(text, " DO NOT EDIT."):
		f.generated = true
	}
}

func (f *fileScan) token(tok token.Token, lit string) {
	f.inBody = true
	if f.section == token.ILLEGAL {
		f.section, f.inFunc = tok, false
		f.declares = f.declares || tok != token.PACKAGE
	}
	stamp := f.generated && !f.everyLiteral && !f.inFunc && (f.section == token.CONST || f.section == token.VAR)
	switch tok {
	case token.FUNC:
		f.inFunc = true
	case token.STRING:
		if stamp && len(lit) > len(`""`) {
			lit = ""
		}
	case token.LPAREN, token.LBRACK, token.LBRACE:
		f.depth++
	case token.RPAREN, token.RBRACK, token.RBRACE:
		f.depth, f.pending = f.depth-1, token.ILLEGAL
	case token.INT, token.FLOAT, token.IMAG:
		lit = strings.ToLower(lit)
		if (stamp || f.section == token.CONST && !f.everyLiteral) && lit != "0" {
			lit = ""
		}
	}
	switch {
	case f.section == token.IMPORT:
		f.importToken(tok, lit)
	case tok == token.SEMICOLON || tok == token.COMMA:
		f.pending = tok
	case lit == "":
		f.separate()
		f.write(tok.String())
	default:
		f.separate()
		f.write(lit)
	}
	if tok == token.SEMICOLON && f.depth == 0 {
		f.section = token.ILLEGAL
	}
}

func (f *fileScan) importToken(tok token.Token, lit string) {
	switch tok {
	case token.IDENT, token.PERIOD:
		f.spec = tok.String() + lit
	case token.STRING:
		path := strings.Trim(lit, "\"`")
		f.imports, f.specs, f.spec = append(f.imports, path), append(f.specs, f.spec+" "+path), ""
	}
}

func (f *fileScan) separate() {
	if f.pending != token.ILLEGAL {
		f.write(f.pending.String())
		f.pending = token.ILLEGAL
	}
}

func (f *fileScan) write(word string) { f.text = append(append(f.text, word...), 0) }

// The names that go/build knows in a file's name. Asking that package would link Go's parser into every program.
const (
	systems       = " aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9 solaris wasip1 windows zos "
	architectures = " 386 amd64 arm arm64 loong64 mips mipsle mips64 mips64le ppc64 ppc64le riscv64 s390x sparc64 wasm "
)

// platformIn returns the system and the architecture in a name such as a_linux_amd64.go.
func platformIn(name string) (tags []string) {
	stem, _, _ := strings.Cut(name, ".")
	parts := strings.Split(stem, "_")[1:]
	for _, known := range []string{architectures, systems} {
		if n := len(parts) - 1; n >= 0 && strings.Contains(known, " "+parts[n]+" ") {
			tags, parts = slices.Insert(tags, 0, parts[n]), parts[:n]
		}
	}
	return tags
}
