package nonfinite

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// noNumbers matches the types of parameter that hold no float of the caller's.
var noNumbers = regexp.MustCompile(
	`^(\.\.\.|\[\]|\*)*(string|byte|int|bool|func.*|context.Context|bridge.Key|` +
		`(\w+\.)?(Mesh|Canvas|Recording|Actor|Target|Handle|Scene|List))$`)

func TestEveryFunctionAndReceiverIsListed(t *testing.T) {
	listed := map[string]bool{}
	for _, function := range functions {
		listed[filepath.Base(runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name())] = true
	}
	for _, fresh := range receivers() {
		value, _ := fresh()
		listed[strings.TrimPrefix(value.Type().String(), "*")] = true
	}
	for _, pattern := range []string{"../../*.go", "../../*/*.go", "../../../presets/*.go", "../../../presets/*/*.go"} {
		for _, path := range must(filepath.Glob(pattern)) {
			if strings.HasSuffix(path, "_test.go") {
				continue
			}
			for _, name := range takersOfNumbers(must(parser.ParseFile(token.NewFileSet(), path, nil, 0))) {
				if !listed[name] {
					t.Errorf("%s is not tried: add it to functions or makers", name)
					listed[name] = true
				}
			}
		}
	}
}

// takersOfNumbers names the exported functions, and receivers of exported methods, that may be given a float.
func takersOfNumbers(file *ast.File) (names []string) {
	mayHoldNumber := func(parameter *ast.Field) bool { return !noNumbers.MatchString(types.ExprString(parameter.Type)) }
	for _, declaration := range file.Decls {
		f, ok := declaration.(*ast.FuncDecl)
		if !ok || !f.Name.IsExported() || !slices.ContainsFunc(f.Type.Params.List, mayHoldNumber) {
			continue
		}
		name := f.Name.Name
		if f.Recv != nil {
			name = strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*")
		}
		if ast.IsExported(name) {
			names = append(names, file.Name.Name+"."+name)
		}
	}
	return names
}

func TestNoTwoValuesOfAnEnumShareAName(t *testing.T) {
	reached := map[reflect.Type]bool{}
	for _, fresh := range receivers() {
		value, _ := fresh()
		reach(value.Type(), reached)
	}
	var enums []string
	for enum := range reached {
		if enum.Kind() != reflect.Uint8 || !enum.Implements(reflect.TypeFor[fmt.Stringer]()) {
			continue
		}
		enums = append(enums, enum.String())
		names := map[string]bool{}
		for number := range 256 {
			names[reflect.ValueOf(number).Convert(enum).Interface().(fmt.Stringer).String()] = true
		}
		if len(names) < 256 {
			t.Errorf("%v gives invalid values a valid name", enum)
		}
	}
	for _, known := range []string{"tissue.Layer", "tissue.Region", "flay.Shape", "mesh.Kind", "sim.EventKind", "script.Type"} {
		if !slices.Contains(enums, known) {
			t.Errorf("the search missed %s", known)
		}
	}
}

// reach adds a type, and all that its fields and methods lead to.
func reach(t reflect.Type, reached map[reflect.Type]bool) {
	if reached[t] || t.PkgPath() != "" && !ours(t) {
		return
	}
	reached[t] = true
	for method := range t.Methods() {
		reach(method.Type, reached)
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		reach(t.Elem(), reached)
	case reflect.Struct:
		for field := range t.Fields() {
			reach(field.Type, reached)
		}
	case reflect.Func:
		for _, other := range slices.Concat(slices.Collect(t.Ins()), slices.Collect(t.Outs())) {
			reach(other, reached)
		}
	}
}
