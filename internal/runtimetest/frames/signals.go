package frames

import "github.com/ecsgen/ecsgen/runtime/ecs"

// Key is sent by tests.
//
//ecs:event
type Key int

// Heard is what each reader of Key has seen.
//
//ecs:resource
type Heard struct{ Startup, Fixed, Gated []Key }

//ecs:system phase=startup
func (h *Heard) atStartup(keys ecs.EventReader[Key]) {
	for k := range keys.All() {
		h.Startup = append(h.Startup, k)
	}
}

//ecs:system phase=fixed
func (h *Heard) inSteps(keys ecs.EventReader[Key]) {
	for k := range keys.All() {
		h.Fixed = append(h.Fixed, k)
	}
}

// Gate holds the conditions.
//
//ecs:resource
type Gate struct{ Closed bool }

func closed(g Gate) bool    { return g.Closed }
func begun(t ecs.Time) bool { return t.Frame > 0 }

//ecs:system if=!closed
func (h *Heard) gated(keys ecs.EventReader[Key]) {
	for k := range keys.All() {
		h.Gated = append(h.Gated, k)
	}
}

// Ping is sent by systems.
//
//ecs:event
type Ping int

// Pinger sends its number, and later its negative.
//
//ecs:component
type Pinger int

// Ear counts the pings that come before and after the senders.
//
//ecs:component
type Ear struct{ Before, After int }

//ecs:system
func hearBefore(e *Ear, pings ecs.EventReader[Ping]) { e.Before = pings.Len() }

// Pings is what the gated readers on either side of the senders have seen.
//
//ecs:resource
type Pings struct{ Before, After, Timed []Ping }

func hear(all *[]Ping, pings ecs.EventReader[Ping]) {
	for p := range pings.All() {
		if p > 0 && len(*all) < 10 {
			*all = append(*all, p)
		}
	}
}

//ecs:system if=!closed
func (p *Pings) before(pings ecs.EventReader[Ping]) { hear(&p.Before, pings) }

//ecs:system
func ping(p Pinger, out *ecs.EventWriter[Ping]) { out.Send(Ping(p)) }

//ecs:system
func pong(p Pinger, out *ecs.EventWriter[Ping]) { out.Send(-Ping(p)) }

//ecs:system
func hearAfter(e *Ear, pings ecs.EventReader[Ping]) { e.After = pings.Len() }

//ecs:system if=!closed
func (p *Pings) after(pings ecs.EventReader[Ping]) { hear(&p.After, pings) }

//ecs:system if=begun,!closed
func (p *Pings) timed(pings ecs.EventReader[Ping]) { hear(&p.Timed, pings) }

// Health is watched by the change filters.
//
//ecs:component
type Health struct {
	Alive bool
	HP    float64
	Name  string
}

// Visits counts the calls of the systems with change filters.
//
//ecs:resource
type Visits struct{ Changed, Touched, Settings, Removed int }

// Settings is watched as a resource.
//
//ecs:resource
type Settings struct{ Volume, Applied int }

// Healing makes heal write what it watches.
//
//ecs:component
type Healing struct{}

//ecs:system changed=Health optional=healing readonly=healing
func heal(h *Health, healing *Healing, v *Visits) {
	v.Changed++
	if healing != nil {
		h.HP++
	}
}

// Wear is watched by touched=.
//
//ecs:component
type Wear int

//ecs:system touched=Wear
func wear(w *Wear, v *Visits) {
	*w++
	v.Touched++
}

//ecs:system changed=Settings
func apply(s *Settings, v *Visits) {
	s.Applied++
	v.Settings++
}

//ecs:system removed=Health
func mourn(_ Healing, v *Visits) { v.Removed++ }

// Note is a buffer's element.
//
//ecs:buffer inline=4
type Note int

//ecs:system changed=Note
func reread(now ecs.Buffer[Note], old ecs.Old[ecs.Buffer[Note]], l *Log) {
	l.add(old.Value.Items(), now.Items())
}
