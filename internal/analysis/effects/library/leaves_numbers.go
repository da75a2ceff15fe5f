package library

// The numbers of math/big reuse each other's words in ways that only the order of statements
// keeps apart. Each sets its receiver, and only reads its operands.
const (
	setsInt   = "write(x, x.abs); x.abs |= fresh(); "
	setsFloat = "write(x, x.mant); x.mant |= fresh(); "
	setsRat   = `write(x, field(x.a, "abs"), field(x.b, "abs")); x.a |= v{abs: fresh()}; x.b |= v{abs: fresh()}; `
	newInt    = "fresh(v{abs: fresh()})"
	newFloat  = "fresh(v{mant: fresh()})"
	newRat    = "fresh(v{a: v{abs: fresh()}, b: v{abs: fresh()}})"
	// Signing reads random numbers from a, or else from the system.
	signs = systemRandom + "a.Read(fresh()); r = fresh()"
)

var numberLeaves = Table{
	"math/big": {
		"NewFloat ParseFloat": "r = " + newFloat,
		"NewInt":              "r = " + newInt,
		"NewRat":              "r = " + newRat,

		`Jacobi Int.Bit Int.BitLen Int.Bytes Int.Cmp Int.CmpAbs Int.Float64 Int.GobEncode Int.Int64 Int.IsInt64 Int.IsUint64 Int.MarshalJSON
		Int.MarshalText Int.ProbablyPrime Int.Sign Int.String Int.Text Int.TrailingZeroBits Int.Uint64`: "x = *a.abs | *b.abs; r = fresh()",
		`Int.Abs Int.Add Int.And Int.AndNot Int.Binomial Int.Div Int.Exp Int.GobDecode Int.Lsh Int.Mod Int.ModInverse Int.ModSqrt Int.Mul
		Int.MulRange Int.Neg Int.Not Int.Or Int.Quo Int.Rem Int.Rsh Int.Set Int.SetBit Int.SetBytes Int.SetInt64 Int.SetString Int.SetUint64
		Int.Sqrt Int.Sub Int.UnmarshalJSON Int.UnmarshalText Int.Xor`: "x = a; " + setsInt + "y = *b.abs | *c.abs | *d.abs; r = a",
		"Int.DivMod Int.QuoRem": "x = a | d; " + setsInt + "y = *b.abs | *c.abs; r = a; r2 = d",
		"Int.GCD":               "x = a | b | c; " + setsInt + "y = *d.abs | *e.abs; r = a",
		"Int.Rand":              "x = a; " + setsInt + `call("math/rand", "Rand.Uint32", b); y = *c.abs; r = a`,
		"Int.Bits":              "r = a.abs",
		"Int.SetBits":           "a.abs = b; r = a",
		"Int.FillBytes":         "x = *a.abs; write(b); r = b",

		`Rat.Cmp Rat.Float32 Rat.Float64 Rat.FloatPrec Rat.FloatString Rat.GobEncode Rat.IsInt Rat.MarshalText Rat.RatString Rat.Sign
		Rat.String`: "y = a | b; " + readsRat + "r = fresh()",
		`Rat.Abs Rat.Add Rat.GobDecode Rat.Inv Rat.Mul Rat.Neg Rat.Quo Rat.Set Rat.SetFloat64 Rat.SetFrac64 Rat.SetInt64 Rat.SetString
		Rat.SetUint64 Rat.Sub Rat.UnmarshalText`: "x = a; " + setsRat + "y = b | c; " + readsRat + "r = a",
		"Rat.SetFrac Rat.SetInt": "x = a; " + setsRat + "y = *b.abs | *c.abs; r = a",

		`Float.Acc Float.Cmp Float.Float32 Float.Float64 Float.GobEncode Float.Int64 Float.IsInf Float.IsInt Float.MarshalText Float.MinPrec
		Float.Mode Float.Prec Float.Sign Float.Signbit Float.String Float.Text Float.Uint64`: "x = *a.mant | *b.mant; r = fresh()",
		`Float.Abs Float.Add Float.Copy Float.GobDecode Float.Mul Float.Neg Float.Parse Float.Quo Float.Set Float.SetFloat64 Float.SetInf
		Float.SetInt64 Float.SetMantExp Float.SetMode Float.SetPrec Float.SetString Float.SetUint64 Float.Sqrt Float.Sub
		Float.UnmarshalText`: "x = a; " + setsFloat + "y = *b.mant | *c.mant; r = a",
		"Float.SetInt":  "x = a; " + setsFloat + "y = *b.abs; r = a",
		"Float.SetRat":  "x = a; " + setsFloat + "y = b; " + readsRat + "r = a",
		"Float.Int":     "x = b; " + setsInt + "y = *a.mant; r = b | " + newInt,
		"Float.Rat":     "x = b; " + setsRat + "y = *a.mant; r = b | " + newRat,
		"Float.MantExp": "x = b; " + setsFloat + "y = *a.mant",

		"Float.Append Float.AppendText Int.Append Int.AppendText Rat.AppendText": appendsB,
		"Float.Format Int.Format": "b.Write(fresh())",
	},
	"crypto":                      {"Hash.New": makesHash},
	"crypto/internal/fips140hash": {"Unwrap": "r = a"},
	// It keeps what its func returns for as long as the key lives, and shares that between goroutines.
	"crypto/internal/fips140cache": {"Cache.Get": "r, r2 = c(); d(r)"},
	"crypto/internal/rand":         {"Reader.Read": systemRandom + "write(b)"},
	// These work on big numbers, through a curve or a key that caches what it has computed.
	"crypto/ecdsa": {
		"Verify VerifyASN1": Pure,
		"SignASN1":          signs,
		"Sign":              systemRandom + "a.Read(fresh()); r = " + newInt + "; r2 = " + newInt,
	},
	"crypto/rsa": {
		"VerifyPKCS1v15 VerifyPSS": Pure,
		"SignPKCS1v15 SignPSS":     signs,
	},
}

const readsRat = `z = *field(y.a, "abs") | *field(y.b, "abs"); `
