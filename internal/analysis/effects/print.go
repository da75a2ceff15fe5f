package effects

import "slices"

// The printers: code that looks through a value of any type, and calls some
// methods of what it finds.
const (
	fmtPrinter  = "format"
	logPrinter  = "log"
	jsonPrinter = "marshal" // the only one to follow pointers below the top
)

var printerMethods = map[string][]string{
	fmtPrinter:  {"Error", "String", "GoString", "Format"},
	logPrinter:  {"Error", "String", "GoString", "Format", "LogValue", "MarshalText", "MarshalJSON"},
	jsonPrinter: {"MarshalText", "MarshalJSON", "IsZero"},
}

// A printer applies one opFormat.
type printer struct {
	*tracer
	site
	calls  map[string]*call
	values map[string]*node // by type
}

func (t *tracer) newPrinter(at site) *printer {
	return &printer{tracer: t, site: at, calls: map[string]*call{}, values: map[string]*node{}}
}

// any prints what an interface holds.
func (p *printer) any(iface *node) {
	p.watch(iface, func(r ref) {
		obj := r.pointer().obj
		if obj.boxed != nil {
			p.value(obj.boxed, &obj.content, true)
		} else if obj.filled {
			value := new(node)
			p.add(value, ref{obj: obj, lazy: true})
			for _, dynamic := range p.printable(obj) {
				p.methods(dynamic, value)
			}
		}
	})
}

// printable returns the types, of those with a printer's methods, that obj is
// taken to have: it is a value in an interface that the trace did not see made.
func (t *tracer) printable(obj *object) []*typ {
	home := t.summary(t.Home).Boxed
	place := obj.root.place
	if place.Origin == Outside {
		return nil
	}
	if place.Origin != Global {
		return home
	}
	own := t.summary(place.Name.Pkg)
	if len(own.Funcs) > 0 && !slices.Contains(own.Errors, place.Name.Ident) {
		return slices.Concat(own.Boxed, home)
	}
	return slices.DeleteFunc(slices.Clone(own.Boxed), func(dynamic *typ) bool { return !t.mayHave(dynamic, Name{Ident: "Error"}) })
}

func (p *printer) value(t *typ, value *node, top bool) {
	if t.Kind == otherType || t.Kind == hiddenType {
		return
	}
	if t.Kind == pointerType && !top && p.op.Text != jsonPrinter {
		p.methods(t, value)
		return
	}
	key := t.key()
	for _, f := range t.Fields {
		key += f
	}
	merged, seen := p.values[key]
	if !seen {
		merged = new(node)
		p.values[key] = merged
	}
	if p.flow(merged, value, transfer{}); seen {
		return
	}
	p.methods(t, merged)
	if t.Kind == namedType {
		d := p.summary(t.Home).decl(t.Name)
		if d == nil || d.Underlying == nil {
			return // it is unknown, which methods has reported, or modelled
		}
		t = d.Underlying.with(t.Args)
	}
	switch t.Kind {
	case interfaceType:
		p.any(merged)
	case arrayType:
		p.value(t.Args[0], merged, false)
	case pointerType, sliceType:
		if p.op.Text == jsonPrinter && t.Kind == sliceType { // the elements are addressable
			p.methods(&typ{Kind: pointerType, Args: t.Args}, merged)
		}
		p.value(t.Args[0], p.loaded(p.site, merged, ""), false)
	case mapType:
		p.value(t.Args[0], p.loaded(p.site, merged, keyPath), false)
		p.value(t.Args[1], p.loaded(p.site, merged, valPath), false)
	case structType:
		for i, f := range t.Fields {
			p.value(t.Args[i], p.field(merged, f), false)
		}
	}
}

func (p *printer) methods(t *typ, value *node) {
	for _, ident := range printerMethods[p.op.Text] {
		m, known := p.lookup(t, Name{Ident: ident})
		if m == nil && (known || t.Kind == structType) {
			continue
		}
		if m != nil && IsStandard(m.Func.Pkg) && p.Summary(m.Func.Pkg) == nil {
			continue // the standard library prints its types without changing them
		}
		c := p.calls[ident]
		if c == nil {
			c = &call{tracer: p.tracer, site: p.site}
			p.calls[ident] = c
			if ident == "Format" {
				c.args = []*node{p.pointerTo(box(&typ{Kind: hiddenType, Name: Name{"fmt", "State"}}, p.frame)), nil}
			}
		}
		c.method(t, value, Name{Ident: ident}, p.frame.trusted)
	}
}
