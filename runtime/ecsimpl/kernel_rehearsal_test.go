package ecsimpl

import (
	"runtime/debug"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWhichBuildsRehearse(t *testing.T) {
	for setting, want := range map[string]bool{
		"-cover=true": true, "-gcflags=all=-N -l": true, "-gcflags=-l -N": true, "-gcflags=./...='-N'": true,
		"-race=true": false, "-gcflags=all=-l": false, "-gcflags=example.com/a-N=-m": false, "-ldflags=-N": false,
	} {
		key, value, _ := strings.Cut(setting, "=")
		assert.Equal(t, want, asksForRehearsal(debug.BuildSetting{Key: key, Value: value}), setting)
	}
}
