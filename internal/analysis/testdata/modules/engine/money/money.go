// Package money has an immutable type, whose code seems to write it.
package money

import "math/big"

type Amount struct{ units *big.Int }

func (a Amount) Shift(by int) Amount {
	n := new(big.Int)
	if by == 0 {
		n = a.units
	}
	if by > 0 {
		n.Lsh(a.units, uint(by))
	}
	return Amount{n}
}

func (a Amount) ShiftInto(n *big.Int) Amount { return Amount{n.Lsh(a.units, 1)} }

func (a Amount) Clear() { a.units.SetInt64(0) }
