package rules

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/testing/systest"
)

const apiRecord = "testdata/api.txt"

var record = flag.Bool("record", false, "rewrite "+apiRecord+" from the code, for a release")

// The record has one line for each promise, so additions pass and all else fails.
func TestReleasedAPIIsKept(t *testing.T) {
	present := slices.Concat(goAPI(t), cAPI(read(t, "../../../cmd/libflaybench/flaybench.h")))
	if slices.Sort(present); *record {
		if err := os.WriteFile(apiRecord, []byte(strings.Join(present, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for promise := range strings.SplitSeq(strings.TrimSpace(read(t, apiRecord)), "\n") {
		if _, kept := slices.BinarySearch(present, promise); !kept {
			t.Errorf("removed or changed: %s", promise)
		}
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// goAPI describes every package that another module can import.
func goAPI(t *testing.T) (lines []string) {
	t.Helper()
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(strings.TrimSpace(systest.Run(t, "go", "list", "-export", "-f", "{{.Export}}", path)))
	})
	for _, p := range packagesIn(t, "sim", "presets", "shaders", "ui") {
		if strings.Contains(p.ImportPath+"/", "/internal/") {
			continue
		}
		imported, err := compiled.Import(p.ImportPath)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range imported.Scope().Names() {
			if object := imported.Scope().Lookup(name); object.Exported() {
				for _, line := range describe(object) {
					lines = append(lines, p.name()+": "+line)
				}
			}
		}
	}
	return lines
}

func describe(object types.Object) (lines []string) {
	name := object.Name()
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s %s = %s", name, spell(object.Type()), object.Val().ExactString())}
	case *types.Var:
		return []string{fmt.Sprintf("var %s %s", name, spell(object.Type()))}
	case *types.Func:
		return []string{fmt.Sprintf("func %s%s", name, parameters(object.Signature()))}
	}
	t := object.Type()
	if fields, ok := t.Underlying().(*types.Struct); ok {
		lines = append(lines, "type "+name+" struct")
		for field := range fields.Fields() {
			if field.Exported() {
				lines = append(lines, fmt.Sprintf("field %s.%s %s", name, field.Name(), spell(field.Type())))
			}
		}
	} else {
		lines = append(lines, "type "+name+" "+spell(t.Underlying()))
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if f := method.Obj().(*types.Func); f.Exported() {
			receiver := "*" + name
			if types.NewMethodSet(t).Lookup(f.Pkg(), f.Name()) != nil {
				receiver = name
			}
			lines = append(lines, fmt.Sprintf("func (%s) %s%s", receiver, f.Name(), parameters(f.Signature())))
		}
	}
	return lines
}

func spell(t types.Type) string {
	if signature, ok := t.(*types.Signature); ok {
		return "func" + parameters(signature)
	}
	return types.TypeString(t, (*types.Package).Name)
}

// parameters leaves out their names, which callers don't depend on.
func parameters(signature *types.Signature) string {
	list := func(tuple *types.Tuple) (kinds []string) {
		for variable := range tuple.Variables() {
			kinds = append(kinds, spell(variable.Type()))
		}
		return kinds
	}
	in := list(signature.Params())
	if signature.Variadic() {
		in[len(in)-1] = "..." + strings.TrimPrefix(in[len(in)-1], "[]")
	}
	return strings.TrimSuffix(fmt.Sprintf("(%s) (%s)", strings.Join(in, ", "), strings.Join(list(signature.Results()), ", ")), " ()")
}

var (
	notDeclarations = regexp.MustCompile(`(?s)/\*.*?\*/|#ifdef __cplusplus.*?#endif|#[^\n]*`)
	declaration     = regexp.MustCompile(`(?:[^;{]|\{[^}]*\})+;`)
	enumerator      = regexp.MustCompile(`\w+ = \d+`)
)

// cAPI takes a struct whole, since a further field would change its size.
func cAPI(header string) (lines []string) {
	for _, found := range declaration.FindAllString(notDeclarations.ReplaceAllString(header, " "), -1) {
		promises := []string{strings.Join(strings.Fields(found), " ")}
		if strings.HasPrefix(promises[0], "enum") {
			promises = enumerator.FindAllString(promises[0], -1)
		}
		for _, promise := range promises {
			lines = append(lines, "flaybench.h: "+promise)
		}
	}
	return lines
}
