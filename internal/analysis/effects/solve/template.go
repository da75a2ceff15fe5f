package solve

import "github.com/ecsgen/ecsgen/internal/analysis/effects/ir"

// The text of a template is not read. So it is taken to call each of its funcs, and each
// method that it could of the data, with any part of the data for any argument.

// maxTemplateArgs is more than any func that a template calls is likely to have.
const maxTemplateArgs = 8

// startTemplate calls the funcs in the memory that common points to.
func (f *formatter) startTemplate(common *node) {
	f.data = new(node)
	f.flow(f.data, f.frame.node(f.op.Src), transfer{})
	f.watch(f.loaded(f.site, common, ""), func(r ref) {
		if obj := r.pointer().obj; obj.boxed != nil {
			f.callOf("").value(&obj.content)
		} else if obj.prefilled {
			f.callOf("").enterOwnTargets(obj, ir.Dynamic{Slots: []ir.Slot{ir.FuncEntries}})
		}
	})
}

// templateMethods returns the methods of t that a template can call: the exported ones that have a result.
func (f *formatter) templateMethods(t *ir.Type) (idents []string) {
	if t.Kind == ir.PointerType {
		t = t.Args[0]
	}
	if t.Kind != ir.NamedType {
		return nil
	}
	d := f.summary(t.Home).Decl(t.Name)
	if d == nil {
		return nil
	}
	for _, m := range d.Methods {
		if fn := f.Summary(m.Func.Pkg).Open().Func(m.Func.Ident); m.Name.Pkg == "" && fn != nil && len(fn.Results) > 0 {
			idents = append(idents, m.Name.Ident)
		}
	}
	return idents
}
