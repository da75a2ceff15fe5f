package browsertest

import (
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/runtimetest/watched"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

const focusedTop = `document.activeElement.getBoundingClientRect().top`

func TestRankingKeepsStillWhileItIsUsed(t *testing.T) {
	t.Parallel()
	s := serve(t, newGame(t, 10, watched.Schedule))
	rising, falling := func(system int) int { return 100 + system }, func(system int) int { return 200 - system }
	s.setLoads(rising)
	p := open(t, s.URL)
	p.await(".rank", "^watched.paint108 ns")
	p.focus("input[type=checkbox]")
	p.press(kb.Tab + kb.Enter + kb.Tab) // by the button that skips the graph
	p.awaitFocus(".rank:first-of-type")
	order := p.text(".rank .name")

	s.setLoads(falling)
	p.await(".rank", "^watched.paint192 ns")
	assert.Equal(t, order, p.text(".rank .name"))
	p.press(kb.Enter)
	p.await("aside .title", "watched.paint")
	p.awaitFocus(".panel")
	p.press(kb.Tab)
	p.awaitFocus(`[aria-label="Close"]`)
	p.press(kb.Escape)
	p.awaitFocus(`.rank[href$="paint"]`)

	p.focus("#pause")
	p.await(".rank", "^watched.begin200 ns")
	at := eval[[]float64](p, `{ const r = document.querySelector(".rank").getBoundingClientRect(); [r.x + 9, r.y + 9] }`)
	p.do(chromedp.MouseEvent("mouseMoved", at[0], at[1]))
	s.setLoads(rising)
	p.await(".rank", "^watched.begin100 ns")
}

func TestPanelsGiveTheFocusBack(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, newGame(t, 100, watched.Schedule)).URL)
	p.choose(`.system[data-id="3"]`)
	p.awaitFocus(".panel")
	p.choose(`.other a[href$="drag"]`)
	p.await("aside .title", "watched.drag")
	p.awaitFocus(".panel")
	p.press(kb.Tab + kb.Enter)
	p.awaitFocus(`.system[data-id="3"]`)

	p.view("entities")
	p.choose(`td a[href$="=40v1"]`)
	p.await("aside", "Entity 40v1.*HP")
	p.awaitFocus(".panel")
	p.press(kb.Escape)
	p.awaitFocus(`td a[href$="=40v1"]`)

	p.press(kb.Enter)
	p.awaitFocus(".panel")
	p.search("Health.HP<3")
	p.await(".range", "^3 entities$")
	p.press(kb.Escape)
	p.awaitTrue(`document.querySelector(".panel").hidden`)
	assert.Equal(t, "Health.HP<3", eval[string](p, `document.activeElement.value`))

	p.view("resources")
	p.choose("a.entity")
	p.awaitFocus(".panel")
	p.press(kb.Escape)
	p.awaitFocus(".pane, .pane *")
}

func TestRowKeepsTheFocusAndItsPlace(t *testing.T) {
	t.Parallel()
	w := ecs.NewWorld()
	var all []ecs.Entity
	for i := range 8 {
		all = append(all, w.Spawn(watched.Health{HP: int32(i)}))
	}
	s := play(t, w, watched.Schedule)
	p := open(t, s.URL+"#view=entities")
	p.focus(`td a[href$="=4v1"]`)
	top := eval[float64](p, focusedTop)
	s.game.Load().chores <- func() {
		w.Despawn(all[1])
		w.Despawn(all[4])
	}
	p.await(".range", "^6 entities$")
	assert.Equal(t, "4v1", eval[string](p, `document.activeElement.textContent`))
	assert.Equal(t, top, eval[float64](p, focusedTop))
	assert.Equal(t, "1v1\n4v1", p.text(".gone a"))
	p.press(kb.Enter)
	p.await("aside", "Entity 4v1.*It is not alive")
	p.await(".gone", "^$")
	p.press(kb.Escape)
	p.awaitFocus(".pane")
}

func TestShortcuts(t *testing.T) {
	t.Parallel()
	s := serve(t, newGame(t, 10, watched.Schedule))
	p := open(t, s.URL+"#view=entities")
	p.await(".range", "11 entities")
	p.search("PpSs")
	p.focus("nav a")
	for _, modifier := range []chromedp.Modifier{chromedp.ModifierCtrl, chromedp.ModifierAlt, chromedp.ModifierMeta} {
		p.press("ps", modifier)
	}
	p.awaitRefresh(s)
	assert.Zero(t, s.controlsSent.Load())

	p.control(s, func() { p.press("P") }, "#message", "Paused")
	p.awaitRefresh(s)
	frame, err := strconv.Atoi(strings.ReplaceAll(p.text("#frame"), ",", ""))
	require.NoError(t, err)
	for i, key := range []string{"S", "s"} {
		p.control(s, func() { p.press(key) }, "#frame", "^"+strings.Join(strings.Split(strconv.Itoa(frame+i+1), ""), ",?")+"$")
	}

	p.view("timeline")
	p.keepFrame("watched.move")
	picture := `document.querySelector("canvas").toDataURL()`
	p.focus("canvas")
	p.run("window.whole = %s", picture)
	p.press("+" + kb.ArrowRight)
	p.awaitTrue("whole !== %s", picture)
	p.shoot("zoomed")
	p.press("0")
	p.awaitTrue("whole === %s", picture)

	p.focus("#mode")
	p.control(s, func() { p.press("p") }, "#message", "^$")
	p.awaitFocus("#pause")
}
