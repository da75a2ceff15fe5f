// Package races has results of libraries that differ between runs.
//
//ecs:schedule Game deterministic
package races

import (
	"github.com/BurntSushi/toml"
	"github.com/fxamacker/cbor/v2"
	"github.com/oklog/ulid/v2"
	"github.com/vmihailenco/msgpack/v5"
	"go.yaml.in/yaml/v3"
)

//ecs:component
type Wire struct{ Bytes []byte }

//ecs:resource transient
type State struct {
	Scores []int
	Prices map[string]int
	Cells  map[[2]int]int
	Held   any
}

//ecs:system
func InOrder(w *Wire, s State) {
	w.Bytes, _ = msgpack.Marshal(s.Scores)
	w.Bytes, _ = cbor.Marshal(s.Scores)
	w.Bytes, _ = yaml.Marshal(s.Prices)
	w.Bytes, _ = toml.Marshal(s.Prices)
	msgpack.Unmarshal(w.Bytes, new(map[string]int))
}

//ecs:system
func InAnyOrder(w *Wire, s State) {
	w.Bytes, _ = msgpack.Marshal(s.Prices) // want: may encode a map's entries in any order
	w.Bytes, _ = cbor.Marshal(&s)          // want: may encode a map's entries in any order
	w.Bytes, _ = cbor.Marshal(s.Held)      // want: may encode a map's entries in any order
	w.Bytes, _ = yaml.Marshal(s.Cells)     // want: may encode a map's entries in any order
	w.Bytes = ulid.Make().Bytes()          // want: depends on timing
}
