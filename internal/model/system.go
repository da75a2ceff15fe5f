package model

// A Phase is a part of the frame. The constants are in running order.
type Phase uint8

// The phases.
const (
	Startup Phase = iota
	Pre
	Fixed
	Update
	Post
	Draw
	NumPhases
)

// String returns the phase as phase= spells it.
func (p Phase) String() string {
	return [...]string{"startup", "pre", "fixed", "update", "post", "draw"}[p]
}

// A Mode says how often one run of a system calls its function.
type Mode uint8

// The modes.
const (
	Once       Mode = iota
	EachEntity      // for each matching entity
	EachChunk       // for each run of matching rows in a chunk
)

// A System is a //ecs:system function, or a method of a resource.
type System struct {
	// Name.Ident is "Move" for a function and "Index.Add" for a method.
	Name Name
	Pos  Pos
	// Method is the method's own name, or empty. Params[0] is then the receiver.
	Method       string
	Params       []Param
	ReturnsError bool
	Mode         Mode
	Filter       Filter
	Phase        Phase

	// Added, Removed and Changed select entities; one that any of them selects is visited.
	// Removed never comes with the other two, and only in EachEntity mode.
	Added, Removed, Changed []Data
	// ChangedResources are the resources in changed=: the system runs if any changed.
	ChangedResources []Data
	// Touched skips a chunk unless one of these may have been written.
	Touched []Data

	After, Before []Order
	Conditions    []Condition

	// Exclusive and Sync are also set by a *ecs.World parameter.
	Exclusive, Sync  bool
	Serial, Parallel bool
	SIMD             bool

	// Split is set when the system's chunks may be spread over workers.
	// Otherwise WhyNotSplit gives the reason, to follow "not split: ".
	Split       bool
	WhyNotSplit string
}

// An Order is one name in after= or before=.
type Order struct {
	System Name
	Pos    Pos
}

// A Condition is one function in if=. Its parameters are read-only resources
// and ecs.Time.
type Condition struct {
	Func   Name
	Pos    Pos
	Negate bool
	Params []Param
}

// A ParamKind says what a system's parameter is.
type ParamKind uint8

// The kinds of parameter.
const (
	ComponentParam   ParamKind = iota // T, *T or []T
	EntityParam                       // ecs.Entity or []ecs.Entity
	ResourceParam                     // R or *R
	TimeParam                         // ecs.Time
	QueryParam                        // MoversQuery
	LookupParam                       // ecs.Lookup[T], or ecs.LookupRW[T] when Write is set
	RelatedParam                      // ecs.Related[T]
	OldParam                          // ecs.Old[T]
	CommandsParam                     // *ecs.Commands
	EventReaderParam                  // ecs.EventReader[E]
	EventWriterParam                  // *ecs.EventWriter[E]
	RandParam                         // *ecs.Rand
	ArenaParam                        // *arena.Arena
	PoolParam                         // *job.Pool
	WorldParam                        // *ecs.World
)

// A Form says how a component, entity or resource parameter is passed.
type Form uint8

// The forms. A Shared or PerChunk component is never a Slice: it is one value
// in either mode.
const (
	Value Form = iota
	Pointer
	Slice
)

// A Param is a parameter of a system or a condition.
type Param struct {
	Name     string // may be empty or "_"
	Pos      Pos
	Kind     ParamKind
	Form     Form
	Data     Data   // the component, resource or event, for the kinds that have one
	Query    *Query // for QueryParam
	Write    bool
	Optional bool
	Reduce   bool
}
