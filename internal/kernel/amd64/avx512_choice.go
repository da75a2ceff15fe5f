package amd64

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// Where AVX-512 is faster than AVX2. The figures were measured on Zen 5.
const (
	// Beyond wideRow bytes, reaching rows through masked blocks costs more than
	// AVX2's loads and stores for each row, by about wideRowCost operations.
	wideRow, wideRowCost = 32, 100
	// wideRun is how many rows make up for the many masks that such blocks need first.
	wideRun = 64
	// searchRun is where a loop that can end early catches up, as it waits for twice the lanes.
	searchRun = 25
)

// wideColumns returns how many columns of k are costly to reach.
func wideColumns(k *ir.Kernel) (n int) {
	for _, column := range k.Columns {
		if column.Size > wideRow && !k.Flat {
			n++
		}
	}
	return n
}

// operations returns roughly how many a group runs.
func operations(body []ir.Stmt) (n int) {
	for _, s := range body {
		switch s := s.(type) {
		case *ir.Value:
			if s.Op != ir.Load {
				n++
			}
		case *ir.Loop:
			n += emit.LoopWeight * operations(s.Body)
		case *ir.Branch:
			if !s.Rare {
				n += operations(s.Body)
			}
		}
	}
	return n
}

func avx512Suits(k *ir.Kernel) bool { return operations(k.Body) >= wideRowCost*wideColumns(k) }

// avx512MinRows leaves to AVX2 what is one group for it. The columns of so few rows lie close
// together, and a masked load waits for any store to its 64 bytes, even to those it leaves out.
func avx512MinRows(k *ir.Kernel) int {
	switch {
	case k.Share != nil || k.Paused != nil: // its loops outweigh all else
	case wideColumns(k) > 0:
		return wideRun
	case slices.ContainsFunc(ir.All[*ir.Loop](k.Body), func(l *ir.Loop) bool { return l.While != nil }):
		return searchRun
	}
	return avx2Lanes + 1
}
