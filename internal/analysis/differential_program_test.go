package analysis_test

import (
	"fmt"
	"go/format"
	"math/rand/v2"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/model"
)

// batchSize is how many whole programs are run from one package main, which
// costs one run of the compiler and the linker.
const batchSize = 50

// A generator returns a whole program without its package clause and imports. The
// text may hold choices. Each name that it declares ends in #, and it has a
// func setup#(w *ecs.World).
type generator func(*rand.Rand) string

// An oracle runs the count programs of a generated module, and says for each what harm it did, if any.
type oracle func(m module, count int) []string

// judgePrograms analyzes and runs random whole programs, under a schedule with the given options.
// Each is analyzed as a package of its own, so that no finding can be due to another.
func judgePrograms(t *testing.T, count int, options string, generate generator, observe oracle) []outcome {
	random := rand.New(rand.NewPCG(*seed, 0))
	outcomes := make([]outcome, count)
	for batch := range slices.Chunk(outcomes, batchSize) {
		apart, together := newModule(t), newModule(t)
		byDir := map[string]*outcome{}
		var cases strings.Builder
		for i := range batch {
			text, dir := choose(random, generate(random)), fmt.Sprint("program", i)
			batch[i].source = programFile(t, text, i)
			byDir[dir] = &batch[i]
			apart.write(dir+"/program.go", batch[i].source)
			apart.write(dir+"/main.go", fmt.Sprintf(mainFile, options, model.Module, setupCase(i)))
			// The programs share no type or variable, and each one's systems are
			// neighbours in the schedule. So none orders the systems of another.
			text = strings.ReplaceAll(text, "//ecs:system", "//ecs:system if=chosen#")
			together.write(dir+".go", programFile(t, fmt.Sprintf("%s\nfunc chosen#() bool { return program == %d }\n", text, i), i))
			cases.WriteString(setupCase(i))
		}
		for _, e := range apart.findings("./...") {
			require.Contains(t, byDir, filepath.Dir(e.Pos.File), e.Error())
			byDir[filepath.Dir(e.Pos.File)].refusal = e.Error()
		}
		together.write("main.go", fmt.Sprintf(mainFile, options, model.Module, cases.String()))
		together.generate()
		for i, harm := range observe(together, len(batch)) {
			batch[i].harm = harm
		}
	}
	return outcomes
}

func setupCase(number int) string { return fmt.Sprintf("\tcase %d:\n\t\tsetup_%[1]d(w)\n", number) }

var importable = []string{
	"bufio", "bytes", "cmp", "container/ring", "fmt", "io", "iter", "log", "log/slog", "maps", "math", "math/cmplx", "slices", "strings", "sync", "sync/atomic",
	model.Module + "/runtime/ecs", model.Module + "/runtime/job", model.Module + "/runtime/num",
}

// programFile makes a file of a generator's text, for the program with that number in its batch.
func programFile(t *testing.T, text string, number int) string {
	var imports string
	for _, pkg := range importable {
		if strings.Contains(text, path.Base(pkg)+".") {
			imports += fmt.Sprintf("%q\n", pkg)
		}
	}
	text = fmt.Sprintf("package main\n\nimport (\n%s)\n%s", imports, strings.ReplaceAll(text, "#", fmt.Sprint("_", number)))
	source, err := format.Source([]byte(text))
	require.NoError(t, err, text)
	return string(source)
}

// mainFile takes a number of workers and the numbers of programs, and prints a checksum for each.
const mainFile = `//ecs:schedule Schedule %s
package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"strconv"
	"time"

	"%s/runtime/ecs"
)

var program int

func main() {
	workers, _ := strconv.Atoi(os.Args[1])
	for _, number := range os.Args[2:] {
		program, _ = strconv.Atoi(number)
		play(workers)
	}
}

func play(workers int) {
	w := ecs.NewWorld()
	switch program {
%s	}
	app, err := ecs.NewApp(w, Schedule, ecs.Workers(workers))
	if err != nil {
		panic(err)
	}
	defer app.Close()
	for range 4 {
		if err := app.Update(time.Second / 60); err != nil {
			panic(err)
		}
	}
	fmt.Println(w.Checksum())
}

// pause stands for a system's other work. Without it, one worker would finish
// a world this small before the next had started. A few pauses are long.
//
//ecs:trust it touches nothing of the program's
func pause() {
	for range max(1, 64>>rand.IntN(24)) {
		runtime.Gosched()
	}
}
`
