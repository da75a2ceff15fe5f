// Package util has no declarations, and stands for any library.
package util

import (
	"iter"

	"suite/util/deep"
)

type Vec struct{ X, Y float32 }

func (a Vec) Add(b Vec) Vec       { return Vec{a.X + b.X, a.Y + b.Y} }
func (a Vec) Scale(k float32) Vec { a.X *= k; a.Y *= k; return a }
func (a *Vec) Dot(b *Vec) float32 { return a.X*b.X + a.Y*b.Y }
func (a *Vec) Set(b *Vec) *Vec    { *a = *b; return a }

func Assign[T any](dst, src *T) { *dst = *src }
func First[T any](a, _ T) T     { return a }
func Wipe(x *float32)           { deep.Wipe(x) }
func Count()                    { deep.Count() }
func Counter() *deep.Counter    { return deep.Shared() }

func Each[T any](s []T, f func(*T)) {
	for i := range s {
		f(&s[i])
	}
}

func Pointers[T any](s []T) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for i := range s {
			if !yield(&s[i]) {
				return
			}
		}
	}
}

func Filter[T any](seq iter.Seq[T], keep func(T) bool) iter.Seq[T] {
	return func(yield func(T) bool) {
		for x := range seq {
			if keep(x) && !yield(x) {
				return
			}
		}
	}
}

func Map[T, U any](s []T, f func(T) U) []U {
	out := make([]U, len(s))
	for i, x := range s {
		out[i] = f(x)
	}
	return out
}

type Stack[T any] struct{ items []T }

func (s *Stack[T]) Push(x T) { s.items = append(s.items, x) }
func (s *Stack[T]) Len() int { return len(s.items) }
func (s *Stack[T]) Pop() T {
	x := s.items[len(s.items)-1]
	s.items = s.items[:len(s.items)-1]
	return x
}

type Set[K comparable] map[K]struct{}

func (s Set[K]) Add(k K)      { s[k] = struct{}{} }
func (s Set[K]) Has(k K) bool { _, ok := s[k]; return ok }

type Resetter interface{ Reset() }

func ResetAll[T Resetter](xs ...T) {
	for _, x := range xs {
		x.Reset()
	}
}

func ResetAt[T any, P interface {
	*T
	Resetter
}](x *T) {
	P(x).Reset()
}

func Describe[T any](x T, show func(any) string) string { return show(x) }

var Hook = func() {}
