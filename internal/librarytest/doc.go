// Package librarytest tries the analyzer, and the assumptions that ecsgen ships, on the libraries
// themselves. It is a module of its own, so that users need none of them.
package librarytest

//go:generate go tool ecsgen ./...
