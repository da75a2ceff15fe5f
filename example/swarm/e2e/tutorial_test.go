// Package e2e tests the game and the tutorial from outside, as their users meet them.
package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// fence matches a code block: its language, the word after that, and its body.
var fence = regexp.MustCompile("(?ms)^```(\\w*) ?(\\S*)\n(.*?)^```$")

// TestTutorial does what the page says. It saves each Go block under the name
// that its fence gives, runs each sh block, and looks for each text block in
// the output of the command before.
func TestTutorial(t *testing.T) {
	root, err := filepath.Abs("../../..")
	require.NoError(t, err)
	page, err := os.ReadFile(filepath.Join(root, "docs", "tutorial.md"))
	require.NoError(t, err)

	// With the game's checksums, the go command need not ask the checksum database.
	dir := t.TempDir()
	sums, err := os.ReadFile("../go.sum")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go.sum"), sums, 0o666))

	var output []byte
	for _, block := range fence.FindAllStringSubmatch(string(page), -1) {
		switch language, word, body := block[1], block[2], block[3]; language {
		case "go":
			require.NotEmpty(t, word, "a Go block needs a file name:\n%s", body)
			require.NoError(t, os.WriteFile(filepath.Join(dir, word), []byte(body), 0o666))
		case "sh":
			for line := range strings.Lines(body) {
				args := strings.Fields(line)
				for i := range args {
					args[i] = strings.ReplaceAll(args[i], "/path/to/ecsgen", root)
				}
				cmd := exec.Command(args[0], args[1:]...)
				cmd.Dir = dir
				output, err = cmd.CombinedOutput()
				require.Equal(t, word == "fails", err != nil, "%s%v\n%s", line, err, output)
			}
		case "text":
			require.Contains(t, string(output), body)
		default:
			require.Fail(t, "a block of unknown kind", block[0])
		}
	}
	built, err := filepath.Glob(filepath.Join(dir, "bounce*"))
	require.NoError(t, err)
	require.Len(t, built, 1, "the page ends with a program")
}
