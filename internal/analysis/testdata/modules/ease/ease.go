package ease

//ecs:callback
type Func func(t float32) float32

//ecs:callback
type Action func(v *Value)

//ecs:callback
type Brain interface{ think(v *Value) }

//ecs:callback
type Rule interface{ Apply(v *Value) }
