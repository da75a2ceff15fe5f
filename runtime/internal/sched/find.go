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

// find returns the system whose function is fn, and its phase.
func (a *App) find(fn any) (*System, int, error) {
	const remedy = "pass a system's function, such as Move or (*Index).Add"
	v := reflect.ValueOf(fn)
	if v.Kind() != reflect.Func || v.IsNil() {
		return nil, 0, fmt.Errorf("ecs: Run was given %T; %s", fn, remedy)
	}
	var found *System
	var foundIn int
	for phase, nodes := range a.schedule.phases() {
		for _, n := range nodes {
			switch s := n.System; {
			case s == found || !sameFunc(fn, s.Func) && !sameFunc(fn, s.Own):
			case found != nil:
				return nil, 0, fmt.Errorf("ecs: Run was given an instance that is both %s and %s; pass the system's own var or, if they are in two packages, make one a func that calls it", found.Name, s.Name)
			default:
				found, foundIn = s, phase
			}
		}
	}
	if found == nil {
		return nil, 0, fmt.Errorf("ecs: %s is not a system of %s; %s", runtime.FuncForPC(v.Pointer()).Name(), a.schedule.Name, remedy)
	}
	return found, foundIn, nil
}
