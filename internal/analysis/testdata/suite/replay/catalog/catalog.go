// Package catalog is filled by its importers.
package catalog

var Names []string

func Add(name string) { Names = append(Names, name) }
