package analysis

import (
	"fmt"
	"go/types"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A parameter is one of the subject's, as the analyzer sees it.
type parameter struct {
	arg   string // the model of what it is given
	setup string // a statement that goes with that, if any
	// copyOf is set if it is passed by value, so that a write to it is lost.
	copyOf *region
}

// parameter registers the regions that p, parameter i of the subject, gives
// access to. It is all that the analyzer knows of each kind, beyond its descriptor.
func (s *subject) parameter(i int, p model.Param) parameter {
	data := region{role: storage, data: p.Data, what: spellData(p.Data, s.path), writable: p.Write, remedy: workOnACopy}
	newHandle := func(role role) string {
		what := "its " + p.Label()
		if v := s.variable(i); v != nil {
			what = fmt.Sprintf("its parameter %s %s", v.Name(), s.typeString(v.Type()))
		}
		return fmt.Sprintf("empty(%q)", s.add(region{role: role, what: what, writable: true}))
	}
	// The fields of a handle are those that the runtime's models use.
	handleTo := func(role role, field string, r region) parameter {
		h := newHandle(role)
		return parameter{arg: h, setup: fmt.Sprintf("%s.%s |= region(%q)", h, field, s.add(r))}
	}
	switch p.Kind {
	case model.ComponentParam:
		data.shallow = s.system.Shallow(p.Data)
		return s.dataParameter(i, p, data)
	case model.ResourceParam:
		return s.dataParameter(i, p, data)
	case model.EntityParam:
		if p.Form != model.Slice {
			return parameter{arg: "nil"}
		}
		data.what = entityColumn
		return parameter{arg: pointerOrCopy(s.add(data), true)}
	case model.TimeParam:
		data.what = "ecs.Time"
		return parameter{arg: "nil", copyOf: &data}
	case model.OldParam:
		data.what = "the old " + data.what
		return parameter{arg: "v{Value: " + pointerOrCopy(s.add(data), false) + "}", copyOf: &data}
	case model.LookupParam, model.LinksParam, model.EventReaderParam:
		data.remedy = redeclare(p.Data, "take %s ecs.LookupRW[%s]", p.Name, data.what)
		return handleTo(handle, "rows", data)
	case model.QueryParam, model.RelatedParam, model.EventWriterParam, model.RandParam:
		return parameter{arg: newHandle(handle)}
	case model.CommandsParam:
		return handleTo(commands, "spawned", region{role: provisional})
	case model.ArenaParam:
		return handleTo(handle, "memory", region{role: scratch, what: "arena memory", writable: true})
	case model.PoolParam:
		return parameter{arg: "nil"}
	case model.WorldParam:
		return parameter{arg: newHandle(world)}
	}
	panic(fmt.Sprintf("no rules for parameter kind %d", uint8(p.Kind)))
}

// dataParameter completes a parameter that is a component or a resource.
func (s *subject) dataParameter(i int, p model.Param, data region) parameter {
	data.single = p.Form == model.Pointer
	switch {
	case s.system == nil: // a run condition writes nothing
	case p.Data.Kind.Info().Writers == model.ChunkSystems && s.system.Mode != model.EachChunk:
		data.remedy = remedy{kind: writeElsewhere, text: "only a chunk system can write it"}
	case p.Form == model.Value:
		data.remedy = redeclare(p.Data, "take %s *%s", p.Name, data.what)
		if data.remedy.kind == editDeclaration {
			data.remedy.param = s.variable(i)
		}
	default:
		data.remedy = redeclare(p.Data, "remove %s from readonly=", p.Name)
	}
	param := parameter{arg: pointerOrCopy(s.add(data), p.Form != model.Value)}
	if p.Form == model.Value {
		param.copyOf = &data
	}
	if p.Reduce { // the system's part is merged into the resource
		merge := s.summary(p.Data.Name.Pkg).Open().Decl(irName(p.Data.Name)).Method(ir.Name{Ident: "Merge"})
		param.setup = callModel(merge.Func, pointerOrCopy(s.add(data), merge.PointerRecv), "*"+param.arg)
	}
	return param
}

// variable returns that of parameter i, or nil if the subject is another package's.
func (s *subject) variable(i int) *types.Var {
	if s.variables == nil {
		return nil
	}
	return s.variables[i]
}
