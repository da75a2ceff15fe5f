package library

const (
	globalRandom = `varies("uses the global random numbers")`
	// A Rand changes its source, which may be the user's own.
	drawsRandom = "write(a); try(a.src).Uint64(); r = fresh()"
	drawsOld    = "write(a); try(a.src).Int63(); r = fresh()"
)

// A hash is an interface that holds a pointer to its state.
const (
	makesHash      Model = `r = hidden("hash.Hash", fresh())`
	makesTableHash Model = `r = hidden("hash.Hash", fresh(v{tab: a}))`
)

// These pass numbers through the byte order b, to the memory p or from it.
const (
	encodes = "b.PutUint16(p); b.PutUint32(p); b.PutUint64(p); "
	decodes = "b.Uint16(p); b.Uint32(p); b.Uint64(p); write(unbox(c), elements(c)); "
)

var stdNumbers = Table{
	"math": {`Abs Acos Acosh Asin Asinh Atan Atan2 Atanh Cbrt Ceil Copysign Cos Cosh Dim Erf Erfc Erfcinv Erfinv Exp Exp2 Expm1 FMA
		Float32bits Float32frombits Float64bits Float64frombits Floor Frexp Gamma Hypot Ilogb Inf IsInf IsNaN J0 J1 Jn Ldexp
		Lgamma Log Log10 Log1p Log2 Logb Max Min Mod Modf NaN Nextafter Nextafter32 Pow Pow10 Remainder Round RoundToEven
		Signbit Sin Sincos Sinh Sqrt Tan Tanh Trunc Y0 Y1 Yn`: Pure},
	"math/bits": {`Add Add32 Add64 Div Div32 Div64 LeadingZeros LeadingZeros16 LeadingZeros32 LeadingZeros64 LeadingZeros8 Len Len16
		Len32 Len64 Len8 Mul Mul32 Mul64 OnesCount OnesCount16 OnesCount32 OnesCount64 OnesCount8 Rem Rem32 Rem64 Reverse
		Reverse16 Reverse32 Reverse64 Reverse8 ReverseBytes ReverseBytes16 ReverseBytes32 ReverseBytes64 RotateLeft
		RotateLeft16 RotateLeft32 RotateLeft64 RotateLeft8 Sub Sub32 Sub64 TrailingZeros TrailingZeros16 TrailingZeros32
		TrailingZeros64 TrailingZeros8`: Pure},
	"math/cmplx": {`Abs Acos Acosh Asin Asinh Atan Atanh Conj Cos Cosh Cot Exp Inf IsInf IsNaN Log Log10 NaN Phase Polar Pow Rect Sin Sinh
		Sqrt Tan Tanh`: Pure},
	"math/rand/v2": {
		`ExpFloat64 Float32 Float64 Int Int32 Int32N Int64 Int64N IntN N NormFloat64 Perm Uint Uint32 Uint32N Uint64 Uint64N
		UintN`: globalRandom + "; r = fresh()",
		"Shuffle":           globalRandom + "; b()",
		"NewChaCha8 NewPCG": makes,
		"New":               "r = fresh(v{src: a})",
		"NewZipf":           "r = fresh(v{r: a})",
		"Zipf.Uint64":       "write(a.r); try(a.r.src).Uint64()",
		`Rand.ExpFloat64 Rand.Float32 Rand.Float64 Rand.Int Rand.Int32 Rand.Int32N Rand.Int64 Rand.Int64N Rand.IntN
		Rand.NormFloat64 Rand.Perm Rand.Uint Rand.Uint32 Rand.Uint32N Rand.Uint64 Rand.Uint64N Rand.UintN`: drawsRandom,
		"Rand.Shuffle": drawsRandom + "; c()",
		"ChaCha8.Seed ChaCha8.Uint64 ChaCha8.UnmarshalBinary PCG.Seed PCG.Uint64 PCG.UnmarshalBinary": writesA,
		"ChaCha8.Read": "write(a, b)",

		"ChaCha8.MarshalBinary PCG.MarshalBinary": makes,
		"ChaCha8.AppendBinary PCG.AppendBinary":   appendsB,
	},
	"math/rand": {
		"ExpFloat64 Float32 Float64 Int Int31 Int31n Int63 Int63n Intn NormFloat64 Perm Seed Uint32 Uint64": globalRandom + "; r = fresh()",
		"Shuffle":                                globalRandom + "; b()",
		"Read":                                   globalRandom + "; write(a)",
		"NewSource":                              `r = hidden("math/rand.Source", fresh())`,
		"Source.Int63 Source.Seed Source.Uint64": writesA,
		"New":                                    `r = fresh(v{src: a, s64: having(a, "Uint64")})`,
		"NewZipf":                                "r = fresh(v{r: a})",
		"Zipf.Uint64":                            "write(a.r); try(a.r.src).Int63()",
		`Rand.ExpFloat64 Rand.Float32 Rand.Float64 Rand.Int Rand.Int31 Rand.Int31n Rand.Int63 Rand.Int63n Rand.Intn
		Rand.NormFloat64 Rand.Perm Rand.Uint32`: drawsOld,
		"Rand.Uint64":  drawsOld + "; try(a.s64).Uint64()",
		"Rand.Seed":    "write(a, unbox(a.src)); try(a.src).Seed()",
		"Rand.Shuffle": drawsOld + "; c()",
		"Rand.Read":    drawsOld + "; write(b, unbox(a.src))",
	},
	"encoding/binary": {
		`Size Uvarint Varint bigEndian.Uint16 bigEndian.Uint32 bigEndian.Uint64 bigEndian.String bigEndian.GoString
		littleEndian.Uint16 littleEndian.Uint32 littleEndian.Uint64 littleEndian.String littleEndian.GoString
		nativeEndian.String nativeEndian.GoString`: Pure,

		"PutUvarint PutVarint":       writesA,
		"AppendUvarint AppendVarint": appendsA,
		"Encode":                     "p = a; " + encodes + writesA,
		"Append":                     "p = a | fresh(); " + encodes + appendsA,
		"Write":                      "p = fresh(); " + encodes + "n, r = a.Write(p | unbox(c))",
		"Decode":                     "p = a; " + decodes,
		"Read":                       "p = fresh(); " + decodes + "n, r = a.Read(p)",
		"ReadUvarint ReadVarint":     "n, r2 = a.ReadByte()",

		`bigEndian.PutUint16 bigEndian.PutUint32 bigEndian.PutUint64
		littleEndian.PutUint16 littleEndian.PutUint32 littleEndian.PutUint64`: "write(b)",
		`bigEndian.AppendUint16 bigEndian.AppendUint32 bigEndian.AppendUint64
		littleEndian.AppendUint16 littleEndian.AppendUint32 littleEndian.AppendUint64`: appendsB,
	},
	"hash": {
		"Hash.BlockSize Hash.Size Hash.Sum32 Hash.Sum64":  Pure,
		"Hash.Reset Hash.UnmarshalBinary Hash.Write":      writesA,
		"Hash.AppendBinary Hash.ConstantTimeSum Hash.Sum": appendsB,
		"Hash.MarshalBinary":                              makes,
		"Hash.Clone":                                      `r = hidden("hash.Hash", fresh(*a))`,
	},
	"hash/adler32": {"Checksum": Pure, "New": makesHash},
	"hash/crc32":   {"Checksum ChecksumIEEE Update": Pure, "MakeTable": makes, "New": makesTableHash, "NewIEEE": makesHash},
	"hash/crc64":   {"Checksum Update": Pure, "MakeTable": makes, "New": makesTableHash},
	"hash/fnv":     {"New128 New128a New32 New32a New64 New64a": makesHash},
	"hash/maphash": {
		"Bytes Comparable String Hash.BlockSize Hash.Size": Pure,

		"MakeSeed":        `varies("makes a random seed")`,
		"WriteComparable": writesA,
		"Hash.Clone":      `write(a); varies("may make a random seed"); r = hidden("hash/maphash.Hash", fresh())`,

		"Hash.Reset Hash.Seed Hash.SetSeed Hash.Sum64 Hash.Write Hash.WriteByte Hash.WriteString": `write(a); varies("may make a random seed")`,
		"Hash.Sum": "write(a); " + appendsB,
	},
	"crypto/md5":    {"Sum": Pure, "New": makesHash},
	"crypto/sha1":   {"Sum": Pure, "New": makesHash},
	"crypto/sha256": {"Sum224 Sum256": Pure, "New New224": makesHash},
}
