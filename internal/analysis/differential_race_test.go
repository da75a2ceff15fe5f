package analysis_test

import (
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// scenarios are programs about hazards other than passing a reference on. Their choices make some harmless.
var scenarios = []string{
	// A parallel loop over two slices that other code may make one.
	`
type Cell# struct{ N int }

//ecs:resource
type Heat# struct{ Now, Next []Cell# }

//ecs:system«| exclusive»
func Diffuse#(h *Heat#, pool *job.Pool) {
	«job.For(pool, h.Next, 4, h, func(h *Heat#, first int, part []Cell#) {
		now := h.Now|job.For(pool, h.Next, 4, h.Now, func(now []Cell#, first int, part []Cell#) {|now := «h.Now|h.Now|slices.Clone(h.Now)»
	job.For(pool, h.Next, 4, struct{}{}, func(_ struct{}, first int, part []Cell#) {»
		for i := range part {
			part[i].N = now[(first+i+5)%len(now)].N + 1
		}
		pause()
	})
}

//ecs:system«| phase=post| exclusive»
func Commit#(h *Heat#) {
	«h.Now = h.Next|h.Next = h.Now[:16]|*h = Heat#{h.Next, h.Next}|h.Now, h.Next = h.Next, h.Now|copy(h.Now, h.Next)|h.Now = slices.Clone(h.Next)|old := h.Now; h.Now = h.Next; h.Next = old|h.Now = h.Next; h.Next = make([]Cell#, 16)»
}

func setup#(w *ecs.World) {
	cells := make([]Cell#, 16)
	*ecs.Resource[Heat#](w) = Heat#{cells, «cells|slices.Clone(cells)|make([]Cell#, 16)|make([]Cell#, 16)»}
}
`,
	// Memory that one function makes, and gives to two holders.
	`
type Cell# struct{ N int }

//ecs:resource
type Level# struct{ Tiles []Cell# }

//ecs:component
type Walker# struct {
	Tiles []Cell# «|` + "`ecs:\"owned\"`" + `»
	Steps int
}

type loader# struct{ cache map[string][]Cell# }

func (l *loader#) load(name string) []Cell# {
	if l.cache[name] == nil {
		l.cache[name] = make([]Cell#, 4)
	}
	return «l.cache[name]|l.cache[name]|slices.Clone(l.cache[name])»
}

var assets# = loader#{map[string][]Cell#{}}

var minimap# «= assets#.load("level")|[]Cell#; func init() { minimap# = assets#.load("level") }|= make([]Cell#, 4)»

//ecs:system
func Dig#(«l *Level#|l *Walker#») {
	l.Tiles[0].N++
	pause()
}

//ecs:resource
type Score# struct{ N int }

//ecs:system
func Map#(s *Score#) {
	s.N += minimap#[0].N
	pause()
}

func setup#(w *ecs.World) {
	tiles := «assets#.load("level")|make([]Cell#, 4); minimap# = tiles|make([]Cell#, 8); minimap# = tiles[«0|4»:]»
	ecs.Resource[Level#](w).Tiles = «tiles|tiles|slices.Clone(tiles)»
	ecs.SpawnN(w, 16, func(int) Walker# { return Walker#{Tiles: tiles} })
}
`,
	// A parallel loop that uses the world.
	`
//ecs:component
type Pos# struct{ X int }

//ecs:query
type Bodies# struct{ P «*|»Pos# }

//ecs:resource
type Sight# struct {
	Who  []ecs.Entity
	X    []int
	Hits int
}

//ecs:system
func Look#(w *ecs.World, pool *job.Pool) {
	s := ecs.Resource[Sight#](w)
	job.For(pool, s.X, 2, s.Who, func(who []ecs.Entity, first int, part []int) {
		«p, _ := ecs.Get[Pos#](w, who[first]); part[0] += p.X|part[0] += ecs.Mut[Pos#](w, who[first]).X|ecs.Mut[Pos#](w, who[0]).X++|for b := range NewBodies#Query(w).All() { part[0] += b.P.X }|ecs.Resource[Sight#](w).Hits++|part[0] += ecs.Resource[Sight#](w).Hits|part[0] += ecs.Resource[Sight#](w).X[0] + 1|ecs.Set(w, who[0], Pos#{first})»
		pause()
	})
}

func setup#(w *ecs.World) {
	s := ecs.Resource[Sight#](w)
	for i := range 16 {
		s.Who, s.X = append(s.Who, w.Spawn(Pos#{i})), append(s.X, 0)
	}
}
`,
	// Other loops, whose elements may point to one value.
	`
type Cell# struct{ N int }

type Agent# struct {
	Rank int
	Home *Cell#
}

//ecs:resource
type Crowd# struct {
	Agents  []Agent#
	Scratch []int
	Sum     int
	Index   job.Multimap
}

func (c *Crowd#) score(a Agent#) int {
	defer pause()
	«a.Home.N++|c.Scratch[0] = a.Rank|c.Scratch = append(c.Scratch[:0], a.Rank)|own := append(slices.Clip(c.Scratch), a.Rank); own[0]++|a.Rank++|»
	return a.Rank + a.Home.N
}

//ecs:system
func Survey#(c *Crowd#, pool *job.Pool) {
	«c.Sum += job.Reduce(pool, c.Agents, 2, struct{}{}, func(_ struct{}, _ int, part []Agent#) int { return c.score(part[0]) }, func(a, b int) int { return a + b })|job.For(pool, c.Agents, 2, struct{}{}, func(_ struct{}, _ int, part []Agent#) { part[0].Rank = c.score(part[0]) })|job.For(pool, make([]int, 16), 2, struct{}{}, func(_ struct{}, first int, part []int) { part[0] = c.score(c.Agents[first]) })»
}

func setup#(w *ecs.World) {
	c, home := ecs.Resource[Crowd#](w), &Cell#{}
	c.Scratch = make([]int, 1)
	for i := range 16 {
		c.Agents = append(c.Agents, Agent#{i, home})
	}
}
`,
	// A split system that reaches one value from each row or chunk.
	`
type Cell# struct{ N int }

//ecs:component «shared|chunk|enableable»
type Kind# struct{ Stats *Cell# }

//ecs:component
type Pos# struct{ X int }

//ecs:component
type Odd# struct{}

//ecs:resource
type Tally# struct {
	Seen []int
	Best *Cell#
}

func (t *Tally#) Merge(o Tally#) { t.Seen = append(t.Seen, o.Seen...) }

//ecs:resource
type Rules# struct{ Spare []int }

//ecs:system reduce=t
func Count#(p *Pos#, k Kind#, t *Tally#, rules Rules#) {
	«k.Stats.N++|t.Best = k.Stats; t.Best.N++|if t.Seen == nil { t.Seen = rules.Spare[:0] }|if t.Best != nil { t.Best.N++ }; t.Best = k.Stats|t.Best = new(*k.Stats); t.Best.N++|p.X += k.Stats.N|p.X += len(rules.Spare)»
	t.Seen = append(t.Seen, p.X)
	pause()
}

func setup#(w *ecs.World) {
	ecs.Resource[Rules#](w).Spare = make([]int, 16)
	orc := Kind#{&Cell#{}}
	for i := range 8 {
		w.Spawn(Pos#{i}, orc)
		w.Spawn(Pos#{i}, orc, Odd#{})
	}
}
`,
	// An entity that takes a list from another, and then changes its own.
	`
//ecs:buffer«| inline=2»
type Step# struct{ N int }

//ecs:component
type Plan# struct {
	Steps []Step# ` + "`ecs:\"owned\"`" + `
}

//ecs:query
type Walkers# struct {
	Plan  *Plan#
	Route *ecs.Buffer[Step#]
}

//ecs:system«| phase=startup| exclusive»
func Follow#(q Walkers#Query) {
	var ahead Walkers#
	for w := range q.All() {
		if ahead.Plan != nil {
			«*w.Plan = *ahead.Plan|w.Plan.Steps = ahead.Plan.Steps[1:]|*w.Route = *ahead.Route|w.Plan.Steps = ahead.Route.Items()|w.Plan.Steps = append(ahead.Plan.Steps[:0], Step#{1})|*w.Plan, *ahead.Plan = *ahead.Plan, *w.Plan|*w.Route, *ahead.Route = *ahead.Route, *w.Route|w.Plan.Steps = append(w.Plan.Steps[:0], ahead.Plan.Steps...)|w.Route.Clear(); w.Route.Append(ahead.Plan.Steps...)|w.Plan.Steps, ahead.Plan.Steps = ahead.Plan.Steps, nil»
		}
		ahead = w
	}
}

//ecs:system
func Walk#(p *Plan#, route *ecs.Buffer[Step#]) {
	for i := range p.Steps {
		p.Steps[i].N++
	}
	route.Set(0, Step#{route.At(0).N + 1})
	pause()
}

func setup#(w *ecs.World) {
	for range 16 {
		w.Spawn(Plan#{make([]Step#, 80)}, ecs.BufferOf(Step#{1}, Step#{2}, Step#{3}))
	}
}
`,
	// An atomic counter, and a read of it.
	`
//ecs:component
type Pos# struct{ X int }

//ecs:component
type Label# struct{ Busy bool }

var stats# «struct{ Alive, Limit int64 }|= new(struct{ Alive, Limit int64 })»

//ecs:system«| serial| phase=post»
func Count#(p *Pos#) {
	«atomic.AddInt64(&stats#.Alive, 1)|atomic.StoreInt64(&stats#.Alive, 1)|func(n *int64) { atomic.AddInt64(n, 1) }(&stats#.Alive)»
	pause()
}

//ecs:system«|| exclusive»
func Show#(l *Label#) {
	«l.Busy = stats#.Alive > 1e9|n := &stats#.Alive; l.Busy = *n > 1e9|l.Busy = fmt.Sprint(stats#) == ""|l.Busy = atomic.LoadInt64(&stats#.Alive) > 1e9|l.Busy = stats#.Limit > 0»
	pause()
}

func setup#(w *ecs.World) {
	for range 16 {
		w.Spawn(Pos#{}, Label#{})
	}
}
`,
	// A closure, method value or interface over a resource.
	`
//ecs:resource
type Camera# struct{ X int }

func (c *Camera#) left() int { return c.X }

//ecs:component
type Screen# struct{ X int }

var (
	offset# = func() int { return 0 }
	view#   interface{ left() int } = &Camera#{}
)

//ecs:system«||| phase=post»
func Pan#(c *Camera#) {
	c.X++
	pause()
}

//ecs:system
func Project#(s *Screen#«||, _ Camera#») {
	s.X += offset#() + view#.left()
	pause()
}

func setup#(w *ecs.World) {
	camera := «ecs.Resource[Camera#](w)|ecs.Resource[Camera#](w)|ecs.Resource[Camera#](w)|new(*ecs.Resource[Camera#](w))»
	«offset# = func() int { return camera.X }|offset# = camera.left|view# = camera|x := &camera.X; offset# = func() int { return *x }|x := camera.X; offset# = func() int { return x }»
	ecs.SpawnN(w, 16, func(int) Screen# { return Screen#{} })
}
`,
	// A logger that writes into a resource. The analyzer does not see through other standard
	// writers, or an unnamed struct that embeds one (see its limits), so those are left out.
	`
//ecs:resource transient // some records hold the time
type Console# struct{ Text bytes.Buffer }

type prefixed# struct{ io.Writer }

//ecs:component
type Label# struct{ Empty bool }

var logger# = log.New(io.Discard, "", 0)

//ecs:system
func Chatter#(_ ecs.Time) {
	logger#.«Print|Println|Printf»("hello")
	pause()
}

//ecs:system readonly=c«||| phase=post»
func Show#(l *Label#, c *Console#) {
	l.Empty = c.Text.Len() < 0
	pause()
}

func setup#(w *ecs.World) {
	text := «&ecs.Resource[Console#](w).Text|&ecs.Resource[Console#](w).Text|new(bytes.Buffer)»
	«logger#.SetOutput(text)|logger# = log.New(text, "", 0)|logger#.SetOutput(io.MultiWriter(text))|logger#.SetOutput(bufio.NewWriterSize(text, 1))|logger# = slog.NewLogLogger(slog.NewTextHandler(text, nil), slog.LevelInfo)|logger#.SetOutput(prefixed#{text})»
	ecs.SpawnN(w, 16, func(int) Label# { return Label#{} })
}
`,
	// What a trusted function or an atomic pointer hands out.
	`
//ecs:component
type Pos# struct{ X int }

type Mesh# struct{ Uses int }

var (
	mu#      sync.Mutex
	meshes#  = map[string]*Mesh#{"orc": {}}
	current# atomic.Pointer[Mesh#]
)

//ecs:trust guarded by mu
func mesh#(name string) *Mesh# {
	mu#.Lock()
	defer mu#.Unlock()
	return «meshes#[name]|meshes#[name]|new(*meshes#[name])»
}

//ecs:system
func Draw#(p *Pos#) {
	m := «mesh#("orc")|mesh#("orc")|current#.Load()»
	«m.Uses++|*m = Mesh#{p.X}|p.X += m.Uses|own := *m; own.Uses++; p.X += own.Uses»
	pause()
}

func setup#(w *ecs.World) {
	current#.Store(&Mesh#{})
	ecs.SpawnN(w, 16, func(i int) Pos# { return Pos#{i} })
}
`,
	// Standard functions that do more than their names say.
	`
//ecs:component
type Pos# struct{ X int }

type sink# struct{ n *int }

func (s sink#) Write(p []byte) (int, error)       { return len(p), nil }
func (s sink#) WriteString(p string) (int, error) { «*s.n++|*s.n++|»; return len(p), nil }

var (
	out#     = sink#{new(int)}
	packet#  = []byte("12345678")
	reader#  = bytes.NewReader(packet#)
	history# ring.Ring
)

//ecs:system
func Say#(p *Pos#) {
	«io.WriteString(out#, "x")|io.Copy(out#, strings.NewReader("x"))|fmt.Fprint(out#, p.X)|io.Copy(out#, bytes.NewReader(packet#))|bytes.NewBuffer(packet#[:0]).WriteByte('x')|bytes.NewBuffer(bytes.Clone(packet#)).WriteByte('x')|reader#.Seek(1, io.SeekStart)|p.X += reader#.Len()|p.X += history#.Len()|fmt.Append(packet#[:0], p.X)»
	pause()
}

func setup#(w *ecs.World) { ecs.SpawnN(w, 16, func(i int) Pos# { return Pos#{i} }) }
`,
}

func randomProgram(random *rand.Rand) string {
	if *synchronised || random.IntN(5) == 0 {
		return pick(random, syncScenarios...)
	}
	if random.IntN(10) < 4 {
		return pick(random, scenarios...)
	}
	return randomSharing(random)
}

// programFunc matches the functions of a random program in a stack trace.
var programFunc = regexp.MustCompile(`main\.[A-Z]\w+`)

// observeRaces runs each program under the race detector, on one worker and on several.
func observeRaces(m module, count int) []string {
	m.run(nil, "go", "build", "-race", "-gcflags=-N -l", "-ldflags=-w", "-o", "batch.exe", ".")
	harms := make([]string, count)
	for i := range harms {
		harms[i] = observeRace(m, strconv.Itoa(i))
	}
	return harms
}

func observeRace(m module, program string) (harm string) {
	// On one thread the workers take turns at each pause, however busy the machine is.
	env := []string{"GOMAXPROCS=1", "GORACE=halt_on_error=1 atexit_sleep_ms=0"}
	want, err := m.try(env, "./batch.exe", "1", program)
	if err != nil && strings.Contains(want, "ctx overlaps the slice") {
		return "job.For stops it"
	}
	require.NoError(m, err, "program %s: %s", program, want)
	for _, workers := range []string{"4", "8"} {
		got, err := m.try(env, "./batch.exe", workers, program)
		switch {
		case strings.Contains(got, "WARNING: DATA RACE"):
			return "it races in " + strings.Join(programFunc.FindAllString(got, -1), ", ")
		case err != nil:
			return "it fails on " + workers + " workers:\n" + got
		case got != want:
			return "its checksum differs on " + workers + " workers"
		}
	}
	return ""
}

// TestDifferentialRaces holds that each random program that races, or whose
// world depends on the number of workers, was refused.
func TestDifferentialRaces(t *testing.T) {
	m := newModule(t)
	m.write("main.go", "package main\n\nfunc main() {}\n")
	if out, err := m.try(nil, "go", "run", "-race", "."); err != nil {
		t.Skipf("the race detector cannot run here: %s", out)
	}
	compare(t, judgePrograms(t, programCount(batchSize), "", randomProgram, observeRaces))
}
