package solve

import (
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// A decoder applies an OpFormat whose formatter fills a value, as json.Unmarshal does. It writes through
// the pointers, slices and maps that are there already, and also makes new ones.
type decoder struct {
	*formatter
	target  *node // the interface that it is given
	untyped *node // what it leaves in an empty interface
}

// dynamic decodes into what the pointer in an interface points to.
func (d *decoder) dynamic(iface *node, top bool) {
	d.watch(iface, func(r ref) {
		if r.loose && d.codec != nil { // assumed code returned it, so nothing is known of its shape
			d.store(d.site, d.nodeOf(r), nil, transfer{})
		}
		switch obj := r.pointer().obj; {
		case obj.boxed != nil:
			if t := d.underlying(obj.boxed); t.Kind == ir.PointerType {
				d.into(t.Args[0], &obj.content)
			} else if d.merges() && !top || d.codec != nil && t.Kind != ir.ParamType { // as yaml fills a map that is passed by value
				holder := d.holding(&obj.content, "")
				d.into(obj.boxed, holder)
				d.flow(&obj.content, d.loaded(d.site, holder, ""), transfer{})
			} else if t.Kind == ir.ParamType {
				d.unknownType()
			}
		case obj.prefilled && top:
			d.unknownType()
		case obj.prefilled:
			d.store(d.site, d.nodeOf(ref{obj: obj, lazy: true}), nil, transfer{})
		}
	})
}

// merges reports whether the decoder starts from a copy of what a map's entry or an interface holds, and not from zero.
func (d *decoder) merges() bool { return d.op.Formatter == ir.FromJSONv2 }

func (d *decoder) unknownType() {
	d.note(d.site, ir.UnknownCode, Phrase{"decodes into an interface", ", whose type the analyzer cannot tell"}, []*node{d.target})
}

// into decodes a t at addr.
func (d *decoder) into(t *ir.Type, addr *node) {
	key := t.String() + strings.Join(t.Fields, "")
	merged, seen := d.values[key]
	if !seen {
		merged = new(node)
		d.values[key] = merged
	}
	d.flow(merged, addr, transfer{})
	if seen {
		return
	}
	d.store(d.site, merged, nil, transfer{})
	if d.unmarshals(t, merged) {
		return
	}
	switch t := d.underlying(t); t.Kind {
	case ir.ParamType:
		d.unknownType()
	case ir.InterfaceType:
		d.dynamic(d.loaded(d.site, merged, ""), false)
		d.store(d.site, merged, d.anything(), transfer{})
	case ir.ArrayType:
		d.into(t.Args[0], merged)
	case ir.PointerType, ir.SliceType:
		d.store(d.site, merged, d.fresh(), transfer{})
		d.into(t.Args[0], d.loaded(d.site, merged, ""))
	case ir.MapType:
		d.store(d.site, merged, d.fresh(), transfer{})
		entries := d.loaded(d.site, merged, "")
		for i, part := range []ir.Path{ir.MapKey, ir.MapValue} {
			entry := d.fresh()
			if d.merges() && part == ir.MapValue {
				entry = d.holding(d.loaded(d.site, entries, part), "")
			}
			d.into(t.Args[i], entry)
			d.store(d.site, entries, d.loaded(d.site, entry, ""), transfer{to: part})
		}
	case ir.StructType:
		for i, field := range t.Fields {
			part := new(node)
			d.address(part, merged, field)
			d.into(t.Args[i], part)
		}
	}
}

// unmarshals calls the methods with which the t at addr may decode itself. It reports whether
// that is all there is to do, as it is for a standard type that has one. A codec knows only some of the methods.
func (d *decoder) unmarshals(t *ir.Type, addr *node) bool {
	pointer := &ir.Type{Kind: ir.PointerType, Args: []*ir.Type{t}}
	methods := slices.DeleteFunc(slices.Clone(library.FormatMethods[d.op.Formatter]), func(ident string) bool {
		m, known := d.lookup(pointer, ir.Name{Ident: ident})
		return m == nil && (known || t.Kind != ir.NamedType)
	})
	for _, ident := range methods {
		d.callOf(ident).method(pointer, addr, ir.Name{Ident: ident}, d.frame.trusted)
	}
	return len(methods) > 0 && d.isStandard(t.Name.Pkg) && d.codec == nil
}

// underlying is the solver's, but it also looks into the standard library's types.
func (d *decoder) underlying(t *ir.Type) *ir.Type {
	if t.Kind == ir.NamedType && d.isStandard(t.Name.Pkg) {
		d.enterStandard(t.Name.Pkg)
		t = new(*t)
		t.Home = t.Name.Pkg
	}
	return d.solver.underlying(t)
}

func (d *decoder) fresh() *node { return d.nodeOf(ref{obj: &object{frame: d.frame}}) }

// anything returns an []any and a map[string]any, each of which holds both.
func (d *decoder) anything() *node {
	if d.untyped == nil {
		d.untyped = new(node)
		iface, text := &ir.Type{Kind: ir.InterfaceType}, &ir.Type{Name: ir.Name{Ident: "string"}}
		list, table := &object{frame: d.frame}, &object{frame: d.frame}
		d.addBox(d.untyped, d.nodeOf(ref{obj: list}), &ir.Type{Kind: ir.SliceType, Args: []*ir.Type{iface}})
		d.addBox(d.untyped, d.nodeOf(ref{obj: table}), &ir.Type{Kind: ir.MapType, Args: []*ir.Type{text, iface}})
		d.flow(&list.content, d.untyped, transfer{})
		d.flow(&table.content, d.untyped, transfer{to: ir.MapValue})
	}
	return d.untyped
}
