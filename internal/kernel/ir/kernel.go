// Package ir is the language of kernels: the body of a simd system as values that
// are each assigned once, in lists nested by branches and loops.
//
// A [Kernel] is right for any number of rows at once, one to a lane. All lanes
// take its branches and loops together. Assignments under a condition are
// selections, and every operation is harmless in a lane that the source would
// not have run it for.
package ir

import "slices"

// A Kernel is the vectorised body of one system.
type Kernel struct {
	System string // "Move", or "Index.Add" for a method

	// Prelude computes, in order, what is the same for every row of a call.
	Prelude []*Value
	// Inputs are the values of Prelude that Body uses.
	Inputs []*Value
	Body   []Stmt
	// Columns are those that Body loads or stores, and Tables the other roots
	// that it reads for itself.
	Columns, Tables []*Root
	// Places is all the memory that Prelude and Body name.
	Places []*Place
	// Flat is set when every field of a stored column gets the same operations,
	// from the same field of columns of the same shape. The columns can then be
	// taken as plain arrays of numbers. Body has only values and stores.
	Flat bool

	// Before and After, if set, are Go that runs for each row before and after Body.
	// They share the Scratch columns with it, and have preludes of their own.
	Before, After *Kernel
	Scratch       []*Place
	// Deferred, if set, is 1 for the rows that Body has left as they were. The twin takes
	// those in After's stead. Visit, if set, is 1 for them and all that After has work for.
	Deferred, Visit *Place

	// Share, if set, is the most that one group may take of the time for which Go can
	// wait for a call. It is a Float64 of the prelude.
	Share *Value
	// Long is for when that is over 1. It takes one group at most, and is called for
	// that again, with the scratch columns as it left them, until its Paused is 0.
	Long   *Kernel
	Paused *Place

	// Twin gives the same bits for one row at a time, and is printed as Go. With
	// one lane, its conditions are branches, and no Guard is ever false.
	Twin   *Kernel
	Origin Origin
}

// Parts returns k, and each kernel that goes with it.
func (k *Kernel) Parts() []*Kernel {
	if k == nil {
		return nil
	}
	return slices.Concat([]*Kernel{k}, k.Before.Parts(), k.After.Parts(), k.Long.Parts(), k.Twin.Parts())
}

// Values returns those of the prelude and of the body.
func (k *Kernel) Values() []*Value { return slices.Concat(k.Prelude, All[*Value](k.Body)) }

// Uses reports whether any part of k names a root that has this role, and that belongs
// to the parameter if that is not negative.
func (k *Kernel) Uses(role Role, param int) bool {
	is := func(r *Root) bool { return r != nil && r.Role == role && (param < 0 || r.Param == param) }
	for _, part := range k.Parts() {
		for _, v := range part.Values() {
			if v.Place != nil && is(v.Place.Root) || v.Op == Go && slices.ContainsFunc(v.Code.Pieces, func(p Piece) bool { return is(p.Root) }) {
				return true
			}
		}
	}
	return false
}

// Sunk reports whether the kernel loads and stores one of its columns only inside a branch.
func (k *Kernel) Sunk(column *Root) bool {
	return !slices.ContainsFunc(k.Body, func(s Stmt) bool {
		switch s := s.(type) {
		case *Value:
			return s.Op == Load && s.Place.Root == column
		case *Store:
			return s.Column == column
		}
		return false
	})
}

// A Stmt is a step of a kernel: a *Value, which is computed there, or a
// *Branch, *Loop, *Check or *Store. A value is in scope to the end of its list.
type Stmt interface{ stmt() }

// A Block is the inside of a branch or a loop.
type Block struct {
	Body []Stmt
	// Joins are Phi values: Args[0] at first, and Args[1] each time that Body has
	// run. They stay in scope after the block.
	Joins []*Value
}

// A Branch is code that is skipped when no lane of Mask is set.
type Branch struct {
	Mask *Value
	Block
	// Else, which only a twin has, runs if the block does not. It follows the
	// block, and sees its joins.
	Else *Block
	// Rare is set for a slow path that most programs never take.
	Rare bool
}

// A Loop runs its block Count times, or not at all if that is negative. Count is
// the same in every lane.
type Loop struct {
	Count, Counter *Value
	Block
	// While, if not nil, ends the loop after a round that leaves no lane of it set.
	While *Value
}

// A Check stops the kernel if any lane of Fails is set, and leaves that row to the
// user's function. Only stores to scratch columns precede a check, so the rows in hand are unchanged.
type Check struct {
	Fails *Value
	// Panics is set when the source panics for such a row.
	Panics bool
}

// A Store writes Values to Fields, which are places in Column, by rising offset.
type Store struct {
	Column *Root
	Fields []*Place
	Values []*Value
}

func (*Value) stmt()  {}
func (*Branch) stmt() {}
func (*Loop) stmt()   {}
func (*Check) stmt()  {}
func (*Store) stmt()  {}

// Blocks returns the blocks directly inside s.
func Blocks(s Stmt) []*Block {
	switch s := s.(type) {
	case *Branch:
		if s.Else != nil {
			return []*Block{&s.Block, s.Else}
		}
		return []*Block{&s.Block}
	case *Loop:
		return []*Block{&s.Block}
	}
	return nil
}

// All returns the statements of type S in body at any depth, in order. A
// block's joins count as statements, at its end.
func All[S Stmt](body []Stmt) []S {
	var all []S
	for _, s := range body {
		if s, ok := s.(S); ok {
			all = append(all, s)
		}
		for _, b := range Blocks(s) {
			all = append(all, All[S](b.Body)...)
			for _, phi := range b.Joins {
				all = append(all, All[S]([]Stmt{phi})...)
			}
		}
	}
	return all
}

// Has reports whether body has a statement of type S, at any depth.
func Has[S Stmt](body []Stmt) bool { return len(All[S](body)) > 0 }

// Operands returns the values that s itself uses.
func Operands(s Stmt) []*Value {
	var values []*Value
	switch s := s.(type) {
	case *Value:
		values = append(slices.Clone(s.Args), s.Guard)
	case *Branch:
		values = []*Value{s.Mask}
	case *Loop:
		values = []*Value{s.Count, s.While}
	case *Check:
		values = []*Value{s.Fails}
	case *Store:
		values = slices.Clone(s.Values)
	}
	return slices.DeleteFunc(values, func(v *Value) bool { return v == nil })
}
