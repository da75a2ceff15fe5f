// Package analysis checks what systems do against what they declare.
//
// It has two faces that give the same findings: [Analyzer], for go vet, and
// [Program], for the generator, which reads a dependency only once a system
// reaches it.
package analysis

const doc = `check that ECS systems do only what they declare

The generated schedule runs systems at the same time wherever their signatures
allow it. This analyzer follows each system and run condition through all the
code that it calls, and reports

  - a write to read-only data, behind its references too, or to a by-value parameter;
  - a write to a package variable, other than through sync/atomic or under a mutex;
  - a pointer into the world's storage, a query, a lookup, Commands or arena
    memory that is kept beyond the call;
  - goroutines, channel operations, and a World that is not a parameter;
  - unsafe, reflect, cgo, assembly, and calls whose targets it cannot tell;
  - a provisional entity stored anywhere but in a command;
  - in a deterministic schedule, what differs between runs or machines;
  - memory that systems or set-up code share between entities, resources and
    package variables, where the schedule does not order its users;
  - generated code that no longer matches the declarations.

In any function it reports writes to a query's read-only fields and columns, and
arguments of Spawn that are not components.`
