package decl

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// readSaving reads the options that say how a type is saved, and checks the
// tags of its fields, which the runtime reads for itself.
func (r *reader) readSaving(s typeSite) {
	t := s.typ
	t.Transient = s.has("transient")
	for _, w := range s.values["was"] {
		if !isFormerName(w.text) {
			r.errorf(w.pos, "was=%s is not a type's name; write the name that %s had, as in was=Old or was=pkg.Old", w.text, t.Name.Ident)
		}
		t.Was = append(t.Was, w.text)
	}
	r.checkOwner(s)
	if t.Kind.Info().Storage != model.InMembers {
		r.checkTags(s.named, t, map[types.Type]bool{})
	}
}

// isFormerName reports whether text is an identifier, with or without something and a dot before it.
func isFormerName(text string) bool {
	return token.IsIdentifier(text[strings.LastIndex(text, ".")+1:]) && !strings.HasPrefix(text, ".")
}

// readFormerNames reads a system's was=. Package graph compares the names with those of other systems.
func (r *reader) readFormerNames(s site, sys *model.System) (names []model.FormerName) {
	for _, w := range s.values["was"] {
		if !isFormerName(w.text) || strings.ContainsAny(w.text, "()*") {
			r.errorf(w.pos, "was=%s is not a system's name; write the name that %s had, as in was=Old, was=Type.Method or was=pkg.Old", w.text, sys.Name.Ident)
			continue
		}
		names = append(names, model.FormerName{Text: w.text, Pos: r.pos(w.pos)})
	}
	return names
}

// checkTags checks the package's own structs within typ.
func (r *reader) checkTags(typ types.Type, owner *model.Type, seen map[types.Type]bool) {
	if seen[typ] {
		return
	}
	seen[typ] = true
	if named, ok := types.Unalias(typ).(*types.Named); ok && r.own.queries[named.Obj().Name()+"Query"] != nil {
		return // its tags are of another kind
	}
	switch u := typ.Underlying().(type) {
	case *types.Slice:
		r.checkTags(u.Elem(), owner, seen)
	case *types.Array:
		r.checkTags(u.Elem(), owner, seen)
	case *types.Map:
		r.checkTags(u.Key(), owner, seen)
		r.checkTags(u.Elem(), owner, seen)
	case *types.Struct:
		for i := range u.NumFields() {
			if f := u.Field(i); f.Pkg() == r.Pkg {
				r.checkTag(f, reflect.StructTag(u.Tag(i)).Get("ecs"), owner.Kind.Info().Target && len(seen) == 1 && f.Name() == "Target")
			}
		}
		for f := range u.Fields() {
			r.checkTags(f.Type(), owner, seen)
		}
	}
}

func (r *reader) checkTag(f *types.Var, tag string, target bool) {
	options := []string{"owned", "transient", "was="}
	naming := false
	for word := range tagWords(tag) {
		name, was := strings.CutPrefix(word, "was=")
		naming = naming || was
		switch {
		case word == "transient" && target:
			r.errorf(f.Pos(), "the Target of a relation cannot be transient; remove the tag")
		case word == "transient", word == ownedTag && ownable(f.Type()):
		case word == ownedTag && !naming:
			r.errorf(f.Pos(), "field %s is not a slice or a map, so it cannot be owned; %s", f.Name(), ownedRemedy(f.Type()))
		case naming && !token.IsIdentifier(name):
			r.errorf(f.Pos(), "tag %s of field %s gives no field's name; write the name that it had, as in was=Old", word, f.Name())
		case !naming && slices.Contains([]string{"readonly", "optional"}, word):
			r.errorf(f.Pos(), "tag %s of field %s means something only in a query; remove it", word, f.Name())
		case !naming:
			r.errorf(f.Pos(), "unknown tag %s of field %s; %s", word, f.Name(), choose(word, options, "the tags are"))
		}
	}
}
