// Package store holds a world's entities, components and resources.
//
// Entities with the same components form an archetype. An archetype's entities
// are split into groups by their shared values, and a group's into chunks of up
// to [ChunkRows] rows. A chunk has one page of memory for each component.
//
// Values move as unsafe.Pointer beside the [Type] that describes them. One
// invariant makes that right throughout: memory for values of a Type is only
// ever allocated by that Type, as a Go slice of it, and is only copied or
// cleared through that Type. The collector therefore sees every pointer.
//
// Nothing here is synchronised. While systems run the world is locked against
// structural change, and the schedule's graph keeps their accesses apart.
package store
