package ecs

import (
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// Disabled is a tag that puts an entity to sleep. Systems and queries skip an
// entity that has it, unless they name it in a filter, a parameter or a field.
// Their change filters see what has happened to the entity when it wakes.
//
// The entity keeps its components and relations. [Get], lookups, [Related],
// [World.Clone] and cascades still reach it, and its children stay awake.
type Disabled struct{}

var disabled ecsimpl.Decl

func init() { ecsimpl.Register(ecsimpl.Describe((*Disabled).ECSComponent)) }

// ECSComponent makes Disabled a component.
func (*Disabled) ECSComponent(*Disabled) *ecsimpl.Decl {
	if !disabled.Ready() {
		store.DeclareDisabled(&disabled, (*Disabled)(nil))
	}
	return &disabled
}
