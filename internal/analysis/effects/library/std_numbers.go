package library

const (
	globalRandom = `varies("uses the global random numbers")`
	// A Rand changes its source, which may be the user's own.
	drawsRandom = "write(a); try(a.source).Uint64(); r = fresh()"
	drawsOld    = `write(a); try(a.source).Int63(); r = fresh()`
)

// A hash is an interface that holds a pointer to its state.
const makesHash Model = `r = hidden("hash.Hash", fresh())`

var stdNumbers = table{
	"math":       {"*": Pure},
	"math/bits":  {"*": Pure},
	"math/cmplx": {"*": Pure},
	"math/rand/v2": {
		"*":                 globalRandom + "; r = fresh()",
		"Shuffle":           globalRandom + "; b()",
		"NewChaCha8 NewPCG": makes,
		"New":               "r = fresh(v{source: a})",
		"NewZipf":           "r = fresh(v{source: a.source})",
		"Rand.* Zipf.*":     drawsRandom,
		"Rand.Shuffle":      drawsRandom + "; c()",
		"ChaCha8.* PCG.*":   writesA,
		"ChaCha8.Read":      "write(a, b)",

		"ChaCha8.MarshalBinary PCG.MarshalBinary": makes,
		"ChaCha8.AppendBinary PCG.AppendBinary":   appendsB,
	},
	"math/rand": {
		"*":             globalRandom + "; r = fresh()",
		"Shuffle":       globalRandom + "; b()",
		"Read":          globalRandom + "; write(a)",
		"NewSource":     `r = hidden("math/rand.Source", fresh())`,
		"Source.*":      writesA,
		"New":           "r = fresh(v{source: a})",
		"NewZipf":       "r = fresh(v{source: a.source})",
		"Rand.* Zipf.*": drawsOld,
		"Rand.Shuffle":  drawsOld + "; c()",
		"Rand.Read":     drawsOld + "; write(b)",
	},
	"encoding/binary": {
		"Size Uvarint Varint bigEndian.* littleEndian.* nativeEndian.*": Pure,

		"PutUvarint PutVarint Encode":       writesA,
		"Append AppendUvarint AppendVarint": appendsA,
		"Decode":                            "write(unbox(c))",
		"Read":                              "a.Read(fresh()); write(unbox(c))",
		"Write":                             "a.Write(fresh())",
		"ReadUvarint ReadVarint":            "a.ReadByte()",

		`bigEndian.PutUint16 bigEndian.PutUint32 bigEndian.PutUint64
		littleEndian.PutUint16 littleEndian.PutUint32 littleEndian.PutUint64`: "write(b)",
		`bigEndian.AppendUint16 bigEndian.AppendUint32 bigEndian.AppendUint64
		littleEndian.AppendUint16 littleEndian.AppendUint32 littleEndian.AppendUint64`: appendsB,
	},
	"hash": {
		"Hash.*":                Pure,
		"Hash.Reset Hash.Write": writesA,
		"Hash.Sum":              appendsB,
	},
	"hash/adler32": {"Checksum": Pure, "New": makesHash},
	"hash/crc32":   {"Checksum ChecksumIEEE Update": Pure, "MakeTable": makes, "New NewIEEE": makesHash},
	"hash/crc64":   {"Checksum Update": Pure, "MakeTable": makes, "New": makesHash},
	"hash/fnv":     {"*": makesHash},
	"hash/maphash": {
		"Bytes Comparable String Hash.BlockSize Hash.Size": Pure,

		"MakeSeed":        `varies("makes a random seed")`,
		"WriteComparable": writesA,
		"Hash.*":          `write(a); varies("may make a random seed")`,
		"Hash.Sum":        "write(a); " + appendsB,
	},
	"crypto/md5":    {"Sum": Pure, "New": makesHash},
	"crypto/sha1":   {"Sum": Pure, "New": makesHash},
	"crypto/sha256": {"Sum224 Sum256": Pure, "New New224": makesHash},
}

var stdImages = table{
	"image": {
		"Pt Rect Point.* Rectangle.*": Pure,

		"NewAlpha NewAlpha16 NewCMYK NewGray NewGray16 NewNRGBA NewNRGBA64 NewRGBA NewRGBA64":   "r = fresh(v{Pix: fresh()})",
		"Alpha.* Alpha16.* CMYK.* Gray.* Gray16.* NRGBA.* NRGBA64.* Paletted.* RGBA.* RGBA64.*": "x = *a.Pix",

		"NewPaletted": "r = fresh(v{Pix: fresh(), Palette: b})",
		"NewUniform":  "r = fresh(v{C: a})",

		`Alpha.Set Alpha16.Set CMYK.Set Gray.Set Gray16.Set NRGBA.Set NRGBA64.Set Paletted.Set RGBA.Set RGBA64.Set`: "write(a.Pix); d.RGBA()",
		`Alpha.SetAlpha Alpha.SetRGBA64 Alpha16.SetAlpha16 Alpha16.SetRGBA64 CMYK.SetCMYK CMYK.SetRGBA64 Gray.SetGray
		Gray.SetRGBA64 Gray16.SetGray16 Gray16.SetRGBA64 NRGBA.SetNRGBA NRGBA.SetRGBA64 NRGBA64.SetNRGBA64 NRGBA64.SetRGBA64
		Paletted.SetColorIndex Paletted.SetRGBA64 RGBA.SetRGBA RGBA.SetRGBA64 RGBA64.SetRGBA64`: "write(a.Pix)",
		`Alpha.SubImage Alpha16.SubImage CMYK.SubImage Gray.SubImage Gray16.SubImage NRGBA.SubImage NRGBA64.SubImage
		Paletted.SubImage RGBA.SubImage RGBA64.SubImage`: `r = hidden("image.Image", fresh(v{Pix: a.Pix}))`,
		"Image.At Image.Bounds Image.ColorModel": "x = *a.Pix",
	},
	"image/color": {
		"*":                             Pure,
		"ModelFunc":                     `r = hidden("image/color.Model", a)`,
		"Model.Convert":                 "r = a(b)",
		"Palette.Convert Palette.Index": "b.RGBA(); r = *a",
	},
	"image/draw": {
		"Draw":     "a.Set(nil, nil, c.At())",
		"DrawMask": "a.Set(nil, nil, c.At() | e.At())",
	},
}
