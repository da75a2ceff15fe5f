// Package live runs an example under the inspector.
package live

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/inspect"
)

// Usage is the help text of the flag -inspect.
const Usage = "run in real time until interrupted, with the inspector at this `address`, such as :7070"

// Run serves the inspector at addr, tells out where, and runs sixty frames a
// second until ctx ends or the user interrupts.
func Run(ctx context.Context, app *ecs.App, addr string, out io.Writer) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	server, err := inspect.Listen(app, addr)
	if err != nil {
		return err
	}
	// A pause blocks Update, and closing the server ends the pause.
	context.AfterFunc(ctx, func() { server.Close() })
	defer server.Close()
	fmt.Fprintln(out, "inspector at", server.URL())

	const step = time.Second / 60
	for tick := time.Tick(step); ctx.Err() == nil; <-tick {
		if err := app.Update(step); err != nil {
			return err
		}
	}
	return nil
}
