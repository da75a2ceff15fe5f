package analysis_test

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/driver"
	"github.com/ecsgen/ecsgen/internal/model"
)

func TestAStructThatIsEncodedAsItsEntityIsNamed(t *testing.T) {
	m := newModule(t)
	m.write("p.go", `package p

import (
	"encoding/json"
	"fmt"
	"log/slog"

	"`+model.ECSPath+`"
)

type Hit struct {
	ecs.Entity
	Damage int
}

type Bare struct {
	ecs.Entity
	hint int
}

type Deep struct {
	*Bare
	Name string
}

type Named struct {
	Entity ecs.Entity
	Next   *Named
	last   Hit
}

type Own struct{ Hit }

func (Own) MarshalJSON() ([]byte, error) { return nil, nil }

func Report(out *json.Encoder) {
	json.Marshal(Hit{})
	out.Encode(struct{ Log map[string][]*Deep }{})
	slog.Info("hit", "by", &Hit{})

	json.Marshal(Bare{})
	json.Marshal(Named{})
	json.Marshal(Own{})
	json.Marshal(nil)
	fmt.Println(Hit{})
}
`)
	var warnings strings.Builder
	require.NoError(t, driver.Generate(driver.Options{Dir: m.dir, Vet: true, Warnings: &warnings}, io.Discard))
	assert.Equal(t, []string{
		"p.go:37:15: warning: encoding/json leaves out field Damage of Hit",
		"p.go:38:13: warning: encoding/json leaves out field Name of Deep",
		"p.go:39:25: warning: log/slog leaves out field Damage of Hit",
	}, regexp.MustCompile(`(?m)^p\.go[^,]*`).FindAllString(warnings.String(), -1))
}
