package librarytest

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	_ "github.com/hajimehoshi/ebiten/v2/audio"   // for go.mod to have what the page imports
	_ "github.com/hajimehoshi/ebiten/v2/text/v2" // and what the assumptions name
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// importPaths has the packages that the page's snippets name.
var importPaths = []string{
	"image",
	"github.com/hajimehoshi/ebiten/v2/audio",
	"github.com/hajimehoshi/ebiten/v2",
	"github.com/prometheus/client_golang/prometheus",
	"github.com/ecsgen/ecsgen/runtime/ecs",
	"go.uber.org/zap",
}

// TestManual runs ecsgen on each snippet of the page on libraries, with the first.
func TestManual(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```([a-z ]*)\n(.*?)```").FindAllStringSubmatch(read(t, "../../docs/libraries.md"), -1)
	require.Greater(t, len(blocks), 5)
	root := newModule(t)
	for i, block := range blocks {
		info, text := block[1], block[2]
		if i == 0 || !strings.HasPrefix(info, "go") {
			continue
		}
		directives, body, found := strings.Cut(text, "package main\n")
		if !found {
			directives, body = "", text
		}
		imports := ""
		for _, path := range importPaths {
			if strings.Contains(body, filepath.Base(strings.TrimSuffix(path, "/v2"))+".") {
				imports += fmt.Sprintf("import %q\n", path)
			}
		}
		dir := filepath.Join(root, fmt.Sprint("snippet", i))
		write(t, filepath.Join(dir, "main.go"), directives+"package main\n\n"+imports+"\n"+body+"\nfunc main() {}\n")
		write(t, filepath.Join(dir, "position.go"), "package main\n\n"+blocks[0][2])
		list := findings(t, dir)
		if info == "go" {
			assert.Empty(t, list, text)
		} else if assert.Len(t, list, 1, text) {
			assert.Equal(t, blocks[i+1][2], fmt.Sprintf("%s: %s\n", list[0].Pos, list[0].Msg))
		}
	}
}
