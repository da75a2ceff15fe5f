// Package assets knows of no world, and only a system names its variable.
package assets

import "suite/hooked/stock"

var Orc struct{ Resist []float32 }

func init() { Orc.Resist = stock.Base }
