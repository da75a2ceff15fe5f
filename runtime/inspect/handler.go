package inspect

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/ecsgen/ecsgen/runtime/ecs"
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

// patience is how long a request waits for the app before it reports that no frames run.
const patience = time.Second

type handler struct {
	app      *sched.App
	patience time.Duration

	mu      sync.Mutex
	retired bool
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

func newHandler(app *ecs.App) *handler { return &handler{app: (*sched.App)(app), patience: patience} }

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
			h.control(w, name, r.URL.Query().Get("manner"))
		}
	case "schedule":
		if allowed(w, r, http.MethodGet) {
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

var manners = [...]string{sched.Auto: "", sched.Hold: "hold", sched.Skip: "skip"}

func (h *handler) control(w http.ResponseWriter, action, manner string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	chosen := slices.Index(manners[:], manner)
	switch {
	case chosen < 0:
		fail(w, http.StatusBadRequest, fmt.Sprintf("manner %q is unknown; give %s, or none", manner, strings.Join(manners[1:], " or ")))
		return
	case action == "resume" || h.retired:
		h.app.Resume()
	case action == "step":
		h.app.Pause(sched.Manner(chosen), 1)
	default:
		h.app.Pause(sched.Manner(chosen), 0)
	}
	w.WriteHeader(http.StatusNoContent)
}

// retire ends any pause, and lets no other begin.
func (h *handler) retire() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.retired = true
	h.app.Resume()
}

func (h *handler) state(w http.ResponseWriter, r *http.Request) {
	read, err := viewOf(r.URL.Query())
	if err != nil {
		fail(w, http.StatusBadRequest, err.Error())
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), h.patience)
	defer cancel()
	var s state
	err = h.app.Visit(ctx, func(scene sched.Scene) {
		start := time.Now()
		s.Reading = newReading(scene)
		read(scene, s.Reading)
		s.Reading.Cost = time.Since(start)
	})
	if err != nil && !errors.Is(err, ctx.Err()) && !errors.Is(err, sched.ErrClosed) {
		fail(w, http.StatusInternalServerError, err.Error())
		return
	}
	c := h.app.Control()
	s.Paused, s.Halted, s.Closed = c.Paused, manners[c.Halted], c.Closed
	reply(w, s)
}
