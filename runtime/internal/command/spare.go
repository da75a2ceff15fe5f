package command

// Spare returns an empty buffer that accepts what b does, and that is never played back.
func (b *Buffer) Spare() *Buffer {
	spare := new(Buffer)
	spare.Bind(b.world, b.lease)
	return spare
}
