package driver

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// explainUnusedWrite says how to give up the right to write a type that the system never writes.
func explainUnusedWrite(b *bytes.Buffer, sys *model.System, typ model.Name) {
	var edits []string
	for _, p := range sys.Params {
		switch info := p.Kind.Info(); {
		case p.Query != nil:
			for _, f := range p.Query.Fields {
				if f.Write && f.Data.Name == typ {
					edits = append(edits, fmt.Sprintf("tag field %s of query %s `ecs:\"readonly\"`, unless other code writes through it", f.Name, p.Query.Name.From(sys.Name.Pkg)))
				}
			}
		case !p.Write || p.Data.Name != typ:
		case p.Reduce:
			edits = append(edits, "remove "+p.Label()+" and its reduce=")
		case !info.Direct:
			edits = append(edits, "take ecs."+info.Type+" in place of ecs."+info.WriteType)
		case p.Name == "" || p.Name == "_":
			edits = append(edits, "name that parameter and list it in readonly=")
		default:
			edits = append(edits, "add readonly="+p.Name)
		}
	}
	fmt.Fprintf(b, "  never writes %s, though it may; so that more can run beside it, %s\n", typ.From(sys.Name.Pkg), strings.Join(slices.Compact(edits), ", and "))
}
