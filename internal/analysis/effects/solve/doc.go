// Package solve joins summaries, to tell what a function may write, keep or call.
//
// # Algorithm
//
// It is an inclusion-based points-to analysis, after Andersen: insensitive to flow,
// sensitive to fields, and sensitive to context by copying. It starts from one entry,
// a model that calls the subject (the function of interest) with pointers to regions.
//
// A frame is a copy of a function's summary, with a node for each register. A node
// is a set of refs, each to a path in an object. Applying an operation adds a ref to
// a node, or a watcher that is shown each ref that the node ever has. A call makes a
// frame for each target as its func or interface comes to hold it, so a helper or an
// iterator is judged by what this caller gives it. New refs are spread until none is left.
//
// An object is one allocation in one frame, or memory that was there before the entry.
// That is a set of roots (regions and package variables), each unfolded into a tree
// as the code follows references out of it, with no need for its type.
//
// Writes and the like are recorded as events on nodes. Only at the fixed point are
// they turned into effects, one for each place that the node may point to.
//
// Order matters to one question only: what is held during an access. That is answered
// afterwards, by a flow over the frames and their functions' blocks (flow.go, locks.go).
//
// # Invariants
//
//   - Nodes only grow: a store never replaces a ref. So the order of operations
//     does not matter, except to what is shared or merged.
//   - Each watcher of a node sees each of its refs once, whichever came first.
//   - Frames are shared only by joining all the callers' arguments, and the objects
//     of a root are merged only with each other. Neither hides a write, though it
//     may be reported at another trail of the same root.
//   - The end comes by the bound on work, if not before. An attempt that reaches it
//     is followed by a coarser one, and the last by the effect [ir.Incomplete].
//
// # What is over-approximated
//
// Every branch is taken, and in any order, but for those that a library's own constant
// arguments rule out (flags.go). The elements of an array, slice or map are
// one, and so are all the objects that one allocation makes in a frame. Recursion, and
// calls past the limits of an attempt, share frames. Past a depth, or at a field that
// recurs, an object of a root stands for all that is behind it.
//
// # Soundness
//
// By the invariants, a register's node covers each reference that its value can hold
// in a real run. So each write to memory that was there before is reported, in the root
// through which the code reached it, or else there is an effect UnknownCode,
// UnknownTarget or Incomplete. This holds provided that:
//
//   - Summaries and models cover what their functions do. Packages summarize and
//     library say what they take for granted.
//   - Nothing else changes the references in that memory during the call.
//   - An interface from before the entry, when it is formatted, examined by package
//     errors or asked for one of [library.Observers], has a type of [Query.Home], of
//     the variable's own package or of [Query.Stored]. Other types' methods are not looked at.
//   - A standard func or interface from before the entry, or a stream that a standard value holds, keeps
//     to its contract in package library, or is one that [Query.Targets] returns.
//   - Where the standard library writes its own variables under a lock, it guards them rightly.
//   - A trusted function keeps its word, and the query is not lenient.
//
// A place is a way to reach memory, not its identity. Two roots, or two trails from
// one, are taken to be apart, so a write through one is not reported for another that
// earlier code made an alias of it. The package variables that a trusted function uses
// are roots of their own, too. Reads are reported only in a parallel loop. A [Footprint]
// has the reads and the stored references, from which a caller can find such aliases. The checks
// of such loops, and the effects that have no place, are not claimed to be complete.
package solve
