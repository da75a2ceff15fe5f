package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/ecsgen/ecsgen/internal/analysis"
	"github.com/ecsgen/ecsgen/internal/model"
)

// fromVet reports whether args are one of the go command's three calls of a vet tool.
func fromVet(args []string) bool {
	return len(args) > 0 && (args[0] == "-V=full" || args[0] == "-flags" || strings.HasSuffix(args[len(args)-1], ".cfg"))
}

// vet answers a call from go vet, and exits.
func vet(args []string) {
	fmt.Fprintln(os.Stderr, "ecsgen:", checkUnit(args))
	os.Exit(1)
}

// checkUnit returns only if it cannot do its work. Otherwise unitchecker exits.
func checkUnit(args []string) (err error) {
	defer model.Catch(&err)
	var unit unitchecker.Config
	if data, err := os.ReadFile(args[len(args)-1]); err == nil && json.Unmarshal(data, &unit) == nil {
		defer model.InPackage(unit.ImportPath)
	}
	// The go command asks this first and once, shows the answer's errors, and has put its version in the environment.
	if err := model.CheckToolchain(os.Getenv("GOVERSION")); err != nil && args[0] == "-V=full" {
		return err
	}
	unitchecker.Main(analysis.Analyzer, analysis.Fingerprint)
	return nil
}
