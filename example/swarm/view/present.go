package view

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
)

// Screen is the engine's side of drawing.
//
//ecs:resource transient
type Screen struct {
	Image *ebiten.Image // set it before each app.Draw

	atlas   *ebiten.Image
	indices []uint32
}

// Present draws the whole picture in one call. It is exclusive because it calls the engine.
//
//ecs:system phase=draw exclusive
func (c Canvas) Present(s *Screen) error {
	if s.atlas == nil {
		atlas, err := paintAtlas()
		if err != nil {
			return err
		}
		s.atlas = ebiten.NewImageFromImage(atlas)
	}
	quads := len(c.vertices) / 4
	for q := len(s.indices) / 6; q < quads; q++ {
		v := uint32(4 * q)
		s.indices = append(s.indices, v, v+1, v+2, v+1, v+3, v+2)
	}
	s.Image.Fill(color.RGBA{R: 10, G: 13, B: 23, A: 255})
	s.Image.DrawTriangles32(c.vertices, s.indices[:6*quads], s.atlas,
		&ebiten.DrawTrianglesOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true})
	return nil
}
