// Package lower turns the body of a simd system into a kernel, or says which
// line prevents that.
//
// It inlines every call and takes structs and arrays apart, so that what is left
// is arithmetic on numbers and bools. Pointers, slices and funcs have no
// representation: each must be known here, or be one of a few that are.
package lower

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A Package is a well-typed package with its syntax. Two need not share their
// file sets or their types.
type Package struct {
	Fset  *token.FileSet
	Files []*ast.File
	Types *types.Package
	Info  *types.Info
	// Sealed is set if a change to any of its files, or a new one, makes a kernel stale.
	// OtherCode is then the text of those that only other builds have.
	Sealed    bool
	OtherCode string
	Runtime   bool // it is one of ecsgen's own
}

// Input is a system's package, and the way to others. The errors of its
// functions finish a sentence of the form "it calls f, but ...; what to do".
type Input struct {
	Package *Package
	// Import returns a package whose helper is called.
	Import func(path string) (*Package, error)
	// Guard returns how the program will find out that a file of pkg has changed.
	Guard func(pkg *Package, filename string) (ir.Source, error)
}

// maxInstructions bounds a body once its helpers are inlined.
const maxInstructions = 60_000

type lowerer struct {
	*vectorize.Program
	in     Input
	system *model.System
	frame  *frame
	origin origin

	places     map[string]*ir.Place
	globals    map[string]*ir.Root
	sites      []site
	written    []*ir.Place
	otherReads []otherRead
	picks      int // how many array elements have been picked by a variable index
	errs       []model.Error
	// chosen is what this try does the costly way, and wanted what the next one will.
	chosen, wanted detours
}

// Detours are costlier ways, each taken only once the usual one has been refused.
type detours struct {
	mirrors map[fieldName]bool
	open    map[model.Pos]bool // loops that each row counts for itself
	// totals has each written part of what all rows share as true, and what holds one as false.
	totals map[partName]bool
}

func (d detours) count() int { return len(d.mirrors) + len(d.open) + len(d.totals) }

// System returns the kernel of a simd system of in.Package, or else the reasons
// that it has none.
func System(in Input, s *model.System) (*ir.Kernel, []model.Error) {
	wanted := detours{map[fieldName]bool{}, map[model.Pos]bool{}, map[partName]bool{}}
	for {
		before := wanted.count()
		if k, errs := try(in, s, wanted); k != nil || wanted.count() == before {
			return k, errs
		}
	}
}

func try(in Input, s *model.System, wanted detours) (*ir.Kernel, []model.Error) {
	l := &lowerer{
		chosen:  detours{maps.Clone(wanted.mirrors), maps.Clone(wanted.open), maps.Clone(wanted.totals)},
		wanted:  wanted,
		Program: vectorize.NewProgram(),
		in:      in,
		system:  s,
		origin:  newOrigin(in.Package),
		places:  map[string]*ir.Place{},
		globals: map[string]*ir.Root{},
	}
	var k *ir.Kernel
	l.attempt(l.lowerSystem)
	if len(l.errs) == 0 {
		l.attempt(func() { k = l.vectorize() })
	}
	if len(l.errs) > 0 {
		return nil, l.errs
	}
	return k, nil
}

func (l *lowerer) lowerSystem() {
	top := site{pos: l.system.Pos}
	switch {
	case l.system.Mode == model.EachChunk:
		l.refuseAt(top, "it takes slices; take one entity's components (*T or T) and drop the loop, or remove simd")
	case !slices.ContainsFunc(l.system.Params, model.Param.IsColumn):
		l.refuseAt(top, "it takes nothing that differs between entities; take a component, or remove simd")
	case l.system.ReturnsError:
		l.refuseAt(top, "it returns an error; drop the result, or remove simd")
	}
	if l.system.Instance != nil {
		l.enterInstance()
	} else if fn := findFunction(l.in.Package, l.system.Name.Ident); fn == nil || fn.body == nil {
		l.refuseAt(top, "it has no body in Go; remove simd")
	} else {
		l.enterSystem(fn)
	}
	fn := l.frame.fn
	for i, v := range fn.params() {
		o := l.parameter(i, l.frame.concrete(v.Type()))
		if o.target != nil && fn.changes[v] {
			o = l.newSlot(fn.syntax, o)
		}
		l.frame.vars[v] = o
	}
	l.body(fn)
	if len(l.errs) > 0 {
		return // a use of a parameter is a better place to report it
	}
	l.refuseOverlaps()
	for _, p := range l.system.Params {
		if why := unfit(p); why != "" {
			l.attempt(func() { l.refuseAt(site{pos: p.Pos}, "it takes %s", why) })
		}
	}
}

// enterSystem starts the frame of the system's own declaration, and guards that.
func (l *lowerer) enterSystem(fn *function) {
	l.frame = newFrame(fn, nil, nil)
	if err := l.guardFunction(fn); err != nil {
		at := site{pos: l.system.Pos}
		if mention, ok := err.(mentionError); ok {
			at.pos = mention.pos
		}
		l.refuseAt(at, "%v", err)
	}
}

func (l *lowerer) vectorize() *ir.Kernel {
	k, refusal := l.Vectorize()
	if refusal != nil {
		at, always := site{pos: l.system.Pos}, "a loop or an index depends on a resource that it writes, or on the result of a command or of a lookup after a loop, "+
			"which only Go can have, one entity at a time; split the system, or remove simd"
		if refusal.Site != vectorize.WholeBody {
			at, always = l.sites[refusal.Site], "every round of this loop needs Go, for a command, an event, a lookup or a resource that it writes; "+
				"gather what it finds in local variables and use those after it, or remove simd"
		}
		if refusal.Reason == vectorize.CountVaries || refusal.Reason == vectorize.BoundChanges {
			l.wanted.open[at.pos] = true
		}
		l.refuseAt(at, "%s", map[vectorize.Reason]string{
			vectorize.TooLarge:    "unrolling this loop makes too much code; split the system, or remove simd",
			vectorize.AlwaysInGo:  always,
			vectorize.EffectTwice: "it slices with an upper bound after a command or an event; slice first, or remove simd",
		}[refusal.Reason])
	}
	for _, part := range k.Parts() {
		part.System = l.system.Name.Ident
	}
	k.Origin = l.finishOrigin()
	return k
}

// A site is a place in the source, with the calls that lead there from the system.
type site struct {
	pos   model.Pos
	calls []model.Note
	cause string // what is wrong there, if the message does not say
}

func (l *lowerer) siteOf(n ast.Node) site {
	s := site{pos: l.frame.fn.pkg.position(n.Pos())}
	for f := l.frame; f.caller != nil; f = f.caller {
		s.calls = append(s.calls, model.Note{Pos: f.caller.fn.pkg.position(f.call.Pos()), Msg: "calls " + f.fn.name})
	}
	slices.Reverse(s.calls)
	return s
}

func (p *Package) position(pos token.Pos) model.Pos {
	at := p.Fset.Position(pos)
	return model.Pos{File: at.Filename, Line: at.Line, Col: at.Column}
}

// mark returns the number by which a refusal of the vectoriser will mean n.
func (l *lowerer) mark(n ast.Node) vectorize.Site {
	l.sites = append(l.sites, l.siteOf(n))
	return vectorize.Site(len(l.sites) - 1)
}

// abandon is the panic that unwinds to the nearest attempt.
type abandon struct{}

// attempt runs f, and stops a refusal from going further.
func (l *lowerer) attempt(f func()) {
	frame := l.frame
	defer func() {
		if r := recover(); r != nil && r != (abandon{}) {
			panic(r)
		}
		l.frame = frame
	}()
	f()
}

// refuse reports "what; what to do" about n, and abandons the statement.
func (l *lowerer) refuse(n ast.Node, format string, args ...any) {
	l.refuseAt(l.siteOf(n), format, args...)
}

// refuseCode is refuse for what only a change to the function at hand could mend. In a library
// that is not the user's to make, so it blames the function that the user's own code has called.
func (l *lowerer) refuseCode(n ast.Node, format string, args ...any) {
	s, called := l.siteOf(n), ""
	for f := l.frame; f.fn.pkg.isLibrary() && f.caller != nil; f = f.caller {
		called = f.declared().name
	}
	if called == "" {
		l.refuseAt(s, format, args...)
	}
	s.cause, _, _ = strings.Cut(fmt.Sprintf(format, args...), "; ")
	l.refuseAt(s, "it calls %s, which has no vector form; write a helper of your own, or remove simd", called)
}

func (p *Package) isLibrary() bool { return p.Sealed || p.Runtime || NeedsNoGuard(p.Types.Path()) }

func (l *lowerer) refuseAt(s site, format string, args ...any) {
	why := fmt.Sprintf(format, args...)
	err := model.Errorf(s.pos, "simd system %s cannot be vectorised: %s", l.system.Name.Ident, why)
	if len(s.calls) > 0 {
		err.Pos = s.calls[0].Pos
		err.Notes = append(slices.Clip(s.calls), model.Note{Pos: s.pos, Msg: cmp.Or(s.cause, "this prevents simd")})
	}
	if !slices.ContainsFunc(l.errs, func(e model.Error) bool { return e.Pos.Line == err.Pos.Line && e.Msg == err.Msg }) {
		l.errs = append(l.errs, err)
	}
	panic(abandon{})
}

// spell returns a type as the system's package would write it.
func (l *lowerer) spell(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string {
		if l.isOwn(p) {
			return ""
		}
		return p.Name()
	})
}

func (l *lowerer) isOwn(p *types.Package) bool { return p.Path() == l.in.Package.Types.Path() }
