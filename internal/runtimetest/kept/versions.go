package kept

import (
	"errors"
	"strconv"
	"time"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// A Pair is a struct within another.
type Pair struct{ A, B int8 }

// Before has a field for each way in which one can change on the way to After.
//
//ecs:component
type Before struct {
	Widened, Narrowed, Overflowed, Underflowed, ToFloat, Rounded, RoundedWide, Unsigned int64

	Whole, Fraction, Huge, NotANumber, Halved, Precise, Overgrown, Tiny float64

	Large, Doubled     float32
	Wave               complex128
	Wait, Pause        time.Duration
	Grown, Cut, Sliced [2]int8
	Fixed              []int8
	Keys, Merged       map[int]int
	Nested             []Pair
	Renamed, Displaced int8
	Kept, Removed      int8
	Hidden             int8
	Shown              struct{}
	Blank              struct{}

	ToString, ToBool, ToStruct, ToList, ToEntity int8
	FromString, ToTime                           string
	FromBool                                     bool
	FromStruct                                   Pair
	FromList                                     []int8
}

// After is the later version of Before.
//
//ecs:component was=Former
type After struct {
	Added int8

	Widened               float64
	Narrowed, Overflowed  uint8
	Underflowed           int8
	ToFloat, Rounded      float32
	RoundedWide           float64
	Unsigned              uint32
	Whole, Fraction, Huge int32
	NotANumber            int8
	Halved, Precise       float32
	Overgrown, Tiny       float32
	Large                 int64
	Doubled               float64
	Wave                  complex64
	Wait                  int64
	Pause                 int16
	Grown                 [3]int16
	Cut                   [1]int8
	Sliced                []int8
	Fixed                 [2]int8
	Keys, Merged          map[uint8]int
	Nested                []struct{ B, A int64 }
	Title                 int8 `ecs:"was=Renamed"`
	Kept                  int8 `ecs:"was=Displaced"`
	Hidden                int8 `ecs:"transient"`
	Shown                 int8
	ToString              string
	ToBool                bool
	ToStruct              Pair
	ToList                []int8
	ToEntity              ecs.Entity
	ToTime                time.Time
	FromString, FromBool  int8
	FromStruct, FromList  int8
}

// A Price has a text that leaves something out, and refuses its own bytes if it is negative.
type Price struct{ Cents *int }

// MarshalText drops the cents.
func (p Price) MarshalText() ([]byte, error) { return []byte(strconv.Itoa(*p.Cents / 100)), nil }

// UnmarshalText takes whole units.
func (p *Price) UnmarshalText(text []byte) error {
	n, err := strconv.Atoi(string(text))
	p.Cents = new(100 * n)
	return err
}

// MarshalBinary keeps the cents.
func (p Price) MarshalBinary() ([]byte, error) { return []byte(strconv.Itoa(*p.Cents)), nil }

// UnmarshalBinary undoes MarshalBinary.
func (p *Price) UnmarshalBinary(data []byte) error {
	n, err := strconv.Atoi(string(data))
	p.Cents = &n
	if n < 0 {
		return errors.New("negative")
	}
	return err
}

// A Tile takes memory, but no bytes in a file.
type Tile struct {
	Cache [1 << 16]byte `ecs:"transient"`
}

// A Key is not saved whole.
type Key struct {
	Name int8
	Hint int8 `ecs:"transient"`
}

type (
	// Odd holds values that a file may not give back.
	//
	//ecs:component
	Odd struct {
		Times  []time.Time
		Prices []Price
		Tiles  []Tile
		ByKey  map[Key]int8
		Who    []ecs.Entity
		Bytes  []uint8
	}
	// Tint may hold a NaN.
	//
	//ecs:component shared
	Tint struct {
		R float32
		g [1]complex64
	}
	// Seeds grows into Bulks.
	//
	//ecs:component
	Seeds []Seed
	// Bulks has large elements.
	//
	//ecs:component was=Sprouts
	Bulks []Bulky
	// Seed is small.
	//
	//ecs:component
	Seed struct{ N int8 }
	// Bulky is large.
	//
	//ecs:component
	Bulky struct {
		N     int8
		Cells [1 << 17]byte
	}
)
