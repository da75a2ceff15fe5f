package load

import (
	"encoding/json"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// settings are those of the go command's that may change what a package means.
var settings = strings.Fields(`GOVERSION GOROOT GOCACHE GOOS GOARCH GOFLAGS GOEXPERIMENT GOFIPS140 GOWORK CGO_ENABLED
	GO386 GOAMD64 GOARM GOARM64 GOMIPS GOMIPS64 GOPPC64 GORISCV64 GOWASM`)

// readEnv sets p.Env. It returns an error if the go command is too new for this build of ecsgen.
func (p *Program) readEnv() error {
	// Listing the packages reports a go command that fails.
	if out, err := p.goCommand(append([]string{"env", "-json"}, settings...)...); err != nil || json.Unmarshal(out, &p.Env) != nil {
		return nil
	}
	return model.CheckToolchain(p.Env["GOVERSION"])
}
