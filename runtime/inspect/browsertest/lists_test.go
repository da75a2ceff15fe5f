package browsertest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/internal/runtimetest/watched"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// variedWorld has 63 archetypes. The one with most entities does not take most memory.
func variedWorld() *ecs.World {
	w := ecs.NewWorld()
	parts := []any{watched.Frozen{}, watched.Position{}, watched.Velocity{}, watched.Health{}, watched.Shield{}, watched.Label(watched.Markup)}
	for set := 1; set < 1<<len(parts); set++ {
		var components []any
		for i, part := range parts {
			if set>>i&1 == 1 {
				components = append(components, part)
			}
		}
		for range 200 - set {
			w.Spawn(components...)
		}
	}
	return w
}

func sortBy(column string) string { return fmt.Sprintf(`a[data-key="sort %s"]`, column) }

func TestSortingAndPaging(t *testing.T) {
	t.Parallel()
	const first, scrollTop = "tbody tr:first-child", `document.querySelector(".pane").scrollTop`
	p := open(t, play(t, variedWorld(), watched.Schedule).URL+"#view=archetypes")
	p.await(first, "^#0watched.Frozen199")
	p.choose(sortBy("memory"))
	p.await(first, "Healthwatched.Labelwatched.Positionwatched.Shieldwatched.Velocity13[78]") // from the second page
	p.await("th[aria-sort=descending]", "^Memory$")
	p.shoot("sorted-archetypes")
	p.press(kb.Enter)
	p.await(first, "^#0watched.Frozen199")

	p.view("entities")
	p.await(".range", "^1–50 of")
	p.run(scrollTop + " = 500")
	p.choose(`[aria-label="Next page"]`)
	p.await(".range", "^51–100 of")
	assert.Zero(t, eval[float64](p, scrollTop))
	p.choose(`[aria-label="Last page"]`)
	p.awaitFocus(`[aria-label="Last page"][aria-disabled]`)

	p.view("timeline")
	p.await("tbody", "^watched.tick")
	p.choose(sortBy("system"))
	p.await("tbody", "^watched.bounce")
	assert.True(t, slices.IsSorted(strings.Split(p.text("tbody .name"), "\n")))
}

func TestSearchingAndSortingEntities(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, newGame(t, 120, watched.Schedule)).URL+"#view=entities")
	for _, c := range [][3]string{
		{"Health.HP=010", "td a", "^10v1$"},
		{"#0 #1", ".range", "of 121 entities$"},
		{"12 12v1", ".range", "^1 entity$"},
		{`Label="<img src=x>`, ".empty", `the quote in "<img src=x> is not closed`},
		{"Health.HP=>1", ".empty", "write >="},
		{"0<X<5", ".empty", "X>0 X<5"},
		{"Position", ".range", "of 121 entities$"},
	} {
		p.search(c[0])
		p.await(c[1], c[2])
	}
	p.choose(sortBy("watched.Health.HP"))
	p.await("th[aria-sort=ascending]", "Health")
	p.awaitTrue(`document.querySelector(".card").dataset.key === "sorted"`)
	p.awaitFocus(sortBy("watched.Health.HP"))
	p.press(kb.Enter)
	p.await("td a", "^119v1\n118v1")
	p.choose(`[aria-label="Last page"]`)
	p.await("td a", "\n0v1\n120v1$")
	p.shoot("sorted-entities")
}
