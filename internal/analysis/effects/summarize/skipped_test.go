package summarize

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSkippingKeepsTheLanguageVersion(t *testing.T) {
	f, err := parser.ParseFile(token.NewFileSet(), "p.go", "package p\nfunc Skipped() {}", 0)
	require.NoError(t, err)
	info := &types.Info{FileVersions: map[*ast.File]string{f: "go1.21"}}
	p := &summarizer{Source: Source{Files: []*ast.File{f}, Info: info, Skipped: func(*ast.File, *ast.FuncDecl) bool { return true }}}
	files, _ := p.withoutSkipped()
	require.NotSame(t, f, files[0])
	assert.Equal(t, "go1.21", p.Info.FileVersions[files[0]])
	assert.Len(t, info.FileVersions, 1, "the caller's Info is as it was")
}
