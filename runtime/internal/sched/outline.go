package sched

// An Outline is what never changes about an app, so any goroutine may ask for it.
type Outline struct {
	Name    string
	Workers int
	Systems []Placed // by phase, then in order
}

// A Placed is a system in its schedule.
type Placed struct {
	*System
	Phase string
	After []Edge // From counts in [Outline.Systems]
	// Interleaved is set when it shares a [stage] with a neighbour.
	Interleaved bool
}

var phaseNames = [numPhases]string{"startup", "exit", "enter", "pre", "fixed", "update", "post", "draw"}

// Outline describes the app's schedule.
func (a *App) Outline() Outline {
	o := Outline{Name: a.schedule.Name, Workers: a.Workers()}
	for phase, nodes := range a.schedule.phases() {
		first := len(o.Systems)
		for _, n := range nodes {
			p := Placed{System: n.System, Phase: phaseNames[phase]}
			for _, e := range n.After {
				p.After = append(p.After, Edge{first + e.From, e.Reason})
			}
			o.Systems = append(o.Systems, p)
		}
		for _, s := range a.phases[phase] {
			for _, st := range s.stages {
				for _, t := range st.tasks {
					o.Systems[first+t.index].Interleaved = len(st.tasks) > 1
				}
			}
			first += len(s.tasks)
		}
	}
	return o
}
