package num_test

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"testing"

	"github.com/ecsgen/ecsgen/runtime/num"
)

// This file is also built for other platforms. It does without testify, which would have net/http compiled for each.

// frozen has a digest of each function's results, for float32 and float64.
// Replays and peers depend on these bits: mend the code, never this table.
var frozen = map[string][2]string{
	"Acos":  {"779f40b21601b24f", "370ebf6a280392ff"},
	"Asin":  {"9217d972b634de85", "6fbf9664220b311a"},
	"Atan":  {"ec665e70ddd293e7", "205128fab121815e"},
	"Atan2": {"047dbf162228dd54", "ff4b9283a61f3fab"},
	"Cos":   {"e0df2851149d7633", "4c19e8b0cb972ee3"},
	"Exp":   {"a5e3d6914cb3cdd7", "c536efde62c17687"},
	"Exp2":  {"a637035a71437f8c", "6ae24486c30e44f8"},
	"Hypot": {"97b33dd9c2cf3e7e", "0e2e670506d6afd7"},
	"Log":   {"076ab43308cfc005", "0a8a00e99cd40142"},
	"Log2":  {"6d91f6dc2627d246", "d241fe5a2c3de35a"},
	"Mod":   {"6cff5d7cdfce151d", "31a46ce9e931ee2f"},
	"Pow":   {"333348ab253694f6", "6347cb1681067bb3"},
	"Sin":   {"64ab09cd07b9c55b", "7aeae9254f78a96e"},
	"Tan":   {"1c16694f5c0ee385", "c93fbdb4327825cf"},
	"Tanh":  {"bf0057dd827b8b1f", "23bd0d2b8b387ab4"},
}

func bits[F float](x F) uint64 { return math.Float64bits(float64(x)) }

func digest[F float](fn function[F]) string {
	var results []byte
	fn.each(100_000, func(x, y F) { results = binary.LittleEndian.AppendUint64(results, bits(fn.num(x, y))) })
	return fmt.Sprintf("%.8x", sha256.Sum256(results))
}

func TestBitsAreFrozen(t *testing.T) {
	got := map[string][2]string{}
	narrow := functions[float32]()
	for i, wide := range functions[float64]() {
		got[wide.name] = [2]string{digest(narrow[i]), digest(wide)}
	}
	if !maps.Equal(frozen, got) {
		t.Errorf("got %v,\nwant %v", got, frozen)
	}
}

func TestSincosIsSinAndCos(t *testing.T) {
	t.Run("float32", testSincos[float32])
	t.Run("float64", testSincos[float64])
}

func testSincos[F float](t *testing.T) {
	function[F]{hard: func(s *sampler[F]) (x, y F) { return s.angle(), 0 }}.each(20_000, func(x, _ F) {
		if sin, cos := num.Sincos(x); bits(sin) != bits(num.Sin(x)) || bits(cos) != bits(num.Cos(x)) {
			t.Fatalf("Sincos(%v) is %v, %v, but Sin and Cos are %v, %v", x, sin, cos, num.Sin(x), num.Cos(x))
		}
	})
}
