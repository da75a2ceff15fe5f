package library

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"log/slog"
	"math/rand"

	. "suite/game"
	"suite/util/label"
)

//ecs:component
type Caption struct {
	Title, Subtitle, Footer fmt.Stringer
	Sign                    label.Sign
	Attr                    slog.Attr
}

func NewCaption() Caption {
	return Caption{Title: &label.Cached{}, Subtitle: &label.Locked{}, Footer: label.Reflected{}}
}

var ErrFailed error = label.Failure{}

//ecs:system
func PrintedFromAnotherPackage(c Caption) {
	fmt.Print(c.Title)              // want `writes memory behind Caption`
	_ = c.Sign.Inscription.String() // want `writes memory behind Caption`
	fmt.Print(ErrFailed)            // want `writes package variable label.failures`
	fmt.Print(c.Subtitle, c.Footer)
}

//ecs:system
func KeptByAttribute(p *Pos, c *Caption) {
	c.Attr = slog.Any("at", p) // want `keeps a pointer into game.Pos`
	c.Attr = slog.Any("at", *p)
}

type stamp struct{ n int }

func (s *stamp) MarshalJSON() ([]byte, error) { s.n++; return nil, nil }

//ecs:component
type Letter struct{ Stamps [2]stamp }

//ecs:system readonly=l
func MarshalledField(l *Letter) {
	json.Marshal(l) // want `writes Letter`
	json.Marshal(*l)
}

type lazyImage struct{ image.Rectangle }

func (l lazyImage) Bounds() image.Rectangle { calls++; return l.Rectangle }

//ecs:resource
type Canvas struct {
	Pixels  *image.RGBA
	Indexed *image.Paletted
}

//ecs:system
func Drawn(c *Canvas) {
	draw.Draw(c.Pixels, c.Pixels.Rect, lazyImage{}, image.Point{}, draw.Src) // want `writes package variable calls`
	draw.Draw(c.Indexed, c.Pixels.Rect, c.Pixels.SubImage(c.Pixels.Rect), image.Point{}, draw.Src)
	c.Pixels.Set(0, 0, c.Pixels.ColorModel().Convert(c.Indexed.At(0, 0)))
}

//ecs:system
func Recoloured(c Canvas) {
	c.Indexed.ColorModel().(color.Palette)[0] = color.Black // want `writes memory behind Canvas`
}

type source struct{}

func (source) Int63() int64   { return 4 }
func (source) Seed(int64)     {}
func (source) Uint64() uint64 { calls++; return 4 }

//ecs:system
func OwnSource(l *Life) {
	r := rand.New(source{})
	*l = Life(r.Intn(6))
	*l = Life(r.Uint64()) // want `writes package variable calls`
}
