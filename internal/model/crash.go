package model

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// A Crash is a panic of ecsgen's own, with what ecsgen was working on. It gathers that
// as it unwinds, through deferred calls of [InPackage] and [InSystem].
type Crash struct {
	value  any
	origin string // the line of ecsgen that panicked

	pkg, system string
	pos         Pos
	workaround  string
}

// AsCrash returns the crash for what recover returned. The deferred function
// must call it, while the stack still shows where the panic began.
func AsCrash(recovered any) *Crash {
	if c, ok := recovered.(*Crash); ok {
		return c
	}
	return &Crash{value: recovered, origin: panicOrigin()}
}

// panicOrigin returns the place of the earliest panic on the stack. Later ones only pass it on.
func panicOrigin() (origin string) {
	callers := make([]uintptr, 1024)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for raised, more := false, true; more; {
		var f runtime.Frame
		f, more = frames.Next()
		if f.Function == "runtime.gopanic" {
			raised = true
		} else if raised && strings.HasPrefix(f.Function, Module+"/") {
			raised, origin = false, fmt.Sprintf("%s/%s:%d", path.Base(path.Dir(f.File)), path.Base(f.File), f.Line)
		}
	}
	return origin
}

// InPackage, when deferred, names the package in a crash that passes.
func InPackage(path string) {
	if r := recover(); r != nil {
		c := AsCrash(r)
		if c.pkg == "" {
			c.pkg = path
		}
		panic(c)
	}
}

// InSystem, when deferred, names the system in a crash that passes. The
// workaround, if there is one, finishes "until it is mended, ...".
func InSystem(s *System, workaround string) {
	if r := recover(); r != nil {
		c := AsCrash(r)
		if c.system == "" {
			c.pkg, c.system, c.pos, c.workaround = s.Name.Pkg, s.Name.Ident, s.Pos, workaround
		}
		panic(c)
	}
}

// WithoutSIMD is the workaround for a crash in making a kernel.
const WithoutSIMD = "remove simd from the system"

// Report returns the message for the user. It has a position only if a system is known.
func (c *Crash) Report() Error {
	msg := "internal error"
	switch {
	case c.system != "":
		msg += " on system " + c.system + " of package " + c.pkg
	case c.pkg != "":
		msg += " on package " + c.pkg
	}
	cause, _, _ := strings.Cut(fmt.Sprint(c.value), "\n")
	if c.origin != "" {
		cause += ", at " + c.origin
	}
	msg += fmt.Sprintf(" (%s, built with %s); report this as a bug in ecsgen, with that source", cause, runtime.Version())
	if c.workaround != "" {
		msg += ", and until it is mended " + c.workaround
	}
	return Error{Pos: c.pos, Msg: msg}
}

// Error returns the text of [Crash.Report].
func (c *Crash) Error() string { return c.Report().Msg }

// Catch, when deferred, ends a panic and stores it in err as a [*Crash]. Every goroutine starts with it.
func Catch(err *error) {
	if r := recover(); r != nil {
		*err = AsCrash(r)
	}
}
