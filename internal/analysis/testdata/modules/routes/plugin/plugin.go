// Package plugin does not import the systems, and shows no func type.
package plugin

var count int

func Each(visit func(any)) { visit(func(uintptr) { count++ }) }
