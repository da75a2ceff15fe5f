package job

import (
	"errors"
	"fmt"
	"log"
	"runtime/debug"
	"slices"
	"sync"
)

// A Panic is what [Handle.Wait] and the parallel loops panic with when the code
// that they waited for panicked.
type Panic struct {
	Value any    // what was given to panic
	Stack []byte // where, in the format of [debug.Stack]
}

// Error returns the value, followed by the stack.
func (p *Panic) Error() string { return fmt.Sprintf("job panicked: %v\n\n%s", p.Value, p.Stack) }

// Unwrap returns the value if it is an error, or else nil.
func (p *Panic) Unwrap() error {
	err, _ := p.Value.(error)
	return err
}

var errGoexit = errors.New("runtime.Goexit was called")

// capture describes the result of recover in a function that did not return.
// A panic that is only passing through a waiter keeps its first stack.
func capture(recovered any) *Panic {
	switch v := recovered.(type) {
	case *Panic:
		return v
	case nil:
		recovered = errGoexit
	}
	return &Panic{Value: recovered, Stack: debug.Stack()}
}

// maxUnseen bounds the memory of a pool whose jobs keep panicking unobserved.
const maxUnseen = 16

// unseen holds the oldest panics that have reached no waiter yet.
type unseen struct {
	mu     sync.Mutex
	panics []*Panic
}

func (u *unseen) add(p *Panic) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if len(u.panics) < maxUnseen && !slices.Contains(u.panics, p) {
		u.panics = append(u.panics, p)
	}
}

func (u *unseen) remove(p *Panic) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.panics = slices.DeleteFunc(u.panics, func(q *Panic) bool { return q == p })
}

func (u *unseen) log() {
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, p := range u.panics {
		log.Printf("job: nobody waited for this: %v", p)
	}
	u.panics = nil
}
