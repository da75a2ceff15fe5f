package browsertest

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/internal/runtimetest/frames"
	"github.com/ecsgen/ecsgen/internal/runtimetest/watched"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// faults lists what sticks out of the window, is covered, or is too small to use.
const faults = `{
	const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
	const box = (e) => e.getBoundingClientRect();
	const covered = (e) => !e.contains(document.elementFromPoint(box(e).right - 3, box(e).y + box(e).height / 2));
	[
		...all("html, header, nav, .toolbar, aside").filter((e) => e.scrollWidth > e.clientWidth + 1),
		...all("nav a, #controls button, #figures dd, .toolbar input, .pager a, [aria-label=Close]").filter(covered),
		...all("input[type=search]").filter((e) => box(e).width < 280),
		...all(".pane, aside").filter((e) => box(e).height < 200 || box(e).bottom > innerHeight + 1),
	].map((e) => e.outerHTML.slice(0, 80))
}`

func TestLayoutHoldsAtEveryWidth(t *testing.T) {
	t.Parallel()
	plan := *watched.Schedule
	plan.Name = "a_package_with_a_long_name.AndAScheduleWithALongerOne"
	p := open(t, serve(t, newGame(t, 20_000, &plan)).URL)
	for _, view := range []struct{ name, args, selector, pattern string }{
		{"systems", "&system=watched.begin", "aside", "on average"},
		{"timeline", "", "td", "watched.move"},
		{"archetypes", "", "td", "20,000"},
		{"entities", "&entity=20000v1&page=300", "aside", "Waypoint"},
		{"resources", "", ".value", "Tangle"},
	} {
		p.run(`location.hash = "view=%s%s"`, view.name, view.args)
		p.await("."+view.name+" "+view.selector, view.pattern)
		for _, width := range []int64{360, 600, 768, 1024, 1440} {
			p.do(chromedp.EmulateViewport(width, 700))
			p.until(func() (string, bool) { // the notice of a slow poll takes room for a while
				found := eval[[]string](p, faults)
				return fmt.Sprintf("%s at %d px has %q", view.name, width, found), len(found) == 0
			})
			p.shoot(fmt.Sprintf("%s-%d", view.name, width))
		}
	}
}

func TestGraphScrollsToTheChosenSystem(t *testing.T) {
	t.Parallel()
	s := play(t, ecs.NewWorld(), frames.Schedule)
	s.setLoads(func(system int) int { return 1 + system })
	p := open(t, s.URL)
	p.choose(".rank") // the last in the schedule
	p.awaitInView(".system.chosen")
	assert.Positive(t, eval[float64](p, `document.querySelector(".pane").scrollTop`))
	p.shoot("scrolled")

	p.do(chromedp.EmulateViewport(360, 700), chromedp.Reload())
	p.awaitInView(".system.chosen")
}
