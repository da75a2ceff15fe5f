package replay

import (
	"suite/replay/catalog"
	_ "suite/replay/mods"
)

//ecs:system
func Browse(s *State) {
	s.Names[catalog.Names[0]]++ // want `uses package variable catalog.Names, whose initialiser makes changes in the order of a map`
}
