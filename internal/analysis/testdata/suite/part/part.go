package part

import (
	"time"

	. "suite/game"
)

//ecs:system
func Timed(t *Tally) {
	t.N = time.Now().Second()
}

//ecs:system
func Plain(t *Tally) {
	t.N++
}
