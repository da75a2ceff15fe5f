// Package app repeats none of the findings of the packages below it.
package app

import "suite/hooks/mod"

var Install = mod.Install
