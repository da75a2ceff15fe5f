package unassumed

import (
	"math/big"

	"example.com/engine/money"
)

//ecs:resource
type Bank struct {
	Rate    money.Amount
	Scratch *big.Int
}

//ecs:system
func Shifts(b Bank) {
	b.Rate.Shift(1) // want `or work on a clone; or, if money.Amount.Shift writes nothing .* pure=money.Amount.Shift //`
}

//ecs:system
func ShiftsInPlace(b Bank) {
	b.Rate.ShiftInto(b.Scratch) // want `or work on a clone\n`
	b.Rate.Clear()              // want `or work on a clone\n`
}
