package solve

import (
	"math"
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A Query says what to solve, and what code can be seen.
type Query struct {
	// Entry calls the subject, with regions for its arguments.
	Entry library.Model
	// TypeArgs are the type arguments that Entry names by number.
	TypeArgs []*ir.Type
	// Lead, if set, is put before each chain that starts in its callee.
	Lead *Step
	// Summary returns a package's summary, or nil if it has none.
	Summary func(path string) *ir.Summary
	// Model returns a model to use in place of a function's summary. [library.Find]
	// is one such func.
	Model func(ir.Name) (library.Model, bool)
	// Assumed, if set, returns the assumption about a callee that holds for a package's code, or nil.
	// It counts before a model or a summary does.
	Assumed func(in string, callee ir.Name) *model.Assumption
	// Targets, if set, returns what a func or interface of some type, that a package's code finds in memory, can be.
	Targets func(in string, d ir.Dynamic) (targets []ir.Target, known bool)
	// Moves says whether a place is in a component. A lenient query asks for the targets of just the calls that are given one.
	Moves func(Place) bool
	// Callback, if set, has the target of the func that Entry calls. If it has methods, the call is of each of those.
	Callback *ir.Conversion
	// Standard, if set, returns the summary of a standard package. Unless the query is lenient, that
	// and the leaves of package library serve for the functions that have no model.
	Standard func(path string) *ir.Summary
	// Home is the package whose types a formatter is taken to meet in an interface
	// that the solver cannot see into.
	Home string
	// Stored, if set, returns more such types, each for the field or variable that it names.
	Stored func() []ir.Stored
	// Lenient makes code that cannot be seen do nothing but call its callbacks.
	Lenient bool
	// Aliased, if set, reports whether two regions may be the same memory. It
	// matters to parallel loops only.
	Aliased func(a, b Place) bool
	// Single, if set, reports whether there is just one instance of a place's root, so that all find the same mutex there.
	Single func(Place) bool
	// External, if set, names packages whose functions count as unseen unless they
	// are handed a pointer to a region's own bytes.
	External func(path string) bool
	// Foreign, if set, names the packages of other modules than the user's, the standard library aside.
	Foreign func(path string) bool
	// Initializing says that the subject runs as its package is initialised. A loop
	// over a map then counts only if its result may depend on the order.
	Initializing bool
	// Footprint, if set, is filled in with the memory that the entry links and touches.
	Footprint *Footprint
	// SetUp says that the subject is no system, and that of its effects on memory only the Footprint is wanted.
	// External packages are then never followed, and code that cannot be seen may
	// call the exported methods of what it is given. If the entry calls functions of other packages
	// than Home, they only fill the variables that the subject finds, and add nothing to the Footprint.
	SetUp bool
}

// limits bound one attempt at a query. Past maxWork it is given up, and past the
// others calls share frames.
type limits struct {
	maxWork      int // steps, of which a few million take a second
	maxRecursion int // frames of one function on the way to a call
	maxCopies    int // frames of one function below one anchor
	maxFrames    int
	coarse       bool // see root
}

// attempts has the most exact first.
var attempts = []limits{
	{maxWork: 500_000, maxRecursion: 3, maxCopies: 24, maxFrames: 3000},
	{maxWork: 1_500_000, maxRecursion: 1, maxCopies: 4, maxFrames: 1500, coarse: true},
	{maxWork: 5_000_000, maxRecursion: 1, maxFrames: 50, coarse: true},
}

// setUpAttempts never merge the frames of two calls that are written apart, as that
// would make one object of all that a constructor returns.
var setUpAttempts = []limits{
	{maxWork: 500_000, maxRecursion: 1, maxCopies: 64, maxFrames: math.MaxInt},
	{maxWork: 1_500_000, maxRecursion: 1, maxCopies: 2, maxFrames: math.MaxInt, coarse: true},
}

// A solver solves the constraints that the summaries of an entry's callees make.
type solver struct {
	Query
	limits
	opaque   bool
	work     int
	changed  []*node
	pending  []*frame
	frames   int
	shared   map[frameKey]*frame
	copies   map[frameKey]int
	roots    map[Place]*object
	inFlight object // from panic to recover
	variations
	standard
	syncing
	events   []event
	reads    []event
	carries  []event   // the moves with the hint [ir.Carry]
	reslices []event   // the slices that may be given another length
	objects  []*object // those that OpAlloc made
	reached  map[ir.Name]bool
	exits    map[*ir.Op]*exit
}

// A site is an operation in a frame.
type site struct {
	frame *frame
	op    *ir.Op
}

// An event is an effect whose places are known only once the solver is complete.
type event struct {
	site
	Phrase // if unset, the operation's
	kind   ir.Kind
	addr   *node
	path   ir.Path
	deep   bool  // it touches all that addr reaches
	value  *node // what is stored
}

// Solve returns the effects of a query's entry, some perhaps more than once.
// If it cannot finish, one of them is [ir.Incomplete].
func Solve(q Query) []Effect {
	attempts := attempts
	if q.SetUp {
		attempts = setUpAttempts
	}
	return solveWithin(q, attempts, false)
}

// solveWithin makes the attempts in turn. If opaque is set, what a trusted function calls in other modules counts as unseen.
func solveWithin(q Query, attempts []limits, opaque bool) (effects []Effect) {
	var heaviest site
	for i, l := range attempts {
		s := &solver{Query: q, limits: l, opaque: opaque, shared: map[frameKey]*frame{}, copies: map[frameKey]int{}, roots: map[Place]*object{}, reached: map[ir.Name]bool{}}
		s.run(q.Entry.Compile())
		solved := !s.exhausted()
		if at, ok := s.heaviest(); ok && i == 0 {
			heaviest = at
		}
		if !solved && i == 1 && !opaque && s.trustsForeign() { // trust must cover code of any size
			return solveWithin(q, attempts, true)
		}
		if !solved && i < len(attempts)-1 {
			continue
		}
		s.work = 0
		effects = append(s.report(), s.reportVariations()...)
		if solved && !s.exhausted() {
			return effects
		}
	}
	return append(effects, Effect{Kind: ir.Incomplete, Phrase: Phrase{Text: "it reaches more code and data than the analyzer can follow"}, site: heaviest})
}

func (s *solver) exhausted() bool { return s.work >= s.maxWork }

// run works towards the fixed point.
func (s *solver) run(entry *ir.Func) {
	s.start(&frame{frameKey: frameKey{fn: entry}, typeArgs: s.TypeArgs})
	s.settle()
	for s.SetUp && !s.exhausted() && s.callHooks() {
		s.settle()
	}
}

// callHooks calls the func literals that set-up code leaves in package variables and has not
// called, since other code may. It reports whether there were any.
func (s *solver) callHooks() (found bool) {
	r := reporter{solver: s}
	for _, e := range s.events {
		if e.value == nil || !slices.ContainsFunc(e.pointers(), func(p ref) bool { return p.obj.root != nil && p.obj.root.place.Origin == Global }) {
			continue
		}
		r.reach(e.value.refs, false, func(kept reached) {
			if c := kept.obj.closure; c != nil && !c.called && c.name != c.name.Declared() {
				found = true
				(&call{solver: s, site: e.site}).enterClosure(kept.obj)
			}
		})
	}
	return found
}

func (s *solver) settle() {
	for !s.exhausted() && len(s.pending)+len(s.changed) > 0 {
		// Oldest first, so that the frames nearest the entry are the last to be shared.
		if len(s.changed) > 0 {
			n := s.changed[0]
			s.changed = s.changed[1:]
			s.spread(n)
			continue
		}
		f := s.pending[0]
		s.pending = s.pending[1:]
		for i := 0; i < len(f.fn.Ops) && !f.isLost(); i++ {
			s.work++
			s.apply(site{f, &f.fn.Ops[i]})
		}
	}
}

func (s *solver) start(f *frame) {
	f.nodes = make([]node, f.fn.Regs)
	s.stampHolders(f)
	s.frames++
	s.noteResults(f)
	if f.summary != nil {
		s.reached[f.name.Declared()] = true
	}
	s.work += len(f.nodes)
	s.pending = append(s.pending, f)
}
