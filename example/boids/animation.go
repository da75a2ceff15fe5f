package main

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"math"
	"os"

	"github.com/ecsgen/ecsgen/example/boids/sim"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

const (
	width, height    = 560, 360
	zoom             = 2.4 // pixels to a unit, at the depth of the origin
	cameraZ          = 300
	framesPerPicture = 3
)

// The palette has a ramp of shades for each school, and then the marks' colours.
// A pixel is a shade lighter for each boid on it.
const (
	shades        = 8
	targetColor   = 1 + sim.Schools*shades
	obstacleColor = targetColor + 1
)

var palette = func() color.Palette {
	p := color.Palette{color.RGBA{6, 14, 30, 255}}
	for _, base := range [sim.Schools]color.RGBA{{20, 110, 170, 255}, {180, 90, 20, 255}} {
		for shade := range shades {
			lighten := func(c uint8) uint8 { return c + uint8(int(255-c)*shade/(shades+1)) }
			p = append(p, color.RGBA{lighten(base.R), lighten(base.G), lighten(base.B), 255})
		}
	}
	return append(p, color.RGBA{90, 255, 120, 255}, color.RGBA{255, 60, 70, 255})
}()

// An animation collects pictures of a world, seen along the Z axis.
type animation struct{ gif gif.GIF }

func (a *animation) addFrame(w *ecs.World) {
	img := image.NewPaletted(image.Rect(0, 0, width, height), palette)
	for b := range sim.NewBoidsQuery(w).All() {
		x, y := project(sim.Vec(b.Position))
		shade := 0
		if old := int(img.ColorIndexAt(x, y)); old > 0 {
			shade = min((old-1)%shades+1, shades-1)
		}
		img.SetColorIndex(x, y, uint8(1+b.School.ID*shades+shade))
	}
	marks := ecs.Resource[sim.Landmarks](w)
	for _, at := range marks.Targets {
		disc(img, at, 4, targetColor)
	}
	for _, at := range marks.Obstacles {
		disc(img, at, 9, obstacleColor)
	}
	a.gif.Image = append(a.gif.Image, img)
	a.gif.Delay = append(a.gif.Delay, 100*framesPerPicture/frameRate) // in hundredths of a second
}

func (a *animation) save(path string) error {
	var data bytes.Buffer
	if err := gif.EncodeAll(&data, &a.gif); err != nil {
		return err
	}
	return os.WriteFile(path, data.Bytes(), 0o666)
}

func project(v sim.Vec) (x, y int) {
	scale := float64(zoom * cameraZ / (cameraZ - v.Z))
	return width/2 + int(math.Floor(float64(v.X)*scale)), height/2 - int(math.Floor(float64(v.Y)*scale))
}

func disc(img *image.Paletted, at sim.Vec, radius int, colorIndex uint8) {
	x, y := project(at)
	for dy := -radius; dy <= radius; dy++ {
		for dx := -radius; dx <= radius; dx++ {
			if dx*dx+dy*dy <= radius*radius {
				img.SetColorIndex(x+dx, y+dy, colorIndex)
			}
		}
	}
}
