package analysis

import (
	"go/ast"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/ecsgen/ecsgen/internal/model"
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
)

// Fingerprint reports output that was made from other source, as "ecsgen check" does by
// making it again. It is apart from [Analyzer], which editors run after every edit.
var Fingerprint = &analysis.Analyzer{
	Name:     "ecsfingerprint",
	Doc:      "report ecsgen output that is older than its source",
	Requires: []*analysis.Analyzer{factsAnalyzer},
	Run: catching(func(pass *analysis.Pass) (any, error) {
		// After a finding go generate would fail, or has been asked for already.
		if len(pass.ResultOf[factsAnalyzer].([]finding)) == 0 {
			checkFingerprint(pass)
		}
		return nil, nil
	}),
}

func checkFingerprint(pass *analysis.Pass) {
	for _, f := range pass.Files {
		name := pass.Fset.Position(f.Package).Filename
		if !strings.HasPrefix(filepath.Base(name), strings.TrimSuffix(ecsimpl.FingerprintFile, "go")) || !model.IsOutput(f) {
			continue
		}
		for n := range ast.Preorder(f) {
			if key, value := keyedString(n); key == "Fingerprint" && (ecsimpl.Sources{}).Changed(filepath.Dir(name), value, func(string) bool { return true }) {
				pass.ReportRangef(n, "the generated code of package %s is out of date with its source, or that of a package which it imports; run go generate", pass.Pkg.Name())
			}
		}
	}
}

// keyedString returns the parts of an element such as Key: "value", or nothing.
func keyedString(n ast.Node) (key, value string) {
	if element, ok := n.(*ast.KeyValueExpr); ok {
		name, _ := element.Key.(*ast.Ident)
		if literal, ok := element.Value.(*ast.BasicLit); ok && name != nil {
			value, _ = strconv.Unquote(literal.Value) // a number gives ""
			return name.Name, value
		}
	}
	return "", ""
}
