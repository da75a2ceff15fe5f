package plain

import (
	"bytes"
	"net/netip"
	"testing"

	"github.com/bits-and-blooms/bloom/v3"
	"github.com/fxamacker/cbor/v2"
	"github.com/puzpuzpuz/xsync/v4"
	"github.com/shopspring/decimal"
	"github.com/sirupsen/logrus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// TestOnManyWorkers runs the systems split. Under -race, it holds the libraries to what is assumed of them.
func TestOnManyWorkers(t *testing.T) {
	const units = 1500
	var logged bytes.Buffer
	log := logrus.New()
	log.SetOutput(&logged)
	encode, err := cbor.CanonicalEncOptions().EncMode()
	require.NoError(t, err)
	decode, err := cbor.DecOptions{}.DecMode()
	require.NoError(t, err)
	stats := Stats{"orc", Level{7}, netip.IPv6Loopback()}

	w := ecs.NewWorld()
	s := ecs.Resource[Shared](w)
	*s = Shared{
		Stats:   &stats,
		Prices:  map[string]int{"axe": 3},
		JSON:    []byte(`{"name": "a text that is long enough for assembly", "at": [1, 2]}`),
		Encode:  encode,
		Decode:  decode,
		Log:     log,
		Entry:   log.WithField("world", 1),
		Seen:    bloom.NewWithEstimates(10, 0.01),
		Ranks:   xsync.NewMap[string, int](),
		Calls:   xsync.NewCounter(),
		Printer: message.NewPrinter(language.German),
		Price:   decimal.NewFromInt(10),
	}
	s.Ranks.Store("orc", 5)
	var last ecs.Entity
	for range units {
		last = w.Spawn(Copies{}, Answers{})
	}
	app, err := ecs.NewApp(w, Schedule, ecs.Workers(4))
	require.NoError(t, err)
	defer app.Close()
	require.NoError(t, app.Update(1))

	copies, _ := ecs.Get[Copies](w, last)
	assert.Equal(t, Copies{Same: 6}, copies)
	a, _ := ecs.Get[Answers](w, last)
	assert.NotZero(t, a.ID)
	assert.Equal(t, Answers{ID: a.ID, Text: "1.000 2.5", X: 3, Near: 9, Rank: 5, Seen: true, HashesSame: true}, a)
	assert.EqualValues(t, units, s.Calls.Value())
	assert.Equal(t, 2*units, bytes.Count(logged.Bytes(), []byte("\n")))
}
