// Package savetest holds the generator's judgement of which types a file can hold to the runtime's.
package savetest

import (
	"bytes"
	"encoding"
	"log/slog"
	"math/big"
	"math/rand/v2"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/request"
)

// Good has a field for each type that a file can hold.
type Good struct {
	Numbers struct {
		A uintptr
		B complex64
	}
	Lists     map[[2]string][][]ecs.Entity
	Tree      Tree
	Buffer    ecs.Buffer[Tree]
	Time      []time.Time
	TimeAt    *time.Time
	Moment    Moment
	EmbedTime struct{ time.Time }
	Addr      netip.Addr
	URL       *url.URL
	Source    *rand.PCG
	Bytes     bytes.Buffer
	Mutex     sync.Mutex
	Counter   atomic.Int64
	Blank     struct{ _ func() }
	Transient struct {
		A func() `ecs:"transient"`
		B *int   `json:"b" ecs:"was=C,transient"`
	}
	Packed      Packed
	PackedAt    *Packed
	PackedAlias PackedAlias
	PackedRef   PackedRef
	PackedKey   map[*Packed]int
	PackedFunc  PackedFunc
	Generic     Box[Packed]
	EmbedPacked struct{ Packed }
	OwnMethods  OwnMethods
}

// Bad has a field for each type that it cannot.
type Bad struct {
	Pointer    *int
	Func       func()
	Chan       chan int
	Any        any
	Error      error
	Unsafe     unsafe.Pointer
	Marshaler  interface{ both }
	NoElements [0]func()
	Key        map[*int]int
	Deep       map[string][]struct{ A [2]*Tree }
	Buffer     ecs.Buffer[*int]
	Owned      struct {
		A []*int `ecs:"owned"`
	}
	WrongTag struct {
		A *int `json:"transient"`
	}
	Unexported  struct{ A Box[func()] }
	Chain       Chain
	MomentAt    *Moment
	EntityAt    *ecs.Entity
	PackedAtAt  **Packed
	Redefined   Redefined
	Half        Half
	Mistyped    Mistyped
	Cloned      Cloned
	Promoted    Promoted
	Overridden  Overridden
	EntityOnly  EntityOnly
	EntityHalf  EntityHalf
	EntityBelow struct{ Below }
	Big         *big.Int
	Logger      slog.Logger
	Builder     strings.Builder
	Value       atomic.Value
	Location    *time.Location
}

// Unsure has those of which only agreement is asked.
type Unsure struct {
	Queue request.Queue[int, string]
	Rand  ecs.Rand
	Float big.Float
	Once  sync.Once
}

type both interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

// The types of the fields above.
type (
	Tree        struct{ Children []Tree }
	Chain       struct{ Links []struct{ Next *Chain } }
	Moment      time.Time
	Box[T any]  struct{ value T }
	Packed      struct{ P *int }
	PackedAlias = Packed
	PackedRef   *Packed
	PackedFunc  func()
	Redefined   Packed
	Half        struct{ P *int }
	Mistyped    struct{ P *int }
	Cloned      struct{ P *int }
	Promoted    struct {
		Packed
		Q *int
	}
	Overridden struct {
		time.Time
		Q *int
	}
	EntityOnly struct {
		ecs.Entity
		P *int
	}
	Below      EntityOnly
	EntityHalf struct {
		ecs.Entity
		P *int
	}
	OwnMethods struct {
		ecs.Entity
		P *int
	}
)

// Value returns what the box holds.
func (b Box[T]) Value() T { return b.value }

// Only the signatures of these matter.

func (Packed) MarshalBinary() ([]byte, error)     { return nil, nil }
func (*Packed) UnmarshalBinary([]byte) error      { return nil }
func (PackedFunc) MarshalBinary() ([]byte, error) { return nil, nil }
func (*PackedFunc) UnmarshalBinary([]byte) error  { return nil }
func (Half) MarshalBinary() ([]byte, error)       { return nil, nil }
func (Mistyped) MarshalBinary() ([]byte, error)   { return nil, nil }
func (*Mistyped) UnmarshalBinary(string) error    { return nil }
func (c Cloned) Clone() Cloned                    { return c }
func (Overridden) MarshalBinary() ([]byte, error) { return nil, nil }
func (*Overridden) UnmarshalBinary([]byte) error  { return nil }
func (EntityHalf) MarshalBinary() ([]byte, error) { return nil, nil }
func (OwnMethods) MarshalBinary() ([]byte, error) { return nil, nil }
func (*OwnMethods) UnmarshalBinary([]byte) error  { return nil }
