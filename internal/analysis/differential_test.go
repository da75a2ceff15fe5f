package analysis_test

// The differential tests make random programs and run them. Each program that
// does harm when it runs must have been refused by the analyzer.

import (
	"cmp"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	programs = flag.Int("programs", 0, "how many random programs each differential test makes; 0 is a few")
	seed     = flag.Uint64("seed", 1, "the seed of the differential tests")
	refusals = flag.Bool("refusals", false, "log the harmless programs that the differential tests see refused")
)

func programCount(usual int) int { return cmp.Or(*programs, usual) }

func pick[T any](random *rand.Rand, list ...T) T { return list[random.IntN(len(list))] }

var innermostChoice = regexp.MustCompile(`«[^«»]*»`)

// choose replaces each «a|b|c» in text by one of its alternatives. They may nest.
func choose(random *rand.Rand, text string) string {
	for innermostChoice.MatchString(text) {
		text = innermostChoice.ReplaceAllStringFunc(text, func(choice string) string {
			return pick(random, strings.Split(strings.Trim(choice, "«»"), "|")...)
		})
	}
	return text
}

// An outcome is what the analyzer and a real run made of one program.
type outcome struct {
	source  string
	refusal string // a finding, or empty if the program was accepted
	harm    string // what the run showed, or empty
}

// compare fails for each harmful program that was accepted. It also fails if the
// runs showed so little harm, or the analyzer refused so much, that this is no test.
func compare(t *testing.T, outcomes []outcome) {
	t.Helper()
	var harmful, missed, refused int
	for _, o := range outcomes {
		switch {
		case o.harm != "":
			harmful++
			if o.refusal == "" {
				missed++
				t.Errorf("accepted, but %s\n%s", o.harm, o.source)
			}
		case o.refusal != "":
			refused++
			if *refusals {
				t.Logf("harmless, but refused: %s\n%s", o.refusal, o.source)
			}
		}
	}
	harmless := len(outcomes) - harmful
	t.Logf("%d programs: of the %d harmful ones, %d were accepted; of the %d harmless ones, %d were refused", len(outcomes), harmful, missed, harmless, refused)
	assert.Greater(t, harmful, len(outcomes)/5, "too few programs did harm")
	assert.Less(t, refused, harmless/2, "too many harmless programs were refused")
}

// try runs a command in the module, with more environment variables.
func (m module) try(env []string, words ...string) (output string, err error) {
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Env = m.dir, append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// run is try for a command that must succeed.
func (m module) run(env []string, words ...string) string {
	m.Helper()
	out, err := m.try(env, words...)
	require.NoError(m, err, "%s\n%s", words, out)
	return out
}
