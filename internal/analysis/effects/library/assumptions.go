package library

import "embed"

// Assumptions holds the //ecs:assume lines that ecsgen ships, in a Go file for each library.
// Each file names the version that it was checked against; internal/librarytest holds it to that.
//
//go:embed assumptions
var Assumptions embed.FS
