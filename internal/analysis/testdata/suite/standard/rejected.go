package standard

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/hmac"
	crand "crypto/rand"
	"crypto/sha256"
	"encoding/csv"
	"encoding/gob"
	"encoding/json"
	"encoding/xml"
	"flag"
	"fmt"
	"io"
	"log"
	"math/big"
	"net/url"
	"os"
	"reflect"
	"strings"
)

//ecs:system
func ThroughReadOnly(o Out, e Env, p Peer) {
	o.W.WriteString("x")                                // want `writes memory behind Out`
	o.CSV.Flush()                                       // want `writes memory behind Out`
	o.JSON.Encode(1)                                    // want `writes memory behind Out`
	o.Gzip.Write(nil)                                   // want `writes memory behind Out`
	o.Hash.Write(nil)                                   // want `writes memory behind Out`
	o.Lines.Scan()                                      // want `writes memory behind Out`
	o.Decoder.More()                                    // want `writes memory behind Out`
	e.Form.Parse("x")                                   // want `writes memory behind Env`
	e.Price.Neg(e.Price)                                // want `writes memory behind Env`
	e.Rate.Num().SetInt64(1)                            // want `writes memory behind Env`
	new(big.Int).QuoRem(p.Gold, p.Gold, e.Price)        // want `writes memory behind Env`
	e.Seal.Seal(e.Data[:0], nil, nil, nil)              // want `writes memory behind Env`
	crand.Read(e.Data)                                  // want `writes memory behind Env`
	hmac.New(sha256.New, nil).Sum(e.Data[:0])           // want `writes memory behind Env`
	bufio.NewReader(strings.NewReader("")).Read(e.Data) // want `writes memory behind Env`
	e.Conn.Read(e.Data)                                 // want `writes memory behind Env`
	e.Site.UnmarshalBinary(nil)                         // want `writes memory behind Env`
}

//ecs:system
func ShallowCopies(e Env, p Peer) {
	price, peer := *e.Price, p
	price.Add(&price, &price)  // want `writes memory behind Env`
	json.Unmarshal(nil, &peer) // want `writes memory behind Peer`
}

var (
	output   = bufio.NewWriter(os.Stdout)
	sheet    = csv.NewWriter(os.Stdout)
	digest   = sha256.New()
	one      = big.NewInt(1)
	input    = json.NewDecoder(os.Stdin)
	settings struct{ Query url.Values }
	calls    int
)

//ecs:system
func ThroughVariables(p Peer) {
	fmt.Fprint(output, p.Name)     // want `package variable output`
	sheet.Write(p.Tags)            // want `package variable sheet`
	digest.Reset()                 // want `package variable digest`
	one.Add(one, p.Gold)           // want `package variable one`
	input.Decode(new(int))         // want `package variable input`
	line.New("other").Parse("")    // want `package variable line`
	json.Unmarshal(nil, &settings) // want `package variable settings`
	flag.Bool("v", false, "")      // want `calls flag.Bool, which`
	log.SetOutput(io.Discard)      // want `redirects a logger`
}

//ecs:system
func IntoReadOnly(p Peer, e Env) {
	json.Unmarshal(e.Data, &p)                    // want `writes Peer, which it declares read-only`
	xml.Unmarshal(e.Data, &p.Name)                // want `writes Peer, which it declares read-only`
	gob.NewDecoder(nil).Decode(e.Price)           // want `writes memory behind Env`
	json.Unmarshal(nil, &struct{ A any }{e.Site}) // want `writes memory behind Env`
	json.Unmarshal(nil, e.Any)                    // want `calls json.Unmarshal, which`
	reflect.ValueOf(e.Site).Elem().SetZero()      // want `calls reflect.Value.SetZero`
}

//ecs:system exclusive
func IntoReadOnlyAlone(p Peer) {
	json.Unmarshal(nil, &p) // want `writes Peer, which it declares read-only`
}

type (
	counted   struct{}
	scribbler struct{}
	mutable   struct{ n *int }
)

func (*counted) UnmarshalJSON([]byte) error     { calls++; return nil }
func (counted) GobEncode() ([]byte, error)      { calls++; return nil, nil }
func (*scribbler) UnmarshalText(b []byte) error { b[0] = 0; return nil }
func (m mutable) Next() int                     { *m.n++; return *m.n }

//ecs:system
func OwnMethods(e Env) {
	json.Unmarshal(e.Data, new(map[string][]*counted)) // want `writes package variable calls`
	json.Unmarshal(e.Data, new(scribbler))             // want `writes memory behind Env`
	gob.NewEncoder(io.Discard).Encode([]counted{})     // want `writes package variable calls`
	line.Execute(io.Discard, []mutable{{&calls}})      // want `writes package variable calls`
}

//ecs:system
func Kept(p *Peer, o *Out, e Env) {
	o.Gzip = gzip.NewWriter(bytes.NewBuffer(p.Token[:]))                 // want `keeps a pointer into Peer in Out`
	context.WithValue(e.Ctx, key{}, e.Data).Value(key{}).([]byte)[0] = 1 // want `writes memory behind Env`
	e.Ctx.Value(key{}).(*Peer).Name = ""                                 // want `writes memory behind Env`
}
