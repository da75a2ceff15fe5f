//ecs:schedule Replay deterministic
//ecs:assume concurrent=audio // a channel
//ecs:assume pure=assumed.Pure // want `names code of this module`
package timed

import (
	"example.com/engine/audio"

	"suite/assumed"
)

//ecs:system
func Calls(p *assumed.Pos, s assumed.Sound) {
	audio.Play("step")
	s.Voice.Echo().Start()
}

//ecs:system
func Uses(p *assumed.Pos, s assumed.Sound) {
	if audio.Playing() { // want `uses a result that depends on timing in audio.Playing`
		p.X = s.Voice.Echo().Volume // want `depends on timing in audio.Voice.Echo`
	}
}
