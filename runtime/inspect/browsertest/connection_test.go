package browsertest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/internal/runtimetest/watched"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// withoutTick is the schedule with an early system removed, so that all later ones have new numbers.
func withoutTick() *ecs.Plan {
	plan := *watched.Schedule
	plan.Fixed = nil
	return &plan
}

func newGame(t *testing.T, movers int, plan *ecs.Plan) *game {
	w, _ := watched.NewWorld(movers)
	return start(t, w, plan, true)
}

func TestRestartBringsTheNewSchedule(t *testing.T) {
	t.Parallel()
	s := serve(t, newGame(t, 10, watched.Schedule))
	p := open(t, s.URL)
	p.choose(`.system[data-id="3"]`)
	p.await("aside .title", "watched.bounce")

	// No request fails, as none does when a restart fits between two polls.
	s.game.Store(newGame(t, 20, withoutTick()))
	p.await("#message", "has restarted")
	p.await("#entities", "^21$")
	assert.NotContains(t, p.text(".system"), "watched.tick")
	assert.Contains(t, p.text("aside .title"), "watched.bounce")
	assert.Contains(t, p.text(".system.chosen"), "watched.bounce")
	p.awaitFocus(".panel")

	p.hide()
	s.game.Store(newGame(t, 30, watched.Schedule))
	p.show()
	p.await("#entities", "^31$")
	p.choose(`.system[data-id="1"]`)
	p.await("aside .title", "watched.tick")

	idle := newGame(t, 40, withoutTick())
	idle.setIdle(true)
	s.game.Store(idle)
	p.await(".panel", "no such system")
	p.await("#entities", "^–$")
	assert.NotRegexp(t, aTime, p.text(".system .time"), "the old run's times")
}

func TestKeptFrameKeepsItsNames(t *testing.T) {
	t.Parallel()
	s := serve(t, newGame(t, 10, watched.Schedule))
	p := open(t, s.URL+"#view=timeline")
	p.keepFrame("watched.tick.*watched.paint")
	kept := p.text("tbody")
	s.game.Store(newGame(t, 20, withoutTick()))
	p.await(".toolbar", "of an earlier run")
	assert.Equal(t, kept, p.text("tbody"))
	p.click("input[type=checkbox]")
	p.await("tbody", "^watched.move.*watched.paint")
}

func TestSuspendedProgramTakesNoLateControl(t *testing.T) {
	t.Parallel()
	s := serve(t, newGame(t, 10, watched.Schedule))
	p := open(t, s.URL)
	p.await("#entities", "^11$")

	// A hidden page does not poll, so however slow the test is, no notice comes before the click.
	p.hide()
	resume := s.suspend(t)
	p.until(func() (string, bool) { // a slow browser may give a request up before it has sent it
		p.choose("#pause")
		time.Sleep(pastDeadline)
		return "the control does not arrive", s.controlsSent.Load() > 0
	})
	p.await("#message", "Pause got no answer, and will not take effect later")
	p.show()
	p.await("#message", "does not answer.*breakpoint")
	p.shoot("suspended")
	p.press("s")
	p.await("#message", "Step was not sent")
	p.awaitFocus("#pause")

	resume()
	p.awaitTrue(`!document.body.matches(".stale")`)
	p.until(func() (string, bool) {
		return "the control is not served", s.controlsServed.Load() == s.controlsSent.Load()
	})
	assert.False(t, s.paused(t))
}

func TestControlForAnEarlierRunIsRefused(t *testing.T) {
	t.Parallel()
	s := serve(t, newGame(t, 10, watched.Schedule))
	p := open(t, s.URL)
	p.hide() // so that the page does not learn of the restart
	s.game.Store(newGame(t, 20, watched.Schedule))
	p.control(s, func() { p.click("#step") }, "#message", "Step was refused: it was meant for an earlier run")
	assert.False(t, s.paused(t))
}

func TestReconnectLeavesTheSearchBoxAlone(t *testing.T) {
	t.Parallel()
	s := serve(t, newGame(t, 10, watched.Schedule))
	p := open(t, s.URL+"#view=entities")
	p.await(".range", "^11 entities$")
	where := `JSON.stringify(document.activeElement.getBoundingClientRect())`
	p.search("P")
	before := eval[string](p, "%s", where)

	s.down.Store(true)
	p.await("#message", "does not answer")
	p.press("o")
	assert.Equal(t, before, eval[string](p, "%s", where), "the notice moved the search box")
	s.game.Store(newGame(t, 20, withoutTick()))
	s.down.Store(false)
	p.await("#entities", "^21$")
	p.press("sition")
	p.await(".range", "^21 entities$")
	assert.Equal(t, "Position", eval[string](p, `document.activeElement.value`))
	assert.Zero(t, s.controlsSent.Load())
}
