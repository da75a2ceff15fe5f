package library

import (
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// A value that was made before the system ran has no type that the solver can see. Where it is of
// one of these standard types, it is taken to do what the type's documentation asks, and what any
// of the program's own types or funcs does that could be one.

// Stream is the contract of a reader or writer that a standard value holds, as a bufio.Writer does.
var Stream = ir.Name{Ident: "stream"}

// contracts gives, for an interface or func type, the hidden type or the function that has its models.
var contracts = func() map[ir.Name]ir.Name {
	all := map[ir.Name]ir.Name{}
	for pkg, groups := range map[string][]string{
		"bufio":         {"SplitFunc"},
		"context":       {"Context", "CancelFunc CancelCauseFunc"},
		"crypto/cipher": {"AEAD", "Block", "BlockMode", "Stream"},
		"hash":          {"Hash Hash32 Hash64 Cloner"},
		"io/fs":         {"FS GlobFS ReadDirFS ReadFileFS ReadLinkFS StatFS SubFS", "File ReadDirFile", "FileInfo", "DirEntry"},
		"net":           {"Addr", "Conn PacketConn"},
		"reflect":       {"Type"},
	} {
		for _, group := range groups {
			idents := strings.Fields(group)
			for _, ident := range idents {
				all[ir.Name{Pkg: pkg, Ident: ident}] = ir.Name{Pkg: pkg, Ident: idents[0]}
			}
		}
	}
	return all
}()

// ContractOf returns the contract of an interface or func type.
func ContractOf(t ir.Name) (ir.Name, bool) {
	contract, ok := contracts[t]
	return contract, ok
}

// ContractOfFunc returns that of a func which the library hands out, and which keeps to it
// even in a variable of type func(). Package context names no func types but those that cancel.
func ContractOfFunc(d ir.Dynamic) (ir.Name, bool) {
	return ir.Name{Pkg: "context", Ident: "CancelFunc"}, d.Declarer == "context" && d.Signature != nil
}

// MethodsBeside returns, sorted, those that a type must have for the library to call the given one under a contract.
func MethodsBeside(contract ir.Name, method string) []string {
	methods := []string{method}
	switch {
	case contract.Pkg == "context":
		methods = []string{"Deadline", "Done", "Err", "Value"}
	case method == "Close" || method == "Flush" || method == "ReadFrom" || strings.HasPrefix(method, "Write") && method != "WriteTo":
		methods = append(methods, "Write")
	default:
		methods = append(methods, "Read")
	}
	return slices.Compact(slices.Sorted(slices.Values(methods)))
}

const (
	asksContext  = `varies("asks about a context"); `
	readsStream  = `varies("reads a stream that may come from a file or the network"); write(a); `
	asksFiles    = `varies("asks a file system"); `
	readsNetwork = `varies("reads from the network"); write(b)`
	netAddress   = `varies("asks the operating system"); r = hidden("net.Addr", nil)`
)

var contractModels = Table{
	"": {
		"stream.Close stream.Flush stream.Write stream.WriteAt stream.WriteByte stream.WriteRune stream.WriteString": writesA,
		"stream.ReadByte stream.ReadRune stream.Seek stream.Token stream.UnreadByte stream.UnreadRune":               readsStream,

		"stream.Read stream.ReadAt": readsStream + "write(b)",
		"stream.Reset":              "a.r = b",
		"stream.ReadFrom":           "write(a); n, r2 = b.Read(fresh())",
		"stream.WriteTo":            readsStream + "n, r2 = b.Write(fresh())",
	},
	"bufio": {"SplitFunc": "r2 = a"},
	"context": {
		"CancelFunc":       Pure,
		"Context.Deadline": asksContext + `field(a, "parent").Deadline()`,
		"Context.Done":     asksContext + `r = fresh() | field(a, "parent").Done()`,
		"Context.Err":      asksContext + `r = field(a, "parent").Err()`,
		"Context.Value":    contextValue,
	},
	"crypto/cipher": {
		"AEAD.NonceSize AEAD.Overhead Block.BlockSize BlockMode.BlockSize": Pure,

		"AEAD.Open AEAD.Seal":                       appendsB,
		"Block.Decrypt Block.Encrypt":               "write(b)",
		"BlockMode.CryptBlocks Stream.XORKeyStream": "write(a, b)",
	},
	"io/fs": {
		"FS.Open":                         asksFiles + `r = hidden("io/fs.File", fresh())`,
		"FS.Glob FS.ReadFile FS.ReadLink": asksFiles + makes,
		"FS.Lstat FS.Stat File.Stat":      asksFiles + `r = hidden("io/fs.FileInfo", nil)`,
		"FS.ReadDir":                      asksFiles + `r = fresh(hidden("io/fs.DirEntry", nil))`,
		"FS.Sub":                          `r = hidden("io/fs.FS", nil)`,
		"File.Close":                      writesA,
		"File.Seek":                       asksFiles + writesA,
		"File.Read File.ReadAt":           asksFiles + "write(a, b)",
		"File.ReadDir":                    asksFiles + `write(a); r = fresh(hidden("io/fs.DirEntry", nil))`,
		"DirEntry.Info":                   `r = hidden("io/fs.FileInfo", nil)`,

		"DirEntry.IsDir DirEntry.Name DirEntry.Type FileInfo.IsDir FileInfo.ModTime FileInfo.Mode FileInfo.Name FileInfo.Size FileInfo.Sys": Pure,
	},
	"net": {
		"Addr.Network Addr.String Conn.Close Conn.SetDeadline Conn.SetReadDeadline Conn.SetWriteDeadline Conn.Write Conn.WriteTo": Pure,

		"Conn.Read":                      readsNetwork,
		"Conn.ReadFrom":                  readsNetwork + `; r2 = hidden("net.Addr", nil)`,
		"Conn.LocalAddr Conn.RemoteAddr": netAddress,
	},
}

const contextValue = `r = field(a, "val") | field(a, "parent").Value(b)`
