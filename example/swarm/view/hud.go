package view

import (
	"fmt"

	"github.com/ecsgen/ecsgen/example/swarm/sim"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// Notice is a line at the foot of the picture.
//
//ecs:resource transient
type Notice struct {
	Text    string
	Seconds float32 // left to show it
}

// Age runs down the notice's time.
//
//ecs:system
func (n *Notice) Age(t ecs.Time) { n.Seconds = max(n.Seconds-t.Delta, 0) }

// Status draws the bar along the top.
//
//ecs:system phase=draw with=sim.Player
func (c *Canvas) Status(h sim.Health, g sim.Game, level sim.Level, enemies sim.EnemiesQuery) {
	c.box(0, 0, Width, 44, night.fade(0.9))
	c.meter(fmt.Sprint("HEALTH ", max(h.Points, 0)), 16, float32(h.Points)/float32(h.Full), red)
	c.meter(fmt.Sprint("LEVEL ", level.Number+1), 272, float32(level.Gems)/float32(level.Cost()), green)
	left := sim.Dawn - int(g.Clock)
	c.text(fmt.Sprintf("%d:%02d", left/60, left%60), Width/2, 22, 32, white)
	c.text(fmt.Sprint("SWARM ", enemies.Len()), 900, 22, 20, red)
	c.text(fmt.Sprint("KILLS ", g.Kills), 1140, 22, 20, grey)
}

func (c *Canvas) meter(label string, x, share float32, t tint) {
	const width = 240
	c.box(x, 10, width, 24, t.fade(0.15))
	c.box(x, 10, width*min(max(share, 0), 1), 24, t.fade(0.6))
	c.text(label, x+width/2, 22, 18, white)
}

// Banner says why the game stands still, and what to press.
//
//ecs:system phase=draw
func (c *Canvas) Banner(mode sim.Mode, g sim.Game, kit sim.Kit) {
	const controls = "WASD or arrows: move   Space: pause   F5: save   F9: load"
	switch mode {
	case sim.Ready:
		c.panel("SWARM", cyan, "Survive five minutes, until dawn. Your weapons fire by themselves.",
			"Green gems buy upgrades. Walls hold back all but the yellow hunters.", controls, "Press Space")
	case sim.Paused:
		c.panel("PAUSED", white, controls)
	case sim.Choosing:
		c.panel("LEVEL UP", green,
			fmt.Sprintf("Press 1   Gun    %2d   more bullets, sooner      ", kit.Gun+1),
			fmt.Sprintf("Press 2   Blades %2d   one more, in a wider ring ", kit.Blades+1),
			fmt.Sprintf("Press 3   Nova   %2d   a blast every four seconds", kit.Nova+1))
	case sim.Lost:
		c.panel("GAME OVER", red, fmt.Sprintf("%d kills in %.0f seconds", g.Kills, g.Clock), "Enter: play again   F9: load")
	case sim.Won:
		c.panel("DAWN", yellow, fmt.Sprintf("You survived, with %d kills", g.Kills), "Enter: play again")
	}
}

func (c *Canvas) panel(title string, t tint, lines ...string) {
	const top, spacing = 90, 34
	c.box(180, top, Width-360, 110+spacing*float32(len(lines)), night.fade(0.92))
	c.text(title, Width/2, top+50, 54, t)
	for i, line := range lines {
		c.text(line, Width/2, top+110+spacing*float32(i), 20, grey)
	}
}

// Footer draws the notice.
//
//ecs:system phase=draw
func (c *Canvas) Footer(n Notice) {
	if n.Seconds > 0 {
		c.box(0, Height-40, Width, 40, night.fade(0.9))
		fits := (Width - 20) / float32(len(n.Text)) * fontSize / glyphWidth
		c.text(n.Text, Width/2, Height-20, min(fits, 18), white)
	}
}
