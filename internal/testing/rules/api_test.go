package rules

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"iter"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/testing/systest"
)

const apiRecord = "testdata/api.txt"

var record = flag.Bool("record", false, "add the code's new promises to "+apiRecord)

// The record has one line for each promise, so additions pass and all else fails.
func TestReleasedAPIIsKept(t *testing.T) {
	present := slices.Concat(
		goAPI(t),
		cAPI(read(t, headerPath)),
		shaderAPI("flaybench.glsl", read(t, "../../../shaders/flaybench.glsl")),
		shaderAPI("flaybench.hlsl", read(t, "../../../shaders/flaybench.hlsl")),
	)
	checkRecord(t, apiRecord, present)
}

func checkRecord(t *testing.T, path string, present []string) {
	t.Helper()
	promises := strings.FieldsFunc(read(t, path), func(r rune) bool { return r == '\n' })
	for _, promise := range broken(promises, present) {
		t.Errorf("removed or changed: %s", promise)
	}
	if *record && !t.Failed() {
		all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(promises, present))))
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func broken(promises, present []string) []string {
	return slices.DeleteFunc(slices.Clone(promises), func(promise string) bool { return slices.Contains(present, promise) })
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// publicPackages yields every package that another module can import, by its path in this one.
func publicPackages(t *testing.T) iter.Seq2[string, *types.Package] {
	t.Helper()
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(strings.TrimSpace(systest.Run(t, "go", "list", "-export", "-f", "{{.Export}}", path)))
	})
	return func(yield func(string, *types.Package) bool) {
		for _, p := range packagesIn(t, "sim", "presets", "shaders", "ui") {
			if isInternal(p.ImportPath) {
				continue
			}
			imported, err := compiled.Import(p.ImportPath)
			if err != nil {
				t.Fatal(err)
			}
			if !yield(p.name(), imported) {
				return
			}
		}
	}
}

func isInternal(path string) bool { return strings.Contains(path+"/", "/internal/") }

// isBridge reports a function that no other module can call, and which is so no promise.
func isBridge(object types.Object) bool {
	f, ok := object.(*types.Func)
	return ok && f.Name() == "Internal" && strings.HasPrefix(parameters(f.Signature()), "(bridge.Key)")
}

func isPromise(object types.Object) bool { return object.Exported() && !isBridge(object) }

func goAPI(t *testing.T) (lines []string) {
	t.Helper()
	for path, p := range publicPackages(t) {
		lines = append(lines, packageAPI(path, p)...)
	}
	return lines
}

func packageAPI(path string, p *types.Package) (lines []string) {
	for _, name := range p.Scope().Names() {
		if isPromise(p.Scope().Lookup(name)) {
			for _, line := range describe(p.Scope().Lookup(name)) {
				lines = append(lines, path+": "+line)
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
		if types.Comparable(t) {
			lines = append(lines, "type "+name+" is comparable")
		}
		for field := range fields.Fields() {
			if field.Exported() {
				lines = append(lines, fmt.Sprintf("field %s.%s %s", name, field.Name(), spell(field.Type())))
			}
		}
	} else {
		lines = append(lines, "type "+name+" "+spell(t.Underlying()))
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if f := method.Obj().(*types.Func); isPromise(f) {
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
