package harmless

import (
	"bytes"
	"testing"

	"github.com/bits-and-blooms/bitset"
	"github.com/google/uuid"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
	"gonum.org/v1/gonum/mat"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// TestOnManyWorkers is for the race detector, which holds the libraries to what is assumed of them.
func TestOnManyWorkers(t *testing.T) {
	const units = 3000
	var zapped, zerologged bytes.Buffer
	w := ecs.NewWorld()
	*ecs.Resource[Shared](w) = Shared{
		Sheet:   ebiten.NewImage(64, 16),
		Zap:     zap.New(zapcore.NewCore(zapcore.NewJSONEncoder(zap.NewProductionEncoderConfig()), zapcore.Lock(zapcore.AddSync(&zapped)), zap.InfoLevel)),
		Zerolog: zerolog.New(zerolog.SyncWriter(&zerologged)),
		Hits:    prometheus.NewCounterVec(prometheus.CounterOpts{Name: "hits"}, []string{"kind"}),
		Sizes:   prometheus.NewHistogram(prometheus.HistogramOpts{Name: "sizes"}),
		Message: wrapperspb.Double(2.5),
		Series:  []float64{1, 2},
		Matrix:  mat.NewDense(2, 2, []float64{1, 1, 0, 0}),
		Bits:    bitset.New(8).Set(1),
	}
	var last ecs.Entity
	for range units {
		last = w.Spawn(Unit{}, Sprite{})
	}
	app, err := ecs.NewApp(w, Schedule, ecs.Workers(4))
	require.NoError(t, err)
	defer app.Close()

	changes := func(frame int) int {
		ecs.Resource[Shared](w).Frame, ecs.Resource[Changes](w).N = frame, 0
		require.NoError(t, app.Update(1))
		return ecs.Resource[Changes](w).N
	}
	changes(0)
	assert.Equal(t, 0, changes(0), "the engine gives the same sub-image again")
	assert.Equal(t, units, changes(1))

	u, _ := ecs.Get[Unit](w, last)
	assert.NotEqual(t, uuid.Nil, u.ID)
	assert.Equal(t, Unit{ID: u.ID, Width: 16, Length: 3, Sum: 6, Steps: 4, Ranked: true, Text: "2.5 true true"}, u)
	assert.Equal(t, 2*3*units, bytes.Count(zapped.Bytes(), []byte("\n")))
	assert.Equal(t, 3*units, bytes.Count(zerologged.Bytes(), []byte("\n")))
}
