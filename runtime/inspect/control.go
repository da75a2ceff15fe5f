package inspect

import (
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/ecsgen/ecsgen/runtime/internal/observe"
)

// control pauses, steps or resumes the app. A request may name the run that it is
// meant for, and a deadline in Unix milliseconds. The page gives both, because the
// operating system keeps a request for a suspended program, however long ago its sender gave up.
func (h *handler) control(w http.ResponseWriter, action string, args url.Values) {
	h.mu.Lock()
	defer h.mu.Unlock()
	mode := observe.PauseMode(args.Get("mode"))
	deadline, err := strconv.ParseInt(args.Get("deadline"), 10, 64)
	choose := guessPauseMode
	if mode != "" {
		choose = func(observe.Loop) observe.PauseMode { return mode }
	}
	switch {
	case mode != "" && mode != observe.Hold && mode != observe.Skip:
		fail(w, http.StatusBadRequest, fmt.Sprintf("mode %q is unknown; give hold or skip, or none", mode))
		return
	case args.Has("deadline") && err != nil:
		fail(w, http.StatusBadRequest, fmt.Sprintf("deadline %q is no time; give Unix milliseconds, or none", args.Get("deadline")))
		return
	case args.Has("run") && args.Get("run") != h.run:
		fail(w, http.StatusConflict, "it was meant for an earlier run of the app")
		return
	case args.Has("deadline") && time.Now().UnixMilli() > deadline:
		fail(w, http.StatusConflict, "it reached the program too late")
		return
	case action == "resume" || h.closed:
		h.observer.Resume()
	case action == "step":
		h.observer.Pause(choose, 1)
	default:
		h.observer.Pause(choose, 0)
	}
	w.WriteHeader(http.StatusNoContent)
}

// close ends any pause, and lets no other begin.
func (h *handler) close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed = true
	h.observer.Resume()
}
