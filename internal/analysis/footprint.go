package analysis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/alias"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A footprint is the memory that some code links and touches, in terms that
// the whole program shares. What is wrong in itself is left out.
type footprint struct {
	Links      []link
	Accesses   []access
	Logs       bool
	LogsBare   []library.BareLogger
	BareWrites []bareWrite
	Renewals   []renewal
	// VariableWrites has the first to each variable.
	VariableWrites []variableWrite
	// Resliced and Appended are those of [solve.Footprint].
	Resliced, Appended []location
}

func (f *footprint) add(other footprint) {
	f.Links = append(f.Links, other.Links...)
	f.Accesses = append(f.Accesses, other.Accesses...)
	f.Resliced = append(f.Resliced, other.Resliced...)
	f.Appended = append(f.Appended, other.Appended...)
	f.Logs = f.Logs || other.Logs
	f.LogsBare = append(f.LogsBare, other.LogsBare...)
	f.BareWrites = append(f.BareWrites, other.BareWrites...)
}

// A root is where a way to memory starts. Just one of its fields is set, but for Kind.
type root struct {
	Variable ir.Name
	Data     model.Name // all the world's values of a type
	Kind     model.Kind // of Data
	Object   string     // names other memory, such as what some function made
}

// anyComponent stands for the values that Spawn is given in interfaces made earlier.
var anyComponent = root{Object: "any component"}

// listedComponent stands for the values that World.Components yields, while they stay in their interfaces.
var listedComponent = root{Object: "a listed component"}

func (r root) key() string {
	return fmt.Sprint(r.Variable.Pkg, " ", r.Variable.Ident, " ", r.Data.Pkg, " ", r.Data.Ident, " ", r.Object)
}

func dataRoot(d model.Data) root { return root{Data: d.Name, Kind: d.Kind} }

// A location is a way to memory.
type location struct {
	Root  root
	Trail solve.Trail
}

func (l location) path() alias.Path { return alias.Path{Root: l.Root.key(), Trail: string(l.Trail)} }

// object returns the location of the whole that l leads into.
func (l location) object() location {
	l.Trail = l.Trail[:strings.LastIndexByte(string(l.Trail), '*')+1]
	return l
}

// A site is a line that does something.
type site struct {
	Pos model.Pos
	Pkg string
	// Func is the system, run condition or other function that the line is in.
	Func   ir.Name
	System bool
	Hook   bool // the system stands for one
	// Library is the function of another module that the line calls to do it, if any.
	Library ir.Name
}

// A link is a reference that some code leaves behind.
type link struct {
	Site           site
	Holder, Target location
	Copy           bool // Holder is a copy of the value at Target, and does not point to it
	Queued         bool // by Spawn or Set, which copy what the entity is to own
	Apart          bool // it takes memory over, or only its far end, so a parallel loop need not fear it
	Trusted        bool // a trusted function gave the target
	Common         bool // see [solve.Link]
	// These are those of [solve.Link].
	Replaced string
	Size     ir.Hint
	Blank    bool
	// Shared is the finding for a buffer that is given shared elements, should a system write them.
	Shared string
}

// An access is a read or a write.
type access struct {
	Site site
	At   location
	solve.AccessMode
	Trusted bool // a trusted function gave the way there
	Sync    synchronisation
}

// locate returns the location of a place, unless no other code can come to it.
func (s *subject) locate(place solve.Place) (location, bool) {
	at := location{Trail: place.Trail}
	switch r := s.region(place); {
	case place.Origin == solve.Global || place.Origin == solve.Trusted:
		at.Root.Variable = place.Name
	case place.Serial > 0:
		at.Root.Object = fmt.Sprint(s.declared.Pkg, " ", s.declared.Ident, " ", place.Origin, " ", place.Serial)
	case r == nil:
	case r.role == storage && r.data.Kind != 0:
		at.Root = dataRoot(r.data)
	case r.role == unrelated:
		at.Root.Object = fmt.Sprint(s.declared.Pkg, " ", s.declared.Ident, " parameter ", place.Region)
	}
	return at, at.Root != root{}
}

func (s *subject) locateAll(places []solve.Place) (all []location) {
	for _, place := range places {
		if at, ok := s.locate(place); ok {
			all = append(all, at)
		}
	}
	return all
}

// siteOf returns the line to blame for an effect. In a system that is the system's own.
// Other code has no such home, so it is the package's last on the way.
func (s *subject) siteOf(e solve.Effect) site {
	at := site{Pos: s.pos, Pkg: s.declared.Pkg, Func: s.declared, System: s.system != nil, Hook: s.hook}
	chain := e.Chain()
	if exit := s.libraryCall(violation{Effect: e, chain: chain}); exit >= 0 && !s.isModelled(chain[len(chain)-1].In.Pkg) && !isECSGens(s.assumable(chain[exit])) {
		at.Library = s.assumable(chain[exit])
	}
	for _, step := range chain {
		if step.In.Pkg != s.declared.Pkg {
			continue
		}
		at.Pos, at.Func = modelPos(step.Position), step.In.Declared()
		if at.Func == s.name {
			at.Func = s.declared
		}
		if step.In.Pkg == s.path {
			start, _ := s.extent(step.Pos)
			at.Pos = s.position(start)
		}
		if _, bare := library.SetsUpBareLogger(step.Callee); bare || library.SetsUpLogger(step.Callee) || !s.outside() {
			break
		}
	}
	return at
}

// spellFunc names the function of a site in a message.
func (c *checker) spellFunc(at site) string {
	switch name := c.spellName(at.Func); {
	case at.Hook:
		return "hook " + name
	case at.System:
		return "system " + name
	case at.Func.Ident == ir.PackageInit:
		return "an initialiser"
	default:
		name, _, _ = strings.Cut(name, "#") // one of several init functions
		return "function " + name
	}
}

// footprint translates what the solver traced, and reports owned fields that come to be shared.
func (s *subject) footprint(traced solve.Footprint) footprint {
	if i := slices.IndexFunc(s.effects, func(e solve.Effect) bool { return e.Kind == ir.Incomplete }); i >= 0 && s.lenient {
		s.warnOfUnfollowed(s.pos, s.who, s.effects[i].Text) // any other system is refused for it
	}
	f := footprint{Links: s.links(traced.Links), Logs: traced.Logs && !s.lenient, VariableWrites: s.variableWrites()}
	f.LogsBare, f.BareWrites = s.bareLogging(traced)
	f.Resliced, f.Appended, f.Renewals = s.locateAll(traced.Resliced), s.locateAll(traced.Appended), s.renewals()
	for _, a := range traced.Accesses {
		at, ok := s.locate(a.Place)
		// The schedule knows of a component's own bytes, and who reads a resource's, from the signature.
		declared := at.Root.Kind != 0 && !at.Trail.Behind() && a.Loop == 0 && (at.Root.Kind != model.Resource || !a.Writes)
		if !ok || declared || s.lenient && !a.Logger && a.Loop == 0 {
			continue
		}
		sync, allowed := s.synchronisation(a)
		if line := s.siteOf(a.Effect); allowed && !s.refused(line.Pos) {
			f.Accesses = append(f.Accesses, access{line, at, a.AccessMode, a.Place.Origin == solve.Trusted, sync})
		}
	}
	if !s.lenient {
		f.Accesses = append(f.Accesses, s.copyReads(f.Links)...)
	}
	return f
}

// copyReads returns the reads that Spawn and Set make as they copy what an entity is to own.
func (s *subject) copyReads(links []link) (reads []access) {
	for _, l := range links {
		if !l.Queued {
			continue
		}
		t := s.ownership(l.Holder.Root.Data)
		for _, field := range slices.Concat(t.Owned, t.Copied) {
			at := l.Target
			switch rest, inside := strings.CutPrefix(string(field), string(l.Holder.Trail)); {
			case inside && l.Copy:
				at.Trail += solve.Trail(rest + "*")
			case field != l.Holder.Trail:
				continue
			}
			reads = append(reads, access{Site: l.Site, At: at, Trusted: l.Trusted})
		}
	}
	return reads
}

// resourceReads returns a read of each resource that the system's declaration gives it.
func (s *subject) resourceReads() (reads []access) {
	for _, a := range s.system.Accesses() {
		if a.Data.Kind == model.Resource && !s.lenient {
			reads = append(reads, access{Site: s.siteOf(solve.Effect{}), At: location{Root: dataRoot(a.Data)}})
		}
	}
	return reads
}

func (s *subject) links(traced []solve.Link) (links []link) {
	type ends struct{ from, to solve.Place }
	peers, made, passing := map[solve.Place][]solve.Link{}, map[ends]bool{}, map[int]bool{}
	traced = slices.DeleteFunc(traced, func(l solve.Link) bool {
		// What is only returned, handed to a goroutine or put in an arena is not left behind.
		if _, ok := s.locate(l.Place); !ok && !l.Queued {
			passing[l.Store] = true
		}
		return passing[l.Store] || l.Kept.Region == library.CopyRegion && s.takesOwned(l)
	})
	traced = untangled(traced)
	for _, l := range traced {
		made[ends{l.Place, l.Kept}] = true
		if l.Kept.Serial > 0 {
			peers[rootOf(l.Kept)] = append(peers[rootOf(l.Kept)], l)
		}
	}
	listed, sites := map[link]bool{}, map[int]site{}
	for _, l := range traced {
		out := link{Copy: l.Copy, Common: l.Common, Queued: l.Queued, Replaced: l.Replaced, Size: l.Size, Blank: l.Blank, Trusted: l.Kept.Origin == solve.Trusted}
		target, ok := s.locateTarget(l)
		if !ok {
			continue
		}
		out.Target = target
		out.Holder = s.locateHolder(l)
		// Two references that are each given the other's target are exchanged, though it be by a helper.
		back := ends{l.Kept, l.Place}
		if !l.Copy {
			back.from.Trail, back.to.Trail = solve.Trail(strings.TrimSuffix(string(l.Kept.Trail), "*")), l.Place.Trail+"*"
		}
		out.Apart = l.Hint == ir.Handover || l.Hint == ir.Remainder || made[back]
		why := s.whyShared(l, peers[rootOf(l.Kept)])
		if why == "" && (back.from == l.Place || out.Holder.Root == root{}) {
			continue
		}
		if sites[l.Store] == (site{}) {
			sites[l.Store] = s.siteOf(l.Effect)
		}
		out.Site = sites[l.Store]
		switch {
		case listed[out] && why == "" || s.refused(out.Site.Pos):
		case why != "" && out.Holder.Root.Kind != model.Buffer:
			s.reportError(model.Errorf(out.Site.Pos, "%s %s", s.spellFunc(out.Site), why))
		default:
			listed[out], out.Shared = true, why
			links = append(links, out)
		}
	}
	return links
}

func rootOf(place solve.Place) solve.Place {
	place.Trail = ""
	return place
}

// maxTangle bounds the links by which one function may rearrange what is behind one field.
const maxTangle = 24

// untangled drops the deepest of the links within a list, a tree or the like, where there
// are very many. They grow with the square of the ways into it, and bring in no other memory.
func untangled(links []solve.Link) []solve.Link {
	type level struct {
		field solve.Place
		hops  int
	}
	levelOf := func(l solve.Link) (level, bool) {
		field, _, _ := strings.Cut(string(l.Place.Trail), ".")
		at := level{rootOf(l.Place), l.Place.Trail.Hops() + l.Kept.Trail.Hops()}
		at.field.Trail = solve.Trail(field)
		inner := rootOf(l.Place) == rootOf(l.Kept) || l.Kept.Origin == solve.Local || l.Place.Origin == solve.Local && l.Kept.Origin != solve.Global
		return at, inner && at.hops > 1
	}
	counts := map[level]int{}
	for _, l := range links {
		if at, inner := levelOf(l); inner {
			counts[at]++
		}
	}
	return slices.DeleteFunc(links, func(l solve.Link) bool {
		at, inner := levelOf(l)
		n := 0
		for ; inner && at.hops > 1; at.hops-- {
			n += counts[at]
		}
		return n > maxTangle
	})
}

// isListed reports whether a place is in a value that World.Components has yielded, of a type that is not known.
func isListed(place solve.Place) bool {
	return place.Region == library.CopyRegion && place.Name == (ir.Name{})
}

func (s *subject) locateTarget(l solve.Link) (location, bool) {
	if isListed(l.Kept) {
		return location{listedComponent, l.Kept.Trail}, true
	}
	return s.locate(l.Kept)
}

func (s *subject) locateHolder(l solve.Link) location {
	if !l.Queued {
		at, _ := s.locate(l.Place)
		return at
	}
	at := location{Trail: l.Place.Trail}
	if in := s.holder(l); in.data.Kind != 0 {
		at.Root = dataRoot(in.data)
	} else if l.Place.Name == (ir.Name{}) {
		at.Root = anyComponent
	}
	return at
}

// refused reports whether there is a finding on the line of pos.
func (c *checker) refused(pos model.Pos) bool {
	onLine := func(at model.Pos) bool { return at.File == pos.File && at.Line == pos.Line }
	return slices.ContainsFunc(c.unit.findings, func(f finding) bool { return f.ShowsAt(onLine) })
}
