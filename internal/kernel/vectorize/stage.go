package vectorize

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// firstScratch is the [ir.Root.Param] of a kernel's first scratch column.
const firstScratch = 1 << 16

// scratch returns a new scratch column.
func (z *vectorizer) scratch(name string, t ir.Type) *ir.Place {
	root := &ir.Root{Param: firstScratch + len(z.scratches), Name: name, Role: ir.Scratch, Column: true, Size: t.Size(), Plain: t.Size() >= 4}
	z.scratches = append(z.scratches, &ir.Place{Root: root, Type: t})
	return z.scratches[len(z.scratches)-1]
}

func (z *vectorizer) loadOf(p *ir.Place) *ir.Value {
	v := z.fresh(ir.Load, p.Type)
	v.Place = p
	return v
}

func storeOf(p *ir.Place, v *ir.Value) *ir.Store {
	return &ir.Store{Column: p.Root, Fields: []*ir.Place{p}, Values: []*ir.Value{v}}
}

// A stager takes out of a body what the lanes cannot do. Pure code whose operands are
// early goes before them. All other code, the totals, and whatever depends on those
// are late: they go after them, where Go takes the rows in order. Masked statements are
// right for one lane too, so the late ones need only their other operands, from scratch columns.
type stager struct {
	*vectorizer
	late   map[*ir.Value]bool
	stored map[*ir.Place]bool
	// stuck is set when a loop or a check is late. The first would gain nothing
	// from the lanes, and the second would follow their stores.
	stuck bool

	saves    map[*ir.Value][]ir.Stmt // what follows a value's definition, to put it in its column
	columns  map[*ir.Value]*ir.Place
	operands map[*ir.Value]*ir.Value // what stands for a value of the lanes in the late statements
	loads    []ir.Stmt               // their definitions
}

// stage makes a kernel of body, or returns nil if the stager is stuck.
func (z *vectorizer) stage(body []ir.Stmt) *ir.Kernel {
	s := &stager{
		vectorizer: z, late: map[*ir.Value]bool{}, stored: map[*ir.Place]bool{},
		saves: map[*ir.Value][]ir.Stmt{}, columns: map[*ir.Value]*ir.Place{}, operands: map[*ir.Value]*ir.Value{},
	}
	for _, store := range ir.All[*ir.Store](body) {
		for _, p := range store.Fields {
			s.stored[p] = true
		}
	}
	before := s.hoist(body)
	lanes, after := s.split(body, false)
	deferred := z.deferredRows()
	if s.stuck || s.late[deferred] {
		return nil
	}
	var deferredAt, visitAt *ir.Place
	if z.defers {
		deferredAt = s.column(deferred)
	}
	if masks, sparse := s.entrances(after); sparse {
		if z.defers {
			masks = ir.AppendNew(masks, deferred)
		}
		visit := masks[0]
		for _, m := range masks[1:] {
			visit = z.fresh(ir.Or, ir.Bool, visit, m)
			lanes = append(lanes, visit)
		}
		visitAt = s.column(visit)
	}
	s.connect(after)
	for _, v := range z.prelude.stmts {
		lanes = append(lanes, s.saves[v.(*ir.Value)]...)
	}
	for _, truth := range []bool{false, true} {
		lanes = append(lanes, s.saves[z.boolean(truth)]...)
	}

	k := z.paced(s.weave(lanes))
	k.Deferred, k.Visit = deferredAt, visitAt
	used := k.Places
	if len(after) > 0 {
		k.After = finish(z.prelude.stmts, append(s.loads, after...))
		used = slices.Concat(used, k.After.Places)
	}
	before = slices.DeleteFunc(before, func(s ir.Stmt) bool {
		store, ok := s.(*ir.Store)
		return ok && !slices.Contains(used, store.Fields[0])
	})
	if ir.Has[*ir.Store](before) {
		k.Before = finish(z.prelude.stmts, before)
	}
	k.Scratch = slices.DeleteFunc(z.scratches, func(p *ir.Place) bool { return !slices.Contains(used, p) })
	return k
}

// hoist returns statements that put the early code's numbers in scratch columns, and makes body load them.
func (s *stager) hoist(body []ir.Stmt) (before []ir.Stmt) {
	copies := map[*ir.Value]*ir.Value{}
	var copyOf func(v *ir.Value) *ir.Value
	copyOf = func(v *ir.Value) *ir.Value {
		if v.Invariant {
			return v
		}
		if copies[v] == nil {
			copies[v] = withArgs(v, copyOf)
			before = append(before, copies[v])
		}
		return copies[v]
	}
	// Every answer is known before the first value changes.
	early := slices.DeleteFunc(ir.All[*ir.Value](body), func(v *ir.Value) bool { return v.Op != ir.Go || !s.isEarly(v) || v.Code.Whole })
	for _, v := range early {
		result := copyOf(v)
		v.Op, v.Args, v.Code, v.Place = ir.Load, nil, nil, s.scratch(v.Hint(), v.Type)
		before = append(before, storeOf(v.Place, result))
	}
	return before
}

// withArgs returns a copy of v that has f of each argument.
func withArgs(v *ir.Value, f func(*ir.Value) *ir.Value) *ir.Value {
	c := *v
	c.Args = nil
	for _, a := range v.Args {
		c.Args = append(c.Args, f(a))
	}
	return &c
}

func (s *stager) usesLate(st ir.Stmt) bool {
	return slices.ContainsFunc(ir.Operands(st), func(v *ir.Value) bool { return s.late[v] })
}

// split deals out a list, which is late as a whole if it is in a late branch.
func (s *stager) split(body []ir.Stmt, whole bool) (lanes, after []ir.Stmt) {
	for _, st := range body {
		late := whole || s.usesLate(st)
		switch st := st.(type) {
		case *ir.Value:
			late = late || s.startsLate(st)
			s.late[st], s.stuck = late, s.stuck || late && st.Guard != nil
		case *ir.Check, *ir.Loop:
			s.stuck = s.stuck || late || slices.ContainsFunc(ir.All[ir.Stmt]([]ir.Stmt{st}), s.usesLate)
		case *ir.Store:
			if rest := s.splitStore(st, whole); len(rest.Fields) > 0 {
				after = append(after, rest)
			}
			if len(st.Fields) > 0 {
				lanes = append(lanes, st)
			}
			continue
		case *ir.Branch:
			if rest := s.splitBranch(st, late); len(rest.Body)+len(rest.Joins) > 0 {
				after = append(after, rest)
			}
			if !late {
				lanes = append(lanes, st)
			}
			continue
		}
		if late {
			after = append(after, st)
		} else {
			lanes = append(lanes, st)
		}
	}
	return lanes, after
}

// splitStore takes the late fields out of store, and returns them.
func (s *stager) splitStore(store *ir.Store, whole bool) *ir.Store {
	fields, values := store.Fields, store.Values
	store.Fields, store.Values = nil, nil
	rest := &ir.Store{Column: store.Column}
	for i, v := range values {
		to := store
		if whole || s.late[v] || store.Column.Role == ir.Total {
			to, s.stuck = rest, s.stuck || store.Column.Role == ir.Scratch
		}
		to.Fields, to.Values = append(to.Fields, fields[i]), append(to.Values, v)
	}
	return rest
}

// splitBranch takes the late statements and joins out of b, and returns them.
func (s *stager) splitBranch(b *ir.Branch, whole bool) *ir.Branch {
	rest := &ir.Branch{Mask: b.Mask}
	b.Body, rest.Body = s.split(b.Body, whole)
	joins := b.Joins
	b.Joins = nil
	for _, phi := range joins {
		s.late[phi] = whole || s.usesLate(phi)
		if s.late[phi] {
			rest.Joins = append(rest.Joins, phi)
		} else {
			b.Joins = append(b.Joins, phi)
		}
	}
	return rest
}

// entrances returns the masks of the late branches. It reports whether Go has work
// only for the rows in those or deferred, and may have any.
func (s *stager) entrances(after []ir.Stmt) (masks []*ir.Value, sparse bool) {
	for _, st := range after {
		switch st := st.(type) {
		case *ir.Value:
			if st.IsEffect() {
				return nil, false
			}
		case *ir.Branch:
			if s.late[st.Mask] {
				return nil, false
			}
			masks = ir.AppendNew(masks, st.Mask)
		default:
			return nil, false
		}
	}
	return masks, len(masks) > 0 || s.defers
}

// connect gives the late statements operands that Go has.
func (s *stager) connect(after []ir.Stmt) {
	for _, st := range ir.All[ir.Stmt](after) {
		switch st := st.(type) {
		case *ir.Value:
			st.Args = withArgs(st, s.operand).Args
		case *ir.Branch:
			st.Mask = s.operand(st.Mask)
		case *ir.Store:
			for i, v := range st.Values {
				st.Values[i] = s.operand(v)
			}
		}
	}
}

func (s *stager) operand(v *ir.Value) *ir.Value {
	if v.Invariant || s.late[v] {
		return v
	}
	if s.operands[v] != nil {
		return s.operands[v]
	}
	var stand *ir.Value
	switch {
	case v.Op == ir.Load && !s.stored[v.Place], v.Op == ir.Go: // Go can have it again
		stand = withArgs(v, s.operand)
	case v.Type == ir.Bool:
		flag := s.loadOf(s.column(v))
		s.loads = append(s.loads, flag)
		stand = s.fresh(ir.Eq, ir.Bool, flag, s.constant(ir.Uint32, 1))
	default:
		stand = s.loadOf(s.column(v))
	}
	s.operands[v], s.loads = stand, append(s.loads, stand)
	return stand
}

// column returns the scratch column in which the lanes leave v. A bool is 0 or 1
// in a Uint32, which a back end stores with one instruction.
func (s *stager) column(v *ir.Value) *ir.Place {
	if s.columns[v] == nil {
		saved := v
		if v.Type == ir.Bool {
			saved = s.fresh(ir.Select, ir.Uint32, v, s.constant(ir.Uint32, 1), s.constant(ir.Uint32, 0))
			s.saves[v] = []ir.Stmt{saved}
		}
		s.columns[v] = s.scratch(v.Hint(), saved.Type)
		s.saves[v] = append(s.saves[v], storeOf(s.columns[v], saved))
	}
	return s.columns[v]
}

// weave returns body with each value's saves after its definition.
func (s *stager) weave(body []ir.Stmt) (woven []ir.Stmt) {
	for _, st := range body {
		woven = append(woven, st)
		if v, ok := st.(*ir.Value); ok {
			woven = append(woven, s.saves[v]...)
		}
		for _, b := range ir.Blocks(st) {
			b.Body = s.weave(b.Body)
			for _, phi := range b.Joins {
				woven = append(woven, s.saves[phi]...)
			}
		}
	}
	return woven
}
