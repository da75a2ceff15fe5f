package ecsimpl

import (
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/ecsgen/ecsgen/runtime/internal/command"
	"github.com/ecsgen/ecsgen/runtime/internal/event"
)

// Coverage and breakpoints belong to the user's function, which a kernel takes the place of. The
// function cannot simply run instead: its last bits may differ, and a replay would then go another way.
// So a program that is built for those tools rehearses each run of rows. It calls the function on copies
// of all that it can write, drops them, and then runs the kernel as any build does.

type (
	// Commands is what ecs.Commands is made of.
	Commands = command.Buffer
	// An Outbox is what ecs.EventWriter is made of.
	Outbox = event.Outbox
)

// rehearses reports whether this program was built for coverage or for a debugger.
var rehearses = sync.OnceValue(func() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.ContainsFunc(info.Settings, asksForRehearsal)
})

func asksForRehearsal(s debug.BuildSetting) bool {
	words := strings.FieldsFunc(s.Value, func(r rune) bool { return strings.ContainsRune(" \t='\"", r) })
	return s.Key == "-cover" && s.Value == "true" || s.Key == "-gcflags" && slices.Contains(words, "-N")
}

// Copy returns a pointer to a copy of *p.
func Copy[T any](p *T) *T { return new(*p) }

// EndRehearsal, when deferred, ends a panic. If the row at fault is so for the
// kernel too, that finishes the rows before it and then raises the panic again.
func EndRehearsal() { _ = recover() }
