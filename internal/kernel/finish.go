package kernel

import "slices"

// finish makes a kernel of the statements that have an effect.
func finish(prelude, body []Stmt) *Kernel {
	live := liveness{marked: map[Stmt]bool{}, owner: map[Stmt]Stmt{}}
	live.findOwners(body, nil)
	Walk(body, func(s Stmt) {
		switch s.(type) {
		case *Check, *Store:
			live.mark(s)
		}
	})
	k := &Kernel{Body: live.sweep(body)}
	for _, s := range live.sweep(prelude) {
		k.Prelude = append(k.Prelude, s.(*Value))
	}
	markVarying(k.Body)
	k.gather()
	return k
}

// operands returns the values that s itself uses.
func operands(s Stmt) []*Value {
	var values []*Value
	switch s := s.(type) {
	case *Value:
		values = append(slices.Clone(s.Args), s.Guard)
	case *Branch:
		values = []*Value{s.Mask}
	case *Loop:
		values = []*Value{s.Count, s.While}
	case *Check:
		values = []*Value{s.Fails}
	case *Store:
		values = slices.Clone(s.Values)
	}
	return slices.DeleteFunc(values, func(v *Value) bool { return v == nil })
}

// joins returns the Phi values that s defines.
func joins(s Stmt) []*Value {
	switch s := s.(type) {
	case *Branch:
		return s.Joins
	case *Loop:
		return s.Joins
	}
	return nil
}

type liveness struct {
	marked map[Stmt]bool
	owner  map[Stmt]Stmt // the branch or loop that a statement or a Phi belongs to
}

func (l *liveness) findOwners(body []Stmt, owner Stmt) {
	for _, s := range body {
		l.owner[s] = owner
		for _, phi := range joins(s) {
			l.owner[phi] = s
		}
		switch s := s.(type) {
		case *Branch:
			l.findOwners(s.Body, s)
		case *Loop:
			l.findOwners(s.Body, s)
		}
	}
}

func (l *liveness) mark(s Stmt) {
	if s == nil || l.marked[s] {
		return
	}
	l.marked[s] = true
	l.mark(l.owner[s])
	for _, v := range operands(s) {
		l.mark(v)
	}
}

func (l *liveness) sweep(body []Stmt) []Stmt {
	dead := func(v *Value) bool { return !l.marked[v] }
	body = slices.DeleteFunc(body, func(s Stmt) bool { return !l.marked[s] })
	for _, s := range body {
		switch s := s.(type) {
		case *Branch:
			s.Body, s.Joins = l.sweep(s.Body), slices.DeleteFunc(s.Joins, dead)
		case *Loop:
			s.Body, s.Joins = l.sweep(s.Body), slices.DeleteFunc(s.Joins, dead)
		}
	}
	return body
}

// markVarying marks what depends on a row. Branches and loops need no thought:
// all lanes take them together.
func markVarying(body []Stmt) {
	for changed := true; changed; {
		changed = false
		update := func(v *Value) {
			if !v.Varying && (v.Op == Load || slices.ContainsFunc(v.Args, func(a *Value) bool { return a.Varying })) {
				v.Varying, changed = true, true
			}
		}
		Walk(body, func(s Stmt) {
			if v, ok := s.(*Value); ok {
				update(v)
			}
			for _, phi := range joins(s) {
				update(phi)
			}
		})
	}
}

// gather fills in the kernel's lists of what it uses.
func (k *Kernel) gather() {
	inputs := map[*Value]bool{}
	use := func(s Stmt) {
		for _, v := range operands(s) {
			inputs[v] = true
		}
	}
	name := func(p *Place, roots *[]*Root) {
		if !slices.Contains(k.Places, p) {
			k.Places = append(k.Places, p)
		}
		if roots != nil && !slices.Contains(*roots, p.Root) {
			*roots = append(*roots, p.Root)
		}
	}
	Walk(k.Body, func(s Stmt) {
		use(s)
		for _, phi := range joins(s) {
			use(phi)
		}
		switch s := s.(type) {
		case *Store:
			for _, p := range s.Fields {
				name(p, &k.Columns)
			}
		case *Value:
			if s.Op == Load {
				name(s.Place, &k.Columns)
			} else if s.Op == Fetch {
				name(s.Place, &k.Tables)
			}
		}
	})
	for _, v := range k.Prelude {
		if inputs[v] {
			k.Inputs = append(k.Inputs, v)
		}
		if v.Op == Fetch {
			name(v.Place, nil)
		}
	}
	slices.SortFunc(k.Columns, func(a, b *Root) int { return a.Param - b.Param })
}

// Uses reports whether any statement of body has v as an operand.
func Uses(body []Stmt, v *Value) bool {
	used := false
	Walk(body, func(s Stmt) {
		used = used || slices.Contains(operands(s), v) ||
			slices.ContainsFunc(joins(s), func(phi *Value) bool { return slices.Contains(phi.Args, v) })
	})
	return used
}
