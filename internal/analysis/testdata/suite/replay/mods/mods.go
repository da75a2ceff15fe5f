// Package mods fills another package's variable in the order of a map.
package mods

import "suite/replay/catalog"

func init() {
	for name := range map[string]int{"axe": 1, "bow": 2} {
		catalog.Add(name)
	}
}
