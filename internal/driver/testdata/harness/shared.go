package main

import "math"

// What the random systems have in common.

type number interface {
	~float32 | ~float64 | ~int8 | ~int16 | ~int32 | ~int64 | ~int | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uint
}

func clamp[T number](x, lo, hi T) T {
	if x < lo {
		return lo
	}
	if x > hi {
		return hi
	}
	return x
}

// known replaces NaN, whose sign and payload are not fixed.
func known[T ~float32 | ~float64](x T) T {
	if x != x {
		return 1
	}
	return x
}

func swap[T any](a, b *T) { *a, *b = *b, *a }

type Speed float32

type Vec struct{ X, Y float32 }

func (a Vec) Add(b Vec) Vec       { return Vec{a.X + b.X, a.Y + b.Y} }
func (a Vec) Scale(k float32) Vec { return Vec{X: a.X * k, Y: a.Y * k} }
func (a Vec) Dot(b Vec) float32   { return a.X*b.X + a.Y*b.Y }
func (a Vec) Len() float32        { return float32(math.Sqrt(float64(a.Dot(a)))) }

func (a *Vec) Limit(most float32) {
	if n := a.Len(); n > most {
		*a = a.Scale(most / n)
	}
}

type Item struct {
	At    Vec
	Name  string
	Mass  float64
	Kind  int32
	Shade uint8
	On    bool
	Path  []Vec
}

//ecs:resource
type Env struct {
	F32   float32
	F64   float64
	I32   int32
	U32   uint32
	N     int
	U8    uint8
	On    bool
	Wind  Vec
	Table [8]float32
	Wide  [4]float64
	Items []Item
	Codes []int32
}

const third = 1.0 / 3

var gravity = Vec{0.25, -9.75}

// Self lets a helper be given the resource, however the system took it.
func (e *Env) Self() *Env { return e }
