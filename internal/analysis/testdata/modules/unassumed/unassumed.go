// Package unassumed imports assumptions, which do not hold for it.
package unassumed

import (
	"example.com/engine/audio"
	"example.com/engine/noise"
	"example.com/engine/tree"
	"example.com/engine/vec"

	"suite/assumed"
)

//ecs:system
func Computes(p *assumed.Pos, path assumed.Path) {
	p.X = noise.Sum(path.Points) // want `calls noise.Sum, which runs code that the analyzer cannot see into; .* //ecs:assume pure=noise.Sum // reason`
}

//ecs:system
func Writes(path *assumed.Path) {
	vec.Zero(path.Points) // want `if vec.Zero writes only what it is given, .* //ecs:assume local=vec.Zero //`
}

//ecs:system
func Plays(assumed.Pos) {
	audio.Play("a") // want `(?s)uses goroutines or channels.* concurrent=audio.Play //.*likewise, system PlaysToo calls audio.Play`
}

//ecs:system
func PlaysToo(assumed.Pos) {
	audio.Play("b")
	tree.Count() // want `calls tree.Count, which writes state that all its callers share; .* concurrent=tree.Count`
}

var total int

func count() { total++ }

//ecs:system
func Counts(assumed.Pos) {
	count() // want `(?s)writes package variable total.*likewise, system CountsToo writes package variable total`
}

//ecs:system
func CountsToo(assumed.Pos) { count() }
