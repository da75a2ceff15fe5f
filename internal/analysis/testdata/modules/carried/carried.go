//ecs:assume pure=parts // it only calls what it is given
package carried

import "example.com/engine/parts"

//ecs:resource transient
type Held struct {
	Loud, Quiet, Unset parts.Visitor
	Step               func(int16)
	Options            parts.Options
}

var visited, stepped, done, finished int

type (
	loud  struct{}
	quiet struct{}
)

func (loud) Visit()  { visited++ }
func (quiet) Visit() {}

var Start = Held{Loud: loud{}, Quiet: quiet{}, Step: func(int16) { stepped++ }, Options: parts.Options{Done: func(int8) { done++ }}}

//ecs:system
func Faults(h Held) {
	parts.Walk(h.Loud)   // want `writes package variable visited`
	parts.Chain(h.Step)  // want `writes package variable stepped`
	parts.Run(h.Options) // want `writes package variable done`
}

//ecs:system
func Receiver(Held) {
	parts.Task{Work: func() { finished++ }}.Finish() // want `writes package variable finished`
}

//ecs:system
func Harmless(h Held) {
	parts.Walk(h.Quiet)
	parts.Walk(h.Unset)
	parts.Run(parts.Options{Done: func(int8) {}})
}
