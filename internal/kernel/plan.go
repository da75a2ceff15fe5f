package kernel

import "slices"

// Costs, in units of a simple vector instruction.
const (
	slowCost = 6 // a division or a square root
	// A branch that saves less than this does not pay for being mispredicted.
	skipCost       = 14
	skipCostInLoop = 7
)

// A strategy says which liberties a plan may take.
type strategy struct {
	skip bool // skip costly branches that no lane takes
	sink bool // load and store a column inside the only branch that uses it
}

// A plan holds the decisions that need a look ahead in the program.
type plan struct {
	skipped map[*block]bool
	// homes lists, for the top block and the skipped ones, the columns that are
	// loaded and stored there, in order of first use.
	homes map[*block][]*Root
	// written lists each column's assigned fields, by offset.
	written map[*Root][]*Var
}

type planner struct {
	plan
	strategy
	columns []*Root
	around  map[*Root][]*block // the skipped blocks around every use so far
}

func makePlan(p *Program, s strategy) plan {
	pl := &planner{
		plan:     plan{skipped: map[*block]bool{}, homes: map[*block][]*Root{}, written: map[*Root][]*Var{}},
		strategy: s,
		around:   map[*Root][]*block{},
	}
	pl.weigh(&p.top, false)
	pl.findUses(&p.top, []*block{&p.top})
	for _, c := range pl.columns {
		around := pl.around[c]
		home := around[len(around)-1]
		pl.homes[home] = append(pl.homes[home], c)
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
			if i.op == Div || i.op == Rem || i.op == Sqrt {
				cost += slowCost
			}
		case *move:
			if !i.define {
				cost++
			}
		case *repeat:
			cost += skipCost + pl.weigh(i.body, true)
		case *choice:
			for _, arm := range []*block{i.then, i.els} {
				c := pl.weigh(arm, inLoop)
				pl.skipped[arm] = pl.skip && (c >= skipCost || inLoop && c >= skipCostInLoop)
				cost += c
			}
		}
	}
	return cost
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
		case *require:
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
