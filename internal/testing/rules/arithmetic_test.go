package rules

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/flaybench/flaybench/internal/testing/systest"
)

// exactMath matches the members of package math that IEEE 754 defines to the bit.
var exactMath = regexp.MustCompile(`^(Sqrt2?|Floor|Ceil|Trunc|Round|RoundToEven|Abs|Copysign|Signbit|Mod|Modf|Frexp|Ldexp|Nextafter(32)?|` +
	`Float(32|64)(from)?bits|Inf|IsInf|NaN|IsNaN|Pi|Ln2|Log2E|(Max|Min|SmallestNonzero)\w+)$`)

// drawing only reads the simulation, and no digest depends on it.
const drawing = "sim/draw"

func TestSimulationUsesNoClockGeneratorOrPlatformMaths(t *testing.T) {
	files := token.NewFileSet()
	for _, p := range packagesIn(t, "sim", "internal/kernel") {
		if within(p.name(), drawing) {
			continue
		}
		if i := slices.IndexFunc(p.Imports, func(path string) bool { return within(path, "time", "math/rand", "crypto/rand") }); i >= 0 {
			t.Errorf("%s imports %s", p.name(), p.Imports[i])
		}
		for _, name := range p.GoFiles {
			file, err := parser.ParseFile(files, filepath.Join(p.Dir, name), nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			for node := range ast.Preorder(file) {
				if member, ok := node.(*ast.SelectorExpr); ok && isName(member.X, "math") && !exactMath.MatchString(member.Sel.Name) {
					t.Errorf("%s: math.%s differs between processors", files.Position(node.Pos()), member.Sel.Name)
				}
			}
		}
	}
}

func isName(expression ast.Expr, name string) bool {
	identifier, ok := expression.(*ast.Ident)
	return ok && identifier.Name == name
}

// Golden digests catch a fused product only on the paths that they take; the
// listing shows them all.
func TestSimulationCompilesWithoutFusedMultiplyAdd(t *testing.T) {
	systest.Require(t)
	build := exec.Command("go", "build", "-gcflags=-S")
	for _, p := range packagesIn(t, "sim", "internal/kernel") {
		if !within(p.name(), drawing) {
			build.Args = append(build.Args, p.ImportPath)
		}
	}
	build.Env = append(os.Environ(), "GOARCH=arm64", "CGO_ENABLED=0")
	listing, err := build.CombinedOutput()
	if err != nil || !regexp.MustCompile(`\tFMULS\t`).Match(listing) {
		t.Fatalf("no listing: %v\n%.2000s", err, listing)
	}
	for _, match := range regexp.MustCompile(`\((\S+)\)\tFN?M(?:ADD|SUB)[SD]\t`).FindAllSubmatch(listing, -1) {
		t.Errorf("%s: wrap the product in float32() or float64()", match[1])
	}
}
