// Package parts hands out funcs and interfaces without showing their types. It knows nothing of its users.
package parts

var Asserted, Converted, Returned, Valued, Pushed, Instance int

func Lookup() any { return func(bool) { Asserted++ } }

type Preset struct{ Converted func(string) }

func Default() Preset { return Preset{func(string) { Converted++ }} }

type Factory struct{}

func (Factory) Make() func(int32) { return func(int32) { Returned++ } }

func Make() func(int64) { return func(int64) { Valued++ } }

func Offer(to interface{ Take(func(uint)) }) { to.Take(func(uint) { Pushed++ }) }

func Of[F ~func(uint8)]() F { return func(uint8) { Instance++ } }

// The rest calls what it is given.

type Visitor interface{ Visit() }

type Options struct{ Done func(int8) }

func Walk(v Visitor) { v.Visit() }

func Chain(steps ...func(int16)) { steps[0](0) }

func Run(o Options) { o.Done(0) }

type Task struct{ Work func() }

func (t Task) Finish() { t.Work() }

// A List tests its items with a func that it holds, by way of a generic method that calls itself.
type List[T any] struct {
	Next *List[T]
	Item T
	Test func(T) bool
}

func (l *List[T]) Any() bool { return l != nil && (l.Test(l.Item) || l.Next.Any()) }
