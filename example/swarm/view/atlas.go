package view

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// A sprite is a cell of the atlas. A printable ASCII character is its own sprite.
type sprite uint8

const (
	solid sprite = iota
	glow
	bug
	dart
	skull
	ship
	star
	gem
	heart
	bomb
)

const (
	cell       = 48 // the side of a sprite, in texels
	atlasCols  = 16
	fontSize   = 36
	glyphWidth = fontSize * 0.6
)

func (s sprite) corner() image.Point { return image.Pt(int(s)%atlasCols*cell, int(s)/atlasCols*cell) }

// shapes gives each sprite's opacity over the square from -1 to 1. All face right.
var shapes = [...]func(x, y float64) float64{
	solid: func(x, y float64) float64 { return 1 },
	glow:  func(x, y float64) float64 { return math.Pow(max(1-math.Hypot(x, y), 0), 2) },
	bug:   func(x, y float64) float64 { return fill(math.Hypot(x, y)-0.85) * (0.55 + 0.45*disc(x, y, 0.45)) },
	dart:  func(x, y float64) float64 { return arrow(x, y*1.2) },
	skull: func(x, y float64) float64 {
		return fill(math.Hypot(x, y)-0.8-0.1*math.Cos(9*math.Atan2(y, x))) * (1 - 0.85*disc(x-0.3, math.Abs(y)-0.3, 0.18))
	},
	ship: func(x, y float64) float64 { return arrow(x, y) * (1 - 0.7*disc(x, y, 0.17)) },
	star: func(x, y float64) float64 {
		tooth := math.Mod(math.Atan2(y, x)+math.Pi, math.Pi/3) / (math.Pi / 3)
		return fill(math.Hypot(x, y)-0.55-0.38*tooth) * (1 - disc(x, y, 0.2))
	},
	gem: func(x, y float64) float64 { return fill(1.4*math.Abs(x) + math.Abs(y) - 0.9) },
	heart: func(x, y float64) float64 {
		return fill(math.Hypot(x, 1.2*y+0.7*math.Abs(x)-0.25) - 0.8)
	},
	bomb: func(x, y float64) float64 { return max(disc(x, y, 0.45), fill(math.Abs(math.Hypot(x, y)-0.78)-0.1)) },
}

// fill is opaque where a signed distance is negative, with a soft edge.
func fill(distance float64) float64 { return min(max(0.5-distance*8, 0), 1) }

func disc(x, y, radius float64) float64 { return fill(math.Hypot(x, y) - radius) }

func arrow(x, y float64) float64 {
	return fill(max(math.Abs(y)-0.45*(0.9-x), -0.5-0.5*math.Abs(y)-x))
}

// paintAtlas draws every sprite in white, for the vertices to tint.
func paintAtlas() (image.Image, error) {
	atlas := image.NewAlpha(image.Rect(0, 0, atlasCols*cell, 128/atlasCols*cell))
	for s, shape := range shapes {
		at := sprite(s).corner()
		for y := range cell {
			for x := range cell {
				opacity := shape((float64(x)+0.5)*2/cell-1, (float64(y)+0.5)*2/cell-1)
				atlas.SetAlpha(at.X+x, at.Y+y, color.Alpha{A: uint8(255 * opacity)})
			}
		}
	}

	mono, err := opentype.Parse(gomonobold.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(mono, &opentype.FaceOptions{Size: fontSize, DPI: 72})
	if err != nil {
		return nil, err
	}
	pen := font.Drawer{Dst: atlas, Src: image.Opaque, Face: face}
	for s := sprite('!'); s <= '~'; s++ {
		pen.Dot = fixed.P(s.corner().X+13, s.corner().Y+36) // centres a capital
		pen.DrawString(string(rune(s)))
	}
	return atlas, nil
}
