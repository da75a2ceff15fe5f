// Package races has real races, each by way of a library.
package races

import (
	"bufio"
	"bytes"
	"fmt"
	"image/color"
	"math/rand/v2"
	"os"

	"github.com/bits-and-blooms/bitset"
	"github.com/cespare/xxhash/v2"
	"github.com/google/btree"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/prometheus/client_golang/prometheus"
	dto "github.com/prometheus/client_model/go"
	"github.com/rs/zerolog"
	"github.com/sirupsen/logrus"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
	"go.yaml.in/yaml/v3"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"
)

//ecs:component
type Value struct{ X float64 }

//ecs:component transient
type Sprite struct{ Image *ebiten.Image }

//ecs:resource transient
type Shared struct {
	Bits    *bitset.BitSet
	Tree    *btree.BTreeG[int]
	Noise   distuv.Normal
	Matrix  *mat.Dense
	Series  []float64
	Graph   *simple.UndirectedGraph
	Message *wrapperspb.DoubleValue
	Wire    []byte
	Zap     *zap.Logger
	Zerolog *zerolog.Logger
	Event   *zerolog.Event
	Text    *bytes.Buffer
	Counter prometheus.Counter
	Metric  *dto.Metric
	Label   fmt.Stringer
	Held    any
	Digest  *xxhash.Digest
}

//ecs:system phase=startup
func Start(s *Shared) {
	s.Tree, s.Noise = btree.NewOrderedG[int](2), distuv.Normal{Sigma: 1, Src: rand.NewPCG(1, 2)}
}

var (
	source = distuv.Uniform{Max: 1, Src: rand.NewPCG(3, 4)}
	shown  int
)

type counted struct{}

func (counted) String() string { shown++; return "" }

//ecs:system
func ThroughReadOnlyData(v *Value, s Shared) {
	s.Bits.Set(1)                                               // want: writes memory behind Shared, which it declares read-only
	s.Tree.ReplaceOrInsert(1)                                   // want: writes memory behind Shared
	v.X = s.Noise.Rand()                                        // want: writes memory behind Shared
	s.Matrix.Set(0, 0, 1)                                       // want: writes memory behind Shared
	floats.Scale(2, s.Series)                                   // want: writes memory behind Shared
	floats.AddScaled(s.Series, 2, []float64{1})                 // want: writes memory behind Shared
	s.Graph.AddNode(simple.Node(1))                             // want: writes memory behind Shared
	proto.Unmarshal(s.Wire, s.Message)                          // want: writes memory behind Shared
	proto.MarshalOptions{}.MarshalAppend(s.Wire[:0], s.Message) // want: writes memory behind Shared
	s.Event.Int("n", 1)                                         // want: writes memory behind Shared
	s.Counter.Write(s.Metric)                                   // want: writes memory behind Shared
	zerolog.New(s.Text)                                         // want: writes memory behind Shared
	s.Zerolog.UpdateContext(nil)                                // want: writes memory behind Shared
}

//ecs:system
func ThroughVariables(v *Value, s Shared) {
	v.X = source.Rand()                          // want: package variable source
	s.Zap.Info("", zap.Stringer("c", counted{})) // want: package variable shown
	s.Zerolog.Info().Stringer("c", counted{})    // want: package variable shown
}

//ecs:system
func Paint(s *Sprite) {
	s.Image.Fill(color.White) // want: calls ebiten.Image.Fill, which is not safe beside other uses of ebiten.Image; make the system exclusive
	s.Image.Clear()           // the same finding notes this
}

//ecs:system
func Caption(s Sprite) {
	ebitenutil.DebugPrint(s.Image, "") // want: calls ebitenutil.DebugPrint, which is not safe beside other uses of ebiten.Image; make
}

//ecs:system
func Hash(s Shared) {
	s.Digest.WriteString("") // want: writes memory behind Shared
}

var named int

type label struct{}

func (label) String() string { named++; return "" }

func SetUp(s *Shared) {
	s.Label, s.Held = label{}, held{}
	s.Zap = zap.New(zapcore.NewCore(nil, zapcore.Lock(zapcore.AddSync(s.Text)), zap.InfoLevel))
	s.Zap = zap.New(zapcore.NewCore(nil, zapcore.AddSync(new(bytes.Buffer)), zap.InfoLevel)) // want: wrap the writer in zapcore.Lock
	*s.Zerolog = zerolog.New(zerolog.ConsoleWriter{Out: os.Stderr})
	*s.Zerolog = zerolog.New(zerolog.SyncWriter(s.Text))
	*s.Zerolog = zerolog.New(bufio.NewWriter(os.Stderr)).With().Logger() // want: wrap the writer in zerolog.SyncWriter
}

//ecs:system
func Log(v Value, s Shared) {
	s.Zap.Info("", zap.Stringer("label", s.Label)) // want: package variable named
	s.Zap.Info("")
	s.Zerolog.Info().Send()
}

var encoded int

type held struct{}

func (held) MarshalYAML() (any, error) { encoded++; return nil, nil }

//ecs:system
func Encode(v Value, s Shared) {
	yaml.Marshal(s.Held) // want: package variable encoded
}

//ecs:resource transient
type Journal struct{ Log *logrus.Logger }

var journal bytes.Buffer

func OpenJournal(j *Journal) {
	j.Log.Out = new(bytes.Buffer)
	logrus.SetOutput(&journal) // want: makes a logger write to package variable journal
}

//ecs:system
func Note(v Value, j Journal) {
	j.Log.Info() // want: give each logger its writer with SetOutput
}

//ecs:component
type Length struct{ N int }

//ecs:system
func Measure(l *Length) { l.N = journal.Len() }
