package vectorize

import "github.com/ecsgen/ecsgen/internal/kernel/ir"

// The weights of an estimate, in simple instructions for each row. They were fitted to
// AVX2, the back end that gains least, and lean towards the plain system.
const (
	assumedLanes  = 8
	assumedRounds = 16 // of a loop whose count is not constant
	rowCost       = 2  // of a plain system's own loop
	branchCost    = 2  // with its share of mispredictions
	callCost      = 80 // of an elementary function
	powCost       = 300
	codeCost      = 10 // of a command, an event or a lookup

	// The fields of a row of at most shortRow bytes are loaded and stored together. Any other takes its own moves.
	shortRow           = 32
	shuffleCost        = 0.6
	loadCost, saveCost = 2, 2.5
)

// Gain estimates how many times as fast as its plain system a kernel runs, on long runs of rows.
func Gain(k *ir.Kernel) float64 {
	// A plain system also computes for each row what a kernel does once.
	plain := rowCost + max(0, scalarCost(k.Twin.Body))
	for _, v := range k.Twin.Prelude {
		if v.Op.IsElementary() {
			plain += scalarValueCost(v)
		}
	}
	vector := vectorCost(k, k.Body)
	if k.Before != nil {
		vector += rowCost + scalarCost(k.Before.Body)
	}
	switch {
	case k.Visit != nil: // a branch with a side effect is taken to be rare
		vector += plain / assumedLanes
	case k.After != nil:
		vector += rowCost + scalarCost(k.After.Body)
	}
	return plain / max(vector, 1.0/assumedLanes)
}

// scalarCost takes every branch half of the time.
func scalarCost(body []ir.Stmt) (sum float64) {
	for _, s := range body {
		switch s := s.(type) {
		case *ir.Value:
			sum += scalarValueCost(s)
		case *ir.Store:
			sum += float64(len(s.Fields))
		case *ir.Branch:
			sum += branchCost
			for _, arm := range ir.Blocks(s) {
				sum += scalarCost(arm.Body) / 2
			}
		case *ir.Loop:
			rounds := roundsOf(s)
			if s.While != nil {
				rounds /= 2 // one row leaves sooner than all of a group
			}
			sum += rounds * (1 + scalarCost(s.Body))
		}
	}
	return sum - pickExcess(body)
}

// pickExcess returns what a twin spends on a row's arrays at variable indices, where a plain system
// goes straight to one element. It moves every element, and has a branch with no else for each.
func pickExcess(body []ir.Stmt) (sum float64) {
	options := map[*ir.Value]int{}
	for _, s := range body {
		b, ok := s.(*ir.Branch)
		if !ok || b.Else != nil || b.Mask.Op != ir.Eq || b.Mask.Args[1].Op != ir.Const || !b.Mask.Args[1].Type.IsInteger() {
			continue
		}
		index := b.Mask.Args[0]
		options[index]++
		if options[index] > 1 {
			sum += scalarCost([]ir.Stmt{b.Mask, b}) + 2 // and a load and a store
		}
	}
	return sum
}

func scalarValueCost(v *ir.Value) float64 {
	switch {
	case v.Op == ir.Pow:
		return powCost
	case v.Op.IsElementary():
		return callCost
	case v.Op == ir.Go:
		return codeCost
	case v.Op == ir.Div || v.Op == ir.Rem || v.Op == ir.Sqrt:
		return slowCost
	}
	return 1
}

// vectorCost takes every branch but the rare ones, since some lane mostly does.
func vectorCost(k *ir.Kernel, body []ir.Stmt) (sum float64) {
	moving := func(at *ir.Place, together bool, apart float64) float64 {
		switch {
		case k.Flat || at.Root.Size == at.Type.Size():
			return float64(max(1, at.Type.Size()/4)) / assumedLanes
		case together && at.Root.Size <= shortRow && at.Type.Size() >= 4:
			return shuffleCost
		}
		return apart
	}
	for _, s := range body {
		switch s := s.(type) {
		case *ir.Value:
			if s.Op == ir.Load {
				sum += moving(s.Place, true, loadCost)
			} else {
				sum += float64(valueCost(s)) / assumedLanes
			}
		case *ir.Store:
			for _, at := range s.Fields {
				sum += moving(at, at.Root.Plain, saveCost)
			}
		case *ir.Branch:
			if !s.Rare {
				sum += vectorCost(k, s.Body)
			}
		case *ir.Loop:
			sum += roundsOf(s) * (1.0/assumedLanes + vectorCost(k, s.Body))
		}
	}
	return sum
}

// roundsOf takes a loop that may end early to have no more than the usual rounds.
func roundsOf(l *ir.Loop) float64 {
	rounds := float64(int64(l.Count.Bits))
	if l.Count.Op != ir.Const || l.While != nil && rounds > assumedRounds {
		return assumedRounds
	}
	return rounds
}
