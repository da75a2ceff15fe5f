//go:generate go tool ecsgen

// Package unsaved tests links that cannot be saved.
//
//ecs:assume handle=slog.Logger // nothing here calls one
package unsaved

import (
	"log/slog"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

//ecs:relation many
type calls struct {
	Target ecs.Entity
	Line   *slog.Logger
}

//ecs:system changed=calls
func watch(ecs.Entity) {}
