package solve

import (
	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// apply states the constraint of one operation.
func (s *solver) apply(at site) {
	f, o := at.frame, at.op
	if at.isSkipped() && hasEffect(o) {
		return
	}
	dst, src, addr := f.node(o.Dst), f.node(o.Src), f.node(o.Addr)
	how := transfer{from: o.From, to: o.To, shape: o.Shape, swapped: o.Swap}
	if o.Hint == ir.Nil || o.Hint == ir.NoElements {
		how.blank = o.Hint
	}
	switch o.Code {
	case ir.OpMove:
		if o.Hint == ir.Reslice {
			s.reslices = append(s.reslices, event{site: at, addr: src})
		}
		if o.Hint == ir.Carry {
			s.carries = append(s.carries, event{site: at, value: src})
		}
		how.swapped = s.SetUp && o.Hint == ir.Remainder
		s.flow(dst, src, how)
	case ir.OpReturn:
		s.flow(dst, src, how)
		if f.isSubject() {
			s.handOver(at, Result, src)
		}
	case ir.OpLoad:
		s.read(at, addr, o.From)
		if dst != nil {
			s.watch(addr, func(p ref) {
				if p.obj.boxed == nil { // a model cannot always tell a pointer from an interface
					s.noteHeld(at, p)
					s.loadFrom(dst, p, how)
				}
			})
		}
	case ir.OpStore, ir.OpKeep, ir.OpFill:
		s.store(at, addr, src, how)
	case ir.OpAddr:
		s.address(dst, src, o.To)
	case ir.OpAlloc:
		obj := &object{frame: f, alloc: o}
		s.objects = append(s.objects, obj)
		if f.isSubject() {
			obj.param = int(o.Param)
		}
		s.add(dst, ref{obj: obj})
	case ir.OpInside:
		s.inside(at)
	case ir.OpGlobal:
		place := Place{Origin: Global, Name: o.Name}
		if f.trusted {
			place.Origin = Trusted
		}
		s.vary(at, Effect{Kind: ir.Mention, Place: place, Phrase: Phrase{Text: "uses " + o.Name.Ident}})
		s.add(dst, ref{obj: s.rootAt(place, true)})
	case ir.OpRegion, ir.OpEmptyRegion:
		s.add(dst, ref{obj: s.rootAt(f.region(o), o.Code == ir.OpRegion)})
	case ir.OpGo:
		for _, arg := range f.all(o.Args) {
			s.handOver(at, Goroutine, arg)
		}
	case ir.OpPanics:
		s.add(dst, ref{obj: &s.inFlight})
	case ir.OpProduct, ir.OpPowerOfTwo, ir.OpQuotient, ir.OpRelay, ir.OpStoreFloat, ir.OpLoadFloat:
		s.applyFloat(at)
	case ir.OpClosure, ir.OpLiteral:
		s.makeClosure(at)
	case ir.OpBox:
		s.makeBox(at)
	case ir.OpAssert:
		want := &ir.Type{Kind: ir.HiddenType} // which is vague, and so matches all
		if len(o.Types) > 0 {
			want = o.Types[0].With(f.typeArgs)
		}
		s.assert(dst, src, want)
	case ir.OpAssertInto:
		s.assertInto(at)
	case ir.OpElements:
		s.elements(at)
	case ir.OpHaving:
		s.watch(src, func(r ref) {
			if r := r.pointer(); r.obj.boxed == nil || s.mayHave(r.obj.boxed, o.Name) {
				s.add(dst, r)
			}
		})
	case ir.OpNarrow:
		s.narrow(at)
	case ir.OpPart:
		s.part(at)
	case ir.OpApart:
		s.watch(src, func(r ref) {
			r.apart = f
			s.add(dst, r)
		})
	case ir.OpCall:
		s.newCall(at).enter(target{closure: closure{name: o.Name, typeArgs: ir.AllWith(o.Types, f.typeArgs)}, trusted: f.trusted})
	case ir.OpCallValue, ir.OpParallel:
		s.newCall(at).value(src)
	case ir.OpInvoke, ir.OpTryInvoke:
		s.newCall(at).invoke(src, o.Name)
	case ir.OpFormat:
		s.format(at)
	case ir.OpSync:
		s.applySync(at)
	case ir.OpNote:
		s.note(at, o.Kind, Phrase{Text: o.Text}, f.all(o.Args))
	default:
		s.note(at, ir.UnknownCode, Phrase{Text: "runs code with a summary that the analyzer cannot read"}, nil)
	}
}

// handOver records that value is kept by the entry or by a goroutine.
func (s *solver) handOver(at site, to Origin, value *node) {
	s.events = append(s.events, event{site: at, kind: ir.Keep, addr: s.nodeOf(ref{obj: s.rootAt(Place{Origin: to}, false)}), value: value})
}

func (s *solver) read(at site, addr *node, from ir.Path) {
	if addr != nil && (at.frame.loop != nil || s.Footprint != nil && !s.SetUp) && !at.isSkipped() {
		s.reads = append(s.reads, event{site: at, Phrase: Phrase{Text: "reads it"}, addr: addr, path: from})
	}
}

func (s *solver) store(at site, addr, src *node, how transfer) {
	e := event{site: at, kind: ir.Write, addr: addr, path: how.to, value: src}
	if at.op.Code == ir.OpKeep {
		e.kind = ir.Keep
	}
	if at.op.Code != ir.OpFill {
		s.events = append(s.events, e)
	}
	if src != nil {
		s.watch(addr, func(p ref) {
			p, how := p.pointer(), how
			how.to, how.stored, how.stamp = p.off+how.to, at.op.Code == ir.OpStore, p.stamp
			s.flow(&p.obj.content, src, how)
		})
	}
}

func (s *solver) note(at site, kind ir.Kind, what Phrase, args []*node) {
	switch {
	case kind == ir.Use || kind == ir.AtomicWrite:
		for _, arg := range args {
			s.events = append(s.events, event{site: at, kind: kind, addr: arg})
		}
	case kind == ir.Poll:
		s.poll(at, what, args[0])
	case kind == ir.Concurrency && len(args) > 0 && s.closesAtomically(at):
		s.events = append(s.events, event{site: at, kind: ir.AtomicWrite, Phrase: what, addr: args[0]})
		s.vary(at, Effect{Kind: ir.Varying, Phrase: what})
	case kind.IsVariation():
		s.noteVariation(at, kind, what, args)
	case !at.frame.trusted || s.Lenient && kind == ir.Waiting:
		if kind == ir.UnknownCode {
			s.noteUnknown(at.frame)
		}
		s.events = append(s.events, event{site: at, kind: kind, Phrase: what})
	case (kind == ir.UnknownCode || kind == ir.UnknownTarget) && !s.Lenient:
		what.Aside += ", and so is taken to write what it is given"
		for _, arg := range args {
			s.events = append(s.events, event{site: at, kind: ir.Write, Phrase: what, addr: arg, deep: true})
		}
	}
}

// inside makes new memory that counts as part of the place that Src points to.
func (s *solver) inside(at site) {
	dst := at.frame.node(at.op.Dst)
	s.add(dst, ref{obj: &object{frame: at.frame}})
	made := map[*root]bool{nil: true}
	s.watch(at.frame.node(at.op.Src), func(r ref) {
		if o := r.pointer().obj; !made[o.root] {
			made[o.root] = true
			s.add(dst, ref{obj: &object{frame: at.frame, root: o.root, parent: o.parent, via: o.via}})
		}
	})
}

func (s *solver) makeClosure(at site) {
	f, o := at.frame, at.op
	c := &closure{name: o.Name, typeArgs: f.typeArgs}
	if o.Code == ir.OpLiteral {
		c.name, c.fn = f.name, o.Literal
	} else if len(o.Types) > 0 || o.Name.Declared() == o.Name {
		c.typeArgs = ir.AllWith(o.Types, f.typeArgs)
	}
	obj := &object{frame: f, closure: c}
	for i, captured := range o.Args {
		s.flow(&obj.content, f.node(captured), transfer{to: ir.IndexPath(i)})
	}
	s.add(f.node(o.Dst), ref{obj: obj})
}

func (s *solver) makeBox(at site) {
	f, o := at.frame, at.op
	dst, src, dynamic := f.node(o.Dst), f.node(o.Src), o.Types[0].With(f.typeArgs)
	if dynamic.Kind == ir.InterfaceType { // a type parameter's value that is one already
		s.flow(dst, src, transfer{})
		return
	}
	obj := box(dynamic, f)
	obj.methods = o.Funcs
	if !library.LocksItself(dynamic) {
		s.flow(&obj.content, src, transfer{})
	}
	s.add(dst, ref{obj: obj})
}

func (s *solver) assertInto(at site) {
	s.watch(at.frame.node(at.op.Addr), func(r ref) {
		want := &ir.Type{Kind: ir.ParamType}
		r = r.pointer()
		if r.obj.boxed != nil && r.obj.boxed.Kind == ir.PointerType {
			want = r.obj.boxed.Args[0]
		}
		addr, value := new(node), new(node)
		s.loadFrom(addr, r, transfer{})
		s.assert(value, at.frame.node(at.op.Src), want)
		s.store(at, addr, value, transfer{})
	})
}

// elements follows the interfaces that may hold a pointer to a slice, to that slice.
func (s *solver) elements(at site) {
	s.watch(at.frame.node(at.op.Src), func(r ref) {
		if t := r.pointer().obj.boxed; t == nil || t.Kind == ir.ParamType || t.Kind == ir.PointerType && s.mayBeSlice(t.Args[0]) {
			pointer := new(node)
			s.loadFrom(pointer, r, transfer{})
			s.flow(at.frame.node(at.op.Dst), s.loaded(at, pointer, ""), transfer{})
		}
	})
}

func (s *solver) mayBeSlice(t *ir.Type) bool {
	kind := s.underlying(t).Kind
	return kind == ir.SliceType || kind == ir.ParamType
}

// anyCopy is what an interface from World.Components holds.
var anyCopy = Place{Origin: Region, Region: library.CopyRegion}

func (s *solver) assert(dst, src *node, want *ir.Type) {
	if want.Kind == ir.InterfaceType || want.Kind == ir.ParamType {
		s.flow(dst, src, transfer{})
	}
	if want.Kind == ir.InterfaceType {
		return
	}
	key, vague := want.String(), want.Vague()
	s.watch(src, func(r ref) {
		r = r.pointer()
		if r.obj == s.roots[anyCopy] && want.Kind == ir.NamedType {
			r.obj = s.rootAt(regionOf(library.CopyRegion, want), true)
		}
		if r.obj.boxed == nil || vague || r.obj.boxedKey == key || r.obj.boxed.Vague() {
			s.loadFrom(dst, r, transfer{})
		}
	})
}

// narrow replaces each func or interface that was in a region before the entry
// by its possible targets, which keep their data where it was.
func (s *solver) narrow(at site) {
	f, o := at.frame, at.op
	var targets []*object
	for _, name := range o.Funcs {
		targets = append(targets, &object{frame: f, closure: &closure{name: name}})
	}
	for _, dynamic := range o.Types {
		targets = append(targets, box(dynamic, f))
	}
	dst := f.node(o.Dst)
	s.watch(f.node(o.Src), func(r ref) {
		if !r.lazy {
			s.add(dst, r)
			return
		}
		for _, target := range targets {
			s.add(&target.content, ref{obj: r.pointer().obj, lazy: true})
			s.add(dst, ref{obj: target})
		}
	})
}

func (s *solver) part(at site) {
	f := at.frame
	parts := map[*part]*part{}
	s.watch(f.node(at.op.Src), func(r ref) {
		r = r.pointer()
		if !r.owner.of(f) {
			if parts[r.owner] == nil {
				parts[r.owner] = &part{f, r.owner}
			}
			r.owner = parts[r.owner]
		}
		s.add(f.node(at.op.Dst), r)
	})
}
