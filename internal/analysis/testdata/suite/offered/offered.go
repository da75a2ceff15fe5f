// Package offered gives the standard library code of its own to call.
package offered

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"log"
	"os"
	"text/template"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

//ecs:resource transient
type Files struct {
	W     *bufio.Writer
	Lines *bufio.Scanner
	Ctx   context.Context
}

var calls int

type (
	meter     struct{}
	impatient struct{ context.Context }
)

func (meter) Write(p []byte) (int, error) { calls++; return len(p), nil }
func (impatient) Err() error              { calls++; return nil }

func next() int { calls++; return calls }

var form = template.Must(template.New("").Funcs(template.FuncMap{"next": next}).Parse("{{next}}"))

func Open(w *ecs.World) {
	f := ecs.Resource[Files](w)
	f.W, f.Lines, f.Ctx = bufio.NewWriter(meter{}), bufio.NewScanner(os.Stdin), impatient{}
	f.Lines.Split(func(data []byte, _ bool) (int, []byte, error) { return next(), data, nil })
}

//ecs:system
func Use(f *Files) {
	f.W.Flush()                   // want `writes package variable calls`
	f.Lines.Scan()                // want `writes package variable calls`
	f.Ctx.Err()                   // want `writes package variable calls`
	form.Execute(io.Discard, nil) // want `writes package variable calls`
	f.Ctx.Deadline()
}

//ecs:resource transient
type Journal struct{ Text bytes.Buffer }

func Redirect(w *ecs.World) {
	log.SetOutput(gzip.NewWriter(&ecs.Resource[Journal](w).Text)) // want `makes a logger write to Journal`
}

//ecs:component
type Name struct{ S string }

//ecs:system
func Say(n Name) { log.Print(n.S) }

//ecs:system
func Trim(j *Journal) { j.Text.Reset() }
