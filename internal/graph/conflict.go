package graph

import (
	"fmt"

	"github.com/ecsgen/ecsgen/internal/model"
)

// clash reports whether two accesses to one type may not overlap in time.
func clash(a, b *model.Access) bool {
	if a.Data.Name != b.Data.Name {
		return false
	}
	if a.Data.Kind.Info().Storage == model.Queued {
		return a.Write != b.Write // each writer has a queue of its own
	}
	return (a.Write || b.Write) && !a.Rows.Disjoint(b.Rows)
}

// conflict returns why u and v may not run at once, or "".
func (p *phase) conflict(u, v *vertex) string {
	for i := range u.accesses {
		for j := range v.accesses {
			if a, b := &u.accesses[i], &v.accesses[j]; clash(a, b) {
				return p.describe(u, a, v, b)
			}
		}
	}
	if reason := p.writesBehind(u, v); reason != "" {
		return reason
	}
	return p.writesBehind(v, u)
}

func (p *phase) describe(u *vertex, a *model.Access, v *vertex, b *model.Access) string {
	typ := a.Data.Name.From(p.pkgPath)
	if a.Write && b.Write {
		return "both write " + typ
	}
	uses := func(v *vertex, a *model.Access, object string) string {
		switch {
		case a.Write && a.Data.Kind.Info().Storage == model.Queued:
			return p.name(v) + " sends " + object
		case a.Write:
			return p.name(v) + " writes " + object
		case !a.Value:
			return p.name(v) + " reads " + object + " for " + a.Via
		}
		return p.name(v) + " reads " + object
	}
	return uses(u, a, typ) + " and " + uses(v, b, "it")
}

// writesBehind returns how u may write memory that v reaches by references, or
// "". No filter rules that out: any two entities may share a slice.
func (p *phase) writesBehind(u, v *vertex) string {
	for i := range u.accesses {
		a := &u.accesses[i]
		for j := 0; a.Behind && j < len(v.accesses); j++ {
			if b := &v.accesses[j]; b.Value && a.Data.Overlaps(b.Data) {
				return fmt.Sprintf("%s may write behind the references in %s, and %s may reach the same memory through %s",
					p.name(u), a.Data.Name.From(p.pkgPath), p.name(v), b.Data.Name.From(p.pkgPath))
			}
		}
	}
	return ""
}

// An accessIndex holds vertices by what they access, so that finding a system's
// conflicts does not take a look at every other system.
type accessIndex struct {
	size             int
	readers, writers map[accessKey]set
}

// An accessKey is a declared type, or a type of memory behind references.
type accessKey struct {
	typ    model.Name
	memory string
}

// someMemory is used by every access that has references, so that one that
// reaches model.AnyMemory finds them all.
var someMemory = accessKey{memory: "*"}

func newAccessIndex(size int) *accessIndex {
	return &accessIndex{size, map[accessKey]set{}, map[accessKey]set{}}
}

// add records the accesses of v.
func (x *accessIndex) add(v *vertex) {
	record := func(r accessKey, write bool) {
		index := x.readers
		if write {
			index = x.writers
		}
		if index[r] == nil {
			index[r] = newSet(x.size)
		}
		index[r].add(v.index)
	}
	for _, a := range v.accesses {
		record(accessKey{typ: a.Data.Name}, a.Write)
		if a.Value && a.Data.References {
			record(someMemory, a.Behind)
			for _, m := range a.Data.Reaches {
				record(accessKey{memory: m}, a.Behind)
			}
			for _, m := range a.Data.Interior {
				record(accessKey{memory: "in " + m}, a.Behind)
			}
		}
	}
}

// candidates returns a set that has every recorded vertex that conflicts with v.
func (x *accessIndex) candidates(v *vertex) set {
	found := newSet(x.size)
	probe := func(r accessKey, write bool) {
		found.addAll(x.writers[r])
		if write {
			found.addAll(x.readers[r])
		}
	}
	for _, a := range v.accesses {
		switch r := (accessKey{typ: a.Data.Name}); {
		case a.Data.Kind.Info().Storage == model.Queued && a.Write:
			found.addAll(x.readers[r])
		default:
			probe(r, a.Write)
		}
		if !a.Value || !a.Data.References {
			continue
		}
		probe(accessKey{memory: model.AnyMemory}, a.Behind)
		for _, m := range a.Data.Reaches {
			if m == model.AnyMemory {
				probe(someMemory, a.Behind)
			}
			probe(accessKey{memory: m}, a.Behind)
			probe(accessKey{memory: "in " + m}, a.Behind)
		}
		for _, m := range a.Data.Interior {
			probe(accessKey{memory: m}, a.Behind)
		}
	}
	return found
}
