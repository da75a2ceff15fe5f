package decl

import (
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ecsgen/ecsgen/internal/model"
)

// readState checks the type of a //ecs:state, and lists its constants.
func (r *reader) readState(s typeSite) {
	if basic, ok := s.named.Underlying().(*types.Basic); !ok || basic.Info()&types.IsInteger == 0 {
		r.errorAt(s.typ.Pos, "state %s is not an integer type; declare it as type %[1]s uint8 with a constant for each value, and keep other data in a resource", s.typ.Name.Ident)
		return
	}
	for _, f := range r.files {
		// The output names each, so it must be there in every build that the output is.
		if constraint := r.constraintOf(f); constraint != "" && constraint != r.constraintOf(s.file) || usesCgo(f) && f != s.file {
			continue
		}
		for id := range declarations(f) {
			if c, ok := r.Info.Defs[id].(*types.Const); ok && types.Identical(c.Type(), s.named) {
				s.typ.Constants = append(s.typ.Constants, id.Name)
			}
		}
	}
}

// readTransition puts a system with enter= or exit= in the phase of that name.
func (r *reader) readTransition(s site, sys *model.System) {
	enter, exit := s.values["enter"], s.values["exit"]
	switch {
	case enter != nil && exit != nil:
		r.errorf(exit[0].pos, "system %s has both enter= and exit=, and a system has one place in a frame; write two systems that call one func", sys.Name.Ident)
		fallthrough
	case enter != nil:
		sys.Phase = model.Enter
	case exit != nil:
		sys.Phase = model.Exit
	default:
		return
	}
	for _, w := range s.values["phase"] {
		r.errorf(w.pos, "system %s has both %s= and phase=, but %[2]s= stands in place of a phase; remove phase=%s, or write in= to run in that phase for as long as the state lasts",
			sys.Name.Ident, sys.Phase, w.text)
	}
}

// readWhen reads the constants of enter=, exit= and in=, and every=.
func (r *reader) readWhen(s site, sys *model.System) {
	if sys.Phase.Transitional() {
		sys.On = r.stateValues(s, sys.Phase.String())
	}
	sys.In, sys.Every = r.stateValues(s, "in"), r.readPeriod(s, sys)
	for _, values := range model.ByState(sys.In) {
		if sys.Phase == model.Startup && !slices.ContainsFunc(values, func(v model.StateValue) bool { return v.Number == "0" }) {
			r.errorf(s.values["in"][0].pos, "system %s would not run, as %s is still zero in startup, whatever has been set; write enter=%s in place of phase= and in=",
				sys.Name.Ident, r.show(values[0].State), values[0].Const.From(r.pkg.Path))
		}
	}
	for _, v := range sys.On {
		if model.Exclude(sys.In, []model.StateValue{v}) {
			r.errorf(s.values["in"][0].pos, "in= contradicts %s=%s of system %s, during which the state is %[2]s; remove the values of %[4]s from in=",
				sys.Phase, v.Const.From(r.pkg.Path), sys.Name.Ident, r.show(v.State))
		}
	}
}

// stateOf returns the declaration of obj's type, if obj is a constant of a state.
func (r *reader) stateOf(obj types.Object) *model.Type {
	if c, ok := obj.(*types.Const); ok {
		if t := r.declared(c.Type()); t != nil && t.Kind == model.State {
			return t
		}
	}
	return nil
}

// stateValues resolves the values of an option that takes constants of states.
func (r *reader) stateValues(s site, key string) (list []model.StateValue) {
	want := expectation{noun: "state", remedy: "name a constant of a //ecs:state type", names: func(p *types.Package) []string {
		return slices.DeleteFunc(p.Scope().Names(), func(name string) bool { return r.stateOf(p.Scope().Lookup(name)) == nil })
	}}
	for _, w := range s.values[key] {
		if strings.HasPrefix(w.text, "!") {
			r.errorf(w.pos, "%s=%s cannot be negated; list the other values, or use if= with a func that takes the state", key, w.text)
			continue
		}
		obj := r.lookup(w, want)
		if obj == nil {
			continue
		}
		t := r.stateOf(obj)
		if t == nil {
			cause := r.qualified(w.text, w.pos)
			if named, ok := types.Unalias(obj.Type()).(*types.Named); ok && r.isUndeclaredEnum(named) && isConst(obj) {
				cause = types.TypeString(named, nil) // one directive mends every use of the type and its constants
			}
			r.faultAt(cause, r.pos(w.pos), "%s=%s is not a constant of a state; %s", key, w.text, r.stateRemedy(obj, w))
			continue
		}
		v := model.StateValue{State: r.use(t, w.pos), Const: nameOf(obj), Number: obj.(*types.Const).Val().ExactString()}
		if i := slices.IndexFunc(list, v.Is); i >= 0 {
			r.errorf(w.pos, "%s= names one value twice, as %s and as %s; remove one", key, list[i].Const.From(r.pkg.Path), w.text)
			continue
		}
		list = append(list, v)
	}
	return list
}

// isUndeclaredEnum reports whether a type has constants and no directive, as a state has that lacks //ecs:state.
func (r *reader) isUndeclaredEnum(named *types.Named) bool {
	basic, ok := named.Underlying().(*types.Basic)
	if !ok || basic.Info()&types.IsInteger == 0 || r.declared(named) != nil {
		return false
	}
	if pkg := named.Obj().Pkg(); pkg != r.Pkg && r.Import(pkg.Path()) == nil {
		return false // such as time.Duration
	}
	scope := named.Obj().Pkg().Scope()
	return slices.ContainsFunc(scope.Names(), func(name string) bool {
		obj := scope.Lookup(name)
		return isConst(obj) && types.Identical(obj.Type(), named)
	})
}

func isConst(obj types.Object) bool {
	_, ok := obj.(*types.Const)
	return ok
}

// stateRemedy says what to do about obj, which w names where a constant of a state belongs.
func (r *reader) stateRemedy(obj types.Object, w word) string {
	t := r.declared(obj.Type())
	switch obj := obj.(type) {
	case *types.Const:
		named, ok := types.Unalias(obj.Type()).(*types.Named)
		switch {
		case !ok:
			return "give it a type that has //ecs:state, as in const " + obj.Name() + " Screen = iota"
		case t != nil:
			return "its type " + r.show(t.Data) + " is " + article(t.Kind.String()) + ", so declare that with //ecs:state instead"
		case named.Obj().Pkg() == r.Pkg:
			return "put //ecs:state above the declaration of its type, " + named.Obj().Name()
		}
		return "its type " + r.showType(named) + " has no //ecs:state, so put that above its declaration if package " + named.Obj().Pkg().Name() + " is yours, or declare a type that has it"
	case *types.TypeName:
		if t != nil && len(t.Constants) > 0 {
			return "it is the type, so name one of its values: " + strings.Join(t.Constants, ", ")
		}
	case *types.Func:
		if returnsBool(obj) {
			return "it is a condition, so write if=" + w.text
		}
	}
	return "name a constant of a //ecs:state type"
}

// readPeriod reads every=.
func (r *reader) readPeriod(s site, sys *model.System) time.Duration {
	for _, w := range s.values["every"] {
		period, err := time.ParseDuration(w.text)
		_, notNumber := strconv.ParseFloat(w.text, 64)
		switch {
		case err == nil && period <= 0:
			r.errorf(w.pos, "every=%s is no time; write a positive duration, or remove the option to run each time", w.text)
		case notNumber == nil:
			r.errorf(w.pos, "every=%s has no unit; write a duration, such as every=%[1]ss or every=%[1]sms", w.text)
		case err != nil && token.IsIdentifier(w.text[strings.LastIndex(w.text, ".")+1:]) && !strings.ContainsAny(w.text[:1], "0123456789"):
			r.errorf(w.pos, "every=%s is a name, and the option takes no constant; write the duration out, as in every=500ms", w.text)
		case err != nil:
			r.errorf(w.pos, "every=%s is not a duration; write a number and a unit from ns to h, as in every=500ms or every=1m30s", w.text)
		case sys.Phase == model.Startup || sys.Phase.Transitional():
			r.errorf(w.pos, "every= goes by the time of a phase that repeats, and system %s runs only on %s; remove it, or move the system to such a phase", sys.Name.Ident, sys.Phase)
		default:
			return period
		}
	}
	return 0
}
