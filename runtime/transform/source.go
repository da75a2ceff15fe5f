package transform

import "embed"

// ECSSource lets the simd kernels that inline this package's vectors and matrices see when those change.
//
//go:embed plane.go plane_pose.go space.go space_pose.go
var ECSSource embed.FS
