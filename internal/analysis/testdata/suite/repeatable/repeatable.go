// Package repeatable uses the standard library in a deterministic schedule.
//
//ecs:schedule Repeatable deterministic=portable
package repeatable

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/aes"
	"crypto/ed25519"
	"crypto/hmac"
	crand "crypto/rand"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/csv"
	"encoding/json"
	"expvar"
	"html"
	"image"
	"image/png"
	"io"
	"math/big"
	"net/netip"
	"net/url"
	"os"
	"reflect"
	"regexp"
	"time"
)

//ecs:resource transient
type State struct {
	Text  string
	Data  []byte
	Buf   bytes.Buffer
	W     *bufio.Writer
	R     *bufio.Reader
	N     *big.Int
	Ctx   context.Context
	Query url.Values
	When  time.Time
}

var (
	word  = regexp.MustCompile(`\w+`)
	ticks = expvar.NewInt("ticks")
)

//ecs:system
func Steady(s *State) {
	json.Unmarshal(s.Data, &s.Query)
	s.Text = s.Query.Encode() + s.N.Mul(s.N, s.N).String() + html.UnescapeString(s.Text) + netip.MustParseAddr(s.Text).String()
	s.Data = word.ReplaceAll(s.Data, nil)
	s.W.Write(hmac.New(sha256.New, s.Data).Sum(nil))
	sha512.Sum512(s.Data)
	block, _ := aes.NewCipher(s.Data)
	block.Encrypt(s.Data, s.Data)
	ed25519.Verify(s.Data, s.Data, ed25519.Sign(s.Data, s.Data))
	csv.NewWriter(s.W).Write([]string{s.Text})
	gzip.NewWriter(&s.Buf).Write(s.Data)
	png.Encode(&s.Buf, image.NewGray(image.Rect(0, 0, 1, 1)))
	s.Ctx.Value(s.Text)
	s.When, _ = time.Parse(time.DateOnly, s.Text)
	stamp, _ := time.Parse(time.RFC3339, s.Text)
	s.When = stamp.UTC()
}

//ecs:system
func Unsteady(s *State) {
	crand.Read(s.Data)                           // want `random numbers`
	io.ReadFull(crand.Reader, s.Data)            // want `random numbers`
	ed25519.GenerateKey(nil)                     // want `random numbers`
	s.Ctx.Err()                                  // want `asks about a context`
	s.R.ReadByte()                               // want `reads a stream`
	os.Stat(s.Text)                              // want `asks the operating system`
	ticks.Value()                                // want `sync/atomic`
	reflect.ValueOf(s.Query).MapKeys()           // want `ranges over a map`
	s.When, _ = time.Parse(time.RFC3339, s.Text) // want `local time zone`
	stamp, _ := time.Parse(time.RFC1123, s.Text) // want `local time zone`
	s.When = stamp.UTC()
}
