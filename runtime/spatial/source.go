package spatial

import "embed"

// ECSSource lets the simd kernels that inline a grid's Bucket method see when that changes.
//
//go:embed table.go grid2d.go grid3d.go
var ECSSource embed.FS
