package model

// A Filter narrows the entities of a query or a system by their components.
type Filter struct {
	With, Without, Any []Data
}

// A Query is a //ecs:query struct.
type Query struct {
	Name   Name
	Pos    Pos
	Fields []Field
	Filter Filter
}

// A Field of a query is either the entity or one of its components.
type Field struct {
	Name     string
	Pos      Pos
	Entity   bool // an ecs.Entity; the rest is then unset
	Data     Data
	Pointer  bool
	Write    bool // a pointer without the readonly tag
	Optional bool
}
