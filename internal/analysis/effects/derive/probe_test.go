package derive

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// A harness writes, in the notation of models, a call that shows all that a function does.
//
// Each reference in an argument points to a region of its own, named by the way to it, as
// "a.buf" is. Each func or interface is a probe, which notes that it is called, puts what it is
// given in sinks, and returns more regions and probes. The results go in sinks too, and
// those that are funcs or interfaces are called in their turn.
type harness struct {
	source  *Source
	pkg     *types.Package
	probes  []probe
	structs map[string]string   // the region that stands for a struct type, behind one argument
	given   map[string]bool     // the facts that hold before the call
	behind  map[string][]string // the regions that each refers to
	frozen  map[string]bool     // the regions of immutable types
	names   int
}

// A probe is an interface value that has every method.
type probe struct {
	name  string
	iface *types.Interface
}

// The kinds of region that are not an argument's memory, by how their names start.
const (
	callPrefix   = "calls "
	sinkPrefix   = "sink "
	escapePrefix = "escapes to "
)

const (
	probePackage = "probe"
	maxHops      = 4 // references that are followed from a value
	maxCalls     = 3 // calls on the results and arguments of calls
)

// Nothing can change a value of this type, so to keep one is harmless.
const immutable = "time.Location"

var parameterNames = strings.Fields("a b c d e f g h i")

// A script is the body of a model, or of a literal in one.
type script struct {
	*harness
	statements []string
}

func (s *script) add(format string, args ...any) {
	s.statements = append(s.statements, fmt.Sprintf(format, args...))
}

func (s *script) String() string { return strings.Join(s.statements, "\n") }

func (s *script) variable() string {
	s.names++
	return fmt.Sprint("x", s.names)
}

// call calls a function of type sig. Callee is the call up to its first argument, and name starts the names of its regions.
func (s *script) call(callee, name string, sig *types.Signature, params []*types.Var) {
	var args []string
	for i, p := range params {
		args = append(args, s.produce(p.Type(), name+parameterNames[i], location{}, 0))
	}
	results := []string{s.variable()}
	for len(results) < sig.Results().Len() {
		results = append(results, s.variable())
	}
	s.add("%s = %s%s)", strings.Join(results, ", "), callee, strings.Join(args, ", "))
	for i := range sig.Results().Len() {
		s.consume(sig.Results().At(i).Type(), results[i], name+resultName(i), 0, true)
	}
}

func resultName(i int) string {
	if i == 0 {
		return "r"
	}
	return fmt.Sprint("r", i+1)
}

// answer is the body of a probe of type sig, whose parameters are the given variables.
func (s *script) answer(name string, sig *types.Signature, variables []string) {
	for i := range min(sig.Params().Len(), len(variables)) {
		s.consume(sig.Params().At(i).Type(), variables[i], name+":"+parameterNames[i], 0, false)
	}
	for i := range sig.Results().Len() {
		s.add("%s = %s", resultName(i), s.produce(sig.Results().At(i).Type(), name+":"+resultName(i), location{}, 0))
	}
}

// A location is a field of a region. It is zero for a value that is stored nowhere.
type location struct {
	region string
	field  ir.Path
}

func (l location) String() string { return strings.TrimSuffix(l.region+"."+l.field, ".") }

// hold notes that a location refers to a region before the call.
func (h *harness) hold(holder location, region string) {
	h.given[keeps(region, holder.String())] = true
	h.behind[holder.region] = append(h.behind[holder.region], region)
}

// produce returns a value of type t, which is to be stored in holder.
func (s *script) produce(t types.Type, name string, holder location, hops int) string {
	if hops > maxHops || strings.Count(name, ":") > maxCalls {
		return "nil"
	}
	region := func(name string) string {
		s.hold(holder, name)
		return fmt.Sprintf("empty(%q)", name)
	}
	switch u := structure(t).(type) {
	case *types.Struct:
		var fields []string
		for f := range u.Fields() {
			if f.Name() == "_" {
				continue
			}
			if value := s.produce(f.Type(), name+"."+f.Name(), location{holder.region, holder.field + f.Name() + "."}, hops); value != "nil" {
				fields = append(fields, f.Name()+": "+value)
			}
		}
		if len(fields) > 0 {
			return "v{" + strings.Join(fields, ", ") + "}"
		}
	case *types.Array:
		return s.produce(u.Elem(), name, holder, hops)
	case *types.Map:
		s.add("*empty(%q) |= v{key: %s, val: %s}", name,
			s.produce(u.Key(), name+".key", location{name, ir.MapKey}, hops+1), s.produce(u.Elem(), name+".val", location{name, ir.MapValue}, hops+1))
		return region(name)
	case interface{ Elem() types.Type }:
		return region(s.memory(u.Elem(), name, hops))
	case *types.Signature:
		identity, body := s.variable(), &script{harness: s.harness}
		s.add("%s = %s", identity, region(name))
		body.add("write(empty(%q)); _ = %s", callPrefix+name, identity)
		body.answer(name, u, parameterNames)
		return fmt.Sprintf("func(%s) {\n%s\n}", strings.Join(parameterNames, ", "), body)
	case *types.Interface:
		s.probes = append(s.probes, probe{name, u})
		s.hold(holder, name)
		// An assertion may give it any type, so its region unfolds as far as the code goes.
		return fmt.Sprintf(`hidden("%s.%d", region(%q))`, probePackage, len(s.probes)-1, name)
	case nil:
		return region(name)
	}
	return "nil"
}

// memory fills a region with a value of type t, and returns its name. Behind an argument,
// one region stands for all of a named struct type, which is how linked structures end.
func (s *script) memory(t types.Type, name string, hops int) string {
	content := name + "*"
	if _, ok := structure(t).(*types.Struct); ok {
		content = name
		argument, _, _ := strings.Cut(name, ".")
		key := argument + " " + t.String()
		if old, ok := s.structs[key]; ok && hops > 0 {
			return old
		} else if hops > 0 {
			s.structs[key] = name
		}
	}
	s.add("*empty(%q) |= %s", name, s.produce(t, content, location{region: name}, hops+1))
	if t.String() == immutable {
		for _, region := range s.reach(name) {
			s.frozen[region] = true
		}
	}
	return name
}

// reach returns a region and all that it leads to before the call.
func (h *harness) reach(region string) []string {
	all := []string{region}
	for i := 0; i < len(all); i++ {
		for _, next := range h.behind[all[i]] {
			if !slices.Contains(all, next) {
				all = append(all, next)
			}
		}
	}
	return all
}

// consume puts x, a value of type t, in sinks. It calls the funcs in it and, if it is a result, the methods.
func (s *script) consume(t types.Type, x, name string, hops int, result bool) {
	if hops > 2 || strings.Count(name, ":") > maxCalls {
		return
	}
	sink := func() { s.add("keep(empty(%q), %s)", sinkPrefix+name, x) }
	switch u := structure(t).(type) {
	case *types.Struct:
		for f := range u.Fields() {
			if f.Exported() {
				s.consume(f.Type(), fmt.Sprintf("field(%s, %q)", x, f.Name()), name+"."+f.Name(), hops, result)
			} else {
				s.add("keep(empty(%q), field(%s, %q))", sinkPrefix+name+"."+f.Name(), x, f.Name())
			}
		}
	case *types.Array:
		s.consume(u.Elem(), x, name, hops, result)
	case *types.Map:
		sink()
		s.consume(u.Key(), "("+x+").key", name+".key", hops+1, result)
		s.consume(u.Elem(), "("+x+").val", name+".val", hops+1, result)
	case interface{ Elem() types.Type }:
		sink()
		s.consume(u.Elem(), "*"+x, name+"*", hops+1, result)
	case *types.Signature:
		sink()
		s.call("("+x+")(", name+":", u, slices.Collect(u.Params().Variables()))
	case *types.Interface:
		s.add("keep(empty(%q), fresh(%s))", sinkPrefix+name, x) // how an interface holds its value does not matter
		if result && hops == 0 && strings.Count(name, ":") < 2 {
			for _, m := range s.methodsBehind(u) {
				s.call(fmt.Sprintf("having(%s, %q).%[2]s(", x, m.Name()), name+"."+m.Name()+":", m.Signature(), slices.Collect(m.Signature().Params().Variables()))
			}
		}
	case nil:
		sink()
	}
}

// structure returns the type that says what a t holds: its underlying type, or the one that its
// constraint demands. It returns nil for what is a reference to who knows what.
func structure(t types.Type) types.Type {
	if t.Underlying() == types.Typ[types.UnsafePointer] {
		return nil
	}
	if _, ok := types.Unalias(t).(*types.TypeParam); !ok {
		return t.Underlying()
	}
	for constraint := t.Underlying().(*types.Interface); constraint.NumEmbeddeds() > 0; {
		switch e := constraint.EmbeddedType(0).Underlying().(type) {
		case *types.Union:
			return e.Term(0).Type().Underlying()
		case *types.Interface:
			constraint = e
		default:
			return e
		}
	}
	return nil
}

// methodsBehind returns the methods of an interface, and those that a type assertion can find in a
// value of it that has one of the package's unexported types.
func (h *harness) methodsBehind(iface *types.Interface) []*types.Func {
	methods := slices.Collect(iface.Methods())
	for _, name := range h.pkg.Scope().Names() {
		t, ok := h.pkg.Scope().Lookup(name).(*types.TypeName)
		if !ok || t.Exported() || iface.Empty() || !types.Implements(types.NewPointer(t.Type()), iface) {
			continue
		}
		for sel := range types.NewMethodSet(types.NewPointer(t.Type())).Methods() {
			m := sel.Obj().(*types.Func)
			if m.Exported() && !slices.ContainsFunc(methods, func(old *types.Func) bool { return old.Name() == m.Name() }) {
				methods = append(methods, m)
			}
		}
	}
	return methods
}

// method returns the model of a probe's method. It answers to each signature that the name has in
// the probe's own type, or else in any interface of the package or of io.
func (h *harness) method(p probe, ident string) library.Model {
	body := &script{harness: h}
	name := p.name + "." + ident
	body.add("write(empty(%q))", callPrefix+name)
	if strings.Contains(strings.ReplaceAll(p.name, "'", ""), "."+ident+":") { // as with Unwrap, it would never end
		return library.Model(body.String())
	}
	signatures := signaturesIn(p.iface, ident)
	if len(signatures) == 0 {
		signatures = slices.Concat(h.source.signatures(h.pkg.Path(), ident), h.source.signatures("io", ident))
	}
	for _, sig := range signatures {
		body.answer(name, sig, parameterNames[1:6])
		name += "'" // each has regions of its own
	}
	return library.Model(body.String())
}

func signaturesIn(iface *types.Interface, ident string) (found []*types.Signature) {
	for m := range iface.Methods() {
		if m.Name() == ident {
			found = append(found, m.Signature())
		}
	}
	return found
}

// signatures returns those that a method has in the interface types that a package writes out.
func (s *Source) signatures(path, ident string) (found []*types.Signature) {
	for _, tv := range s.load(path).Info.Types {
		iface, ok := tv.Type.(*types.Interface)
		if !ok {
			continue
		}
		for _, sig := range signaturesIn(iface, ident) {
			if !slices.ContainsFunc(found, func(old *types.Signature) bool { return types.Identical(old, sig) }) {
				found = append(found, sig)
			}
		}
	}
	slices.SortFunc(found, func(a, b *types.Signature) int { return strings.Compare(a.String(), b.String()) })
	return found
}

// entry returns the model of a call of fn.
func (h *harness) entry(fn *types.Func) library.Model {
	s, name := &script{harness: h}, ir.FuncName(fn)
	s.call(fmt.Sprintf("call(%q, %q, ", name.Pkg, name.Ident), "", fn.Signature(), ir.Parameters(fn.Signature()))
	return library.Model(s.String())
}
