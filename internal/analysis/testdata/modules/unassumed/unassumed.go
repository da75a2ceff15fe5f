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

//ecs:system
func WritesOneArgument(p *assumed.Pos, path assumed.Path) {
	vec.Decode(path.Points, 1, &p.X)  // want `if vec.Decode writes only v, .* local=vec.Decode\(_, _, v\) //`
	new(vec.Mean).AddAll(path.Points) // want `if vec.Mean.AddAll writes only its receiver, .* local=vec.Mean.AddAll\(\) //`
}

//ecs:system
func ReturnsNothing(path assumed.Path) {
	vec.Fill(path.Points) // want `exclusive, or take by pointer whatever it writes, or if vec.Fill is safe .* concurrent=vec.Fill //`
}

//ecs:resource
type Totals struct{ Mean *vec.Mean }

//ecs:system
func WritesAfterUnseenCode(t Totals) {
	t.Mean.AddAll(nil) // want `writes memory behind Totals, which it declares read-only; take t \*Totals to write it, or work on a clone\n`
}
