package states

import "github.com/ecsgen/ecsgen/runtime/ecs"

const Prologue Chapter = 0

//ecs:resource
type Score struct{ N int }

//ecs:resource
type Lives struct{ N int }

var (
	score *Score
	lives *Lives
)

func Wire(w *ecs.World) {
	score = ecs.Resource[Score](w)
	lives = ecs.Resource[Lives](w) // want `system ShowsLives reads it while system Plays may write it`
}

//ecs:system in=Prologue
func Plays(s *Score, l *Lives) { s.N, l.N = 1, 1 }

//ecs:system in=Epilogue
func ShowsScore() { println(score.N) }

//ecs:system in=Prologue,Epilogue
func ShowsLives() { println(lives.N) }

//ecs:system enter=Prologue
func Begins(s *Score) { s.N = 0 }

//ecs:system enter=Epilogue
func Ends() { println(score.N) }
