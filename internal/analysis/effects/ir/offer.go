package ir

// An Offer is a func or a type that a package converts to one of the standard library's
// func or interface types. The library may then hold it, and call it for a system.
type Offer struct {
	Contract Name // see package library
	Func     Name
	Type     *Type // if it is no func
	At       Position
}

// Same reports whether two offers differ only in where they are made.
func (o Offer) Same(other Offer) bool {
	if o.Type == nil || other.Type == nil {
		return o.Contract == other.Contract && o.Func == other.Func
	}
	return o.Contract == other.Contract && o.Type.String() == other.Type.String()
}
