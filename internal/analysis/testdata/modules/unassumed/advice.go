package unassumed

import (
	"bytes"
	"encoding/json"

	"example.com/engine/cache"
	"example.com/engine/codec"
	"example.com/engine/tasks"

	"suite/assumed"
)

//ecs:component
type Wire struct{ Bytes []byte }

//ecs:resource
type Services struct {
	Mode     *codec.Mode
	Settings any
	Table    *cache.Table
}

//ecs:system
func Encodes(w *Wire, p *assumed.Pos) {
	w.Bytes, _ = codec.Marshal(p)         // want `if codec.Marshal only reads its arguments, .* local=codec.Marshal\(\) //`
	codec.MarshalTo(new(bytes.Buffer), p) // want `if codec.MarshalTo writes only w, .* local=codec.MarshalTo\(w\) //`
}

//ecs:system
func Decodes(w Wire, p *assumed.Pos, s Services) {
	codec.Unmarshal(w.Bytes, p) // want `if codec.Unmarshal writes only v, .* local=codec.Unmarshal\(_, v\) //`
	s.Mode.DecodeString("", p)  // want `is safe from any goroutine, writes only state of its own and v, .* concurrent=codec.Mode.DecodeString\(_, v\) //`
}

//ecs:system
func DecodesIntoReadOnly(w Wire, s Services) {
	codec.Unmarshal(w.Bytes, s.Settings) // want `exclusive, or decode into what the system may write, such as a parameter that it takes by pointer\n`
}

//ecs:system
func DecodesIntoAny(w Wire, s Services) {
	json.Unmarshal(w.Bytes, s.Settings) // want `exclusive, or decode into what the system may write, such as a parameter that it takes by pointer\n`
}

//ecs:system
func Caches(p *assumed.Pos, s Services) {
	p.X = float32(s.Table.LoadOrStore(1)) // want `concurrent=cache.Table.LoadOrStore //`
}

//ecs:system
func HandsOnAFunc(p *assumed.Pos) {
	tasks.Go(func() { println() }) // want `and runs the func only during the call and never twice at once, say so`
}
