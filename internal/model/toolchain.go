package model

import (
	"fmt"
	"go/version"
	"regexp"
	"runtime"
)

// CheckToolchain returns an error if a go command with this GOVERSION is of a later release than
// the one that built ecsgen. The parser, the type checker and the reader of compiled packages are
// linked in from the standard library, and know no later language or format.
func CheckToolchain(goVersion string) error {
	own, theirs := release(runtime.Version()), release(goVersion)
	if own == "" || version.Compare(theirs, own) <= 0 {
		return nil
	}
	return fmt.Errorf("this ecsgen was built with %s, and cannot read the packages of %s, which the go command here uses; "+
		"run it as \"go tool ecsgen\", which builds it with that Go, or install it again with that Go", own, theirs)
}

// release returns "go1.27" for such as "go1.27.3 X:simd" and "devel go1.27-abcdef", or else "".
func release(goVersion string) string { return regexp.MustCompile(`go\d+\.\d+`).FindString(goVersion) }
