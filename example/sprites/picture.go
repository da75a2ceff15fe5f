package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"

	"github.com/ecsgen/ecsgen/example/sprites/sim"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

const pixelsPerUnit = 8

// picture draws the records: a pixel for each mover, and a square for each obstacle.
func picture(w *ecs.World) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 2*sim.HalfWidth*pixelsPerUnit, 2*sim.HalfHeight*pixelsPerUnit))
	draw.Draw(img, img.Rect, image.Black, image.Point{}, draw.Src)
	for row := range sim.NewRecordsQuery(w).All() {
		r := row.Record
		x, y := int((r.X/sim.Zoom+sim.HalfWidth)*pixelsPerUnit), int((sim.HalfHeight-r.Y/sim.Zoom)*pixelsPerUnit)
		c := color.RGBA{uint8(r.R * 255), uint8(r.G * 255), uint8(r.B * 255), 255}
		img.SetRGBA(x, y, c)
		if r.Scale > sim.Zoom {
			draw.Draw(img, image.Rect(x, y, x, y).Inset(-pixelsPerUnit/2), image.NewUniform(c), image.Point{}, draw.Src)
		}
	}
	return img
}

func writePNG(path string, w *ecs.World) error {
	var b bytes.Buffer
	if err := png.Encode(&b, picture(w)); err != nil {
		return err
	}
	return os.WriteFile(path, b.Bytes(), 0o666)
}
