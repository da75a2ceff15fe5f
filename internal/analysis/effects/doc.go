// Package effects tells what a Go function may write, keep or call.
//
// It works in two steps. [Summarize] reduces each function of a package, from
// its SSA form, to a summary: how references move between its parameters,
// results, memory and callees, and where it writes. A summary mentions no
// caller, holds no go/types object, and takes time in proportion to the code,
// so it can be made once and travel as an analysis fact.
//
// [Trace] then answers a [Query] by joining summaries at their call sites,
// starting from one entry. Each call gets its own copy of the callee's summary,
// so a helper, a callback or an iterator is judged by what this caller gives it.
// Recursion, and code too large to copy, share copies instead, which can only
// add effects. Memory that existed before the entry is a set of named regions,
// unfolded as the code follows references out of them.
//
// The standard library is not analysed but described, by the models in the
// std files; a client may add models of its own. [Model] gives the notation.
// What has neither a summary nor a model is reported as [Unknown].
package effects
