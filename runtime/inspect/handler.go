package inspect

import (
	"context"
	"crypto/rand"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path"
	"strconv"
	"sync"
	"time"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/internal/observe"
	"github.com/ecsgen/ecsgen/runtime/internal/sched"
)

//go:embed assets
var assets embed.FS

// mediaTypes stands in for package mime, which on Windows takes its answers from the registry.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

// policy lets the page load its own files and nothing else, and run no inline script.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// readTimeout is how long a request waits for the app before it reports that no frames run.
const readTimeout = time.Second

type handler struct {
	app      *sched.App
	observer *observe.Observer
	timeout  time.Duration
	run      string // tells this app from any other, in this process or another

	mu     sync.Mutex
	closed bool
}

// Handler returns the inspector of app. Mount it at any path that ends in a slash:
//
//	mux.Handle("/debug/ecs/", inspect.Handler(app))
//
// It starts no goroutine, and costs the app nothing while no page is open.
func Handler(app *ecs.App) http.Handler {
	if app == nil {
		panic("inspect: Handler needs an app; make one with ecs.NewApp")
	}
	return newHandler(app)
}

func newHandler(app *ecs.App) *handler {
	core := (*sched.App)(app)
	observer := observe.Of(core)
	return &handler{app: core, observer: observer, timeout: readTimeout, run: fmt.Sprint(process(), "-", observer.Serial())}
}

var process = sync.OnceValue(rand.Text)

// stamp says which run an answer comes from, and when. The page draws an answer
// only with the schedule of the same run, and sets its controls' deadlines by the time.
func (h *handler) stamp(w http.ResponseWriter) {
	w.Header().Set("Inspector-Run", h.run)
	w.Header().Set("Inspector-Time", strconv.FormatInt(time.Now().UnixMilli(), 10))
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	if why := refusal(r); why != "" {
		fail(w, http.StatusForbidden, why)
		return
	}
	// Only the last element counts, so that it does not matter where the handler is mounted.
	_, name := path.Split(r.URL.Path)
	switch name {
	case "pause", "step", "resume":
		if allowed(w, r, http.MethodPost) {
			h.control(w, name, r.URL.Query())
		}
	case "schedule":
		if allowed(w, r, http.MethodGet) {
			h.stamp(w)
			reply(w, describeSchedule(h.app.Outline()))
		}
	case "state":
		if allowed(w, r, http.MethodGet) {
			h.state(w, r)
		}
	default:
		if allowed(w, r, http.MethodGet) {
			serveAsset(w, name)
		}
	}
}

func allowed(w http.ResponseWriter, r *http.Request, method string) bool {
	if r.Method == method || r.Method == http.MethodHead && method == http.MethodGet {
		return true
	}
	w.Header().Set("Allow", method)
	fail(w, http.StatusMethodNotAllowed, "use "+method)
	return false
}

func fail(w http.ResponseWriter, code int, why string) { http.Error(w, "inspect: "+why, code) }

func reply[T any](w http.ResponseWriter, body T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(body) // it fails only if the page has gone
}

func serveAsset(w http.ResponseWriter, name string) {
	if name == "" {
		name = "index.html"
	}
	data, err := assets.ReadFile("assets/" + name)
	if err != nil {
		fail(w, http.StatusNotFound, "no such file; the page's address ends in a slash")
		return
	}
	w.Header().Set("Content-Type", mediaTypes[path.Ext(name)])
	_, _ = w.Write(data)
}

func (h *handler) state(w http.ResponseWriter, r *http.Request) {
	read, err := viewOf(r.URL.Query())
	if err != nil {
		fail(w, http.StatusBadRequest, err.Error())
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), h.timeout)
	defer cancel()
	var s state
	err = h.observer.Read(ctx, func(v observe.View) {
		start := time.Now()
		s.Reading = newReading(v)
		read(v, s.Reading)
		s.Reading.Cost = time.Since(start)
	})
	if err != nil && !errors.Is(err, ctx.Err()) && !errors.Is(err, observe.ErrClosed) {
		fail(w, http.StatusInternalServerError, err.Error())
		return
	}
	c := h.observer.Status()
	s.Paused, s.Halted, s.Closed = c.Paused, string(c.Halted), c.Closed
	h.stamp(w)
	reply(w, s)
}
