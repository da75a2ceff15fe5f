//ecs:assume pure=noise local=vec.Zero,vec.Add(dst, _),vec.Double // they are read
//ecs:assume concurrent=audio.Play,audio.Playing,*audio.Voice,audio.Meter,audio.Log,audio.Beep,audio.Mixer.Mix // a channel
package assumed

import (
	"example.com/engine/audio"
	"example.com/engine/noise"
	"example.com/engine/vec"
)

//ecs:component
type Pos struct{ X float32 }

//ecs:component
type Path struct {
	Points []float32
	Length float32
}

//ecs:component
type Sound struct {
	Voice *audio.Voice
	Meter audio.Meter
}

//ecs:resource
type Kept struct {
	Points []float32
	Fn     func(*float32)
}

//ecs:system
func Pure(p *Pos, path Path) error {
	p.X = noise.At(p.X) + noise.Sum(noise.Tail(path.Points))
	for x := range noise.All(path.Points) {
		p.X += x
	}
	noise.Tail([]float32{1, 2})[0] = 3
	return noise.Check(&p.X)
}

//ecs:system
func PureResult(path Path) {
	noise.Tail(path.Points)[0] = 1 // want `writes memory behind Path, which it declares read-only`
}

var count int

//ecs:system
func Callbacks(path Path, k Kept) {
	noise.Each(path.Points, func(x *float32) { _ = *x })
	noise.Each(path.Points, func(x *float32) { *x = 0 }) // want `writes memory behind Path`
	noise.Each(nil, func(*float32) { count++ })          // want `writes package variable count`
	noise.Each(nil, k.Fn)                                // want `cannot tell`
}

//ecs:system
func Local(path *Path, k Kept) {
	vec.Zero(path.Points)
	path.Points = vec.Add(path.Points, k.Points)
	vec.Zero(k.Points)             // want `writes memory behind Kept, which it declares read-only; take k \*Kept`
	vec.Add(k.Points, path.Points) // want `writes memory behind Kept`
}

//ecs:system parallel
func LocalInParallel(p *Pos, path *Path) {
	vec.Double(&p.X)
	vec.Double(&path.Length)
	vec.Zero(path.Points) // want `though it is declared parallel`
}

//ecs:system changed=Sound
func Concurrent(p Pos, s Sound) {
	audio.Play("step")
	audio.Beep()
	s.Voice.Echo().Start()
	s.Voice.Stop()
	s.Meter.Add(p.X)
	audio.NewMeter().Add(p.X)
}

//ecs:system
func Swap(s *Sound) { s.Voice = s.Voice.Echo() }

//ecs:system
func BehindHandle(s *Sound) {
	s.Voice.Volume = 1 // want `writes memory behind a handle in Sound, .* mark it serial`
}

//ecs:system serial
func BehindHandleAlone(s *Sound) { s.Voice.Volume = 1 }

//ecs:system serial
func SharedResult(s *Sound) {
	s.Voice.Echo().Volume = 1 // want `writes memory that audio.Voice.Echo returned`
}

type loud struct{}

func (loud) String() string { count++; return "" }

type tally struct{}

func (tally) Add(float32) { count++ }

//ecs:system
func OwnMethods(p Pos) {
	audio.Log(p, &p)
	audio.Log(loud{})           // want `writes package variable count`
	audio.Meter(tally{}).Add(1) // want `writes package variable count`
}

//ecs:resource
type Desk struct{ Mixer *audio.Mixer }

//ecs:system
func OneMethodAssumedAndOneAnalysed(_ Pos, d Desk) {
	d.Mixer.Count()
	d.Mixer.Mix()
}

//ecs:system
func PublishesInAResult(s Sound) { s.Voice.Echo().Title.Store(new("theme")) }
