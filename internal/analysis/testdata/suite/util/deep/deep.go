// Package deep is imported only through another.
package deep

var calls int

var shared Counter

type Counter struct{ n int }

func (c *Counter) Bump()    { c.n++ }
func (c *Counter) Get() int { return c.n }

func Shared() *Counter { return &shared }
func Wipe(x *float32)  { *x = 0 }
func Count()           { calls++ }
