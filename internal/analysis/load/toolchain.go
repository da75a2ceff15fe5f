package load

import (
	"os/exec"

	"github.com/ecsgen/ecsgen/internal/model"
)

// checkToolchain returns an error if the go command, as it runs in dir, is too new for this build of ecsgen.
func checkToolchain(dir string) error {
	cmd := exec.Command("go", "env", "GOVERSION")
	cmd.Dir = dir
	out, _ := cmd.Output() // listing the packages reports a go command that fails
	return model.CheckToolchain(string(out))
}
