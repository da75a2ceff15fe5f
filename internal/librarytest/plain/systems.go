// Package plain has harmless systems that call small libraries: codecs, hashes, indexes and a logger.
package plain

import (
	"errors"
	"maps"
	"net/netip"
	"strconv"

	"github.com/BurntSushi/toml"
	"github.com/bits-and-blooms/bloom/v3"
	"github.com/fxamacker/cbor/v2"
	"github.com/golang/snappy"
	"github.com/oklog/ulid/v2"
	"github.com/puzpuzpuz/xsync/v4"
	"github.com/shopspring/decimal"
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

// Level encodes and decodes itself.
type Level struct{ n int }

// MarshalYAML gives the number.
func (l Level) MarshalYAML() (any, error) { return l.n, nil }

// UnmarshalYAML takes the number.
func (l *Level) UnmarshalYAML(node *yaml.Node) error { return node.Decode(&l.n) }

// EncodeMsgpack gives the number.
func (l Level) EncodeMsgpack(e *msgpack.Encoder) error { return e.EncodeInt(int64(l.n)) }

// DecodeMsgpack takes the number.
func (l *Level) DecodeMsgpack(d *msgpack.Decoder) error { return d.Decode(&l.n) }

// MarshalCBOR gives the number.
func (l Level) MarshalCBOR() ([]byte, error) { return cbor.Marshal(l.n) }

// UnmarshalCBOR takes the number.
func (l *Level) UnmarshalCBOR(data []byte) error { return cbor.Unmarshal(data, &l.n) }

// MarshalText gives the number.
func (l Level) MarshalText() ([]byte, error) { return strconv.AppendInt(nil, int64(l.n), 10), nil }

// UnmarshalText takes the number.
func (l *Level) UnmarshalText(text []byte) (err error) {
	l.n, err = strconv.Atoi(string(text))
	return err
}

// Stats is what the codecs carry.
type Stats struct {
	Name  string
	Level Level
	Home  netip.Addr
}

// Copies counts the codecs that gave back what they were given.
//
//ecs:component
type Copies struct{ Same int }

// Answers holds what the other systems work out.
//
//ecs:component
type Answers struct {
	ID         ulid.ULID
	Text       string
	X          float64
	Near, Rank int
	Seen       bool
	HashesSame bool
}

// Shared is only ever read, once it is set up.
//
//ecs:resource transient
type Shared struct {
	Stats   *Stats
	Prices  map[string]int
	JSON    []byte
	Encode  cbor.EncMode
	Decode  cbor.DecMode
	Log     *logrus.Logger
	Entry   *logrus.Entry
	Places  rtree.RTreeG[int]
	Seen    *bloom.BloomFilter
	Ranks   *xsync.Map[string, int]
	Calls   *xsync.Counter
	Printer *message.Printer
	Price   decimal.Decimal
}

// Start fills the indexes.
//
//ecs:system phase=startup
func Start(s *Shared) {
	for i := range 100 {
		s.Places.Insert([2]float64{float64(i)}, [2]float64{float64(i)}, i)
	}
	s.Places.Delete([2]float64{50}, [2]float64{50}, 50)
	s.Seen.AddString("orc")
}

// RoundTrip encodes what all workers share, and decodes it again.
//
//ecs:system
func RoundTrip(c *Copies, s Shared) error {
	y, err1 := yaml.Marshal(s.Stats)
	t, err2 := toml.Marshal(s.Stats)
	m, err3 := msgpack.Marshal(s.Stats)
	b, err4 := cbor.Marshal(s.Stats)
	mode, err5 := s.Encode.Marshal(s.Stats)
	old, err6 := gopkgyaml.Marshal(s.Prices)
	var prices map[string]int
	var back [5]Stats
	err := errors.Join(err1, err2, err3, err4, err5, err6,
		yaml.Unmarshal(y, &back[0]), toml.Unmarshal(t, &back[1]), msgpack.Unmarshal(m, &back[2]),
		cbor.Unmarshal(b, &back[3]), s.Decode.Unmarshal(mode, &back[4]), gopkgyaml.Unmarshal(old, &prices))
	for _, stats := range back {
		if stats == *s.Stats {
			c.Same++
		}
	}
	if maps.Equal(prices, s.Prices) {
		c.Same++
	}
	return err
}

// Digest reads shared bytes in assembly, or through unsafe.
//
//ecs:system
func Digest(a *Answers, s Shared) error {
	x, m := xxh3.New(), murmur3.New64()
	x.Write(s.JSON)
	m.Write(s.JSON)
	a.HashesSame = x.Sum64() == xxh3.Hash(s.JSON) && m.Sum64() == murmur3.Sum64(s.JSON)
	text, err := snappy.Decode(nil, snappy.Encode(nil, s.JSON))
	a.X = gjson.GetBytes(s.JSON, "at.0").Float() + gjson.ParseBytes(text).Get("at").Array()[1].Float()
	return err
}

// Search reads the indexes.
//
//ecs:system
func Search(a *Answers, s Shared) {
	a.Near = 0
	s.Places.Search([2]float64{1}, [2]float64{3}, func(_, _ [2]float64, i int) bool {
		a.Near += i
		return true
	})
	origin := [2]float64{}
	s.Places.Nearby(rtree.BoxDist[float64, int](origin, origin, nil), func(_, _ [2]float64, i int, _ float64) bool {
		a.Near += i
		return i < 2
	})
	a.Seen = s.Seen.TestString("orc")
	a.Rank, _ = s.Ranks.Load("orc")
}

// Report logs, counts and formats.
//
//ecs:system
func Report(a *Answers, s Shared) {
	a.ID, a.Text = ulid.Make(), s.Printer.Sprintf("%d %s", 1000, s.Price.Div(decimal.NewFromInt(4)).String())
	s.Log.WithFields(logrus.Fields{"stats": s.Stats}).WithError(errors.ErrUnsupported).Warn("unit")
	s.Entry.WithField("id", a.ID).Infof("at %v", a.X)
	logrus.Debug("not shown")
	s.Calls.Inc()
}
