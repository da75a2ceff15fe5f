package analysis_test

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/driver"
	"github.com/ecsgen/ecsgen/internal/model"
)

// TestBackgroundWorkThatMayBeHarmless has whole programs, since a verdict depends on who else may wait.
func TestBackgroundWorkThatMayBeHarmless(t *testing.T) {
	const declarations = `
import ("context"; "sync"; "sync/atomic"; "` + model.JobPath + `")

var _ context.Context

//ecs:component
type Heat struct{ Now, Next int }

//ecs:resource transient
type Work struct { Job job.Handle; Group sync.WaitGroup; Done chan bool; Count atomic.Int64 }
`
	system := func(name, body string) string {
		return "\n//ecs:system exclusive\nfunc " + name + "(h *Heat, w *Work, pool *job.Pool) { " + body + " }\n"
	}
	job, group := system("Start", "w.Job = pool.Schedule(func() { h.Now++ })"), system("Start", "w.Group.Go(func() { h.Now++ })")
	reader := system("Start", "w.Job = pool.Schedule(func() { println(h.Now) })") + system("Poll", "if w.Job.Done() { h.Next++ }")
	const accepted, warned, refused = "accepted", "warned", "refused"
	programs := map[string]struct{ pkg, code, want string }{
		"stalls":     {"main", job + system("Join", "if !w.Job.Done() { h.Next++ }; w.Job.Wait()"), accepted},
		"spins":      {"main", job + system("Join", "for !w.Job.Done() {}"), accepted},
		"asks":       {"main", system("Start", "w.Job = pool.Schedule(func() { h.Now++ }); w.Job.Wait(); println(w.Job.Done())"), accepted},
		"polls":      {"main", job + system("Join", "if !w.Job.Done() { return }; w.Job.Wait()"), refused},
		"forgets":    {"main", job, refused},
		"library":    {"sim", job, warned},
		"overlaps":   {"main", system("Start", "w.Job.Wait(); w.Job = pool.Schedule(func() { h.Now++ })"), warned},
		"between":    {"main", group + "func main() { for { new(Work).Group.Wait() } }", warned},
		"shutdown":   {"main", group + "func main() { new(Work).Group.Wait() }", refused},
		"receives":   {"main", system("Start", "done := w.Done; pool.Schedule(func() { h.Now++; done <- true })") + system("Join", "<-w.Done"), warned},
		"reads":      {"main", reader, warned},
		"readsracy":  {"main", reader + system("Warm", "h.Now++"), refused},
		"cancelable": {"main", system("Start", "_, cancel := context.WithCancel(context.Background()); defer cancel(); go w.Count.Add(1)"), warned},
	}
	m := newModule(t)
	for dir, p := range programs {
		if p.pkg == "main" && !strings.Contains(p.code, "func main") {
			p.code += "func main() {}"
		}
		m.write(dir+"/p.go", "package "+p.pkg+declarations+p.code+"\n")
	}
	var warnings strings.Builder
	err := driver.Generate(driver.Options{Dir: m.dir, Patterns: []string{"./..."}, Vet: true, Warnings: &warnings}, io.Discard)
	require.Error(t, err)
	for dir, p := range programs {
		says := func(text string) bool {
			return regexp.MustCompile(`\b` + dir + `.p.go:.* system Start hands `).MatchString(text)
		}
		assert.Equal(t, p.want == refused, says(err.Error()), "%s is refused", dir)
		assert.Equal(t, p.want == warned, says(warnings.String()), "%s is warned", dir)
	}
}
