package summarize

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// notePoolMaker records a store to the New of a sync.Pool.
func (l *lowerer) notePoolMaker(s *ssa.Store) {
	addr, ok := s.Addr.(*ssa.FieldAddr)
	if !ok || l.inTest(s.Pos()) {
		return
	}
	if f := selectedField(addr); f.Name() != "New" || f.Pkg().Path() != "sync" {
		return
	}
	var name ir.Name
	switch v := s.Val.(type) {
	case *ssa.Const:
		return
	case *ssa.Function:
		name, _ = l.callee(v)
	case *ssa.MakeClosure:
		name, _ = l.callee(v.Fn.(*ssa.Function))
	}
	for _, maker := range poolHomes(addr.X) {
		maker.Func = name
		if !slices.Contains(l.out.PoolMakers, maker) {
			l.out.PoolMakers = append(l.out.PoolMakers, maker)
		}
	}
}

// poolHomes returns the fields and variables that keep the pool at addr. One with neither stands for any.
func poolHomes(addr ssa.Value) (homes []ir.PoolMaker) {
	switch v := addr.(type) {
	case *ssa.Global:
		return []ir.PoolMaker{{Variable: ir.Name{Pkg: v.Pkg.Pkg.Path(), Ident: v.Name()}}}
	case *ssa.FieldAddr:
		return []ir.PoolMaker{{Field: fieldPath(v)}}
	case *ssa.IndexAddr, *ssa.UnOp:
		if _, local := firstOperand(v).(*ssa.Alloc); !local {
			return poolHomes(firstOperand(v))
		}
	case *ssa.Alloc:
		for _, u := range usesOf(v, "", nil) {
			if u.path == "" && u.kind != stored {
				homes = append(homes, literalHomes(u.instr)...)
			}
		}
		return homes
	}
	return []ir.PoolMaker{{}}
}

// literalHomes is poolHomes for a new pool, of which instr takes the address or a copy.
func literalHomes(instr ssa.Instruction) []ir.PoolMaker {
	if load, ok := instr.(*ssa.UnOp); ok && len(*load.Referrers()) == 1 {
		instr = (*load.Referrers())[0]
	}
	if s, ok := instr.(*ssa.Store); ok {
		if _, local := s.Addr.(*ssa.Alloc); !local {
			return poolHomes(s.Addr)
		}
	}
	return []ir.PoolMaker{{}}
}
