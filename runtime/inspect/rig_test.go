package inspect

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/runtimetest/watched"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

const frame = time.Second / 60

// A rig is an app with its inspector on loopback.
type rig struct {
	t       *testing.T
	w       *ecs.World
	hero    ecs.Entity
	app     *ecs.App
	handler *handler
	url     string
}

func newRig(t *testing.T, movers int) *rig {
	r := &rig{t: t}
	r.w, r.hero = watched.NewWorld(movers)
	var err error
	r.app, err = ecs.NewApp(r.w, watched.Schedule, ecs.Workers(3))
	require.NoError(t, err)
	t.Cleanup(r.app.Close)
	r.handler = newHandler(r.app)
	r.handler.timeout = time.Minute
	server := httptest.NewServer(r.handler)
	t.Cleanup(server.Close)
	r.url = server.URL + "/"
	return r
}

// loop calls turn again and again on another goroutine, until the test ends or stop is called.
func (r *rig) loop(turn func() error) (stop func()) {
	var stopped atomic.Bool
	var running sync.WaitGroup
	running.Go(func() {
		for !stopped.Load() && assert.NoError(r.t, turn()) {
		}
	})
	stop = func() {
		stopped.Store(true)
		r.handler.observer.Resume()
		running.Wait()
	}
	r.t.Cleanup(stop)
	return stop
}

// still serves the inspector with calls that move nothing.
func (r *rig) still() (stop func()) {
	return r.loop(func() error {
		time.Sleep(time.Millisecond)
		return r.app.Draw()
	})
}

// send makes a request with the given headers, as names and values in turn.
func send(t *testing.T, method, url string, headers ...string) (*http.Response, string) {
	request, err := http.NewRequestWithContext(t.Context(), method, url, nil)
	require.NoError(t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	if host := request.Header.Get("Host"); host != "" {
		request.Host = host
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return response, string(body)
}

func get[T any](r *rig, path string) (out T) {
	response, body := send(r.t, http.MethodGet, r.url+path)
	require.Equal(r.t, http.StatusOK, response.StatusCode, body)
	require.NoError(r.t, json.Unmarshal([]byte(body), &out))
	return out
}

func (r *rig) read(args string) *reading {
	s := get[state](r, "state?"+args)
	require.NotNil(r.t, s.Reading)
	return s.Reading
}

func (r *rig) find(search string) *entityPage {
	return r.read("view=entities&q=" + url.QueryEscape(search)).Found
}

func (r *rig) post(action string) {
	response, body := send(r.t, http.MethodPost, r.url+action)
	require.Equal(r.t, http.StatusNoContent, response.StatusCode, body)
}

// until polls a view until done.
func (r *rig) until(args string, done func(state) bool) state {
	r.t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(time.Millisecond) {
		if s := get[state](r, "state?"+args); done(s) {
			return s
		}
		require.True(r.t, time.Now().Before(deadline), "gave up")
	}
}

// flat spells a value on one line.
func flat(v value) string {
	var parts []string
	for _, p := range v.Parts {
		parts = append(parts, strings.TrimPrefix(p.Name+":"+flat(p), ":"))
	}
	if v.Text != "" {
		return v.Text
	}
	return "{" + strings.Join(parts, " ") + "}"
}

func byNames(values []value) map[string]string {
	all := map[string]string{}
	for _, v := range values {
		all[v.Name] = flat(v)
	}
	return all
}
