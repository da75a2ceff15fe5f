package request_test

import (
	"fmt"

	"github.com/ecsgen/ecsgen/runtime/request"
)

func Example() {
	var routes request.Queue[string, string]
	mill, keep := routes.Submit("mill"), routes.Submit("keep")

	for range 2 {
		routes.Serve(1, func(to string) (string, int) { return "road to the " + to, 1 })
		for _, ticket := range []request.Ticket{mill, keep} {
			route, status := routes.Take(ticket)
			fmt.Printf("%v %q\n", status, route)
		}
	}
	// Output:
	// ready "road to the mill"
	// pending ""
	// stale ""
	// ready "road to the keep"
}
