// Package cancelled keeps a context's cancel func in fields of type func().
package cancelled

import (
	"context"
	"sync"
)

//ecs:component
type Job struct{ Cancel, CancelOrCount, CancelOrOnce func() }

var stopped int

func NewJob(ctx context.Context, plain bool) Job {
	_, cancel := context.WithCancel(ctx)
	if plain {
		return Job{cancel, cancel, cancel}
	}
	return Job{cancel, func() { stopped++ }, sync.OnceFunc(func() { stopped-- })}
}

//ecs:system
func Stop(j Job) {
	j.Cancel()
	j.CancelOrCount() // want `writes package variable stopped`
	j.CancelOrOnce()  // want `whose target the analyzer cannot tell`
}
