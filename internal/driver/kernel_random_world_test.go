package driver

import (
	"fmt"
	"strings"
)

// A worldAuthor is what an author knows of a system for testdata/world.
type worldAuthor struct {
	options string
	// entangled is set if the results of commands and the totals may flow anywhere. A kernel may
	// then have to leave to its twin each row that needs Go, and is refused if that is all of them.
	entangled bool
	scores    bool // it writes a resource without reduce=
}

// What such a system takes and passes to its helpers.
const (
	worldHandles = "e ecs.Entity, link Link, extra *Extra, r *ecs.Rand, cmd *ecs.Commands, out *ecs.EventWriter[Note], " +
		"in ecs.EventReader[Pulse], at ecs.Lookup[Peer], peers PeersQuery, focus Focus, tally *Tally, score *Score, "
	passedHandles = "e, link, extra, r, cmd, out, in, at, peers, focus, tally, score, "
)

func (a *author) worldSystem() (params, body string) {
	a.world = &worldAuthor{options: " optional=extra reduce=tally", entangled: a.IntN(3) == 0}
	a.world.scores = a.IntN(3) == 0
	if !a.world.scores { // it would not be split
		a.world.options += " readonly=score"
	}
	params, body = a.system()
	return params + worldHandles, body + a.worldStatement(2)
}

// sometimes returns the statement under a condition, where a kernel would be refused without one.
func (a *author) sometimes(statement string) string {
	if a.world.entangled || len(a.loops) > 0 || a.result != "" || a.IntN(2) == 0 {
		return fmt.Sprintf("if link.Pad %s {\n%s\n}\n", a.one("> 9", "< -3", "> 0", "!= 1"), statement)
	}
	return statement + "\n"
}

func (a *author) entity() string {
	return a.one("e", "link.To", "link.Pair[0]", "link.Pair[int32(link.Pad)&1]", "focus.On")
}

// assigning returns an assignment of one of the numbers.
func (a *author) assigning(numbers ...string) string {
	t, dst := a.destination()
	return fmt.Sprintf("%s = %s\n", dst, a.from(t, a.one(numbers...)))
}

// with returns a block in which more can be read, given as pairs of a type and an expression.
func (a *author) with(depth int, more ...string) string {
	outer := a.scope
	defer func() { a.scope = outer }()
	a.scope = outer.clone()
	for i := 0; i < len(more); i += 2 {
		a.scope.add(more[i], more[i+1], false)
	}
	return a.block(max(depth-1, 0), a.IntN(1+depth))
}

func (a *author) worldStatement(depth int) string {
	switch kind := a.IntN(12); {
	case kind < 3:
		return a.sometimes(a.effect())
	case kind < 5:
		return a.sometimes(a.reduction())
	case kind < 7:
		return a.draw()
	case kind == 7 && a.risky:
		return fmt.Sprintf("if link.Pad == 2 {\n%s}\n", a.assigning("extra.K"))
	case kind == 7:
		return a.one(
			fmt.Sprintf("if extra != nil {\n%s}\n", a.with(depth, "float32", "extra.K", "int16", "extra.N")),
			fmt.Sprintf("if extra == nil || extra.K > 0 {\n%s}\n", a.assigning("peers.Len()", "in.Len()", a.entity()+".Compare(e)")),
		)
	case kind < 10 || depth == 0 || len(a.loops) > 1:
		return a.read(depth)
	}
	return a.iterate(depth)
}

// fill is form for a statement, in which # is an entity.
func (a *author) fill(forms ...string) string {
	text := strings.ReplaceAll(a.form("float32", 2, forms...), "#", a.entity())
	return text[1 : len(text)-1]
}

func (a *author) effect() string {
	if a.world.entangled && a.IntN(2) == 0 {
		return a.fill("if cmd.Despawn(#) {\n"+a.assignment()+"}", "if ecs.Remove[Extra](cmd, #) {\n"+a.assigning("link.Pad")+"}")
	}
	return a.fill(
		"cmd.Despawn(#)",
		"out.Send(Note{Who: #, F: <float64>, N: [2]int32{1: <int32>}, On: <bool>, V: <Vec>})",
		`out.Send(Note{Text: "said", V: env.Wind})`,
		"{\nvar note Note\nif <bool> {\nnote.Text = [2]string{1: \"odd\"}[<int32>&1]\n}\nout.Send(note)\n}",
		"if len(env.Items) > 1 {\nout.Send(Note{Text: env.Items[<int32>&1].Name})\n}",
		"ecs.Set(cmd, #, Mark{Who: e, F: Speed(@), N: <int64>})",
		"{\nmade := cmd.Spawn(Mark{V: <Vec>}, link)\necs.Set(cmd, #, Mark{Who: made})\n}",
		"ecs.SetEnabled[Extra](cmd, #, <bool>)",
	)
}

func (a *author) reduction() string {
	if a.world.entangled && a.IntN(2) == 0 {
		return "tally.Count++\n" + a.assigning("tally.Count", "tally.Sum", "tally.Bins[3]")
	}
	if a.world.scores && a.IntN(2) == 0 {
		return a.fill("score.Kills++", "score.Best.At = score.Best.At.Scale(score.Best.Bonus).Add(<Vec>)", "score.Few[<uint8>%3] -= <float64>",
			"{\nold := score.Best\nscore.Best.Who = #\nout.Send(Note{Who: old.Who, N: [2]int32{score.Kills}})\n}")
	}
	return a.fill(
		"tally.Kept = append(tally.Kept, #)", "tally.Sum += @", "tally.Sum = tally.Sum*0.5 + @", "tally.Count++", "tally.V = tally.V.Add(<Vec>)", "tally.Few[<uint32>%3]++",
		"tally.Bins[<int32>&15] += @", "tally.Seen = <bool> || tally.Seen", "if most := <float64>; most > tally.Most {\ntally.Most, tally.Who = most, #\n}",
	)
}

// draw takes a random number in a statement of its own, since Go leaves open the order within an expression.
func (a *author) draw() string {
	forms := []string{
		"r.Float32()", "r.Float64()", "r.Uint64()", "r.Uint32()", "r.Uint()", "r.Int64()", "r.Int32()", "r.Int()", "r.NormFloat64()", "r.ExpFloat64()",
		"r.IntN(6)", "r.Int32N(max(<int32>, 1))", "r.Uint32N(<uint32> | 1)", "r.Int64N(max(<int64>, 1))", "r.Uint64N(1<<63 + 99)", "r.UintN(<uint> | 1<<62)",
	}
	if a.risky {
		forms = append(forms, "r.IntN(<int> | 4)")
	}
	v := a.name("drawn")
	return fmt.Sprintf("%s := %s\n%s", v, a.fill(forms...), a.assigning(v))
}

// read reads another entity, through the lookup or the query.
func (a *author) read(depth int) string {
	v := a.name("other")
	switch a.IntN(4) {
	case 0:
		return a.sometimes(fmt.Sprintf("if at.Has(%s) != %s.IsZero() {\n%s}", a.entity(), a.entity(), a.assignment()))
	case 1:
		return a.sometimes(fmt.Sprintf("if %s, ok := peers.Get(%s); ok && %[1]s.E != e {\n%[3]s}", v, a.entity(), a.row(v, depth)))
	}
	body := a.with(depth, "Vec", v+".At", "float64", v+".Mass", "bool", v+".On", "int16", v+".Codes["+v+".Kind&3]")
	return a.sometimes(fmt.Sprintf("if %s, ok := at.Get(%s); ok || %[1]s.On {\n%[3]s}", v, a.entity(), body))
}

// row returns a block that reads v, a row of the query.
func (a *author) row(v string, depth int) string {
	text := a.with(depth, "Vec", v+".P.At", "float64", v+".P.Mass", "int32", v+".P.Kind", "float32", v+".L.Pad", "bool", "("+v+".L.To == e)")
	if !a.world.entangled { // the system may write Extra, but never does
		text += fmt.Sprintf("if %s.X != nil {\n%s}\n", v, a.assigning(v+".X.K", v+".X.N"))
	} else if a.IntN(2) == 0 {
		text += a.sometimes(fmt.Sprintf("if next, ok := at.Get(%s.L.To); ok {\nout.Send(Note{Text: next.Name, Who: %[1]s.E})\n}", v))
	}
	return text
}

func (a *author) iterate(depth int) string {
	label, v := a.name("L"), a.name("each")
	a.loops = append(a.loops, label)
	defer func() { a.loops = a.loops[:len(a.loops)-1] }()
	var text string
	if a.IntN(3) == 0 {
		text = fmt.Sprintf("for %s := range in.All() {\n_ = %[1]s\n%s}\n", v, a.with(depth, "Vec", v+".At", "int32", v+".Kind"))
	} else {
		text = fmt.Sprintf("for %s := range peers.All() {\nif %[1]s.E == e {\ncontinue\n}\n%s}\n", v, a.row(v, depth))
	}
	if strings.Contains(text, " "+label+"\n") {
		return label + ":\n" + text
	}
	return text
}
