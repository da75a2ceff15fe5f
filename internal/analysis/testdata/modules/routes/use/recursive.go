package use

import "example.com/engine/parts"

//ecs:resource transient
type Lists struct {
	Numbers parts.List[int]
	Words   parts.List[string]
}

var tested int

var Start = Lists{
	parts.List[int]{Test: func(n int) bool { return n > 0 }},
	parts.List[string]{Test: func(string) bool { tested++; return true }},
}

// Numbers is not blamed for the func of another instance.
//
//ecs:system
func Numbers(l Lists) { l.Numbers.Any() }
