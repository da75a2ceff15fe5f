package analysis

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// An entity owns the elements of its buffers, and of its fields tagged ecs:"owned".
// The schedule takes them for part of the component, so nothing else may lead to them.

// ownedFields holds the trails to the references whose elements an entity owns.
type ownedFields []solve.Trail

// firstShared returns the trail to the first reference on a way that a copy of the component would share.
func (o ownedFields) firstShared(way solve.Trail) (solve.Trail, bool) {
	for i, step := range way {
		if step == '*' && !slices.Contains(o, way[:i]) {
			return way[:i], true
		}
	}
	return "", false
}

// An ownedType describes a component, or a buffer's element, that owns something.
type ownedType struct {
	Ident string
	Owned ownedFields
	// Copied has the slices and maps that are elements of those. Spawn and Set copy
	// them too, but the schedule counts them as references.
	Copied ownedFields
}

func readOwned(pkg *model.Package, scope *types.Scope) (all []ownedType) {
	for _, t := range pkg.Types {
		if obj := scope.Lookup(t.Name.Ident); obj != nil && (t.Owns || t.Kind == model.Buffer) {
			found := ownedType{Ident: t.Name.Ident}
			var start solve.Trail
			if t.Kind == model.Buffer {
				found.Owned, start = ownedFields{solve.Trail(library.BufferField)}, bufferItems
			}
			found.search(obj.Type(), start, &found.Owned, 0)
			all = append(all, found)
		}
	}
	return all
}

// maxOwnedDepth ends the search of a recursive type, whose deeper levels the solver merges with these.
const maxOwnedDepth = 4

// search adds to list the owned fields of a value of type t, which lies at a trail.
func (o *ownedType) search(t types.Type, at solve.Trail, list *ownedFields, depth int) {
	switch u := t.Underlying().(type) {
	case *types.Array:
		o.search(u.Elem(), at, list, depth)
	case *types.Struct:
		for i := range u.NumFields() {
			field := at + solve.Trail(u.Field(i).Name()+".")
			if decl.Owned(u, i) {
				o.add(u.Field(i).Type(), field, list, depth)
			} else {
				o.search(u.Field(i).Type(), field, list, depth)
			}
		}
	}
}

// add adds to list the slice or map at a trail, and goes on to its elements.
func (o *ownedType) add(t types.Type, at solve.Trail, list *ownedFields, depth int) {
	var elem types.Type
	elements := at + "*"
	switch u := t.Underlying().(type) {
	case *types.Array:
		o.add(u.Elem(), at, list, depth)
	case *types.Slice:
		elem = u.Elem()
	case *types.Map:
		elem, elements = u.Elem(), elements+solve.Trail(ir.MapValue)
	}
	if elem != nil && depth < maxOwnedDepth {
		*list = append(*list, at)
		o.search(elem, elements, list, depth+1)
		o.add(elem, elements, &o.Copied, depth+1)
	}
}

// ownership returns what an entity owns of its component of a type.
func (p *Program) ownership(name model.Name) ownedType {
	if name != (model.Name{}) && p.model(name.Pkg) != nil {
		for _, t := range p.unit(name.Pkg).owned {
			if t.Ident == name.Ident {
				return t
			}
		}
	}
	return ownedType{}
}

// behind reports whether a trail into the component leaves what the entity owns.
func (fields ownedFields) behind(trail solve.Trail) bool {
	hops := trail.Hops()
	for _, f := range fields {
		if strings.HasPrefix(string(trail), string(f)+"*") {
			hops--
		}
	}
	return hops > 0
}

// inElements reports whether a trail leads into owned elements, and no further.
func (fields ownedFields) inElements(trail solve.Trail) bool {
	return trail.Behind() && !fields.behind(trail)
}

// within reports whether one of the fields is at trail or, for a whole value, inside it.
func (fields ownedFields) within(trail solve.Trail, whole bool) bool {
	return slices.ContainsFunc(fields, func(f solve.Trail) bool {
		return f == trail || whole && strings.HasPrefix(string(f), string(trail))
	})
}

// rewrites reports whether playback finds the provisional entity that e keeps in a command's value.
// It looks at the value's own bytes, and at the elements that the entity will own.
func (s *subject) rewrites(e solve.Effect) bool {
	place := strings.TrimSuffix(string(e.Route), "*") // the last hop is the handle itself
	if solve.Trail(place).Hops() == strings.Count(place, bufferItems) {
		return true
	}
	name, trail := s.bundleMember(e.Boxed, solve.Trail(place))
	return !s.ownership(name).Owned.behind(trail)
}

// holder returns the region that holds a link, or nil.
func (s *subject) holder(l solve.Link) *region {
	if l.Queued {
		return s.worldRegion(l.Place)
	}
	return s.region(l.Place)
}

// fillsOwned reports whether l gives an owned field its elements.
func (s *subject) fillsOwned(l solve.Link) bool {
	in := s.holder(l)
	if in == nil || in.role != storage {
		return false
	}
	name, trail := s.bundleMember(irName(in.data.Name), l.Place.Trail)
	t := s.declaredType(irName(name))
	return t != nil && (t.Kind == model.Bundle && l.Copy || s.ownership(name).Owned.within(trail, l.Copy))
}

// takesOwned reports whether l leads to elements that an entity owns.
func (s *subject) takesOwned(l solve.Link) bool {
	from := s.region(l.Kept)
	if from == nil || from.role != storage {
		return false
	}
	if l.Copy {
		return from.owned.within(l.Kept.Trail, true)
	}
	return from.owned.inElements(l.Kept.Trail)
}

// whyShared returns what is wrong with a link to or from owned elements, or "".
// peers are all the links to the same new memory, if that is its target.
func (s *subject) whyShared(l solve.Link, peers []solve.Link) string {
	in, from := s.holder(l), s.region(l.Kept)
	if !s.fillsOwned(l) {
		// A buffer's elements move with their chunk, and so come under the rule on keeping.
		if s.outside() || !s.takesOwned(l) || from.data.Kind == model.Buffer {
			return ""
		}
		return fmt.Sprintf("shares an owned field of %s with %s, though its elements belong to the entity; store a clone", from.what, s.spellHolder(l))
	}
	with := ""
	switch {
	case l.Queued || l.Hint == ir.Handover && l.Kept.Origin != solve.Global:
	case l.Kept.Origin == solve.Global || l.Kept.Origin == solve.Trusted && l.Kept.Name.Ident != "":
		with = "package variable " + s.spellName(l.Kept.Name)
	case from != nil && from.role == storage:
		sameEntity := from == in && in.single || l.Hint == ir.Rewrite && from.data.Name == in.data.Name
		if !s.takesOwned(l) || from.data.Name != in.data.Name {
			with = from.what
		} else if !sameEntity {
			with = "another entity"
		}
	case l.Kept.Origin != solve.Local && l.Kept.Origin != solve.Outside || l.Hint == ir.Rewrite:
	case l.Repeated && !in.single:
		with = "other entities"
	default:
		with = s.otherHolder(l, peers)
	}
	switch {
	case with == "":
		return ""
	case in.data.Kind == model.Buffer:
		return fmt.Sprintf("makes an entity share the elements of its %s with %s; copy them with Clear and Append, or give the buffer to ecs.Set", in.what, with)
	}
	return fmt.Sprintf("makes an entity share an owned field of %s with %s; store a clone, or give the component to ecs.Set", in.what, with)
}

// otherHolder names what else is given the new memory that l puts in an owned field, or returns "".
func (s *subject) otherHolder(l solve.Link, peers []solve.Link) string {
	in := s.holder(l)
	for _, peer := range peers {
		switch owner := s.fillsOwned(peer); {
		case peer.Store == l.Store:
		case !owner:
			return s.spellHolder(peer)
		case peer.Queued || peer.Hint == ir.Rewrite || peer.Hint == ir.Handover || peer.Hint == ir.Remainder || l.Hint == ir.Remainder:
		case peer.Store < l.Store && (s.holder(peer) != in || !in.single):
			return "another entity"
		}
	}
	return ""
}

func (s *subject) spellHolder(l solve.Link) string {
	if in := s.holder(l); in != nil && in.data.Kind != 0 {
		return in.what
	}
	if l.Place.Origin == solve.Global {
		return s.describe(l.Place)
	}
	return "memory that outlasts the call"
}
