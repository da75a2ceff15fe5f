package analysis

import (
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/alias"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// A shared slice is harmless if nothing can be written to it: it has no capacity, or it is
// full and is only appended to. A slice of no elements is, unless it has room and grows into that.

// capacities tells those slices from others.
type capacities struct {
	*whole
	aliases  *alias.Graph
	sizes    map[string]ir.Hint // by the key of a root
	resliced map[*alias.Cell]bool
}

func (w *whole) capacities(aliases *alias.Graph) *capacities {
	c := &capacities{w, aliases, map[string]ir.Hint{}, objectsAt(aliases, w.resliced)}
	for _, l := range w.links {
		if l.Size != ir.NoHint {
			c.sizes[l.Target.Root.key()] = l.Size
		}
	}
	return c
}

// objectsAt returns the objects that some locations may lead into.
func objectsAt(aliases *alias.Graph, locations []location) map[*alias.Cell]bool {
	objects, done := map[*alias.Cell]bool{}, map[location]bool{}
	for _, at := range locations {
		if !done[at] {
			done[at] = true
			for _, t := range aliases.Resolve(at.path()) {
				objects[t.Object()] = true
			}
		}
	}
	return objects
}

// misses reports whether a write, which may be an append, is sure to leave an object as it is.
func (c *capacities) misses(appends bool, object *alias.Cell) bool {
	if !c.isPlaceholder(object) {
		size := c.sizes[object.Root]
		return object.Trail == "" && (size == ir.Empty || size == ir.Full && appends && !c.resliced[object])
	}
	known := appends // to a variable that nothing sets, and so is nil
	for _, t := range c.aliases.Resolve(object.Path) {
		if !c.isPlaceholder(t.Object()) {
			if !c.misses(appends, t.Object()) {
				return false
			}
			known = true
		}
	}
	return known
}

// isPlaceholder reports whether an object only stands for what the links of a reference lead to. That is so
// if all that sets the reference is followed, as for the module's variables and for literals.
func (c *capacities) isPlaceholder(object *alias.Cell) bool {
	r := c.roots[object.Root]
	holder, behind := strings.CutSuffix(object.Trail, "*")
	followed := c.sizes[object.Root] != ir.NoHint || r.Variable.Pkg != "" && c.inModule(r.Variable.Pkg) && !c.isModelled(r.Variable.Pkg)
	return behind && followed &&
		!slices.ContainsFunc(c.whole.resliced, func(at location) bool { return at.Root == r && strings.HasPrefix(holder, string(at.Trail)) })
}

// dropBlank drops the links of slices with no elements, unless they may grow into shared memory.
func (w *whole) dropBlank() {
	if !slices.ContainsFunc(w.links, func(l link) bool { return l.Blank }) {
		return
	}
	aliases := w.graph(w.links)
	sizes, grown := w.capacities(aliases), objectsAt(aliases, slices.Concat(w.resliced, w.appended))
	harmless := map[link]bool{}
	for _, l := range w.links {
		elements := l.Target
		if l.Copy {
			elements.Trail += "*"
		}
		harmless[l] = l.Blank && !slices.ContainsFunc(aliases.Resolve(elements.path()), func(t alias.Target) bool {
			return grown[t.Object()] && !sizes.misses(true, t.Object())
		})
	}
	if !aliases.Exhausted() {
		w.links = slices.DeleteFunc(w.links, func(l link) bool { return harmless[l] })
	}
}
