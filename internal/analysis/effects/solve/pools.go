package solve

import (
	"go/token"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// What a sync.Pool hands out is taken to be just what its New makes, and so is the caller's own.
// That holds as long as no one puts in what others can reach, or uses what they have put in.

// maker finds the New of the pools that an operation names.
func (s *solver) maker(at site) {
	dst := at.frame.node(at.op.Dst)
	none := ref{obj: &object{frame: at.frame, closure: &closure{name: at.frame.name, fn: library.NoMaker.Compile()}}}
	s.watch(at.frame.node(at.op.Src), func(p ref) {
		if p.pointer().obj.root == nil {
			s.add(dst, none)
		}
	})
	s.watch(s.loaded(at, at.frame.node(at.op.Src), "New."), func(r ref) {
		if !r.lazy {
			s.add(dst, r)
			return
		}
		makers, known := s.makersAt(placeOf(r), at.frame.caller.frame.name.Pkg)
		switch {
		case !known:
			s.add(dst, r)
		case len(makers) == 0:
			s.add(dst, none)
		}
		for _, name := range makers {
			target := &object{frame: at.frame, closure: &closure{name: name}}
			s.add(&target.content, ref{obj: r.pointer().obj, lazy: true})
			s.add(dst, ref{obj: target})
		}
	})
}

// makersAt returns the funcs that the New at a place may be. They are looked for in the package of
// the place's root, in that of the subject, and in the one that uses the pool.
func (s *solver) makersAt(place Place, user string) (funcs []ir.Name, known bool) {
	home := ir.PoolMaker{Variable: place.Name}
	name := place.Name.Ident
	if fields := strings.FieldsFunc(string(place.Trail), func(r rune) bool { return r == '.' || r == '*' }); len(fields) > 1 {
		name = fields[len(fields)-2]
		home = ir.PoolMaker{Field: name + "."}
	}
	var own, others []ir.Name
	for _, path := range slices.Compact(slices.Sorted(slices.Values([]string{user, place.Name.Pkg, s.Home}))) {
		for _, m := range s.summary(path).PoolMakers {
			switch {
			case m.Field == home.Field && m.Variable == home.Variable:
				own = append(own, m.Func)
			case m.Field == "" && m.Variable == ir.Name{}:
				others = append(others, m.Func)
			}
		}
	}
	if len(own) == 0 {
		own = others
	}
	known = !slices.Contains(own, ir.Name{}) && (len(own) > 0 || !token.IsExported(name))
	return slices.DeleteFunc(own, func(name ir.Name) bool { return name == ir.Name{} }), known
}

// take stamps what a pool hands out.
func (s *solver) take(at site) {
	s.stamps++
	if s.taken == nil {
		s.taken = map[stamp]site{}
	}
	s.taken[s.stamps] = at
	dst := at.frame.node(at.op.Dst)
	dst.stamp = s.stamps
	s.flow(dst, at.frame.node(at.op.Src), transfer{})
}

// given returns the references that a Put hands to its pool, with those of a variable that it hands the address of.
func given(at site) (all []ref) {
	for _, box := range at.operand() {
		if box.obj.boxed == nil {
			all = append(all, box)
			continue
		}
		for _, r := range box.obj.content.refs {
			r = r.pointer()
			if box.stamp != 0 {
				r.stamp = box.stamp
			}
			all = append(all, r)
			if r.stamp == 0 && r.obj.root == nil {
				all = append(all, event{addr: &r.obj.content}.pointers()...)
			}
		}
	}
	return all
}

// reportPools reports what is put in a pool though others can reach it, and the uses of a value that is back in one.
func (r *reporter) reportPools() {
	type put struct {
		site
		value stamp
	}
	var puts []put
	changes := map[site]change{}
	for _, at := range r.syncs {
		if at.op.Sync != ir.Give || at.frame.trusted {
			continue
		}
		var values []stamp
		for _, p := range given(at) {
			if p.obj.root != nil {
				r.giveAway(at, p)
			}
			if r.isPooled(p) && !slices.Contains(values, p.stamp) {
				values = append(values, p.stamp)
			}
		}
		if len(values) == 1 {
			back, out := noChange, noChange
			back.set(int(values[0]), true)
			out.set(int(values[0]), false)
			changes[at], changes[r.taken[values[0]]] = back, out
			puts = append(puts, put{at, values[0]})
		}
	}
	if len(changes) == 0 {
		return
	}
	back := r.newFlow(changes, facts{}, allFacts)
	for _, put := range puts { // put in twice, it would be handed to two callers
		if back.at(put.site).has(int(put.value)) {
			r.emit(event{site: put.site, Phrase: Phrase{Text: "puts it in the pool again"}}, Effect{Kind: ir.UsedAfterPut})
		}
	}
	for _, e := range slices.Concat(r.events, r.reads) {
		if e.frame.trusted || e.frame.isAtomic() && e.kind != ir.Keep {
			continue
		}
		isBack := func(now facts) func(ref) bool {
			return func(p ref) bool { return r.isPooled(p) && now.has(int(p.stamp)) }
		}
		if slices.ContainsFunc(e.pointers(), isBack(back.at(e.site))) {
			r.emit(e, Effect{Kind: ir.UsedAfterPut})
		}
		i := slices.IndexFunc(e.pointers(), func(p ref) bool { return p.obj.root != nil })
		if e.value == nil || i < 0 {
			continue
		}
		atEnd := isBack(back.atExit(e.frame))
		r.reach(e.value.refs, false, func(kept reached) {
			if atEnd(kept.ref) {
				r.emit(e, Effect{Kind: ir.KeptAfterPut, Place: placeOf(e.pointers()[i])})
			}
		})
	}
}

// giveAway reports memory from before the entry as written and kept, as the pool's next user will do both.
func (r *reporter) giveAway(at site, p ref) {
	e := event{site: at, kind: ir.Write, Phrase: Phrase{Text: "puts it in a pool"}}
	r.access(e, p)
	if !placeOf(p).Trail.Behind() {
		r.emit(e, Effect{Kind: ir.Keep, Place: Place{Origin: Pool}, Kept: placeOf(p), Route: "*"})
	}
}

// isPooled reports whether p points to memory that goes with a pooled value: what its New made, or
// what a slice in it has grown to. Anything else that the value refers to may be the caller's.
func (s *solver) isPooled(p ref) bool {
	get, ok := s.taken[p.stamp]
	if !ok || p.obj.root != nil || p.obj.frame == nil || get.frame.isMerged() || library.IsStandard(get.frame.caller.frame.name.Pkg) && get.frame.caller.frame.name.Pkg != s.Home {
		return false
	}
	return p.obj.frame.calledBy(get.frame) || p.obj.frame.name.Pkg == "bytes" || p.obj.alloc != nil && p.obj.alloc.Hint == ir.Grown
}

// isMerged reports whether f, or a frame on the way to it, stands for calls that are written apart.
func (f *frame) isMerged() bool { return f != nil && (f.merged || f.caller.frame.isMerged()) }
