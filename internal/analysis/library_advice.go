package analysis

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// The user cannot change another module's code, and need not know its insides. So all that is wrong
// below one call of it is one finding, which names the call, and the assumption that would clear it.

// libraryCall returns the step at which a violation leaves the user's module for good, or -1.
func (s *subject) libraryCall(v violation) int {
	exit := s.moduleExit(v.chain)
	if last := len(v.chain) - 1; exit < 0 && last >= 0 && isUnknown(v.Effect) && s.inModule(v.chain[last].In.Pkg) {
		if v.Kind == ir.UnknownTarget && v.chain[last].Callee != (ir.Name{}) {
			return -1 // the callee is known, and was handed a func that is not
		}
		exit = last // the callee itself cannot be seen, or told
	}
	if exit < 0 || s.lenient || s.assumable(v.chain[exit]) == (ir.Name{}) {
		return -1
	}
	return exit
}

// assumable returns the name by which //ecs:assume can cover the call of a step, if there is one.
func (s *subject) assumable(step solve.Step) ir.Name {
	for _, name := range []ir.Name{step.Callee, step.Through[0], step.Through[1]} {
		owner, _, _ := strings.Cut(name.Ident, ".")
		if token.IsExported(owner) && !s.inModule(name.Pkg) && !library.IsRuntime(name.Pkg) && step.Text != solve.CallsLiteral {
			return name
		}
	}
	return ir.Name{}
}

// adviseOnLibrary turns the violations below one call into one.
func (s *subject) adviseOnLibrary(all []violation, exit int) violation {
	callee := s.assumable(all[0].chain[exit])
	own := slices.IndexFunc(all, func(v violation) bool { return s.aboutOwnData(v.Effect) })
	if keeps := slices.IndexFunc(all, s.keepsComponent); keeps >= 0 {
		own = keeps
	}
	v := all[max(own, 0)]
	if exit+1 < len(v.chain)-1 {
		v.chain = slices.Delete(slices.Clone(v.chain), exit+1, len(v.chain)-1)
	}
	if handle, ok := s.engineHandle(callee); ok {
		return s.adviseOnEngine(v, callee, handle)
	}
	// A plain write to the user's data is no matter for an assumption, unless the code has ways to guard it.
	guarded := slices.ContainsFunc(s.effects, func(e solve.Effect) bool { return below(e.Chain(), all[0].chain[exit]) && synchronises(e) })
	plain := own >= 0 && v.Kind == ir.Write && !v.Guessed && !v.Locked
	doubtful := guarded || !plain && slices.ContainsFunc(all, func(v violation) bool { return v.Guessed || !s.aboutOwnData(v.Effect) })
	if !doubtful {
		if pure := (proposal{promise: model.Pure}); plain && looksImmutable(s.signatureOf(callee)) && !isECSGens(callee) && s.clears(pure, callee) {
			v.message += "; or, " + s.assumeLine(pure, callee)
		}
		return v
	}
	promises := []model.Promise{model.Local, model.Pure, model.Concurrent}
	if guarded || receiverSynchronises(s.signatureOf(callee)) || slices.ContainsFunc(all, func(v violation) bool { return v.Kind == ir.Write || v.Kind == ir.UnknownTarget }) {
		promises = []model.Promise{model.Concurrent, model.Local}
	}
	advice := s.assumeAdvice(callee, promises)
	inner := slices.IndexFunc(all, func(v violation) bool { return !s.aboutOwnData(v.Effect) })
	keeps := s.keepsComponent(v) // an assumption would only hide that, so the user must know of it
	if keeps {
		advice = strings.Replace(advice, ", say so", ", and never uses that pointer after the call, say so", 1)
	}
	if handsOnFunc(s.signatureOf(callee), all) { // under an assumption, the func is checked as if the system called it
		advice = strings.Replace(advice, ", say so", ", and runs the func only during the call and never twice at once, say so", 1)
	}
	if own >= 0 && (inner < 0 || advice == "" || keeps) {
		if advice != "" {
			v.message += "; or, " + advice
		}
		return v
	}
	// No change to the user's declarations would mend the rest, so their remedy is left out.
	fault := libraryFault(all[inner])
	if own >= 0 && v.Kind == ir.Write {
		fault += ", and writes memory that it gets from " + s.describe(v.Place)
	}
	exclusive := s.orExclusive()
	if all[inner].Place.Origin == solve.Global {
		exclusive = strings.Replace(exclusive, ",", oneWorld+",", 1)
	}
	otherwise := "move the call into a function marked //ecs:trust"
	if c, ok := s.codecOf(callee); ok && c.decodes { // trust would not let it write read-only data either
		otherwise = "decode into what the system may write, such as a parameter that it takes by pointer"
	}
	v.message = fmt.Sprintf("calls %s, %s; %s%s", s.spellForeign(callee), fault, exclusive, cmp.Or(advice, otherwise))
	v.about, v.shared = callee.String(), callee.Pkg+"."+callee.Ident+advice
	return v
}

// keepsComponent reports whether a violation leaves a pointer to a component's own bytes in the user's data.
func (s *subject) keepsComponent(v violation) bool {
	inOwnData := v.Place.Origin == solve.Region || v.Place.Origin == solve.Global && s.inModule(v.Place.Name.Pkg)
	return v.Kind == ir.Keep && inOwnData && s.moves(v.Kept) && !s.region(v.Kept).behind(v.Kept.Trail)
}

// engineHandle returns the type, of those that ecsgen ships as handles, that a function of the same library takes.
func (c *checker) engineHandle(callee ir.Name) (handle ir.Name, ok bool) {
	owner, _, _ := strings.Cut(callee.Ident, ".")
	taken := []ir.Name{{Pkg: callee.Pkg, Ident: owner}}
	if sig := c.signatureOf(callee); sig != nil {
		for param := range sig.Params().Variables() {
			if pointer, ok := types.Unalias(param.Type()).(*types.Pointer); ok {
				if named, ok := types.Unalias(pointer.Elem()).(*types.Named); ok && named.Obj().Pkg() != nil {
					taken = append(taken, ir.Name{Pkg: named.Obj().Pkg().Path(), Ident: named.Obj().Name()})
				}
			}
		}
	}
	for _, a := range decl.Shipped() {
		if name := irName(a.Name); a.Promise == model.Handle && ir.Within(callee.Pkg, name.Pkg) && slices.Contains(taken, name) {
			return name, true
		}
	}
	return ir.Name{}, false
}

// adviseOnEngine words a call such as one that draws. All that is true of such a handle is assumed
// already, and it cannot be cloned, so there is one remedy, which serves for all of the subject's calls.
func (s *subject) adviseOnEngine(v violation, callee, handle ir.Name) violation {
	remedy := "make the system exclusive"
	if s.system == nil {
		remedy = "do that in an exclusive system"
	}
	v.verdict = reject("calls %s, which is not safe beside other uses of %s; %s", s.spellForeign(callee), s.spellForeign(handle), remedy)
	v.about, v.shared = handle.String(), fmt.Sprint(s.who, s.pos, remedy)
	return v
}

// below reports whether a chain passes through the call of a step.
func below(chain []solve.Step, call solve.Step) bool {
	return slices.ContainsFunc(chain, func(step solve.Step) bool { return step.Position == call.Position })
}

func synchronises(e solve.Effect) bool {
	fn := e.Func()
	return e.Kind == ir.AtomicWrite || e.Kind == ir.Concurrency || e.Kind == ir.Waiting || strings.HasPrefix(fn.Pkg, "sync") && !strings.HasPrefix(fn.Ident, "Pool.")
}

// handsOnFunc reports whether a callee takes a func, and is seen to have a way to run it on another goroutine. sig may be nil.
func handsOnFunc(sig *types.Signature, all []violation) bool {
	return sig != nil && slices.ContainsFunc(slices.Collect(sig.Params().Variables()), isCallable) &&
		slices.ContainsFunc(all, func(v violation) bool { return v.Kind == ir.Concurrency || v.Kind == ir.Waiting })
}

// receiverSynchronises reports whether a method's receiver has a mutex or an atomic value of its own. The
// solver may give up on the method before it comes to those. sig may be nil.
func receiverSynchronises(sig *types.Signature) bool {
	if sig == nil || sig.Recv() == nil {
		return false
	}
	receiver, _ := ir.Deref(sig.Recv().Type())
	fields, ok := receiver.Underlying().(*types.Struct)
	return ok && slices.ContainsFunc(slices.Collect(fields.Fields()), func(f *types.Var) bool {
		name := nameOf(f.Type())
		return name.Pkg == "sync/atomic" || name.Pkg == "sync" && strings.HasSuffix(name.Ident, "Mutex")
	})
}

// looksImmutable reports whether a method has the form of arithmetic on an immutable value: its receiver is an opaque
// struct, taken by value, it returns one of those, and it takes no reference but in such structs. A write that is seen
// below it is likely to come of taking branches together that never run together. sig may be nil.
func looksImmutable(sig *types.Signature) bool {
	if sig == nil || sig.Recv() == nil {
		return false
	}
	isValue := func(v *types.Var) bool { return types.Identical(v.Type(), sig.Recv().Type()) }
	isBuffer := func(v *types.Var) bool { return !isValue(v) && canBeWritten(v.Type()) }
	fields, ok := sig.Recv().Type().Underlying().(*types.Struct)
	return ok && !slices.ContainsFunc(slices.Collect(fields.Fields()), (*types.Var).Exported) &&
		slices.ContainsFunc(slices.Collect(sig.Results().Variables()), isValue) && !slices.ContainsFunc(slices.Collect(sig.Params().Variables()), isBuffer)
}

// libraryFault says what is wrong with a library's code, in words that need no knowledge of it.
func libraryFault(v violation) string {
	switch v.Kind {
	case ir.Write, ir.AtomicWrite:
		return "which writes state that all its callers share"
	case ir.UnknownTarget:
		return "whose targets the analyzer cannot tell"
	case ir.Concurrency, ir.Waiting:
		return "which uses goroutines or channels"
	case ir.Incomplete:
		return "which leads to more code than the analyzer can follow"
	}
	return "which runs code that the analyzer cannot see into"
}

// imported returns the package with a path, if this one imports it.
func (c *checker) imported(path string) *types.Package {
	if i := slices.IndexFunc(c.Pkg.Imports(), func(p *types.Package) bool { return p.Path() == path }); i >= 0 {
		return c.Pkg.Imports()[i]
	}
	return nil
}

// spellForeign returns a name of another package as a directive of this one can write it.
func (c *checker) spellForeign(n ir.Name) string {
	for _, f := range c.Files {
		for _, spec := range f.Imports {
			if name := c.Info.PkgNameOf(spec); name != nil && name.Imported().Path() == n.Pkg {
				if name.Name() == "_" || name.Name() == "." {
					return name.Imported().Name() + "." + n.Ident
				}
				return name.Name() + "." + n.Ident
			}
		}
	}
	return n.String()
}
