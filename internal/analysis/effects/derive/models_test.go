package derive

import (
	"go/types"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

var loadModelled = sync.OnceValues(newSource)

// modelled returns the source of the standard packages that have models.
func modelled(t *testing.T) *Source {
	s, err := loadModelled()
	require.NoError(t, err)
	return s
}

// parseName is the inverse of spell.
func parseName(text string) ir.Name {
	slash := strings.LastIndexByte(text, '/') + 1
	pkg, ident, _ := strings.Cut(text[slash:], ".")
	return ir.Name{Pkg: text[:slash] + pkg, Ident: ident}
}

func spell(name ir.Name) string { return name.Pkg + "." + name.Ident }

// replacing returns [library.Find], but with m for the model of one name.
func replacing(name ir.Name, m library.Model) func(ir.Name) (library.Model, bool) {
	return func(other ir.Name) (library.Model, bool) {
		if other == name {
			return m, true
		}
		return library.Find(other)
	}
}

// An auditor compares models with the source, and notes which exceptions that takes.
type auditor struct {
	*Source
	needed map[string]bool // functions, each with its exception's reason
}

// unexplained returns the facts of fn that neither m nor an exception accounts for.
func (a auditor) unexplained(fn *types.Func, m library.Model) []string {
	name := ir.FuncName(fn)
	return slices.DeleteFunc(a.Observe(fn).Beyond(a.ObserveModel(fn, replacing(name, m))), func(fact string) bool {
		if variable, ok := strings.CutPrefix(fact, "assigns variable "); ok && guarded[variable] != "" {
			return true
		}
		for _, e := range exceptions {
			if slices.Contains(e.names(), name) && regexp.MustCompile("^("+e.facts+")$").MatchString(fact) {
				a.needed[spell(name)+": "+e.reason] = true
				return true
			}
		}
		return false
	})
}

func TestModelsCoverTheSource(t *testing.T) {
	a := auditor{modelled(t), map[string]bool{}}
	compared := 0
	for _, name := range library.Names() {
		if fn := a.Func(name); fn != nil {
			m, _ := library.Find(name)
			assert.Empty(t, a.unexplained(fn, m), "the model of %s, %q, leaves this out", spell(name), m)
			compared++
		} else if library.IsStandard(name.Pkg) {
			owner, _, _ := strings.Cut(name.Ident, ".")
			assert.True(t, standIns[name.Pkg+"."+owner] != nil || slices.Contains(returnedOnly, name.Pkg+"."+owner), "%s is compared with nothing", spell(name))
		}
	}
	t.Logf("compared %d functions", compared)

	for standIn, concrete := range standIns {
		unused := slices.DeleteFunc(library.Names(), func(name ir.Name) bool { return !strings.HasPrefix(spell(name), standIn+".") })
		for _, text := range concrete {
			name := parseName(text)
			for m := range a.load(name.Pkg).Pkg.Scope().Lookup(name.Ident).Type().(*types.Named).Methods() {
				if member := parseName(standIn).Member(m.Name()); m.Exported() {
					model, ok := library.Find(member)
					if assert.True(t, ok, "%s has no model, though %s is a method", spell(member), m.FullName()) {
						assert.Empty(t, a.unexplained(m, model), "the model of %s leaves this out of %s", spell(member), m.FullName())
					}
					unused = slices.DeleteFunc(unused, func(name ir.Name) bool { return name == member })
				}
			}
		}
		assert.Empty(t, unused, "none of %s has these methods", concrete)
	}

	var listed []string
	for _, e := range exceptions {
		for _, name := range e.names() {
			listed = append(listed, spell(name)+": "+e.reason)
		}
	}
	assert.Empty(t, slices.DeleteFunc(listed, func(key string) bool { return a.needed[key] }), "these exceptions are not needed")
}

func TestWrongModelsAreCaught(t *testing.T) {
	a := auditor{modelled(t), map[string]bool{}}
	for _, c := range []struct {
		name  string
		model library.Model
		want  string
	}{
		{"io.WriteString", "a.Write(fresh())", "calls a.WriteString"},
		{"io.Copy", "p = fresh(); b.Read(p); a.Write(p)", "calls a.ReadFrom"},
		{"io.Copy", "p = fresh(); b.Read(p); a.Write(p)", "calls b.WriteTo"},
		{"io.ReadFull", "a.Read(fresh())", "a.Read:a is b"},
		{"io.ReadAll", "r = fresh(); a.Read(r)", "r2 reaches a.Read:r2"},
		{"bytes.NewReader", "r = fresh()", "r*.s is a"},
		{"bytes.NewReader", "r = fresh(v{buf: a})", "r*.s is a"},
		{"bytes.Reader.Reset", "write(a)", "keeps b in a.s"},
		{"bytes.Buffer.WriteByte", "write(a)", "assigns a.buf"},
		{"bytes.TrimSpace", "r = fresh(a)", "r is a"},
		{"bytes.Lines", "r = func(y) { x = a; y(fresh()) }", "r:a:a is a"},
		{"container/ring.Ring.Len", library.Pure, "assigns a"},
		{"strings.Builder.WriteByte", "write(a, a.buf)", "keeps a in a.addr"},
		{"slices.Reverse", "atomic(a)", "assigns a"},
		{"slices.IndexFunc", "b()", "b:a is a*"},
		{"sync/atomic.Int32.Add", library.Pure, "writes a"},
		{"fmt.Sprint", library.Pure, "calls a*.String"},
		{"hash/fnv.New32", `r = hidden("error", nil)`, "assigns r.Sum:a"},
		{"image.RGBA.SubImage", `r = hidden("image.Image", fresh())`, "r reaches a.Pix"},
		{"regexp.Regexp.Longest", library.Pure, "assigns a"},
		{"log.SetOutput", library.Pure, "keeps a in variable log.std"},
		{"os.File.Read", "write(b)", "b escapes to syscall.Read"},
	} {
		assert.Contains(t, a.unexplained(a.Func(parseName(c.name)), c.model), c.want, c.name)
	}
}

func TestLeavesNameRealFunctions(t *testing.T) {
	s := modelled(t)
	for name, m := range leaves {
		assert.NoError(t, m.Compile().Check(), spell(name))
		_, public := library.Find(name)
		assert.True(t, public || s.Func(name) != nil, spell(name))
	}
	for path, idents := range casts {
		for _, ident := range idents {
			assert.NotNil(t, s.Func(ir.Name{Pkg: path, Ident: ident}), "%s.%s", path, ident)
		}
	}
}

// The formatters are leaves, and find methods by asserting to interfaces.
func TestFormattersCallOnlyTheListedMethods(t *testing.T) {
	s := modelled(t)
	for _, c := range []struct {
		formatter ir.Formatter
		path      string
		files     []string
		others    string // methods of the package's own values, and of writers
	}{
		{ir.Fmt, "fmt", []string{"print.go", "format.go"}, "Flag Precision Width Write"},
		{ir.JSON, "encoding/json", []string{"encode.go"}, "Error"},
		{ir.Slog, "log/slog", []string{"handler.go", "json_handler.go", "text_handler.go", "value.go"}, "Level Write"},
	} {
		if c.formatter == ir.JSON && s.Func(ir.Name{Pkg: c.path, Ident: "encodeState.marshal"}) == nil {
			continue // from Go 1.27 it has a test of its own
		}
		pkg := s.Summary(c.path).Open()
		called := map[string]bool{}
		for _, f := range pkg.Funcs {
			for _, o := range f.Ops {
				if o.Code == ir.OpInvoke && slices.Contains(c.files, filepath.Base(pkg.Files[o.At.File-1])) && !s.isReflectMethod(o.Name.Ident) {
					called[o.Name.Ident] = true
				}
			}
		}
		assert.NotEmpty(t, called, c.path)
		assert.Subset(t, append(strings.Fields(c.others), library.FormatMethods[c.formatter]...), slices.Collect(maps.Keys(called)), c.path)
	}
}

func (s *Source) isReflectMethod(ident string) bool {
	return len(signaturesIn(s.load("reflect").Pkg.Scope().Lookup("Type").Type().Underlying().(*types.Interface), ident)) > 0
}
