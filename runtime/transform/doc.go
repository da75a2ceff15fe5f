//go:generate go tool ecsgen

// Package transform places entities relative to their parents, in 2D or 3D.
//
// Join it with //ecs:schedule Name uses=transform. Give an entity a
// [Transform2D] or [Transform3D], and an ecs.ChildOf if it has a parent. Write
// its local transform; in the post phase, its world matrix follows. A parent
// without a world matrix counts as the origin. Packages fixed and late, below this one,
// do the same at the end of each fixed step and at the end of post.
//
// Chunks that nothing wrote are skipped, and only the subtrees under what really
// moved are recomputed, on all workers. The matrices are the same on every platform.
package transform
