// Package cloops holds the baselines that are written in C. Without cgo, or on
// anything but linux/amd64, it has none.
package cloops

import "github.com/ecsgen/ecsgen/bench/work"

// Compiler names the compiler and its flags, or is empty if there is no C.
var Compiler string

// Steer3 does what the system steer3 does, for all rows.
var Steer3 func(vs []work.Vel3, ps []work.Pos3, g work.Goal)
