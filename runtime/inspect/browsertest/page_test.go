package browsertest

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/runtimetest/frames"
	"github.com/ecsgen/ecsgen/internal/runtimetest/lifecycle"
	"github.com/ecsgen/ecsgen/internal/runtimetest/states"
	"github.com/ecsgen/ecsgen/internal/runtimetest/states/weather"
	"github.com/ecsgen/ecsgen/internal/runtimetest/watched"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/inspect"
)

const aTime = `[\d.]+ (ns|µs|ms|s)`

func TestViewsOfAMillionEntities(t *testing.T) {
	t.Parallel()
	w, hero := watched.NewWorld(999_999)
	url := play(t, w, watched.Schedule).URL
	p := open(t, url)
	p.await("#entities", "^1,000,000$")

	p.await(".reason", "move writes Position and bounce reads it")
	p.await(`.system[data-id="3"]`, "watched.bounce.*"+aTime)
	p.shoot("systems")
	p.click(`.system[data-id="3"]`)
	p.await("aside", "Writes.*Velocity.*Reads.*Position.*Waits for.*move.*Holds up.*drag")
	p.shoot("system")

	p.view("timeline")
	p.await("tr", "watched.dragupdate[12]"+aTime)
	p.await("tr", "watched.paintdraw")
	p.until(func() (string, bool) { // a frame that the machine held up may be nearly all gaps
		pixels := eval[int](p, `{
			const c = document.querySelector("canvas"), { data } = c.getContext("2d").getImageData(0, 0, c.width, c.height);
			data.filter((red, i) => i %% 4 === 0 && Math.abs(red - data[i + 2]) > 60).length
		}`)
		return fmt.Sprint(pixels, " pixels are in the colours of systems"), pixels > 100
	})
	p.shoot("timeline")

	p.view("archetypes")
	p.await("tr", `#0watched.Healthwatched.Positionwatched.Velocity999,99924526.8 MiB99%`)
	p.shoot("archetypes")

	p.click(`td a[href*="q=%230"]`)
	p.await(".range", "^1–50 of 999,999 entities$")
	p.click(`[aria-label="Last page"]`)
	p.await("tbody tr:last-child", "^999998v1HP: 999998")
	p.search("Health.HP < 3")
	p.await(".range", "^3 entities$")
	p.search("Helth")
	p.await(".empty", `no entity has had a component "Helth"`)
	p.search("Position")
	p.await(".range", "^1–50 of 1,000,000 entities$")
	p.click(`[aria-label="Last page"]`)
	p.await(".card:last-child a.entity", "^"+hero.String()+"$")
	p.click(".card:last-child a.entity")
	p.await("aside", `Entity 999999v1.*\[2\]{X: 5, Y: 6.*watched.Shielddisabled`)
	p.shoot("entities")
	assertStaysText(p, "aside")

	p.view("resources")
	p.await(".value", `watched.ScoreUpdates\d+`)
	p.shoot("resources")
	assertStaysText(p, ".cards")
	p.click("a.entity")
	p.await("aside .title", "Entity "+hero.String())

	for _, fetched := range eval[[]string](p, `performance.getEntriesByType("resource").map((e) => e.name)`) {
		assert.True(t, strings.HasPrefix(fetched, url), "the page fetched %s", fetched)
	}
}

func assertStaysText(p page, selector string) {
	assert.Contains(p.t, p.text(selector), strconv.Quote(watched.Markup))
	assert.Zero(p.t, eval[int](p, `document.querySelectorAll("main img, main script").length`))
}

func TestGraphBoxesDoNotOverlap(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, start(t, ecs.NewWorld(), frames.Schedule, false)).URL)
	p.await(".rank", aTime)
	p.await(".barrier", "frames.countAfter.*countAfter is a sync point")
	p.shoot("large")
	assert.Equal(t, len(frames.Schedule.Update), eval[int](p, `document.querySelectorAll(".phase")[3].querySelectorAll(".system").length`))
	assert.Empty(t, eval[[]string](p, `{
		const all = [...document.querySelectorAll(".system, .reason")].map((e) => [e, e.getBoundingClientRect()]);
		const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
		all.filter(([e, a]) => all.some(([f, b]) => e !== f && meet(a, b))).map(([e]) => e.textContent)
	}`))
}

func TestPauseAndStep(t *testing.T) {
	t.Parallel()
	w, _ := watched.NewWorld(100)
	s := play(t, w, watched.Schedule)
	p := open(t, s.URL+"#view=resources")
	p.await("#frame", `\d`)
	p.control(s, func() { p.click("#pause") }, "#message", "Draw goes on")
	p.awaitRefresh(s) // the first answer that says so may have an earlier frame
	p.shoot("paused")
	frame, err := strconv.Atoi(strings.ReplaceAll(p.text("#frame"), ",", ""))
	require.NoError(t, err)
	updates := func(n int) string { return fmt.Sprintf("Updates%dSteps", n) }
	p.await(".value", updates(frame))

	p.control(s, func() { p.click("#step") }, ".value", updates(frame+1))
	p.control(s, func() { p.click("#mode") }, "#message", "Update blocks")
	p.control(s, func() { p.click("#step") }, ".value", updates(frame+2))

	p.await("#pause", "Resume")
	p.control(s, func() { p.click("#pause") }, "#pause", "Pause")
	p.await("#message", "^$")
}

func TestSaysWhenNoFramesRun(t *testing.T) {
	t.Parallel()
	w, _ := watched.NewWorld(100)
	g := start(t, w, watched.Schedule, false)
	server, err := inspect.Listen(g.app, "")
	require.NoError(t, err)
	defer server.Close()
	g.setIdle(true)
	p := open(t, server.URL())
	p.await("#message", "not running frames")
	p.await(".system", "watched.move")
	p.await("#step[aria-disabled=true]", "Step")
	p.shoot("idle")

	g.setIdle(false)
	p.await("#entities", "^101$")
	p.await("#message", "^$")
	g.stop()
	p.await("#message", "has been closed")
	require.NoError(t, server.Close())
	p.await("#message", "does not answer")
}

func TestStatesHooksAndDisabledEntitiesShow(t *testing.T) {
	t.Parallel()
	w := ecs.NewWorld()
	w.Spawn(lifecycle.Alarm{}, ecs.Disabled{}, ecs.ScopedTo(weather.Calm))
	w.Spawn(lifecycle.Alarm{})
	p := open(t, play(t, w, states.Schedule).URL+"#view=systems&system=states.chime")
	p.await(".panel", "Runs when.*every=2s")
	p.await(".system.chosen", "in=menu")
	p.shoot("when")
	p.view("entities")
	p.search("Scope[Sky]=Calm")
	p.await(".range", "^1 entity$")
	p.await("tbody", "^0v1 disabled.*Calm")
	p.choose(`td a[href*="Calm"]`) // a link carries the search, once the page has it whole
	p.await(".panel", "It is disabled.*Alarmhooks")
	p.shoot("disabled")
}
