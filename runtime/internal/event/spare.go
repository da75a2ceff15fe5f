package event

// Spare returns an empty outbox that accepts what o does, and whose events reach nobody.
func (o *Outbox) Spare() *Outbox {
	spare := new(Outbox)
	spare.Bind(o.events.Type, o.lease)
	return spare
}
