package library

import (
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/model"
)

const internalPath = model.Module + "/runtime/internal/"

// The names in the runtime's models that others look for.
const (
	QueueField  ir.Path = "queue."
	BufferField ir.Path = "ecsBuffer."
	CopyRegion          = "copy"
	JobRegion           = "job"
)

// IsRuntime reports whether a package is one of the runtime's that have models.
// The rest of the runtime is plain code over them, and is analysed.
func IsRuntime(path string) bool {
	return strings.HasPrefix(path, internalPath) ||
		slices.Contains([]string{model.ECSPath, model.ImplPath, model.JobPath, model.ArenaPath, model.StrhashPath}, path)
}

// runtimeTable describes the runtime. It has every exported function, but for ecsimpl
// and the marker methods: no system has reason to call those, so they are unknown.
//
// A World, Commands, query, lookup, reader or writer is a pointer to a handle,
// and use(h) rejects one that is not the system's own parameter. A handle's fields:
//
//	rows     points to the components or events that it gives access to
//	queue    receives what is to be kept in the world
//	spawned  is what a new entity looks like: provisional, from Commands
//	memory   points to what an arena hands out
//
// A Buffer's field ecsBuffer points to its elements. The regions "component",
// "resource" and "event" are the world's storage, as a *World gives it, and "copy"
// is a component as Get returns it, with copies of what its entity owns. With no type
// it is any component in an interface, until an assertion says which. A job's handle points to "job".
var runtimeTable = Table{
	model.ECSPath: {
		"Seed Workers FixedStep MaxSteps EventBacklog": Pure,
		"Pool":             "r = a",
		"NewWorld NewRand": "r = fresh()",

		"World.Len World.Alive Has Enabled":                                        "use(a)",
		"World.Despawn World.DespawnAll World.Reset World.Shrink Commands.Despawn": "use(a); write(a)",

		"Commands.DespawnAll":        "use(a, unbox(b)); write(a)",
		"World.Spawn Commands.Spawn": "use(a); a.queue = *b; r = a.spawned",
		"World.Clone Commands.Clone": "use(a); write(a); r = a.spawned",
		"World.Import":               `use(a, b); write(a); x = *region("copy"); r = a.spawned`,
		"World.Components":           `r = func(y) { use(a); x = *region("copy"); y(region("copy")) }`,

		"Spawn":                    "w = unbox(a); use(w); w.queue = boxed(b, 0); r = w.spawned",
		"SpawnN":                   "w = unbox(a); use(w); w.queue = boxed(c(), 0)",
		"Set Link":                 "w = unbox(a); use(w); w.queue = boxed(c, 0)",
		"SetAll":                   "w = unbox(a); use(w, unbox(b)); w.queue = boxed(c, 0)",
		"Remove SetEnabled Unlink": "w = unbox(a); use(w); write(w)",
		"RemoveAll":                "w = unbox(a); use(w, unbox(b)); write(w)",

		"State":    "use(a)",
		"SetState": "w = unbox(a); use(w); write(w)",
		"ScopedTo": Pure,

		"Get":      `use(a); r = *region("copy", 0)`,
		"Mut":      `use(a); r = region("component", 0)`,
		"Resource": `use(a); r = region("resource", 0)`,

		"NewLookup NewLookupRW NewLinks": `use(a); r = fresh(v{rows: region("component", 0)})`,
		"Lookup.Get LookupRW.Get":        "use(a); r = *a.rows",
		"LookupRW.Mut":                   "use(a); r = a.rows",
		"LookupRW.SetEnabled":            "use(a); write(a.rows)",
		"Lookup.Has Lookup.Enabled LookupRW.Has LookupRW.Enabled": "use(a)",

		"Links.Get":  "use(a); r = *a.rows",
		"Links.From": "r = func(y) { use(a); y(*a.rows) }",

		"NewRelated":  "use(a); r = a",
		"Related.Len": "use(a)",
		"Related.Of":  "r = func(y) { use(a); y() }",

		"Send EventWriter.Send": "use(a); a.queue = boxed(b, 0)",
		"NewEventReader":        `use(a); r = fresh(v{rows: region("event", 0), cursor: fresh()})`,
		"EventReader.All":       "r = func(y) { use(a); write(a.cursor); y(*a.rows) }",
		"EventReader.Len":       "use(a)",
		"EventReader.Close":     `use(a); waits("closes an event reader")`,

		`Rand.ExpFloat64 Rand.Float32 Rand.Float64 Rand.Int Rand.Int32 Rand.Int32N Rand.Int64 Rand.Int64N Rand.IntN
		Rand.NormFloat64 Rand.Perm Rand.Uint Rand.Uint32 Rand.Uint32N Rand.Uint64 Rand.Uint64N Rand.UintN`: "write(a); r = fresh()",
		"Rand.Shuffle": "write(a); c()",

		"BufferOf":      "r = v{ecsBuffer: fresh(*a)}",
		"Buffer.Len":    "",
		"Buffer.At":     `r = *field(a, "ecsBuffer")`,
		"Buffer.All":    `r = func(y) { y(nil, *field(a, "ecsBuffer")) }`,
		"Buffer.Items":  `r = field(a, "ecsBuffer")`,
		"Buffer.Set":    "*a.ecsBuffer = c",
		"Buffer.Append": "write(a); a.ecsBuffer |= fresh(); *a.ecsBuffer = *b",
		"Buffer.Insert": "write(a); a.ecsBuffer |= fresh(); *a.ecsBuffer = *c",
		"Buffer.RemoveAt Buffer.Truncate Buffer.Clear": "write(a, a.ecsBuffer)",

		"World.Checksum":           `use(a); x = *region("copy")`,
		"World.Save World.Restore": `use(a); waits("saves or restores a world")`,

		"App.Workers": `varies("asks for the number of workers")`,
		"App.Measure": `use(a); waits("drives an app")`,
		"App.Timings": `use(a); varies("asks for timings"); r = func(y) { y() }`,
		"NewApp App.Update App.Draw App.Step App.Run App.TryRun App.ApplyStates App.Close": `use(a); waits("drives an app")`,
	},
	model.EntityPath: {
		"Entity.Compare Entity.IsZero Entity.String":  Pure,
		"Entity.MarshalBinary Entity.MarshalText":     makes,
		"Entity.UnmarshalBinary Entity.UnmarshalText": writesA,
	},
	model.ArenaPath: {
		"Alloc":       "write(a); r = inside(a.memory)",
		"Arena.Reset": "write(a)",
	},
	model.JobPath: {
		"For":    "parallel(e, apart(d), nil, part(b))",
		"Reduce": "x = parallel(e, apart(d), nil, part(b)); x = f(x, x); r = x",
		"Sort":   "write(b); parallel(d, c, *b, *b)",
		"Group":  "write(b, b.indices, b.starts); b.indices |= fresh(); b.starts |= fresh(); parallel(f, e, *c)",

		"Multimap.Bucket":          "r = a.indices",
		"Multimap.Flat":            "r = a.indices; r2 = a.starts",
		"Multimap.Buckets":         Pure,
		"Panic.Error Panic.Unwrap": "",
		"Pool.Workers":             `varies("asks for the number of workers")`,
		"Handle.Done":              `varies("asks whether a job is done")`,
		"Pool.Schedule":            `starts("schedules a job", b); r = empty("job")`,
		"Pool.ScheduleAt":          `starts("schedules a job", c); r = empty("job")`,
		"Handle.Wait":              `waits("waits for a job")`,

		"NewPool Pool.Close Pool.Drive Pool.Notify": `waits("controls a pool")`,
	},
	// Tables lock themselves, and keep only strings.
	model.StrhashPath: {"Of Fingerprint NewTable NewStrippedTable Table.Intern Table.Format": Pure},
}
