package driver

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAVersionThatNoBuildHasCheckedIsNamed(t *testing.T) {
	t.Parallel()
	m := newUserModule(t, `
-- note/quiet.go --
//go:build !loud

package note

func Note() {}
-- note/loud.go --
//go:build loud

package note

var count int

func Note() { count++ }
-- client/client.go --
//go:build client

package client

import "game/note"

//ecs:system
func Send() { note.Note() }
-- logs/logs.go --
//go:build loud

package logs

import _ "game/note"

//ecs:system
func Flush() {}
`)
	warnings := func(patterns ...string) string {
		var text strings.Builder
		require.NoError(t, Generate(Options{Dir: m.dir, Patterns: patterns, Vet: true, Warnings: &text}, io.Discard))
		return text.String()
	}
	const want = "note/loud.go:7:1: warning: this version of Note, which a system calls, was not checked"

	// One build has the caller and another has the file, but none has both.
	m.write("client/doc.go", "package client\n")
	m.write("logs/doc.go", "package logs\n")
	assert.Contains(t, warnings("./..."), want)

	// The build that has both fails, for want of a module that may be there later.
	m.edit("client/client.go", "//go:build client\n", "")
	m.write("client/loud.go", "//go:build loud\n\npackage client\n\nimport _ \"example.com/missing\"\n")
	assert.Contains(t, warnings("./..."), want)
}

// An editor is a writer that makes an edit the first time that it is written to.
type editor struct{ edit func() }

func (e *editor) Write(text []byte) (int, error) {
	e.edit()
	e.edit = func() {}
	return len(text), nil
}

func TestAnEditDuringARunIsChecked(t *testing.T) {
	t.Parallel()
	m := newUserModule(t, `
-- game.go --
package game

var count int

//ecs:system
func Count() { _ = 0 }
`)
	progress := &editor{func() { m.edit("game.go", "_ = 0", "count++") }}
	assert.ErrorContains(t, Generate(Options{Dir: m.dir, Vet: true, Progress: progress}, io.Discard), "writes package variable count")
}
