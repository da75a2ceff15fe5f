//go:generate go tool ecsgen

// Package values declares types that are hard to save, and types in an earlier
// and a later version. A test makes an old file by renaming the types in it.
package values

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"time"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// A Chain saves itself.
type Chain struct {
	Value byte
	Next  *Chain
}

// Clone copies the chain.
func (c *Chain) Clone() *Chain {
	if c == nil {
		return nil
	}
	return &Chain{c.Value, c.Next.Clone()}
}

// MarshalBinary fails for the value 255.
func (c *Chain) MarshalBinary() (data []byte, err error) {
	for ; c != nil; c = c.Next {
		data = append(data, c.Value)
		if c.Value == 255 {
			return nil, errors.New("too heavy")
		}
	}
	return data, nil
}

// UnmarshalBinary undoes MarshalBinary.
func (c *Chain) UnmarshalBinary(data []byte) error {
	if len(data) == 0 {
		return errors.New("no links")
	}
	for c.Value = data[0]; len(data) > 1; c = c.Next {
		data = data[1:]
		c.Next = &Chain{Value: data[0]}
	}
	return nil
}

// A Cell is a key that JSON cannot have.
type Cell struct{ X, Y int8 }

// Clone copies a Brain.
func (b Brain) Clone() Brain { return Brain{new(*b.Weight)} }

type (
	// All has a field of each sort.
	//
	//ecs:component
	All struct {
		Cell
		On      bool
		Int     int
		Big     uint64
		Ratio   float32
		Wave    complex128
		Wait    time.Duration
		Text    string
		Who     ecs.Entity
		Grid    [2][2]uint8
		Lists   [][]int16
		ByCell  map[Cell][]string
		ByID    map[int32]bool
		When    time.Time
		Chain   *Chain
		Dice    *rand.PCG
		Huge    *big.Int `ecs:"transient"`
		Counter int32    `ecs:"transient"`
	}
	// Tree holds itself.
	//
	//ecs:component
	Tree struct{ Kids []Tree }
	// Note is a buffer's element with a reference.
	//
	//ecs:buffer inline=1
	Note struct{ Words []string }
	// Brain can be saved in memory only.
	//
	//ecs:component
	Brain struct{ Weight *float64 }
	// Leaky cannot be saved.
	//
	//ecs:component
	Leaky struct{ Parts []struct{ Done chan bool } }
	// Wrapped has the methods of its embedded field, which would lose the other.
	//
	//ecs:resource
	Wrapped struct {
		time.Time
		Extra *int
	}
	// Sprite is left out.
	//
	//ecs:component transient
	Sprite struct{ Draw func() }
	// Click is left out.
	//
	//ecs:event transient
	Click struct{ Reply chan bool }
	// Twin has a namesake.
	//
	//ecs:component
	Twin struct{ N int8 }

	// OldShip becomes NewShip, or BadShip.
	//
	//ecs:component enableable
	OldShip struct {
		HP    int16
		Speed float32
		Name  string
		Guns  [2]struct{ Ammo uint8 }
		Cache []int32
	}
	// NewShip has all that OldShip has, in other places and sizes.
	//
	//ecs:component enableable was=AgoShip
	NewShip struct {
		Title string `ecs:"was=Label,Name"`
		Added float64
		Guns  []struct {
			Hot  bool
			Ammo int32
		}
		Speed float64
		HP    int64
		Cache []int32 `ecs:"transient"`
	}
	// BadShip has less.
	//
	//ecs:component
	BadShip struct {
		HP    int8
		Speed string
		Guns  [1]struct{ Ammo uint8 }
		Cache []int32
	}

	// Velocity is for benchmarks.
	//
	//ecs:component
	Velocity struct{ X, Y float32 }
)
