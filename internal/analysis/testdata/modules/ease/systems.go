package ease

//ecs:component
type Value struct{ X float32 }

//ecs:component
type Tween struct {
	Ease  Func
	Done  Action
	Brain Brain
	Rule  Rule
}

//ecs:system
func Advance(v *Value, t Tween) {
	v.X = t.Ease(v.X)
	t.Done(v)
	t.Rule.Apply(v)
}

//ecs:system
func Think(v *Value, t *Tween) { t.Brain.think(v) }

//ecs:system readonly=v
func Lend(v *Value, t Tween) {
	t.Done(v) // want `writes Value, which it declares read-only`
}

type counter struct{ n float32 }

func (c *counter) think(v *Value) { c.n++; v.X = c.n }

var thoughts int

type vain struct{}

func (vain) think(*Value) { thoughts++ }

func Brains() []Brain {
	return []Brain{
		new(counter),
		vain{}, // want `callback Brain writes package variable thoughts`
	}
}
