// Package audio is safe from any goroutine, by way of a channel.
package audio

import "sync/atomic"

var queue = make(chan string)

func Play(name string) { queue <- name }

func Playing() bool { return len(queue) > 0 }

type base struct{ commands chan int }

func (b *base) Stop() { b.commands <- 0 }

type Voice struct {
	base
	Volume float32
	Title  atomic.Pointer[string]
}

func (v *Voice) Start()       { v.commands <- 1 }
func (v *Voice) Echo() *Voice { v.commands <- 2; return v }

type Meter interface{ Add(float32) }

type meter chan float32

func (m meter) Add(x float32) { m <- x }

func NewMeter() Meter { return make(meter) }

func Log(values ...any) { queue <- "" }

var Beep func()

type Mixer struct{ voices atomic.Int32 }

func (m *Mixer) Count() { m.voices.Add(1) }
func (m *Mixer) Mix()   { queue <- "" }
