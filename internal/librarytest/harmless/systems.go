// Package harmless has systems that call libraries as people do, with no annotation.
package harmless

import (
	"fmt"
	"image"

	"github.com/bits-and-blooms/bitset"
	"github.com/chewxy/math32"
	"github.com/google/btree"
	"github.com/google/uuid"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"
	"go.uber.org/zap"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/mat"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"
)

// Unit holds what the systems work out.
//
//ecs:component
type Unit struct {
	ID     uuid.UUID
	Width  int
	Keys   int
	Length float32
	Sum    float64
	Steps  int
	Ranked bool
	Text   string
}

// Sprite holds only a handle.
//
//ecs:component transient
type Sprite struct{ Image *ebiten.Image }

// Changes counts the sprites that were given another image.
//
//ecs:resource
type Changes struct{ N int }

// Shared is only ever read.
//
//ecs:resource transient
type Shared struct {
	Sheet   *ebiten.Image
	Frame   int
	Zap     *zap.Logger
	Zerolog zerolog.Logger
	Hits    *prometheus.CounterVec
	Sizes   prometheus.Histogram
	Message *wrapperspb.DoubleValue
	Series  []float64
	Matrix  *mat.Dense
	Bits    *bitset.BitSet
	Scores  *btree.BTreeG[int]
	Roads   graph.Graph
}

// Start makes what holds a func or an interface.
//
//ecs:system phase=startup
func Start(s *Shared) {
	s.Scores = btree.NewG(2, func(a, b int) bool { return a > b })
	s.Scores.ReplaceOrInsert(16)
	roads := simple.NewUndirectedGraph()
	for i := range 3 {
		roads.SetEdge(roads.NewEdge(simple.Node(i), simple.Node(i+1)))
	}
	s.Roads = roads
}

// Animate writes a component that holds a handle.
//
//ecs:system
func Animate(sprite *Sprite, s Shared) {
	sprite.Image = s.Sheet.SubImage(image.Rect(16*s.Frame, 0, 16*s.Frame+16, 16)).(*ebiten.Image)
}

// Count compares handles.
//
//ecs:system changed=Sprite
func Count(_ Sprite, c *Changes) { c.N++ }

// Poll asks the engine.
//
//ecs:system
func Poll(u *Unit, sprite Sprite) {
	u.Width = sprite.Image.Bounds().Dx()
	u.Keys = len(inpututil.AppendPressedKeys(nil))
	if ebiten.IsKeyPressed(ebiten.KeyA) || inpututil.IsKeyJustPressed(ebiten.KeyB) {
		u.Keys++
	}
}

// Report logs and counts.
//
//ecs:system
func Report(u Unit, s Shared) {
	s.Zap.With(zap.Stringer("id", u.ID)).Info("unit", zap.Any("unit", &u), zap.Float64s("series", s.Series), zap.Error(nil))
	s.Zap.Sugar().Infow("unit", "width", u.Width)
	s.Zerolog.Info().Interface("unit", u).Floats64("series", s.Series).Dict("d", zerolog.Dict().Int("n", 1)).Msgf("%d", u.Width)
	s.Hits.WithLabelValues("melee").Inc()
	defer prometheus.NewTimer(s.Sizes).ObserveDuration()
}

// Encode marshals a message that all workers share.
//
//ecs:system
func Encode(u *Unit, s Shared) error {
	wire, err := proto.Marshal(s.Message)
	if err != nil {
		return err
	}
	own := proto.CloneOf(s.Message)
	own.Reset()
	if err := proto.Unmarshal(wire, own); err != nil {
		return err
	}
	u.ID, u.Text = uuid.New(), fmt.Sprint(own.GetValue(), protojson.Format(s.Message) != "", s.Message.String() != "")
	return nil
}

// Compute runs assembly on read-only data.
//
//ecs:system
func Compute(u *Unit, s Shared) {
	var product mat.VecDense
	product.MulVec(s.Matrix, mat.NewVecDense(2, s.Series))
	u.Sum, u.Length = floats.Sum(s.Series)+product.AtVec(0), math32.Sqrt(9)
}

// Search calls a comparison and a graph that it finds in the resource.
//
//ecs:system
func Search(u *Unit, s Shared) {
	shortest, _ := path.AStar(simple.Node(0), simple.Node(3), s.Roads, nil)
	nodes, _ := shortest.To(3)
	u.Steps, u.Ranked = len(nodes), s.Scores.Has(u.Width) && s.Bits.Test(1)
}
