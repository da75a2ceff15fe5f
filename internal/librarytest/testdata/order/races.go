// Package races has results of libraries that differ between runs.
//
//ecs:schedule Game deterministic
package races

import (
	"github.com/BurntSushi/toml"
	"github.com/fxamacker/cbor/v2"
	"github.com/oklog/ulid/v2"
	"github.com/puzpuzpuz/xsync/v4"
	"github.com/vmihailenco/msgpack/v5"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/message"
)

//ecs:component
type Wire struct{ Bytes []byte }

//ecs:resource transient
type State struct {
	Scores  []int
	Prices  map[string]int
	Cells   map[[2]int]int
	Held    any
	Ranks   *xsync.Map[int, byte]
	Printer *message.Printer
}

//ecs:system
func InOrder(w *Wire, s State) {
	w.Bytes, _ = msgpack.Marshal(s.Scores)
	w.Bytes, _ = cbor.Marshal(s.Scores)
	w.Bytes, _ = yaml.Marshal(s.Prices)
	w.Bytes, _ = toml.Marshal(s.Prices)
	w.Bytes, _ = toml.Marshal(s.Held)
	s.Ranks.Delete(1)
	msgpack.Unmarshal(w.Bytes, new(map[string]int))
}

//ecs:system
func InAnyOrder(w *Wire, s State) {
	w.Bytes, _ = msgpack.Marshal(s.Prices)       // want: may encode a map's entries in any order
	w.Bytes, _ = cbor.Marshal(&s)                // want: may encode a map's entries in any order
	w.Bytes, _ = cbor.Marshal(s.Held)            // want: may encode a map's entries in any order
	w.Bytes, _ = yaml.Marshal(s.Cells)           // want: may encode a map's entries in any order
	w.Bytes, _ = yaml.Marshal(s.Held)            // want: may encode a map's entries in any order
	w.Bytes = []byte(s.Printer.Sprint(s.Prices)) // want: depends on timing
	w.Bytes = ulid.Make().Bytes()                // want: depends on timing
}

//ecs:system
func ThroughFunc(w *Wire, s State) {
	s.Ranks.Range(func(_ int, rank byte) bool { // want: depends on timing
		w.Bytes = []byte{rank}
		return false
	})
}

//ecs:system
func ThroughLoop(w *Wire, s State) {
	for _, rank := range s.Ranks.Range { // want: depends on timing
		w.Bytes = []byte{rank}
	}
}
