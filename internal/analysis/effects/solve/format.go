package solve

import (
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// A formatter applies one OpFormat.
type formatter struct {
	*solver
	site
	calls  map[string]*call
	values map[string]*node // by type
	data   *node            // for a template, every value that it can reach
	codec  *codecCall       // for an assumed codec
}

func (s *solver) format(at site) {
	f := &formatter{solver: s, site: at, calls: map[string]*call{}, values: map[string]*node{}}
	if at.op.Formatter.Decodes() {
		target := at.frame.node(at.op.Src)
		(&decoder{formatter: f, target: target}).dynamic(target, true)
		return
	}
	if at.op.Formatter == ir.Template {
		f.startTemplate(at.frame.node(at.op.Args[0]))
	}
	f.dynamic(at.frame.node(at.op.Src))
}

// dynamic formats what an interface holds.
func (f *formatter) dynamic(iface *node) {
	f.watch(iface, func(r ref) {
		obj := r.pointer().obj
		if obj.boxed != nil {
			f.value(obj.boxed, &obj.content, true)
		} else if obj.prefilled {
			f.noteMapOrder(nil)
			value := f.nodeOf(ref{obj: obj, lazy: true})
			for _, dynamic := range f.formattable(obj) {
				f.methods(dynamic, value)
			}
		}
	})
}

// formattable returns the types, of those with a formatter's methods, that obj is
// taken to have: it is a value in an interface that the solver did not see made.
func (s *solver) formattable(obj *object) []*ir.Type {
	candidates := slices.Clip(s.boxedNearby(obj))
	if s.Stored == nil || obj.parent == nil {
		return candidates
	}
	for _, stored := range s.Stored() {
		if stored.Field != "" && strings.HasSuffix("."+obj.via, "."+stored.Field) ||
			stored.Field == "" && obj.depth == 1 && obj.root.place.Origin == Global && obj.root.place.Name == stored.Variable {
			candidates = append(candidates, stored.Type)
		}
	}
	return candidates
}

// boxedNearby returns those that the home package, or that of obj's variable, puts in any interface.
func (s *solver) boxedNearby(obj *object) []*ir.Type {
	home := s.summary(s.Home).Boxed
	place := obj.root.place
	if place.Origin == Outside {
		return nil
	}
	if place.Origin != Global {
		return home
	}
	own := s.Summary(place.Name.Pkg).Open()
	if len(own.Funcs) > 0 && !slices.Contains(own.Errors, place.Name.Ident) {
		return slices.Concat(own.Boxed, home)
	}
	return slices.DeleteFunc(slices.Clone(own.Boxed), func(dynamic *ir.Type) bool { return !s.mayHave(dynamic, ir.Name{Ident: "Error"}) })
}

func (f *formatter) value(t *ir.Type, value *node, top bool) {
	if t.Kind == ir.OtherType || t.Kind == ir.HiddenType {
		return
	}
	if t.Kind == ir.PointerType && !top && !f.op.Formatter.FollowsPointers() {
		f.methods(t, value)
		return
	}
	key := t.String() + strings.Join(t.Fields, "")
	merged, seen := f.values[key]
	if !seen {
		merged = new(node)
		f.values[key] = merged
	}
	f.flow(merged, value, transfer{})
	if seen {
		return
	}
	f.methods(t, merged)
	if (f.op.Formatter == ir.JSONv2 || f.codec != nil) && t.Kind != ir.PointerType {
		f.methods(&ir.Type{Kind: ir.PointerType, Args: []*ir.Type{t}}, f.holding(merged, ""))
	}
	if f.data != nil {
		f.flow(f.data, merged, transfer{})
		f.addBox(f.data, merged, t)
	}
	switch t := f.underlying(t); t.Kind {
	case ir.InterfaceType:
		f.dynamic(merged)
	case ir.ArrayType:
		f.value(t.Args[0], merged, false)
	case ir.PointerType, ir.SliceType:
		if f.op.Formatter.FollowsPointers() {
			f.addressable(t.Args[0], merged)
		}
		f.value(t.Args[0], f.loaded(f.site, merged, ""), false)
	case ir.MapType:
		f.noteMapOrder(t.Args[0])
		f.value(t.Args[0], f.loaded(f.site, merged, ir.MapKey), false)
		f.value(t.Args[1], f.loaded(f.site, merged, ir.MapValue), false)
	case ir.StructType:
		for i, field := range t.Fields {
			f.value(t.Args[i], f.field(merged, field), false)
		}
	}
}

// holding returns a pointer to new memory, which has a copy of value in one part.
func (f *formatter) holding(value *node, part ir.Path) *node {
	obj := &object{frame: f.frame}
	f.flow(&obj.content, value, transfer{to: part})
	return f.nodeOf(ref{obj: obj})
}

// addressable calls the methods of a pointer to the t at addr, and to each of its parts, as json does.
func (f *formatter) addressable(t *ir.Type, addr *node) {
	f.methods(&ir.Type{Kind: ir.PointerType, Args: []*ir.Type{t}}, addr)
	switch t := f.underlying(t); t.Kind {
	case ir.ArrayType:
		f.addressable(t.Args[0], addr)
	case ir.StructType:
		for i, field := range t.Fields {
			part := new(node)
			f.address(part, addr, field)
			f.addressable(t.Args[i], part)
		}
	}
}

// underlying returns the underlying type of t, or t itself if that is unknown or modelled.
func (s *solver) underlying(t *ir.Type) *ir.Type {
	if t.Kind == ir.NamedType {
		if d := s.summary(t.Home).Decl(t.Name); d != nil && d.Underlying != nil {
			return d.Underlying.With(t.Args)
		}
	}
	return t
}

func (f *formatter) methods(t *ir.Type, value *node) {
	idents := library.FormatMethods[f.op.Formatter]
	if f.data != nil {
		idents = slices.Concat(idents, f.templateMethods(t))
	}
	for _, ident := range idents {
		m, known := f.lookup(t, ir.Name{Ident: ident})
		if m == nil && (known || t.Kind == ir.StructType) {
			continue
		}
		if m != nil && f.isStandard(m.Func.Pkg) {
			continue // the standard library prints its types without changing them
		}
		f.callOf(ident).method(t, value, ir.Name{Ident: ident}, f.frame.trusted)
	}
}

// callOf returns the call of the methods of a name, with the arguments that they are given.
func (f *formatter) callOf(ident string) *call {
	c := f.calls[ident]
	if c != nil {
		return c
	}
	c = &call{solver: f.solver, site: f.site}
	f.calls[ident] = c
	switch {
	case ident == "Format":
		c.args = []*node{f.nodeOf(ref{obj: box(&ir.Type{Kind: ir.HiddenType, Name: ir.Name{Pkg: "fmt", Ident: "State"}}, f.frame)}), nil}
	case ident == "UnmarshalJSONFrom":
		c.args = []*node{f.holding(f.frame.node(f.op.Args[0]), library.DecoderInput)}
	case f.codec != nil:
		f.joinCodec(c, ident)
	case f.data != nil:
		c.args = slices.Repeat([]*node{f.data}, maxTemplateArgs)
	default:
		c.args = f.frame.all(f.op.Args)
	}
	return c
}

// addBox adds to dst an interface that holds value, unless a t is one already.
func (f *formatter) addBox(dst, value *node, t *ir.Type) {
	if t.Kind != ir.InterfaceType {
		obj := box(t, f.frame)
		f.flow(&obj.content, value, transfer{})
		f.add(dst, ref{obj: obj})
	}
}
