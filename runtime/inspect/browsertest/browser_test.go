package browsertest

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/inspect"
)

var shots = flag.String("shots", "", "save screenshots in this `folder`")

// A game is an app that runs frames on a goroutine of its own, with an inspector.
type game struct {
	server *inspect.Server
	idle   atomic.Bool // set to stop calling the app
	stop   func()
}

func play(t *testing.T, w *ecs.World, plan *ecs.Plan, draws bool) *game {
	app, err := ecs.NewApp(w, plan, ecs.Workers(2))
	require.NoError(t, err)
	g := new(game)
	g.server, err = inspect.Listen(app, "")
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	var loop sync.WaitGroup
	loop.Go(func() {
		defer app.Close()
		for ; ctx.Err() == nil; time.Sleep(15 * time.Millisecond) {
			if g.idle.Load() {
				continue
			}
			assert.NoError(t, app.Update(time.Second/60))
			if draws {
				assert.NoError(t, app.Draw())
			}
		}
	})
	g.stop = func() { cancel(); loop.Wait() }
	t.Cleanup(func() { g.server.Close(); g.stop() })
	return g
}

// A page is a tab that fails its test if it logs an error.
type page struct {
	t   *testing.T
	ctx context.Context
}

func open(t *testing.T, url string) page {
	path, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	require.NoError(t, err, "install Chromium, or set CHROMIUM to its path")
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(path), chromedp.StartTimeout(time.Minute)}
	for _, name := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
		"disable-component-update", "disable-sync", "disable-dev-shm-usage", "hide-scrollbars",
	} {
		options = append(options, chromedp.Flag(name, true))
	}
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)

	p := page{t, ctx}
	p.do(chromedp.EmulateViewport(1280, 760))
	p.failOnErrors()
	p.do(chromedp.Navigate(url))
	return p
}

func (p page) failOnErrors() {
	ctx, cancel := context.WithCancel(p.ctx)
	messages := chromedp.Console(ctx)
	var reader sync.WaitGroup
	reader.Go(func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			// One test stops the server on purpose.
			if m.Type == chromedp.ConsoleError && !strings.Contains(m.Text, "net::ERR_") || m.Type == chromedp.ConsoleException {
				p.t.Errorf("the page logged: %s", m.Text)
			}
		}
	})
	p.t.Cleanup(func() { cancel(); reader.Wait() })
}

func (p page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	require.NoError(p.t, chromedp.Do(p.ctx, steps...))
}

func eval[T any](p page, script string, args ...any) T {
	p.t.Helper()
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](fmt.Sprintf(script, args...)))
	require.NoError(p.t, err)
	return result
}

// text returns the text of all that the selector matches, an element to a line.
func (p page) text(selector string) string {
	return eval[string](p, `[...document.querySelectorAll(%q)].map((e) => e.textContent).join("\n")`, selector)
}

// await waits until the selector's text matches the pattern.
func (p page) await(selector, pattern string) {
	p.t.Helper()
	want := regexp.MustCompile(pattern)
	for deadline := time.Now().Add(40 * time.Second); !want.MatchString(p.text(selector)); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("%s never matched %s: it is %q", selector, pattern, p.text(selector))
		}
	}
}

func (p page) click(selector string) {
	p.t.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

func (p page) view(name string) { p.click(fmt.Sprintf(`nav a[href="#view=%s"]`, name)) }

func (p page) search(text string) {
	eval[bool](p, `document.querySelector("input[type=search]").select(), true`)
	p.do(chromedp.SendKeys(chromedp.CSS("input[type=search]"), text))
}

func (p page) shoot(name string) {
	if *shots == "" {
		return
	}
	png, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	require.NoError(p.t, err)
	require.NoError(p.t, os.WriteFile(filepath.Join(*shots, name+".png"), png, 0o644))
}
