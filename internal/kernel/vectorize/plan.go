package vectorize

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// Costs, in units of a simple vector instruction.
const (
	slowCost = 6 // a division or a square root
	// A branch that saves less than this does not pay for being mispredicted.
	skipCost       = 14
	skipCostInLoop = 7
)

// A strategy says which liberties a plan may take.
type strategy struct {
	skip     bool // skip costly branches that no lane takes
	sink     bool // load and store a column inside the only branch that uses it
	oneLane  bool // make a twin, which skips all but the operands of && and ||
	deferAll bool // leave to the twin every row that needs Go after the lanes
	pausing  bool // make a kernel whose loops pause
}

// A plan holds the decisions that need a look ahead in the program.
type plan struct {
	strategy
	skipped map[*block]bool
	// columnsIn lists, for the top block and the skipped ones, the columns that are
	// loaded and stored there, in order of first use.
	columnsIn map[*block][]*ir.Root
	// written lists each column's assigned fields, by offset.
	written map[*ir.Root][]*Var
}

type planner struct {
	plan
	columns []*ir.Root
	around  map[*ir.Root][]*block // the skipped blocks around every use so far
}

func makePlan(p *Program, s strategy) plan {
	pl := &planner{
		plan:   plan{strategy: s, skipped: map[*block]bool{}, columnsIn: map[*block][]*ir.Root{}, written: map[*ir.Root][]*Var{}},
		around: map[*ir.Root][]*block{},
	}
	pl.weigh(&p.top, false)
	pl.findUses(&p.top, []*block{&p.top})
	for _, c := range pl.columns {
		around := pl.around[c]
		innermost := around[len(around)-1]
		pl.columnsIn[innermost] = append(pl.columnsIn[innermost], c)
		slices.SortFunc(pl.written[c], func(a, b *Var) int { return int(a.field.Offset() - b.field.Offset()) })
	}
	return pl.plan
}

// weigh returns the cost of b, and marks the branches in it that are worth skipping.
func (pl *planner) weigh(b *block, inLoop bool) int {
	cost := 0
	for _, i := range b.instrs {
		switch i := i.(type) {
		case *compute:
			cost++
			if i.op == ir.Div || i.op == ir.Rem || i.op == ir.Sqrt {
				cost += slowCost
			}
		case *move:
			if !i.define {
				cost++
			}
		case *repeat:
			cost += skipCost + pl.weigh(i.body, true)
		case *elementary:
			cost += pl.weighElementary(i)
		case *choice:
			for _, arm := range []*block{i.then, i.els} {
				c := pl.weigh(arm, inLoop)
				pl.skipped[arm] = pl.skip && (c >= skipCost || inLoop && c >= skipCostInLoop) || pl.oneLane && !isCondition(arm)
				cost += c
			}
		}
	}
	return cost
}

// isCondition reports whether b does no more than work out local bools, harmlessly.
func isCondition(b *block) bool {
	is := true
	b.walk(func(i instr) {
		switch i := i.(type) {
		case *move:
			is = is && (i.define || i.dst.Type == ir.Bool && i.dst.field == nil)
		case *fetch:
			is = is && !slices.ContainsFunc(i.indices, func(i Index) bool { return i.InRange != nil })
		case *repeat, *check, *elementary, *call:
			is = false
		}
	})
	return is
}

func (pl *planner) findUses(b *block, around []*block) {
	if pl.sink && pl.skipped[b] {
		around = append(slices.Clip(around), b)
	}
	for _, i := range b.instrs {
		switch i := i.(type) {
		case *compute:
			pl.use(around, i.args...)
		case *move:
			pl.use(around, i.src, i.dst)
			if f := i.dst.field; f != nil && !slices.Contains(pl.written[f.Root], i.dst) {
				pl.written[f.Root] = append(pl.written[f.Root], i.dst)
			}
		case *call:
			pl.use(around, i.args...)
		case *check:
			pl.use(around, i.cond)
		case *same:
			pl.use(around, i.a, i.b)
		case *repeat:
			pl.use(around, i.count)
			pl.findUses(i.body, around)
		case *choice:
			pl.use(around, i.cond)
			pl.findUses(i.then, around)
			pl.findUses(i.els, around)
		}
	}
}

func (pl *planner) use(around []*block, vars ...*Var) {
	for _, v := range vars {
		if v.field == nil {
			continue
		}
		column := v.field.Root
		before, seen := pl.around[column]
		if !seen {
			pl.columns = append(pl.columns, column)
			before = around
		}
		n := 0
		for n < len(before) && n < len(around) && before[n] == around[n] {
			n++
		}
		pl.around[column] = before[:n]
	}
}
