package analysis_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A reference is a type through which memory can be shared. In its code, $v is a value of it.
type reference struct {
	typ, fresh  string
	read, write string // an int from the memory; a statement that changes it
	alias, copy string // a value with the same memory; one with its own
	ownable     bool   // a field of the type may be tagged ecs:"owned"
	// inline, if set, is a type that holds the memory itself, and address makes a reference to one.
	inline, address string
}

const bufferType = "ecs.Buffer[Cell#]"

var references = []reference{
	{
		typ: "[]Cell#", fresh: "«[]Cell#{{1}, {2}}|make([]Cell#, 2)»", ownable: true,
		read: "$v[0].N", write: "«$v[0].N++|$v[0].bump()|slices.Reverse($v)|copy($v, $v[1:])|_ = append($v[:0], Cell#{7})»",
		alias: "«$v|$v|$v[:2]|slices.Clip($v)|slices.Grow($v, 0)»", copy: "«slices.Clone($v)|append([]Cell#(nil), $v...)|slices.Concat($v)»",
		inline: "[2]Cell#", address: "$v[:]",
	},
	{
		typ: "map[int]Cell#", fresh: "map[int]Cell#{0: {1}}", ownable: true,
		read: "$v[0].N", write: "«$v[0] = Cell#{$v[0].N + 1}|maps.Copy($v, map[int]Cell#{0: {7}})|clear($v)»",
		alias: "$v", copy: "«maps.Clone($v)|maps.Collect(maps.All($v))»",
	},
	{
		typ: "*Cell#", fresh: "«&Cell#{1}|new(Cell#)»",
		read: "$v.N", write: "«$v.N++|$v.bump()|*$v = Cell#{7}»",
		alias: "$v", copy: "«new(*$v)|&Cell#{$v.N}»",
		inline: "Cell#", address: "(&$v)",
	},
	{
		typ: "Kit#", fresh: "Kit#{Cells: []Cell#{{1}}}",
		read: "$v.Cells[0].N", write: "«$v.Cells[0].N++|$v.Cells[0].bump()»",
		alias: "«$v|Kit#{1, $v.Cells}»", copy: "«Kit#{$v.Level, slices.Clone($v.Cells)}|$v.clone()»",
	},
	{
		typ: "[]*Cell#", fresh: "[]*Cell#{{1}}", ownable: true,
		read: "$v[0].N", write: "«$v[0].N++|$v[0] = &Cell#{7}»",
		alias: "«$v|slices.Clone($v)»", copy: "[]*Cell#{new(*$v[0])}",
	},
	{
		typ: "[][]Cell#", fresh: "[][]Cell#{{{1}}}", ownable: true,
		read: "$v[0][0].N", write: "«$v[0][0].N++|$v[0] = []Cell#{{7}}»",
		alias: "«$v|slices.Clone($v)|[][]Cell#{$v[0]}»", copy: "[][]Cell#{slices.Clone($v[0])}",
	},
	{
		typ: "counter#", fresh: "counter#(&Cell#{1})",
		read: "$v.count()", write: "«$v.bump()|$v.(*Cell#).N++»",
		alias: "$v", copy: "counter#(&Cell#{$v.count()})",
		inline: "Cell#", address: "counter#(&$v)",
	},
	{
		typ: "func() *Cell#", fresh: "(&Cell#{1}).self",
		read: "$v().N", write: "$v().N++",
		alias: "«$v|$v().self»", copy: "new(*$v()).self",
		inline: "Cell#", address: "$v.self",
	},
	{
		typ: bufferType, fresh: "ecs.BufferOf(Cell#{1}, Cell#{2})",
		read: "$v.At(0).N", write: "«$v.Set(0, Cell#{$v.At(0).N + 1})|$v.Items()[0].N++|slices.Reverse($v.Items())»",
		alias: "$v", copy: "«ecs.BufferOf($v.Items()...)|ecs.BufferOf(slices.Clone($v.Items())...)»",
	},
}

func fill(code, v string) string { return strings.ReplaceAll(code, "$v", v) }

type holderKind int

const (
	inVariable holderKind = iota
	inResource
	inComponent
	inEvent
)

// A place is where a program keeps a reference: a field of some holder.
type place struct {
	kind     holderKind
	name     string // of the variable, or of parameters that give the holder
	typ      string // of the holder
	path     string // from $v, the holder, to the reference
	literal  string // a holder with the reference $v
	sibling  *place // another field of the same holder
	isInline bool
}

func (p place) isVariable() bool { return p.kind == inVariable }

// A mode is how a function comes to be called, and so how it gets at a place.
type mode int

const (
	inSetup mode = iota
	exclusive
	once
	perEntity
	perChunk
)

// A function is a system or a piece of set-up code, while it is being written.
type function struct {
	mode    mode
	options []string
	params  []string
}

// take adds a parameter, unless there is one of that name, and reports whether it did.
func (f *function) take(name, typ string) bool {
	if slices.ContainsFunc(f.params, func(p string) bool { return strings.HasPrefix(p, name+" ") }) {
		return false
	}
	f.params = append(f.params, name+" "+typ)
	return true
}

// takeData adds a component or resource, and returns the expression for it. It must be taken to write first, if at all.
func (f *function) takeData(p place, write bool) string {
	if write {
		f.take(p.name, "*"+p.typ)
	}
	f.take(p.name, p.typ)
	if slices.Contains(f.params, p.name+" *"+p.typ) {
		return "(*" + p.name + ")"
	}
	return p.name
}

// A sharing is a program in which a reference, or a copy of its memory, goes from place to place.
type sharing struct {
	random *rand.Rand
	reference
	decls, setup []string
	spawned      []string // the components that entities start with
	names        int
}

// randomSharing passes a reference on by one to three hops. Then one system
// reads the memory in one place, and mostly another writes it in a second.
func randomSharing(random *rand.Rand) string {
	s := &sharing{random: random, reference: pick(random, references...)}
	places := []place{s.newPlace(pick(random, inVariable, inVariable, inVariable, inResource, inResource, inComponent), true)}
	hops := 1 + random.IntN(3)
	copied := random.IntN(4 * hops) // the hop that copies, if there is one
	for i := range hops {
		from := places[i]
		if random.IntN(5) == 0 {
			from = places[0]
		}
		var to place
		switch {
		case from.sibling != nil && from.kind != inEvent && i > 0 && random.IntN(4) == 0:
			to = *from.sibling
		case i < hops-1:
			to = s.newPlace(pick(random, inVariable, inResource, inComponent, inEvent), false)
		case slices.ContainsFunc(places, place.isVariable):
			to = s.newPlace(pick(random, inResource, inComponent, inComponent), false)
		default:
			to = s.newPlace(pick(random, inVariable, inComponent), false)
		}
		s.hop(from, to, i == copied)
		places = append(places, to)
	}
	// The schedule orders systems that reach memory through their parameters, so a variable is the likelier place for harm.
	read, written := places[max(0, slices.IndexFunc(places, place.isVariable))], places[hops]
	if places[0].isInline || written.isVariable() {
		read, written = places[hops], places[0]
	}
	uses := []func(){func() { s.use(written, random.IntN(8) > 0) }, func() { s.use(read, false) }}
	for _, i := range random.Perm(len(uses)) {
		uses[i]()
	}
	return fmt.Sprintf(sharingFrame, strings.Join(s.decls, "\n\n"), strings.Join(s.spawned, ", "), strings.Join(s.setup, "\n"))
}

const sharingFrame = `
//ecs:buffer«| inline=4»
type Cell# struct{ N int }

func (c *Cell#) bump()        { c.N++ }
func (c *Cell#) count() int   { return c.N }
func (c *Cell#) self() *Cell# { return c }

type counter# interface {
	bump()
	count() int
}

type Kit# struct {
	Level int
	Cells []Cell#
}

func (k Kit#) clone() Kit# {
	k.Cells = slices.Clone(k.Cells)
	return k
}

//ecs:component
type Seen# struct{ N int }

//ecs:component
type Odd# struct{}

//ecs:resource
type Total# struct{ N int }

var leader# ecs.Entity

%s

func setup#(w *ecs.World) {
	for i := range 16 {
		leader# = w.Spawn(Seen#{}, %s)
		if i%%2 == 1 {
			ecs.Set(w, leader#, Odd#{})
		}
	}
	%s
}
`

func (s *sharing) newName(word string) string {
	s.names++
	return fmt.Sprint(word, s.names, "#")
}

func (s *sharing) declare(format string, args ...any) {
	decl := fmt.Sprintf(format, args...)
	if !slices.Contains(s.decls, decl) {
		s.decls = append(s.decls, decl)
	}
}

// newPlace declares a holder, whose fields start with memory of their own.
func (s *sharing) newPlace(kind holderKind, mayInline bool) place {
	p := place{kind: kind, name: s.newName("v"), typ: s.newName("Holder"), path: "$v.A"}
	directive := []string{"", "//ecs:resource\n", "//ecs:component\n", "//ecs:event\n"}[kind]
	tag := ""
	if kind == inComponent && s.ownable && s.random.IntN(2) == 0 {
		tag = "`ecs:\"owned\"`"
	}
	switch {
	case mayInline && kind != inVariable && s.inline != "" && s.random.IntN(3) > 0:
		s.declare("%stype %s struct{ A %s }", directive, p.typ, s.inline)
		p.path, p.literal, p.isInline = fill(s.address, p.path), p.typ+"{}", true
	case kind == inVariable && s.random.IntN(2) == 0:
		p.path, p.literal = "$v", "$v"
	case kind == inVariable && s.random.IntN(2) == 0:
		p.path, p.literal = "$v[0].A", fmt.Sprintf("%sstruct{ A %s }{0: {$v}}", pick(s.random, "map[int]*", "[]", "[]*", "[1]"), s.typ)
	case kind == inResource && s.random.IntN(4) == 0:
		table := fmt.Sprintf("%sstruct{ A %s }", pick(s.random, "map[int]*", "[]"), s.typ)
		s.declare("%stype %s struct{ Table %s }", directive, p.typ, table)
		p.path, p.literal = "$v.Table[0].A", fmt.Sprintf("%s{%s{0: {$v}}}", p.typ, table)
	case kind == inComponent && s.typ == bufferType && !slices.Contains(s.spawned, s.fresh):
		p.typ, p.path, p.literal = bufferType, "$v", "$v"
	case kind == inComponent && s.typ != bufferType && s.random.IntN(5) == 0:
		s.declare("//ecs:buffer\ntype %s struct{ A %s %s }", p.typ, s.typ, tag)
		p.typ, p.path, p.literal = "ecs.Buffer["+p.typ+"]", "$v.Items()[0].A", "ecs.BufferOf("+p.typ+"{$v})"
	default:
		s.declare("%stype %s struct {\nA %s %s\nB %[3]s %[4]s\n}", directive, p.typ, s.typ, tag)
		sibling := p
		p.literal, p.sibling = fmt.Sprintf("%s{$v, %s}", p.typ, s.fresh), &sibling
		sibling.path, sibling.literal = "$v.B", fmt.Sprintf("%s{%s, $v}", p.typ, s.fresh)
	}
	start := fill(p.literal, s.fresh)
	switch kind {
	case inVariable:
		s.declare("var %s = %s", p.name, start)
	case inResource:
		s.setup = slices.Insert(s.setup, 0, fmt.Sprintf("*ecs.Resource[%s](w) = %s", p.typ, start))
	case inComponent:
		s.spawned = append(s.spawned, start)
	case inEvent:
	}
	return p
}

// at returns code for f that runs body, in which $v is the reference at p. Where f
// has no entity of its own, it visits all of them if all is set, and else the leader.
func (s *sharing) at(f *function, p place, write, all bool, body string) string {
	with := func(holder string) string { return fill(body, fill(p.path, holder)) }
	hasWorld := f.mode <= exclusive
	switch {
	case p.kind == inVariable:
		return with(p.name)
	case p.kind == inEvent:
		f.take(p.name, "ecs.EventReader["+p.typ+"]")
		return fmt.Sprintf("for event := range %s.All() {\n%s\nbreak\n}", p.name, with("event"))
	case p.kind == inResource && hasWorld:
		return with("ecs.Resource[" + p.typ + "](w)")
	case p.kind == inResource || f.mode == perEntity:
		return with(f.takeData(p, write))
	case f.mode == perChunk:
		if f.take(p.name, "[]"+p.typ) && !write {
			f.options = append(f.options, "readonly="+p.name)
		}
		return fmt.Sprintf("for i := range %s {\n%s\n}", p.name, with(p.name+"[i]"))
	case all:
		rows, field, holder := s.newName("Rows"), p.typ, "row.C"
		if write {
			field, holder = "*"+p.typ, "(*row.C)"
		}
		s.declare("//ecs:query\ntype %s struct{ C %s }", rows, field)
		query := "New" + rows + "Query(w)"
		if !hasWorld {
			query = "rows"
			f.take(query, rows+"Query")
		}
		return fmt.Sprintf("for row := range %s.All() {\n%s\n}", query, with(holder))
	case hasWorld && (write || s.random.IntN(3) > 0):
		return with("(*ecs.Mut[" + p.typ + "](w, leader#))")
	case hasWorld:
		return fmt.Sprintf("if got, ok := ecs.Get[%s](w, leader#); ok {\n%s\n}", p.typ, with("got"))
	case write:
		f.take("lookup", "ecs.LookupRW["+p.typ+"]")
		return with("(*lookup.Mut(leader#))")
	}
	f.take("lookup", "ecs.Lookup["+p.typ+"]")
	return fmt.Sprintf("if got, ok := lookup.Get(leader#); ok {\n%s\n}", with("got"))
}

// hop adds code that gives one place the reference at another, or a copy of its memory.
func (s *sharing) hop(from, to place, copies bool) {
	modes := []mode{inSetup, inSetup, exclusive, once, once, perEntity}
	switch {
	case from.kind == inEvent && to.kind == inVariable:
		modes = []mode{once}
	case from.kind == inEvent:
		modes = []mode{once, perEntity}
	case from.isInline || to.kind == inVariable:
		modes = modes[:3]
	}
	if modes[0] == inSetup && s.hasSystems() {
		modes = modes[2:] // set-up code would run before the reference had arrived
	}
	f := &function{mode: pick(s.random, modes...)}
	if f.mode == once && to.kind == inVariable {
		f.options = append(f.options, "exclusive")
	}
	if f.mode != inSetup && from.kind != inEvent && !s.hasSystems() && s.random.IntN(2) == 0 {
		f.options = append(f.options, "phase=startup")
	}
	inWorld := func(p place) bool { return !p.isInline && (p.kind == inResource || p.kind == inComponent) }
	if copies && inWorld(from) && inWorld(to) && s.random.IntN(2) == 0 {
		exchange := pick(s.random, "$v, $from = $from, $v", "$v, $from = $from, "+s.fresh)
		code := strings.ReplaceAll(s.at(f, to, true, true, exchange), "$from", "$v")
		s.add(f, s.at(f, from, true, false, code))
		return
	}
	value := s.alias
	if copies {
		value = s.copy
	}
	switch s.random.IntN(5) {
	case 0:
		helper := s.newName("pass")
		s.declare("func %s(x %s) %[2]s { return %s }", helper, s.typ, fill(value, "x"))
		value = helper + "($v)"
	case 1:
		value = fmt.Sprintf("func() %s { return %s }()", s.typ, value)
	}
	// A copy that is made once, outside the loop over the entities, is shared by them all.
	code := s.store(f, to)
	if s.random.IntN(4) == 0 {
		code = "{\nvalue := " + value + "\n" + strings.ReplaceAll(code, "$new", "value") + "\n}"
	}
	s.add(f, s.at(f, from, false, false, strings.ReplaceAll(code, "$new", value)))
}

func (s *sharing) hasSystems() bool {
	return slices.ContainsFunc(s.decls, func(decl string) bool { return strings.HasPrefix(decl, "//ecs:system") })
}

// store returns code for f that puts $new at p.
func (s *sharing) store(f *function, p place) string {
	holder := fill(p.literal, "$new")
	switch {
	case p.kind == inEvent && f.mode <= exclusive:
		return "ecs.Send(w, " + holder + ")"
	case p.kind == inEvent:
		f.take("events", "*ecs.EventWriter["+p.typ+"]")
		return "events.Send(" + holder + ")"
	case p.kind != inComponent || s.random.IntN(2) == 0:
		return s.at(f, p, true, true, "$v = $new")
	}
	editor := "w"
	if f.mode > exclusive {
		editor = "cmd"
		f.take(editor, "*ecs.Commands")
	}
	if f.mode == perEntity {
		return "ecs.Set(cmd, e, " + holder + ")"
	}
	bundle := s.newName("Bundle")
	s.declare("//ecs:bundle\ntype %s struct {\nSeen Seen#\nC %s\n}", bundle, p.typ)
	spawn := pick(s.random, "$w.Spawn(Seen#{}, $v)", "$w.Spawn("+bundle+"{C: $v})", "$w.Spawn([]any{Seen#{}, $v}...)",
		"ecs.Spawn($w, $v)", "ecs.SpawnN($w, 2, func(int) "+p.typ+" { return $v })", "$w.Clone(leader#)")
	return strings.NewReplacer("$w", editor, "$v", holder).Replace("ecs.Set($w, leader#, $v)\nfor range 4 {\n" + spawn + "\n}")
}

// use adds a system that reads or writes the memory at p.
func (s *sharing) use(p place, write bool) {
	f := &function{mode: pick(s.random, once, perEntity, perEntity, perEntity, perChunk)}
	switch {
	case write && s.random.IntN(10) == 0:
		f.mode = exclusive
	case p.kind == inComponent && f.mode >= perEntity && s.random.IntN(4) == 0:
		f.options = append(f.options, "parallel")
	}
	if write {
		s.add(f, s.at(f, p, true, true, s.write))
		return
	}
	if f.mode == once && p.kind != inComponent && s.random.IntN(2) == 0 {
		condition := s.newName("ready")
		body := s.at(f, p, false, true, "return "+s.read+" > 0")
		s.declare("func %s(%s) bool {\ndefer pause()\n%s\n}", condition, strings.Join(f.params, ", "), body)
		f = &function{mode: once, options: []string{"if=" + condition}, params: []string{"total *Total#"}}
		s.add(f, "total.N++")
		return
	}
	sum := "total.N"
	switch f.mode {
	case perEntity:
		sum = "seen.N"
		f.take("seen", "*Seen#")
	case perChunk:
		sum = "seen[0].N"
		f.take("seen", "[]Seen#")
	default:
		f.take("total", "*Total#")
	}
	s.add(f, s.at(f, p, false, true, sum+" += "+s.read))
}

// add puts a finished function in the program.
func (s *sharing) add(f *function, body string) {
	switch f.mode {
	case inSetup:
		helper := s.newName("wire")
		if s.random.IntN(2) == 0 {
			s.declare("func %s(w *ecs.World) {\n%s\n}", helper, body)
			body = pick(s.random, "%s(w)", "defer %s(w)", "for _, step := range []func(*ecs.World){%s} { step(w) }")
			body = fmt.Sprintf("func() { "+body+" }()", helper)
		}
		s.setup = append(s.setup, body)
		return
	case exclusive:
		f.take("w", "*ecs.World")
	case perEntity:
		f.take("e", "ecs.Entity")
	case perChunk:
		f.take("entities", "[]ecs.Entity")
	case once:
	}
	s.declare("//ecs:system %s\nfunc %s(%s) {\n%s\npause()\n}", strings.Join(f.options, " "), s.newName("System"), strings.Join(f.params, ", "), body)
}
