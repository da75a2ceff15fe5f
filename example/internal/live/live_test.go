package live

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/generated/boids"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func TestRunEndsWhilePaused(t *testing.T) {
	app, err := ecs.NewApp(ecs.NewWorld(), boids.Schedule)
	require.NoError(t, err)
	defer app.Close()
	assert.ErrorContains(t, Run(t.Context(), app, "7070", io.Discard), `give a port, as in ":7070"`)

	ctx, cancel := context.WithCancel(t.Context())
	said, out := io.Pipe()
	done := make(chan error)
	go func() { done <- Run(ctx, app, ":0", out) }()
	line, err := bufio.NewReader(said).ReadString('\n')
	require.NoError(t, err)
	url := strings.TrimPrefix(strings.TrimSpace(line), "inspector at ")

	r, err := http.Post(url+"pause", "", nil)
	require.NoError(t, err)
	r.Body.Close()
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		r, err := http.Get(url + "state")
		require.NoError(t, err)
		defer r.Body.Close()
		body, _ := io.ReadAll(r.Body)
		assert.Contains(t, string(body), `"halted":"hold"`)
	}, time.Minute, 10*time.Millisecond)
	cancel()
	assert.NoError(t, <-done)
}
