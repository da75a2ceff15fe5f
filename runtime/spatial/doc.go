// Package spatial finds the points near a place, in 2D or 3D.
//
// Keep a [Grid2D] or [Grid3D] in a resource. In each frame one system adds the
// points, each with a value such as its entity, and builds the grid. Any number of
// systems may then search it at once: within a radius, in a box, or for the nearest.
//
// A grid has no bounds. Its time and memory follow the number of points, however
// far apart they are, and it allocates nothing once it has seen as many. What a
// search yields, and in what order, is the same at any worker count and on every platform.
package spatial
