package model

// An Instance is a generic func with type arguments: the value of a var that is a system.
type Instance struct {
	Func Name
	// Args spells the type arguments, without brackets. It leaves out those that Go infers from the others.
	Args []Term
}

// From returns the instance as the package with the given import path would write it.
func (i *Instance) From(path string) string {
	text := i.Func.From(path) + "["
	for _, t := range i.Args {
		if t.Text != "" {
			text += t.Text
		} else {
			text += t.Name.From(path)
		}
	}
	return text + "]"
}

// Func returns the name of the declaration that holds the system's body.
func (s *System) Func() Name {
	if s.Instance != nil {
		return s.Instance.Func
	}
	return s.Name
}
