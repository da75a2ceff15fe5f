package docs

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

const module = "github.com/ecsgen/ecsgen"

// A block is a fenced block of a page.
type block struct {
	info, text string
	line       int
}

var fence = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$")

func blocksOf(page string) []block {
	var all []block
	for _, m := range fence.FindAllStringSubmatchIndex(page, -1) {
		all = append(all, block{page[m[2]:m[3]], page[m[4]:m[5]], strings.Count(page[:m[4]], "\n") + 1})
	}
	return all
}

var packageClause = regexp.MustCompile(`(?m)^package \w+$`)

func (b block) isFile() bool { return packageClause.MatchString(b.text) }

func parse(decls string) (*ast.File, error) {
	return parser.ParseFile(token.NewFileSet(), "", "package page\n"+decls, parser.ParseComments)
}

// declarations returns a snippet as declarations, with the positions of its page.
// A paragraph that is not one is taken for statements, and "…" for an empty body.
func (b block) declarations(page string) string {
	var decls, statements strings.Builder
	pending, line := "", b.line
	for paragraph := range strings.SplitAfterSeq(strings.ReplaceAll(b.text, "{ … }", "{}"), "\n\n") {
		pending += paragraph
		if strings.Count(pending, "{")+strings.Count(pending, "(") > strings.Count(pending, "}")+strings.Count(pending, ")") {
			continue
		}
		to := &decls
		if _, err := parse(pending); err != nil || strings.HasPrefix(pending, "var ") {
			to = &statements
		}
		fmt.Fprintf(to, "\n//line %s:%d\n\n%s", page, line-1, pending)
		pending, line = "", line+strings.Count(pending, "\n")
	}
	if statements.Len() > 0 {
		fmt.Fprintf(&decls, "\nfunc _() error {\nif w != nil {\n%s\n}\nreturn nil\n}\n", used(statements.String()))
	}
	return decls.String()
}

var definition = regexp.MustCompile(`(?m)^([\w, ]+) := .*[^{(,]$`)

// used returns statements with a use of each variable that they define.
func used(statements string) string {
	return definition.ReplaceAllStringFunc(statements, func(line string) string {
		code, _, _ := strings.Cut(line, " //")
		if strings.HasSuffix(code, "{") || strings.HasPrefix(code, "for ") || strings.HasPrefix(code, "if ") {
			return line
		}
		for name := range strings.SplitSeq(definition.FindStringSubmatch(line)[1], ", ") {
			if name != "_" {
				code += "; _ = " + name
			}
		}
		return code
	})
}

// without returns the declarations of context whose names the page does not declare.
func without(context string, page *ast.File) string {
	var kept []string
	for paragraph := range strings.SplitSeq(context, "\n\n") {
		f, err := parse(paragraph)
		if err != nil || !slices.ContainsFunc(declared(f), func(name string) bool { return slices.Contains(declared(page), name) }) {
			kept = append(kept, paragraph)
		}
	}
	return strings.Join(kept, "\n\n")
}

func declared(f *ast.File) (names []string) {
	for _, d := range f.Decls {
		switch d := d.(type) {
		case *ast.FuncDecl:
			names = append(names, d.Name.Name)
		case *ast.GenDecl:
			if spec, ok := d.Specs[0].(*ast.TypeSpec); ok {
				names = append(names, spec.Name.Name)
			}
		}
	}
	return names
}

var importable = strings.Fields("bytes cmp errors fmt io log maps math net/http os slices strings time " +
	"@ecs @job @arena @request @strhash @num @spatial @transform @save @inspect")

// file returns declarations as a file that imports what they mention.
func file(decls string) (string, error) {
	f, err := parse(decls)
	if err != nil {
		return "", err
	}
	mentioned := map[string]bool{}
	for n := range ast.Preorder(f) {
		if sel, ok := n.(*ast.SelectorExpr); ok {
			if id, ok := sel.X.(*ast.Ident); ok {
				mentioned[id.Name] = true
			}
		}
	}
	head := "package page\n\n"
	for _, path := range importable {
		path = strings.Replace(path, "@", module+"/runtime/", 1)
		if mentioned[path[strings.LastIndex(path, "/")+1:]] {
			head += fmt.Sprintf("import %q\n", path)
		}
	}
	return head + "\n" + decls, nil
}
