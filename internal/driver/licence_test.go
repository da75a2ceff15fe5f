package driver

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/internal/model"
)

func TestWhatMayStandAboveTheHeader(t *testing.T) {
	const header = "// " + model.Header + "\n\npackage game\n"
	for above, kept := range map[string]string{
		"":                            "",
		"\ufeff// A\r\n\r\n":          "// A\n\n",
		"/* A */ /* B\n */\n":         "/* A */ /* B\n */\n",
		"//go:build a\n\n/* A */\n":   "/* A */\n",
		"<<<<<<< HEAD\n// A\n\n":      "// A\n\n",
		"/*\n=======\nA\n*/\n":        "/*\n=======\nA\n*/\n",
		strings.Repeat("// A\n", 999): strings.Repeat("// A\n", 999),
	} {
		assert.True(t, ours([]byte(above+header)), above)
		assert.Equal(t, kept, string(aboveHeader([]byte(above+header))))
	}
	for _, above := range []string{"package game\n", "/*\n", "#include \"textflag.h\"\n", "// Not "} {
		assert.False(t, ours([]byte(above+header)), above)
	}
}

func TestALicenceStaysAComment(t *testing.T) {
	for text, want := range map[string]string{
		"A\r\n\r\n  B  \r\n":        "// A\n//\n//   B\n\n",
		"// A\n//\n//line x:1":      "// A\n//\n// line x:1\n\n",
		"/*\n * A\n *\n * B\n */\n": "// A\n//\n// B\n\n",
		"/* A */ var B /* */":       "// /* A */ var B /* */\n\n",
		"A\rvar B":                  "// A\n// var B\n\n",
		"    A\n    B\n":            "//     A\n//     B\n\n",
		"\n":                        "",
	} {
		l, err := parseLicence([]byte(text))
		assert.NoError(t, err)
		assert.Equal(t, want, string(l.comment("ecs_gen.go")))
	}
	for _, text := range []string{"+build ignore", "A\n" + model.Header, "\xff", "A\x00"} {
		_, err := parseLicence([]byte(text))
		assert.Error(t, err, text)
	}
}

func TestOnlyLayoutIsNoChange(t *testing.T) {
	const output = "package p\n\nimport (\n\tb \"a\"\n\t\"c\"\n)\n\n//go:embed x\nvar V = \"s\"\n"
	for edit, same := range map[[2]string]bool{
		{"b \"a\"\n\t\"c\"", "\"c\"\n\n\tb \"a\""}: true, {" = ", "=\n"}: true,
		{"b \"a\"\n\t\"c\"", "\"a\"\n\tb \"c\""}: false, {"\t\"c\"\n", ""}: false, {"embed x", "embed y"}: false, {`"s"`, `"t"`}: false,
	} {
		assert.Equal(t, same, sameOutput("ecs_gen.go", []byte(output), []byte(strings.Replace(output, edit[0], edit[1], 1))), edit)
	}
}
