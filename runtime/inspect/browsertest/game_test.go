package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/inspect"
)

// A game is an app that runs frames on a goroutine of its own.
type game struct {
	app    *ecs.App
	idle   bool        // belongs to the game's goroutine
	chores chan func() // are done between frames
	stop   func()
}

func start(t *testing.T, w *ecs.World, plan *ecs.Plan, draws bool) *game {
	app, err := ecs.NewApp(w, plan, ecs.Workers(2))
	require.NoError(t, err)
	g := &game{app: app, chores: make(chan func())}
	ctx, cancel := context.WithCancel(context.Background())
	var loop sync.WaitGroup
	loop.Go(func() {
		defer app.Close()
		for ; ctx.Err() == nil; time.Sleep(15 * time.Millisecond) {
			select {
			case chore := <-g.chores:
				chore()
			default:
			}
			if g.idle {
				continue
			}
			assert.NoError(t, app.Update(time.Second/60))
			if draws {
				assert.NoError(t, app.Draw())
			}
		}
	})
	g.stop = func() { cancel(); loop.Wait() }
	t.Cleanup(func() {
		inspect.Handler(app).ServeHTTP(httptest.NewRecorder(), httptest.NewRequest("POST", "http://localhost/resume", nil))
		g.stop()
	})
	return g
}

// setIdle stops the calls of the app, or starts them again. No frame is under way when it has stopped them.
func (g *game) setIdle(idle bool) { g.chores <- func() { g.idle = idle } }

// A site is an address at which one game after another has its inspector, as the runs of a program do.
type site struct {
	*httptest.Server
	game atomic.Pointer[game]
	// A test locks suspended to suspend the program. Requests then wait, and are
	// served afterwards even if the browser has given them up, as the operating system has it.
	suspended sync.RWMutex
	down      atomic.Bool // set to break every connection
	// If it is set, loads gives each system's time in place of the measured one.
	loads atomic.Pointer[func(system int) int]

	polls, controlsSent, controlsServed, controlsObeyed atomic.Int64
}

func serve(t *testing.T, g *game) *site {
	s := new(site)
	s.game.Store(g)
	s.Server = httptest.NewServer(s)
	t.Cleanup(s.Close)
	return s
}

func play(t *testing.T, w *ecs.World, plan *ecs.Plan) *site { return serve(t, start(t, w, plan, true)) }

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodPost {
		s.controlsSent.Add(1)
		defer s.controlsServed.Add(1)
		w = controlAnswer{w, s}
	}
	s.suspended.RLock()
	handler := inspect.Handler(s.game.Load().app)
	s.suspended.RUnlock()
	if s.down.Load() {
		panic(http.ErrAbortHandler)
	}
	if r.URL.Path == "/state" {
		s.polls.Add(1)
		if loads := s.loads.Load(); loads != nil {
			handler = withLoads(handler, *loads)
		}
	}
	handler.ServeHTTP(w, r)
}

// A controlAnswer counts the controls that take effect, whether or not the page still waits to hear so.
type controlAnswer struct {
	http.ResponseWriter
	site *site
}

func (a controlAnswer) WriteHeader(status int) {
	if status == http.StatusNoContent {
		a.site.controlsObeyed.Add(1)
	}
	a.ResponseWriter.WriteHeader(status)
}

func withLoads(handler http.Handler, mean func(system int) int) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := httptest.NewRecorder()
		handler.ServeHTTP(answer, r)
		maps.Copy(w.Header(), answer.Header())
		var state map[string]any
		_ = json.Unmarshal(answer.Body.Bytes(), &state) // the page fails the test if the answer is no state
		reading, _ := state["reading"].(map[string]any)
		loads, _ := reading["loads"].([]any)
		for system := range loads {
			loads[system] = map[string]int{"mean": mean(system), "last": mean(system)}
		}
		_ = json.NewEncoder(w).Encode(state)
	})
}

func (s *site) setLoads(mean func(system int) int) { s.loads.Store(&mean) }

// suspend holds every request until resume is called, or the test ends.
func (s *site) suspend(t *testing.T) (resume func()) {
	s.suspended.Lock()
	resume = sync.OnceFunc(s.suspended.Unlock)
	t.Cleanup(resume)
	return resume
}

// paused asks the app itself.
func (s *site) paused(t *testing.T) bool {
	answer := httptest.NewRecorder()
	inspect.Handler(s.game.Load().app).ServeHTTP(answer, httptest.NewRequest("GET", "http://localhost/state", nil))
	var state struct{ Paused bool }
	require.NoError(t, json.Unmarshal(answer.Body.Bytes(), &state))
	return state.Paused
}

// awaitRefresh waits until the page has drawn an answer that it asked for after the call.
func (p page) awaitRefresh(s *site) {
	p.t.Helper()
	before := s.polls.Load()
	p.until(func() (string, bool) { return "the page does not poll", s.polls.Load() >= before+2 })
}

// pastDeadline is longer than a control stays valid.
const pastDeadline = 3 * time.Second

// control gives a control, and waits for the selector's text to show it. On a machine so slow that the control
// is dropped, it does as a user would, and gives it again. It asks the site, so that none takes effect twice.
func (p page) control(s *site, give func(), selector, pattern string) {
	p.t.Helper()
	want, obeyed := regexp.MustCompile(pattern), s.controlsObeyed.Load()
	give()
	given := time.Now()
	p.until(func() (string, bool) {
		text := p.text(selector)
		shown := want.MatchString(text)
		if !shown && time.Since(given) > pastDeadline && s.controlsServed.Load() == s.controlsSent.Load() && s.controlsObeyed.Load() == obeyed {
			give()
			given = time.Now()
		}
		return fmt.Sprintf("%s is %q, which does not match %s", selector, text, pattern), shown
	})
}
