package driver

import (
	"bytes"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// sameOutput reports whether two versions of a file differ only as a formatter may make them: in
// a Go file's layout, and in the order and groups of its imports, which goimports -local changes.
func sameOutput(path string, a, b []byte) bool {
	if bytes.Equal(a, b) {
		return true
	}
	if !strings.HasSuffix(path, ".go") {
		return false
	}
	tokensA, okA := layoutFree(a)
	tokensB, okB := layoutFree(b)
	return okA && okB && slices.Equal(tokensA, tokensB)
}

// layoutFree returns a Go file's tokens and comments, followed by its imports, sorted. It reports false for a bad token.
func layoutFree(text []byte) (tokens []string, ok bool) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, scanner.ScanComments)
	var imports []string
	name, importing, grouped := "", false, false
	for _, tok, lit := s.Scan(); tok != token.EOF; _, tok, lit = s.Scan() {
		switch {
		case tok == token.IMPORT:
			importing = true
		case importing && tok == token.STRING:
			imports, name = append(imports, name+lit), ""
		case importing && (tok == token.LPAREN || tok == token.RPAREN):
			grouped = tok == token.LPAREN
		case importing && tok == token.SEMICOLON:
			importing = grouped
		case importing && tok != token.COMMENT:
			name += tok.String() + lit
		case tok == token.SEMICOLON || lit == "":
			tokens = append(tokens, tok.String())
		default:
			tokens = append(tokens, lit)
		}
	}
	slices.Sort(imports)
	return append(tokens, imports...), s.ErrorCount == 0
}
