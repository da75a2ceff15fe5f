//ecs:schedule Game deterministic
package hooks

import (
	"example.com/engine/tree"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

//ecs:component
type Pos struct{ X float32 }

//ecs:component
type Hooks struct {
	OnHit   func(*Pos)
	OnDeath func(*ecs.Commands, ecs.Entity)
	Unset   func(*Pos, int)
}

//ecs:resource
type Board struct {
	Scores *tree.Tree[int]
	Names  *tree.Tree[string]
	Map    tree.Graph
}

var compared int

func despawn(cmd *ecs.Commands, e ecs.Entity) { cmd.Despawn(e) }

//ecs:system phase=startup
func Start(b *Board, cmd *ecs.Commands) {
	b.Scores, b.Map = tree.New(tree.Ascending[int]()), tree.NewGrid()
	b.Names = tree.New(func(a, b string) bool { compared++; return a < b })
	cmd.Spawn(Hooks{OnHit: func(p *Pos) { p.X-- }, OnDeath: despawn})
}

//ecs:system
func Hit(e ecs.Entity, p *Pos, h Hooks, cmd *ecs.Commands) {
	h.OnHit(p)
	h.OnDeath(cmd, e)
}

//ecs:system
func Ask(p *Pos, b Board) {
	if b.Scores.Has(1) {
		p.X = float32(b.Map.Degree(1) + tree.First([]tree.Graph{b.Map}))
	}
}

//ecs:system
func Rank(b *Board) { b.Scores.Put(1) }

//ecs:system
func Faults(p *Pos, h Hooks, b Board) {
	b.Names.Has("") // want `writes package variable compared`
	b.Scores.Put(2) // want `writes memory behind Board, which it declares read-only; take b \*Board to write it, or work on a clone\n`
	h.Unset(p, 1)   // want `calls h.Unset, whose target the analyzer cannot tell; .* //ecs:callback`
}

// A func that goes into another field, or is only called, is no target.
var other = struct{ onHit func(*Pos) }{func(*Pos) { compared++ }}

func Other(p *Pos) {
	func(*Pos) { compared++ }(p)
	other.onHit(p)
}
