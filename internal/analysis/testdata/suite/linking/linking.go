// Package linking has relations with many targets.
package linking

import (
	"slices"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"
)

//ecs:relation many
type Owes struct {
	Target ecs.Entity
	Sum    int
	Terms  []int `ecs:"owned"`
	Note   *string
}

//ecs:relation
type Hunts struct{ Target ecs.Entity }

//ecs:bundle
type Debtor struct{ Owes Owes }

//ecs:component
type Debt int

//ecs:resource
type Ledger struct {
	Entities []ecs.Entity
	Sums     []int
}

//ecs:resource
type Kept struct{ Links ecs.Links[Owes] }

//ecs:system parallel
func Pay(e ecs.Entity, d *Debt, debts ecs.Links[Owes], cmd *ecs.Commands) {
	for o := range debts.From(e) {
		*d += Debt(o.Terms[0])
		o.Terms = slices.Clone(o.Terms)
		o.Terms[0]--
		o.Sum--
		ecs.Link(cmd, e, o)
		if _, mutual := debts.Get(o.Target, e); mutual {
			ecs.Unlink[Owes](cmd, o.Target, e)
		}
	}
}

type audit struct {
	debts    ecs.Links[Owes]
	entities []ecs.Entity
}

//ecs:system
func Audit(l *Ledger, debts ecs.Links[Owes], pool *job.Pool) {
	job.For(pool, l.Sums, 64, audit{debts, l.Entities}, func(a audit, first int, sums []int) {
		for i := range sums {
			for o := range a.debts.From(a.entities[first+i]) {
				sums[i] += o.Sum
			}
		}
	})
}

//ecs:system
func ThroughFrom(e ecs.Entity, debts ecs.Links[Owes]) {
	for o := range debts.From(e) {
		o.Terms[0] = 1 // want `writes .*Owes.*change it with ecs.Link`
	}
}

//ecs:system
func ThroughCollected(e ecs.Entity, debts ecs.Links[Owes]) {
	slices.Collect(debts.From(e))[0].Terms[0] = 1 // want `writes .*Owes`
}

//ecs:system
func ThroughGet(e ecs.Entity, debts ecs.Links[Owes]) {
	o, _ := debts.Get(e, e)
	*o.Note = "" // want `writes .*Owes`
}

//ecs:system
func Keep(k *Kept, debts ecs.Links[Owes]) {
	k.Links = debts // want `keeps`
}

func convert(l ecs.Links[Owes]) {
	_ = ecs.Links[Hunts](l) // want `gives access that no system declares`
}

func calls(w *ecs.World, e ecs.Entity) {
	w.Spawn(Owes{}, Owes{}, Debtor{})
	w.Spawn(Hunts{}, Hunts{})  // want `twice`
	ecs.Link(w, e, Hunts{e})   // want `Link is given Hunts, which has no links; declare it //ecs:relation many`
	ecs.Unlink[Debt](w, e, e)  // want `Unlink is given Debt, which has no links`
	ecs.NewLinks[Debtor](w)    // want `NewLinks is given Debtor, which has no links`
	ecs.Get[Debtor](w, e)      // want `Get needs one value of Owes, and an entity may have many; read them with ecs.NewLinks`
	ecs.Mut[Owes, *Owes](w, e) // want `Mut needs one value of Owes`
}

func generic[T any, P ecs.Component[T]](w *ecs.World, e ecs.Entity) { ecs.Unlink[T, P](w, e, e) }
