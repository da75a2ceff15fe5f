package library

// Each model of package color converts alike, so one stands for them all.
const (
	plainModel   = `hidden("image/color.RGBAModel", nil)`
	paletteModel = `hidden("image/color.Palette", a.Palette)`
)

const (
	readsPixels  = "x = *a.Pix; "
	readsPalette = "(*a.Palette).RGBA(); "
	// drawsImage draws the images x on a.
	drawsImage = `x = a; x.Bounds(); y = x.At(); y.RGBA(); having(x, "RGBA64At").RGBA64At(); a.Set(nil, nil, y); having(a, "SetRGBA64").SetRGBA64()`
)

var stdImages = Table{
	"image": {
		`Pt Rect Point.Add Point.Div Point.Eq Point.In Point.Mod Point.Mul Point.String Point.Sub Rectangle.Add Rectangle.At
		Rectangle.Bounds Rectangle.Canon Rectangle.Dx Rectangle.Dy Rectangle.Empty Rectangle.Eq
		Rectangle.In Rectangle.Inset Rectangle.Intersect Rectangle.Overlaps Rectangle.RGBA64At Rectangle.Size Rectangle.String
		Rectangle.Sub Rectangle.Union`: Pure,

		"NewAlpha NewAlpha16 NewCMYK NewGray NewGray16 NewNRGBA NewNRGBA64 NewRGBA NewRGBA64": "r = fresh(v{Pix: fresh()})",

		`Alpha.AlphaAt Alpha.At Alpha.Bounds Alpha.Opaque Alpha.PixOffset Alpha.RGBA64At Alpha16.Alpha16At Alpha16.At
		Alpha16.Bounds Alpha16.Opaque Alpha16.PixOffset Alpha16.RGBA64At CMYK.At CMYK.Bounds CMYK.CMYKAt CMYK.Opaque
		CMYK.PixOffset CMYK.RGBA64At Gray.At Gray.Bounds Gray.GrayAt Gray.Opaque Gray.PixOffset Gray.RGBA64At Gray16.At
		Gray16.Bounds Gray16.Gray16At Gray16.Opaque Gray16.PixOffset Gray16.RGBA64At NRGBA.At NRGBA.Bounds NRGBA.NRGBAAt
		NRGBA.Opaque NRGBA.PixOffset NRGBA.RGBA64At NRGBA64.At NRGBA64.Bounds NRGBA64.NRGBA64At NRGBA64.Opaque
		NRGBA64.PixOffset NRGBA64.RGBA64At RGBA.At RGBA.Bounds RGBA.Opaque RGBA.PixOffset RGBA.RGBA64At RGBA.RGBAAt RGBA64.At
		RGBA64.Bounds RGBA64.Opaque RGBA64.PixOffset RGBA64.RGBA64At Paletted.Bounds Paletted.ColorIndexAt Paletted.PixOffset`: readsPixels,
		`Alpha.ColorModel Alpha16.ColorModel CMYK.ColorModel Gray.ColorModel Gray16.ColorModel NRGBA.ColorModel
		NRGBA64.ColorModel RGBA.ColorModel RGBA64.ColorModel Rectangle.ColorModel`: "r = " + plainModel,

		"NewPaletted": "r = fresh(v{Pix: fresh(), Palette: b})",
		"NewUniform":  "r = fresh(v{C: a})",

		`Alpha.Set Alpha16.Set CMYK.Set Gray.Set Gray16.Set NRGBA.Set NRGBA64.Set RGBA.Set RGBA64.Set`: "write(a.Pix); d.RGBA()",
		`Alpha.SetAlpha Alpha.SetRGBA64 Alpha16.SetAlpha16 Alpha16.SetRGBA64 CMYK.SetCMYK CMYK.SetRGBA64 Gray.SetGray
		Gray.SetRGBA64 Gray16.SetGray16 Gray16.SetRGBA64 NRGBA.SetNRGBA NRGBA.SetRGBA64 NRGBA64.SetNRGBA64 NRGBA64.SetRGBA64
		Paletted.SetColorIndex RGBA.SetRGBA RGBA.SetRGBA64 RGBA64.SetRGBA64`: "write(a.Pix)",
		`Alpha.SubImage Alpha16.SubImage CMYK.SubImage Gray.SubImage Gray16.SubImage NRGBA.SubImage NRGBA64.SubImage
		RGBA.SubImage RGBA64.SubImage`: `r = hidden("image.Image", fresh(v{Pix: a.Pix}))`,

		"Paletted.At Image.At":              readsPixels + "r = *a.Palette",
		"Paletted.Opaque Paletted.RGBA64At": readsPixels + readsPalette,
		"Paletted.Set":                      readsPalette + "write(a.Pix); d.RGBA()",
		"Paletted.SetRGBA64":                readsPalette + "write(a.Pix)",
		"Paletted.ColorModel":               "r = " + paletteModel,
		"Paletted.SubImage":                 `r = hidden("image.Image", fresh(v{Pix: a.Pix, Palette: a.Palette}))`,
		"Image.Bounds":                      Pure,
		"Image.ColorModel":                  "r = " + plainModel + " | " + paletteModel,
	},
	"image/color": {
		`Alpha.RGBA Alpha16.RGBA CMYK.RGBA CMYKToRGB Gray.RGBA Gray16.RGBA NRGBA.RGBA NRGBA64.RGBA NYCbCrA.RGBA RGBA.RGBA
		RGBA64.RGBA RGBToCMYK RGBToYCbCr YCbCr.RGBA YCbCrToRGB`: Pure,
		`AlphaModel.Convert Alpha16Model.Convert CMYKModel.Convert GrayModel.Convert Gray16Model.Convert NRGBAModel.Convert
		NRGBA64Model.Convert RGBAModel.Convert RGBA64Model.Convert NYCbCrAModel.Convert YCbCrModel.Convert`: "b.RGBA(); r = b",

		"ModelFunc":                     `r = hidden("image/color.Model", a)`,
		"Model.Convert":                 "r = a(b)",
		"Palette.Convert Palette.Index": "b.RGBA(); (*a).RGBA(); r = *a",
	},
	"image/draw": {
		"Draw":     "x = c; " + drawsImage,
		"DrawMask": "x = c | e; " + drawsImage,
	},
}
