package level

import (
	"github.com/ecsgen/ecsgen/runtime/ecs"

	"suite/waves"
)

var tank = &waves.Art{Width: 16}

func drop(cmd *ecs.Commands) { cmd.Spawn() }

var First = waves.Wave{
	Spawn: func(cmd *ecs.Commands) { cmd.Spawn(waves.Look{Art: tank, Drop: drop}) },
	Dress: func(l *waves.Look) { l.Art = tank },
}

var Rack = waves.Rack{
	Stretch: func(l *waves.Look) { l.Art.Width++ }, // want `system waves.Stretch writes memory behind waves.Look, which it declares read-only`
}
