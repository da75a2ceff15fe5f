// Package label has types that another package prints through an interface.
package label

import (
	"fmt"
	"reflect"
	"strconv"
	"sync"
)

// Cached fills its cache when it is printed.
type Cached struct {
	N    int
	text string
}

func (c *Cached) String() string {
	if c.text == "" {
		c.text = strconv.Itoa(c.N)
	}
	return c.text
}

// Locked does the same under a lock.
type Locked struct {
	mu sync.Mutex
	c  Cached
}

func (l *Locked) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.c.String()
}

type Reflected struct{ Value any }

func (r Reflected) String() string { return reflect.TypeOf(r.Value).Name() }

var failures int

type Failure struct{}

func (Failure) Error() string { failures++; return "failed" }

// A Sign is given its text here, and printed elsewhere.
type Sign struct{ Inscription fmt.Stringer }

func NewSign() Sign { return Sign{&Cached{}} }
