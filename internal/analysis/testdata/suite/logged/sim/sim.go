// Package sim uses streams that another package makes.
package sim

import (
	"bufio"
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"os"
)

//ecs:resource transient
type Report struct{ Console, Metered *bufio.Writer }

//ecs:resource transient
type Sheet struct{ Rows *csv.Writer }

//ecs:resource transient
type Scope struct{ Ctx context.Context }

//ecs:component
type Name struct{ S string }

var (
	Archive bytes.Buffer
	Scores  = []int{0}
)

//ecs:system
func Flush(r *Report) { r.Console.Flush(); r.Metered.Flush() }

//ecs:system
func Export(s *Sheet) { s.Rows.Flush() }

//ecs:system
func Score(s *Scope) { s.Ctx.Value("scores").([]int)[0]++ }

//ecs:system
func Show(n Name) { fmt.Fprintln(os.Stdout, Archive.Len(), Scores[0]) }
