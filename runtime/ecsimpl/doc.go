// Package ecsimpl is what generated code calls. Nothing else should: it checks
// none of what ecsgen has proved, and it changes together with the generator.
//
// Wherever a function here takes a type argument and an index, generated code
// passes the type that it listed at that index. That is what makes each
// conversion of an unsafe.Pointer right.
package ecsimpl
