// Package flagged calls a library whose funcs write or not, as a bool tells them.
package flagged

import "example.com/engine/cache"

//ecs:component
type Score struct{ N int }

//ecs:resource
type Board struct{ Tree *cache.Tree }

//ecs:system
func Reads(s *Score, b Board) { s.N = b.Tree.Get() + b.Tree.Peek() }

//ecs:system
func WritesUnderALock(s *Score, b Board) { s.N = b.Tree.Count() }

//ecs:system
func Closes(b Board) { b.Tree.Notify() }

//ecs:system
func Writes(b Board) {
	b.Tree.Get()
	b.Tree.Own()      // want `writes memory behind Board`
	b.Tree.Toggle()   // want `writes memory behind Board`
	b.Tree.Recover()  // want `writes memory behind Board`
	b.Tree.Careless() // want `writes memory behind Board`
	b.Tree.Wait()     // want `uses goroutines or channels`
}

//ecs:system
func WritesInAnotherBuild(b Board) {
	b.Tree.OnWindows() // want `writes memory behind Board`
}

const debug = false

//ecs:system
func PassesItsOwnConstant(b Board) {
	b.Tree.Ask(debug) // want `writes memory behind Board`
}
