// Package standard has systems, harmless and not, that reach the standard library's source and leaves.
package standard

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ed25519"
	"crypto/hmac"
	crand "crypto/rand"
	"crypto/sha256"
	"crypto/sha512"
	"crypto/subtle"
	"embed"
	"encoding/base32"
	"encoding/base64"
	"encoding/csv"
	"encoding/gob"
	"encoding/json"
	"encoding/pem"
	"encoding/xml"
	"expvar"
	"fmt"
	"hash"
	"html"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"index/suffixarray"
	"io"
	"io/fs"
	"log/slog"
	"math/big"
	"mime"
	"net"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime/pprof"
	"runtime/trace"
	"strings"
	"text/scanner"
	"text/tabwriter"
	"text/template"
	"time"
	"weak"
)

//ecs:component
type Peer struct {
	Name    string
	Addr    netip.AddrPort
	Token   [32]byte
	Seen    time.Time
	Timeout time.Duration
	Tags    []string
	Gold    *big.Int
	Extra   map[string]any
}

//ecs:resource transient
type Out struct {
	Bytes   []byte
	Buf     bytes.Buffer
	W       *bufio.Writer
	CSV     *csv.Writer
	JSON    *json.Encoder
	Gzip    *gzip.Writer
	Tar     *tar.Writer
	Zip     *zip.Writer
	Table   *tabwriter.Writer
	Hash    hash.Hash
	R       *bufio.Reader
	Lines   *bufio.Scanner
	Decoder *json.Decoder
	Total   big.Int
	Form    *template.Template
}

//ecs:resource transient
type Env struct {
	Ctx    context.Context
	Data   []byte
	Price  *big.Int
	Rate   *big.Rat
	Key    ed25519.PrivateKey
	Public ed25519.PublicKey
	Seal   cipher.AEAD
	Files  fs.FS
	Conn   net.Conn
	Image  *image.RGBA
	Index  *suffixarray.Index
	Site   *url.URL
	Form   *template.Template
	Any    any
}

var (
	assets embed.FS
	ticks  = expvar.NewInt("ticks")
	word   = regexp.MustCompile(`\w+`)
	line   = template.Must(template.New("").Funcs(template.FuncMap{"up": strings.ToUpper}).Parse("{{up .Name}}"))
)

//ecs:system
func Decode(p *Peer, e Env, o *Out) {
	json.Unmarshal(e.Data, p)
	xml.Unmarshal(e.Data, p)
	gob.NewDecoder(bytes.NewReader(e.Data)).Decode(p)
	o.Decoder.Decode(p)
	var v any
	json.Unmarshal(e.Data, &v)
	v.(map[string]any)["seen"] = true
	block, _ := pem.Decode(e.Data)
	o.Bytes, _ = base32.StdEncoding.DecodeString(block.Type)
	records, _ := csv.NewReader(bytes.NewReader(e.Data)).ReadAll()
	p.Tags = records[0]
}

//ecs:system
func Encode(p Peer, o *Out) {
	o.JSON.Encode(p)
	gob.NewEncoder(&o.Buf).Encode(p)
	xml.NewEncoder(o.W).Encode(p)
	o.CSV.Write(p.Tags)
	o.CSV.Flush()
	csv.NewWriter(io.Discard).WriteAll([][]string{p.Tags})
	fmt.Fprintln(o.W, p.Name)
	fmt.Fprintln(o.Table, p.Name)
	base64.NewEncoder(base64.URLEncoding, &o.Buf).Write(p.Token[:])
	line.Execute(o.W, p)
}

//ecs:system
func Read(p *Peer, o *Out) {
	p.Name, _ = o.R.ReadString('\n')
	for o.Lines.Scan() {
		p.Name = o.Lines.Text()
	}
	fmt.Fscan(o.R, &p.Name)
	var s scanner.Scanner
	s.Init(strings.NewReader(p.Name))
	s.Scan()
}

//ecs:system
func Compress(e Env, o *Out) {
	o.Gzip.Write(e.Data)
	w, _ := flate.NewWriter(&o.Buf, 1)
	w.Write(e.Data)
	w.Close()
	z := zlib.NewWriter(&o.Buf)
	z.Write(e.Data)
	r, _ := gzip.NewReader(bytes.NewReader(e.Data))
	o.Bytes, _ = io.ReadAll(r)
}

//ecs:system
func Tar(e Env, o *Out) {
	t := tar.NewWriter(&o.Buf)
	t.WriteHeader(&tar.Header{Name: "a"})
	t.Write(e.Data)
	o.Tar.Write(e.Data)
	tar.NewReader(bytes.NewReader(e.Data)).Next()
}

//ecs:system
func Zip(e Env, o *Out) {
	z := zip.NewWriter(&o.Buf)
	w, _ := z.Create("a")
	w.Write(e.Data)
	z.Close()
	o.Zip.Create("b")
	r, _ := zip.NewReader(bytes.NewReader(e.Data), 1)
	f, _ := r.File[0].Open()
	o.Bytes, _ = io.ReadAll(f)
}

//ecs:system
func Pictures(e Env, o *Out) {
	png.Encode(&o.Buf, e.Image)
	gif.Encode(io.Discard, e.Image, nil)
	jpeg.Encode(&o.Buf, e.Image, nil)
	m, _ := png.Decode(bytes.NewReader(e.Data))
	m.At(0, 0).RGBA()
	m, _, _ = image.Decode(bytes.NewReader(e.Data))
	m.Bounds()
}

//ecs:system
func Count(p *Peer, e Env, o *Out) {
	p.Gold.Mul(e.Price, e.Price).Add(p.Gold, big.NewInt(1))
	o.Total.Exp(p.Gold, e.Price, e.Rate.Denom())
	p.Name = new(big.Rat).Inv(e.Rate).FloatString(2) + e.Price.String()
}

//ecs:system
func Secrets(p *Peer, e Env, o *Out) {
	crand.Read(p.Token[:])
	io.ReadFull(crand.Reader, p.Token[:])
	mac := hmac.New(sha256.New, e.Data)
	mac.Write(e.Data)
	hmac.Equal(mac.Sum(nil), e.Data)
	sha512.Sum512(e.Data)
	subtle.XORBytes(p.Token[:], e.Data, e.Data)
	o.Hash.Write(e.Data)
	o.Bytes = e.Seal.Seal(o.Bytes[:0], e.Data, e.Data, nil)
	block, _ := aes.NewCipher(e.Data)
	gcm, _ := cipher.NewGCM(block)
	gcm.Open(nil, e.Data, e.Data, e.Data)
	cipher.NewCTR(block, e.Data).XORKeyStream(p.Token[:], e.Data)
}

//ecs:system
func Signatures(e Env) { ed25519.Verify(e.Public, e.Data, ed25519.Sign(e.Key, e.Data)) }

//ecs:system
func Names(p *Peer, e Env) {
	p.Addr, _ = netip.ParseAddrPort(p.Addr.String())
	p.Name = e.Site.JoinPath("a").Query().Encode() + html.UnescapeString(p.Name) + net.ParseIP(p.Name).String()
	p.Name, _, _ = mime.ParseMediaType(mime.TypeByExtension(p.Name))
	p.Tags = word.FindAllString(string(word.ReplaceAll(word.Find(e.Data), nil)), -1)
	regexp.MustCompilePOSIX(p.Name).FindAllSubmatchIndex(e.Data, 1)
	e.Index.Lookup(e.Data, 1)
}

//ecs:system
func Files(p *Peer, e Env) {
	fs.ReadFile(e.Files, p.Name)
	fs.WalkDir(assets, ".", func(path string, d fs.DirEntry, _ error) error { p.Name = d.Name(); return nil })
	filepath.Glob(p.Name)
	filepath.WalkDir(".", func(string, fs.DirEntry, error) error { return nil })
	f, _ := os.Create(p.Name)
	defer f.Close()
	w := bufio.NewWriter(f)
	w.Write(e.Data)
	w.Flush()
	e.Conn.Write(e.Data)
}

type key struct{}

//ecs:system
func Observe(p Peer, e Env) error {
	ctx, cancel := context.WithTimeout(context.WithValue(e.Ctx, key{}, 1), time.Second)
	defer cancel()
	defer trace.StartRegion(ctx, "peer").End()
	pprof.Do(ctx, pprof.Labels("a", "b"), func(ctx context.Context) { ctx.Deadline() })
	slog.InfoContext(ctx, "peer", "value", e.Ctx.Value(key{}))
	slog.NewRecord(p.Seen, slog.LevelInfo, p.Name, 0).Clone()
	ticks.Add(1)
	weak.Make(p.Gold).Value()
	e.Form.Execute(io.Discard, p)
	return e.Ctx.Err()
}

//ecs:system
func Reflect(p Peer, e Env) {
	v := reflect.ValueOf(p)
	for i := range v.NumField() {
		fmt.Println(v.Type().Field(i).Tag.Get("json"), v.Field(i).IsZero(), reflect.DeepEqual(p, e.Any))
	}
}
