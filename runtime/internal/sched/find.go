package sched

import (
	"fmt"
	"reflect"
	"runtime"
)

// sameFunc reports whether a and b, which are funcs or nil, run the same code. Each instance of a generic func has its own.
func sameFunc(a, b any) bool {
	return a != nil && b != nil && reflect.ValueOf(a).Pointer() == reflect.ValueOf(b).Pointer()
}

// checkInstance refuses a system whose var is declared as another instance than its generated code calls.
func (s *System) checkInstance() error {
	if s.Var != nil && !sameFunc(s.Var, s.Func) {
		return fmt.Errorf("ecs: system %s is no longer the instance that its code was generated for; run go generate", s.Name)
	}
	return nil
}

// knownAs returns the func that users know the system by.
func (s *System) knownAs() any {
	if s.Own != nil {
		return s.Own
	}
	return s.Func
}

// find returns the system whose function is fn, and its phase.
func (a *App) find(fn any) (*System, int, error) {
	const remedy = "pass a system's function, such as Move or (*Index).Add"
	v := reflect.ValueOf(fn)
	if v.Kind() != reflect.Func || v.IsNil() {
		return nil, 0, fmt.Errorf("ecs: Run was given %T; %s", fn, remedy)
	}
	found, phase, rival := a.match(fn, (*System).knownAs)
	if found == nil { // a package variable's initialiser may have copied the var before it had a func of its own
		found, phase, rival = a.match(fn, func(s *System) any { return s.Func })
	}
	switch {
	case found == nil:
		return nil, 0, fmt.Errorf("ecs: %s is not a system of %s; %s", runtime.FuncForPC(v.Pointer()).Name(), a.schedule.Name, remedy)
	case rival != nil:
		return nil, 0, fmt.Errorf("ecs: Run was given an instance that is both %s and %s; pass the system's var itself, or make one of the two a func that calls the instance", found.Name, rival.Name)
	}
	return found, phase, nil
}

// match returns the first system whose func, as funcOf gives it, is fn, with its phase. If there is another, that is rival.
func (a *App) match(fn any, funcOf func(*System) any) (found *System, phase int, rival *System) {
	for p, nodes := range a.schedule.phases() {
		for _, n := range nodes {
			switch {
			case n.System == found || !sameFunc(fn, funcOf(n.System)):
			case found != nil:
				return found, phase, n.System
			default:
				found, phase = n.System, p
			}
		}
	}
	return found, phase, nil
}
