package spared

import (
	"fmt"
	"strings"
)

//ecs:component
type Label struct {
	Lazy, Early, Flagged, AtStart      strings.Builder
	Other, Cleared, Unset, Twice, Long strings.Builder

	Done, Again, Never bool
}

//ecs:system phase=startup
func Name(l *Label) {
	l.AtStart.WriteString("a")
	l.Twice.WriteString("a") // want `uses a strings.Builder that Label holds by value`
}

//ecs:system phase=startup
func Rename(l *Label) {
	l.Twice.WriteString("b") // want `uses a strings.Builder that Label holds by value`
}

func (l *Label) fill() { l.Early.WriteString("a") }

//ecs:system
func Spell(l *Label) {
	if l.Lazy.Len() == 0 {
		fmt.Fprint(&l.Lazy, l.AtStart.String())
		l.Other.WriteString("a") // want `uses a strings.Builder that Label holds by value`
	}
	if l.Long.Len() > 0 {
		l.Long.WriteString("a") // want `uses a strings.Builder that Label holds by value`
	}
	if !l.Done {
		l.Flagged.WriteString("a")
		l.Done = true
	}
	if !l.Again {
		l.Cleared.WriteString("a") // want `uses a strings.Builder that Label holds by value`
		l.Again = true
	}
	if !l.Never {
		l.Unset.WriteString("a") // want `uses a strings.Builder that Label holds by value`
	}
	if l.Early.Len() > 0 {
		return
	}
	l.fill()
}

//ecs:system
func Forget(l *Label) { l.Again = l.Flagged.Len() == 0 }
