package shape

import (
	"cmp"
	"reflect"
	"runtime/debug"
	"strings"
	"sync"
)

// contents is what a [Rewriter] may find in the values of a type, transient parts included.
type contents struct {
	shape *Shape
	// These hold at any depth.
	entities, interfaces, references bool
	// live is set when a value has a lock, an atomic or a channel in its own memory,
	// so that other goroutines may be using it, or an address that means nothing to Go.
	live   bool
	module string // as in part, of a struct's unexported fields
	fields []part
}

// A part is a field of a struct.
type part struct {
	typ       reflect.Type
	offset    uintptr
	transient bool
	module    string // as from moduleOf, if the field is unexported
}

// needs reports whether a rewrite may change anything in a value.
func (c *contents) needs(reach Reach) bool {
	switch reach {
	case Private, fromClone:
		return c.entities || c.interfaces
	case Compared:
		return c.entities
	}
	return c.entities || c.references
}

// plainPackages are those of the standard library whose unexported fields are only data. Their values are
// held by pointer and are not safe for concurrent use, so two worlds must not share one.
var plainPackages = map[string]bool{"math/big": true, "math/rand": true, "math/rand/v2": true}

var knownContents sync.Map // reflect.Type → *contents

func contentsOf(rt reflect.Type) *contents {
	if c, ok := knownContents.Load(rt); ok {
		return c.(*contents)
	}
	c := &contents{shape: Of(rt), live: isLive(rt)}
	c.search(rt, map[reflect.Type]bool{})
	if rt.Kind() == reflect.Struct {
		// These of the runtime's own types, such as Buffer and Rand, are plain data.
		open := c.shape.Buffer || c.shape.Shallow && isMachinery(rt)
		for f := range rt.Fields() {
			p := part{typ: f.Type, offset: f.Offset}
			p.transient, _, _ = readTag(f)
			if !f.IsExported() && f.Name != "_" && !open && !plainPackages[f.PkgPath] {
				p.module = moduleOf(f.PkgPath)
				c.module = p.module
			}
			c.fields = append(c.fields, p)
		}
	}
	knownContents.Store(rt, c)
	return c
}

func (c *contents) search(rt reflect.Type, seen map[reflect.Type]bool) {
	if seen[rt] {
		return
	}
	seen[rt] = true
	switch rt.Kind() {
	case reflect.Interface:
		c.interfaces, c.references = true, true
	case reflect.Map:
		c.search(rt.Key(), seen)
		fallthrough
	case reflect.Pointer, reflect.Slice:
		c.references = true
		fallthrough
	case reflect.Array:
		c.search(rt.Elem(), seen)
	case reflect.Struct:
		c.entities = c.entities || rt.ConvertibleTo(entityType)
		// The runtime's own types, such as a world or a query, name entities that are not the value's to rename.
		if rt.ConvertibleTo(timeType) || isMachinery(rt) {
			return
		}
		for f := range rt.Fields() {
			c.search(f.Type, seen)
		}
	}
}

var runtimeInternals = strings.TrimSuffix(entityType.PkgPath(), "entity")

// isMachinery reports whether the struct rt has the fields of one of the runtime's internal types.
func isMachinery(rt reflect.Type) bool {
	for f := range rt.Fields() {
		if strings.HasPrefix(f.PkgPath, runtimeInternals) {
			return true
		}
	}
	return false
}

func isLive(rt reflect.Type) bool {
	switch rt.Kind() {
	case reflect.Chan, reflect.UnsafePointer:
		return true
	case reflect.Array:
		return isLive(rt.Elem())
	case reflect.Struct:
		for f := range rt.Fields() {
			if f.PkgPath == "sync" || f.PkgPath == "sync/atomic" || isLive(f.Type) {
				return true
			}
		}
	}
	return false
}

// moduleOf returns the module that has a package, or "" for the program's own.
func moduleOf(pkg string) string {
	modules := modules()
	for path := pkg; ; {
		if own, ok := modules[path]; own {
			return ""
		} else if ok {
			return path
		}
		end := strings.LastIndexByte(path, '/')
		if end < 0 {
			break
		}
		path = path[:end]
	}
	if tested, ok := strings.CutSuffix(pkg, "_test"); ok {
		return moduleOf(tested)
	}
	return pkg // of the standard library, or the binary has no list
}

// modules says of each module in the binary whether it is the program's own.
var modules = sync.OnceValue(func() map[string]bool {
	info, _ := debug.ReadBuildInfo()
	return ownModules(cmp.Or(info, new(debug.BuildInfo)))
})

// ownModules leaves out the rest of a workspace, or what is copied would change once the program is
// built without go.work, or tested. Only "go run main.go" lists the program's own among the others.
func ownModules(info *debug.BuildInfo) map[string]bool {
	own := map[string]bool{"main": true, info.Main.Path: true}
	for _, m := range info.Deps {
		own[m.Path] = info.Main.Path == "" && m.Version == "(devel)"
	}
	return own
}
