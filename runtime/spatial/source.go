package spatial

import "embed"

// ECSSource lets the simd kernels that inline [Bucket2D] or [Bucket3D] see when those change.
//
//go:embed table.go grid2d.go grid3d.go
var ECSSource embed.FS
