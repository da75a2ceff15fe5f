package browsertest

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"
)

var (
	shots    = flag.String("shots", "", "save screenshots in this `folder`")
	patience = flag.Duration("patience", 40*time.Second, "how long to wait for the page to show something")
)

// browser is the one Chromium, in which each test opens a window.
var browser context.Context

func TestMain(m *testing.M) {
	path, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if err != nil {
		log.Fatalf("%v; install Chromium, or set CHROMIUM to its path", err)
	}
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
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	defer release()
	var quit context.CancelFunc
	browser, quit = chromedp.NewContext(allocator)
	defer quit()
	if err := chromedp.Do(browser); err != nil {
		log.Panic(err)
	}
	m.Run()
}

// A page is a window that fails its test if it logs an error.
type page struct {
	t   *testing.T
	ctx context.Context
}

const searchBox = "input[type=search]"

func open(t *testing.T, url string) page {
	ctx, cancel := context.WithTimeout(browser, 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx, chromedp.WithNewWindow(true))
	t.Cleanup(cancel)

	p := page{t, ctx}
	p.do(chromedp.EmulateViewport(1280, 760))
	p.failOnErrors()
	p.do(chromedp.Navigate(url))
	return p
}

var expectedError = regexp.MustCompile(`net::ERR_|status of 409`)

func (p page) failOnErrors() {
	ctx, cancel := context.WithCancel(p.ctx)
	messages := chromedp.Console(ctx)
	var reader sync.WaitGroup
	reader.Go(func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			// Some tests stop the server on purpose, or have it refuse a control.
			if m.Type == chromedp.ConsoleError && !expectedError.MatchString(m.Text) || m.Type == chromedp.ConsoleException {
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

// until waits for a check to pass. It gives what it saw, for the failure's message.
func (p page) until(check func() (saw string, ok bool)) {
	p.t.Helper()
	for deadline := time.Now().Add(*patience); ; time.Sleep(30 * time.Millisecond) {
		saw, ok := check()
		if ok {
			return
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("gave up waiting: %s", saw)
		}
	}
}

// await waits until the selector's text matches the pattern.
func (p page) await(selector, pattern string) {
	p.t.Helper()
	want := regexp.MustCompile(pattern)
	p.until(func() (string, bool) {
		text := p.text(selector)
		return fmt.Sprintf("%s is %q, which does not match %s", selector, text, pattern), want.MatchString(text)
	})
}

// awaitTrue waits until a script gives something that is true to JavaScript.
func (p page) awaitTrue(script string, args ...any) {
	p.t.Helper()
	script = fmt.Sprintf(script, args...)
	p.until(func() (string, bool) { return script, eval[bool](p, "Boolean(%s)", script) })
}

func (p page) awaitFocus(selector string) {
	p.t.Helper()
	p.until(func() (string, bool) {
		return fmt.Sprintf("the focus is on %.200s, not on %s", eval[string](p, "document.activeElement.outerHTML"), selector),
			eval[bool](p, "document.activeElement.matches(%q)", selector)
	})
}

// awaitInView waits until nothing covers the middle of an element.
func (p page) awaitInView(selector string) {
	p.t.Helper()
	p.awaitTrue(`[...document.querySelectorAll(%q)].some((e) => {
		const r = e.getBoundingClientRect();
		return e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2));
	})`, selector)
}

// run runs a script for its effect.
func (p page) run(script string, args ...any) {
	p.t.Helper()
	eval[bool](p, script+"; true", args...)
}

// focus waits until an element takes the focus. One script finds and focuses it, as the page may change between two.
func (p page) focus(selector string) {
	p.t.Helper()
	p.awaitTrue(`((e) => (e?.focus(), e === document.activeElement))(document.querySelector(%q))`, selector)
}

// press types keys at whatever has the focus.
func (p page) press(keys string, modifiers ...chromedp.Modifier) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// choose follows a link by keyboard.
func (p page) choose(selector string) {
	p.t.Helper()
	p.focus(selector)
	p.press(kb.Enter)
}

// setHidden tells the page that its tab is hidden, or shown. A headless window is always in view.
const setHidden = `(Object.defineProperty(document, "hidden", { value: %t, configurable: true }),
	document.dispatchEvent(new Event("visibilitychange")))`

// hide hides the tab at a moment when its controls work. A slow poll turns them off, and a hidden page makes no other.
func (p page) hide() {
	p.t.Helper()
	p.awaitTrue(`document.querySelector("#step[aria-disabled=false]") && `+setHidden, true)
}

func (p page) show() { p.run(setHidden, false) }

func (p page) click(selector string) {
	p.t.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

// view opens a view. The page does so some time after the click, and until then a selector would match in the old one.
func (p page) view(name string) {
	p.t.Helper()
	p.click(fmt.Sprintf(`nav a[href="#view=%s"]`, name))
	p.awaitTrue(`document.querySelector("#view.%s")`, name)
}

// keepFrame keeps the first frame of the timeline whose table matches. One script looks and clicks, as the next frame may be empty.
func (p page) keepFrame(pattern string) {
	p.t.Helper()
	p.awaitTrue(`RegExp(%q).test(document.querySelector("tbody")?.textContent) && (document.querySelector("input[type=checkbox]").click(), true)`, pattern)
}

func (p page) search(text string) {
	p.focus(searchBox)
	p.run(`document.activeElement.select()`)
	p.press(text)
}

func (p page) shoot(name string) {
	if *shots == "" {
		return
	}
	png, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	require.NoError(p.t, err)
	require.NoError(p.t, os.WriteFile(filepath.Join(*shots, name+".png"), png, 0o644))
}
