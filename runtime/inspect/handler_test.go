package inspect

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestForeignRequestsAreRefused(t *testing.T) {
	r := newRig(t, 1)
	own := strings.TrimSuffix(r.url, "/")
	for _, headers := range [][]string{
		{"Host", "game.example"},
		{"Host", "localhost.game.example:80"},
		{"Host", "127.0.0.1.game.example"},
		{"Host", "192.0.2.1:7070"},
		{"Host", "game.example", "Origin", "http://game.example"},
		{"Origin", "http://game.example"},
		{"Origin", "null"},
		{"Origin", "http://127.0.0.1:1"},
		{"Origin", own + ".game.example"},
		{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "script"},
		{"Sec-Fetch-Site", "same-site", "Sec-Fetch-Dest", "iframe"},
	} {
		for _, request := range [][2]string{{"GET", ""}, {"GET", "schedule"}, {"GET", "state"}, {"POST", "pause"}} {
			response, _ := send(t, request[0], r.url+request[1], headers...)
			assert.Equal(t, http.StatusForbidden, response.StatusCode, "%v %v", request, headers)
		}
	}
	assert.False(t, r.handler.observer.Status().Paused)

	for _, headers := range [][]string{
		nil,
		{"Origin", own, "Sec-Fetch-Site", "same-origin"},
		{"Host", "localhost:8000", "Origin", "http://localhost:8000"},
		{"Host", "[::1]:8000"},
		{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"},
	} {
		response, _ := send(t, "GET", r.url, headers...)
		assert.Equal(t, http.StatusOK, response.StatusCode, headers)
		assert.Contains(t, response.Header.Get("Content-Security-Policy"), "default-src 'none'")
	}
}

func TestHostMayBeTheAddressThatTheRequestCameInOn(t *testing.T) {
	local := &net.TCPAddr{IP: net.ParseIP("192.0.2.1"), Port: 7070}
	ctx := context.WithValue(t.Context(), http.LocalAddrContextKey, local)
	assert.Empty(t, refusal(httptest.NewRequestWithContext(ctx, "GET", "http://192.0.2.1:7070/", nil)))
	assert.NotEmpty(t, refusal(httptest.NewRequestWithContext(ctx, "GET", "http://192.0.2.2:7070/", nil)))
}

func TestBadRequestsSayWhatToDo(t *testing.T) {
	r := newRig(t, 1)
	for _, c := range []struct {
		method, path string
		code         int
		says         string
	}{
		{"GET", "pause", 405, "use POST"},
		{"POST", "state", 405, "use GET"},
		{"POST", "pause?mode=gently", 400, "give hold or skip"},
		{"POST", "pause?deadline=soon", 400, "give Unix milliseconds"},
		{"POST", "pause?deadline=1000", 409, "too late"},
		{"POST", "step?run=other", 409, "an earlier run"},
		{"GET", "state?view=archetypes&sort=colour", 400, "give number, components"},
		{"GET", "state?view=moon", 400, "give systems, timeline"},
		{"GET", "state?page=-1", 400, "give a number from 0"},
		{"GET", "handler.go", 404, "no such file"},
		{"GET", "..", 404, "no such file"},
	} {
		response, body := send(t, c.method, r.url+c.path)
		assert.Equal(t, c.code, response.StatusCode, c.path)
		assert.Contains(t, body, c.says)
	}
	assert.False(t, r.handler.observer.Status().Paused)
}

func TestAnswersNameTheirRun(t *testing.T) {
	r := newRig(t, 1)
	r.still()
	runOf := func(url string) string {
		response, _ := send(t, "GET", url)
		return response.Header.Get("Inspector-Run")
	}
	run := runOf(r.url + "schedule")
	assert.Equal(t, run, runOf(r.url+"state"))
	assert.Equal(t, run, newHandler(r.app).run, "a run is the app's, whichever handler serves it")
	assert.NotEqual(t, run, runOf(newRig(t, 1).url+"schedule"))

	r.post(fmt.Sprintf("pause?run=%s&deadline=%d", run, time.Now().Add(time.Hour).UnixMilli()))
	assert.True(t, r.handler.observer.Status().Paused)
}

func TestHandlerWorksWhereverItIsMounted(t *testing.T) {
	app := newRig(t, 1).app
	mux := http.NewServeMux()
	mux.Handle("/debug/ecs/", Handler(app))
	mux.Handle("/stripped/", http.StripPrefix("/stripped/", Handler(app)))
	server := httptest.NewServer(mux)
	defer server.Close()
	files, err := assets.ReadDir("assets")
	require.NoError(t, err)
	for _, at := range []string{"/debug/ecs", "/stripped"} {
		_, body := send(t, "GET", server.URL+at)
		assert.Contains(t, body, "<title>ecsgen inspector</title>")
		for _, f := range files {
			response, body := send(t, "GET", server.URL+at+"/"+f.Name())
			assert.Equal(t, http.StatusOK, response.StatusCode)
			assert.NotEmpty(t, response.Header.Get("Content-Type"), f.Name())
			assert.NotRegexp(t, `innerHTML|outerHTML|insertAdjacentHTML`, body, "%s parses markup", f.Name())
		}
	}
}

func TestListenDefaultsToLoopback(t *testing.T) {
	for addr, want := range map[string]string{"": "127.0.0.1:0", ":7070": "127.0.0.1:7070", "0.0.0.0:1": "0.0.0.0:1", "[::1]:2": "[::1]:2"} {
		got, err := loopbackByDefault(addr)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	_, err := Listen(nil, "")
	assert.ErrorContains(t, err, "needs an app")

	app := newRig(t, 1).app
	s, err := Listen(app, ":0")
	require.NoError(t, err)
	assert.Regexp(t, `^http://127\.0\.0\.1:\d+/$`, s.URL())
	_, err = Listen(app, strings.Trim(s.URL()[len("http:"):], "/"))
	assert.ErrorContains(t, err, "inspect: listen tcp")

	send(t, "POST", s.URL()+"pause")
	assert.True(t, s.handler.observer.Status().Paused)
	require.NoError(t, s.Close())
	assert.False(t, s.handler.observer.Status().Paused)
	assert.NoError(t, s.Close())
}

func TestAnAppThatRunsNoFrames(t *testing.T) {
	r := newRig(t, 1)
	r.handler.timeout = 10 * time.Millisecond
	assert.Equal(t, state{}, get[state](r, "state"))
	assert.Len(t, get[schedule](r, "schedule").Systems, 9)

	r = newRig(t, 1)
	time.AfterFunc(10*time.Millisecond, r.app.Close)
	assert.Equal(t, state{Closed: true}, get[state](r, "state"))
	r.post("pause")
	assert.Equal(t, state{Closed: true}, get[state](r, "state"))
}
