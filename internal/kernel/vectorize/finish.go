package vectorize

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// finish makes a kernel of the statements that have an effect, and of what the values to keep need.
func finish(prelude, body []ir.Stmt, keep ...*ir.Value) *ir.Kernel {
	live := liveness{marked: map[ir.Stmt]bool{}, owner: map[ir.Stmt]ir.Stmt{}}
	live.findOwners(body, nil)
	for _, s := range ir.All[ir.Stmt](body) {
		switch s := s.(type) {
		case *ir.Check, *ir.Store:
			live.mark(s)
		case *ir.Value:
			if s.IsEffect() {
				live.mark(s)
			}
		}
	}
	for _, v := range keep {
		live.mark(v)
	}
	k := &ir.Kernel{Body: live.sweep(body)}
	for _, s := range live.sweep(slices.Clone(prelude)) {
		k.Prelude = append(k.Prelude, s.(*ir.Value))
	}
	markVarying(k.Body)
	gather(k)
	return k
}

type liveness struct {
	marked map[ir.Stmt]bool
	owner  map[ir.Stmt]ir.Stmt // the branch or loop that a statement or a Phi belongs to
}

func (l *liveness) findOwners(body []ir.Stmt, owner ir.Stmt) {
	for _, s := range body {
		l.owner[s] = owner
		for _, b := range ir.Blocks(s) {
			l.findOwners(b.Body, s)
			for _, phi := range b.Joins {
				l.owner[phi] = s
			}
		}
	}
}

func (l *liveness) mark(s ir.Stmt) {
	if s == nil || l.marked[s] {
		return
	}
	l.marked[s] = true
	l.mark(l.owner[s])
	for _, v := range ir.Operands(s) {
		l.mark(v)
	}
}

func (l *liveness) sweep(body []ir.Stmt) []ir.Stmt {
	dead := func(v *ir.Value) bool { return !l.marked[v] }
	body = slices.DeleteFunc(body, func(s ir.Stmt) bool { return !l.marked[s] })
	for _, s := range body {
		for _, b := range ir.Blocks(s) {
			b.Body, b.Joins = l.sweep(b.Body), slices.DeleteFunc(b.Joins, dead)
		}
	}
	return body
}

// markVarying marks what depends on a row. Branches and loops need no thought:
// all lanes take them together.
func markVarying(body []ir.Stmt) {
	saved := map[*ir.Place]*ir.Value{} // by a call that pauses, for the next
	for _, s := range ir.All[*ir.Store](body) {
		if s.Column.Role == ir.Scratch {
			saved[s.Fields[0]] = s.Values[0]
		}
	}
	varies := func(v *ir.Value) bool {
		if v.Op == ir.Load {
			return saved[v.Place] == nil || saved[v.Place].Varying
		}
		return v.Op == ir.Go || slices.ContainsFunc(v.Args, func(a *ir.Value) bool { return a.Varying })
	}
	values := ir.All[*ir.Value](body)
	for changed := true; changed; {
		changed = false
		for _, v := range values {
			if !v.Varying && varies(v) {
				v.Varying, changed = true, true
			}
		}
	}
}

// gather fills in the kernel's lists of what it uses.
func gather(k *ir.Kernel) {
	used := map[*ir.Value]bool{}
	for _, s := range ir.All[ir.Stmt](k.Body) {
		for _, v := range ir.Operands(s) {
			used[v] = true
		}
		switch s := s.(type) {
		case *ir.Store:
			k.Places = ir.AppendNew(k.Places, s.Fields...)
		case *ir.Value:
			if s.Place != nil {
				k.Places = ir.AppendNew(k.Places, s.Place)
			}
		}
	}
	for _, p := range k.Places {
		if p.Root.Column {
			k.Columns = ir.AppendNew(k.Columns, p.Root)
		} else {
			k.Tables = ir.AppendNew(k.Tables, p.Root)
		}
	}
	slices.SortFunc(k.Columns, func(a, b *ir.Root) int { return a.Param - b.Param })
	for _, v := range k.Prelude {
		if used[v] {
			k.Inputs = append(k.Inputs, v)
		}
		if v.Op == ir.Fetch {
			k.Places = ir.AppendNew(k.Places, v.Place)
		}
	}
}
