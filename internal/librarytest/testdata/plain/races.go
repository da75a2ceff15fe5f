// Package races has real races, each by way of a small library.
//
//ecs:assume local=msgpack.Decoder.DecodeMulti // it fills each value
package races

import (
	"net"

	"github.com/BurntSushi/toml"
	"github.com/bits-and-blooms/bloom/v3"
	"github.com/fxamacker/cbor/v2"
	"github.com/golang/snappy"
	"github.com/puzpuzpuz/xsync/v4"
	"github.com/sirupsen/logrus"
	"github.com/spaolacci/murmur3"
	"github.com/tidwall/gjson"
	"github.com/tidwall/rtree"
	"github.com/vmihailenco/msgpack/v5"
	"github.com/zeebo/xxh3"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/message"
	gopkgyaml "gopkg.in/yaml.v3"
)

//ecs:component
type Value struct{ X float64 }

//ecs:resource transient
type Shared struct {
	Wire    []byte
	Value   *Value
	Table   map[string]int
	Held    any
	Mode    cbor.DecMode
	Encoder *msgpack.Encoder
	Places  rtree.RTreeG[*Value]
	Seen    *bloom.BloomFilter
	XXH3    *xxh3.Hasher
	Murmur  murmur3.Hash128
	Values  *xsync.Map[int, *Value]
	Log     *logrus.Logger
	Entry   *logrus.Entry
	Printer *message.Printer
}

func SetUp(s *Shared) { s.Murmur = murmur3.New128() }

//ecs:system
func ThroughReadOnlyData(v Value, s Shared) {
	yaml.Unmarshal(s.Wire, s.Value)                         // want: writes memory behind Shared
	gopkgyaml.Unmarshal(s.Wire, s.Value)                    // want: writes memory behind Shared
	toml.Decode("", s.Value)                                // want: writes memory behind Shared
	msgpack.Unmarshal(s.Wire, s.Value)                      // want: writes memory behind Shared
	cbor.Unmarshal(s.Wire, s.Value)                         // want: writes memory behind Shared
	s.Mode.Unmarshal(s.Wire, s.Value)                       // want: writes memory behind Shared
	yaml.Unmarshal(s.Wire, s.Table)                         // want: writes memory behind Shared
	msgpack.Unmarshal(s.Wire, &struct{ V *Value }{s.Value}) // want: writes memory behind Shared
	cbor.Unmarshal(s.Wire, s.Held)                          // want: calls cbor.Unmarshal
	cbor.Unmarshal(s.Wire, new(net.IP(s.Wire)))             // want: writes memory behind Shared
	s.Encoder.Encode(v)                                     // want: writes memory behind Shared
	snappy.Encode(s.Wire, nil)                              // want: writes memory behind Shared
	snappy.Decode(s.Wire, nil)                              // want: writes memory behind Shared
	s.Seen.AddString("")                                    // want: writes memory behind Shared
	s.XXH3.Sum64()                                          // want: writes memory behind Shared
	s.Murmur.Write(s.Wire)                                  // want: writes memory behind Shared
	s.Log.SetNoLock()                                       // want: is not safe beside other uses of logrus.Logger
	s.Entry.Data["x"] = v.X                                 // want: writes memory behind Shared
}

//ecs:system
func ThroughItems(v Value, s Shared) {
	s.Places.Scan(func(_, _ [2]float64, item *Value) bool { item.X++; return true }) // want: writes memory behind Shared
	if item, ok := s.Values.Load(1); ok {
		item.X++ // want: xsync.Map.Load
	}
}

//ecs:system
func ThroughRange(v Value, s *Shared) {
	s.Values.Range(func(_ int, item *Value) bool {
		item.X++ // want: xsync.Map.Range
		return true
	})
}

//ecs:system
func ThroughDistance(v Value, s Shared) {
	distance := rtree.BoxDist([2]float64{}, [2]float64{}, func(_, _ [2]float64, item *Value) float64 {
		item.X++ // want: Shared, which it declares read-only
		return 0
	})
	s.Places.Nearby(distance, func(_, _ [2]float64, _ *Value, _ float64) bool { return true })
}

//ecs:system
func Insert(v Value, s Shared) {
	s.Places.Insert([2]float64{}, [2]float64{}, nil) // want: writes Shared
}

//ecs:system
func Keep(v *Value, s *Shared) {
	s.Places.Insert([2]float64{}, [2]float64{}, v) // want: keeps a pointer into Value
}

//ecs:system
func Store(v *Value, s Shared) {
	s.Values.Store(1, v) // want: xsync.Map.Store
}

// Each of these counts the calls of one method.
var toYAML, fromYAML, toTOML, fromTOML, toMsgpack, fromMsgpack, toCBOR, fromCBOR, ofInner, ofResult, ofEntry, logged, printed, visited int

type counted struct{}

func (*counted) MarshalYAML() (any, error)      { toYAML++; return nil, nil }
func (*counted) UnmarshalYAML(*yaml.Node) error { fromYAML++; return nil }

type table struct{}

func (table) MarshalTOML() ([]byte, error) { toTOML++; return nil, nil }
func (*table) UnmarshalTOML(any) error     { fromTOML++; return nil }

type packed struct{}

func (packed) EncodeMsgpack(*msgpack.Encoder) error  { toMsgpack++; return nil }
func (*packed) DecodeMsgpack(*msgpack.Decoder) error { fromMsgpack++; return nil }

type binary struct{}

func (*binary) MarshalBinary() ([]byte, error) { toCBOR++; return nil, nil }
func (*binary) UnmarshalCBOR([]byte) error     { fromCBOR++; return nil }

type (
	outer struct{}
	inner struct{}
)

func (outer) MarshalCBOR() ([]byte, error) { return cbor.Marshal(inner{}) }
func (inner) MarshalCBOR() ([]byte, error) { ofInner++; return nil, nil }

type (
	proxy  struct{}
	result struct{}
)

func (proxy) MarshalYAML() (any, error)     { return result{}, nil }
func (result) MarshalText() ([]byte, error) { ofResult++; return nil, nil }

type entry struct{}

func (*entry) UnmarshalText([]byte) error { ofEntry++; return nil }

type (
	field struct{}
	word  struct{}
)

func (field) String() string { logged++; return "" }
func (word) String() string  { printed++; return "" }

//ecs:system
func ThroughMethods(v Value, s Shared) {
	yaml.Marshal([]*counted{{}})                      // want: package variable toYAML
	yaml.Unmarshal(s.Wire, new(struct{ C *counted })) // want: package variable fromYAML
	toml.Marshal(table{})                             // want: package variable toTOML
	toml.Unmarshal(s.Wire, new(table))                // want: package variable fromTOML
	msgpack.Marshal(&struct{ P *packed }{})           // want: package variable toMsgpack
	msgpack.Unmarshal(s.Wire, new([]packed))          // want: package variable fromMsgpack
	cbor.Marshal(binary{})                            // want: package variable toCBOR
	s.Mode.Unmarshal(s.Wire, new(binary))             // want: package variable fromCBOR
	cbor.Marshal(outer{})                             // want: package variable ofInner
	gopkgyaml.Marshal(proxy{})                        // want: package variable ofResult
	yaml.Unmarshal(s.Wire, map[string]entry{})        // want: package variable ofEntry
	s.Log.WithField("f", field{}).Info()              // want: package variable logged
	s.Printer.Sprintf("%v", word{})                   // want: package variable printed
	gjson.GetBytes(s.Wire, "").ForEach(visit)         // want: package variable visited
}

func visit(_, _ gjson.Result) bool { visited++; return true }

type alias struct{ bytes []byte }

func (a *alias) UnmarshalCBOR(data []byte) error { a.bytes = data; return nil }

//ecs:system
func ThroughInput(v Value, s Shared) {
	var a alias
	cbor.Unmarshal(s.Wire, &a)
	a.bytes[0]++ // want: writes memory behind Shared
}

//ecs:system
func ThroughResult(v Value, s Shared) {
	item, _ := s.Values.Load(1)
	toml.Decode("", item) // want: xsync.Map.Load
}

//ecs:resource transient
type Inbox struct {
	Held    any
	Decoder *msgpack.Decoder
}

//ecs:system
func ThroughUnknownType(in *Inbox, s Shared) {
	msgpack.Unmarshal(s.Wire, in.Held) // want: calls msgpack.Unmarshal
}

//ecs:system
func ThroughOwnAssumption(in *Inbox, s Shared) {
	in.Decoder.DecodeMulti(s.Value) // want: writes memory behind Shared
}
