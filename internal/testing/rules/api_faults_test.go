package rules

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/testing/systest"
)

// An edit is planted in a source, and must break a promise that holds the text lost, or none if that is empty.
type edit struct{ from, to, lost string }

func plant(t *testing.T, source string, api func(source string) []string, edits ...edit) {
	t.Helper()
	for _, e := range edits {
		if !strings.Contains(source, e.from) {
			t.Fatalf("the source has no %q", e.from)
		}
		lost := strings.Join(broken(api(source), api(strings.Replace(source, e.from, e.to, 1))), "\n")
		if !strings.Contains(lost, e.lost) || (lost == "") != (e.lost == "") {
			t.Errorf("%q for %q breaks %q, want %q", e.to, e.from, lost, e.lost)
		}
	}
}

func typeCheck(t *testing.T, source string) *types.Package {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	checked, err := new(types.Config).Check("p", files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return checked
}

func TestRecordNoticesGoFaults(t *testing.T) {
	api := func(source string) []string { return packageAPI("p", typeCheck(t, source)) }
	plant(t, "package p; const (Skin = iota; Count); type Hit struct{ Joint int; inner }; type inner struct{ n int }", api,
		edit{"n int", "n []int", "Hit is comparable"},
		edit{"Joint int", "Joint int; Parts map[string]int", "Hit is comparable"},
		edit{"Count", "Cavity; Count", "const Count"},
		edit{"Joint int", "Joint int32", "Hit.Joint"},
		edit{"Joint int", "Joint, Part int", ""},
	)
}

func TestRecordNoticesShaderFaults(t *testing.T) {
	plant(t, read(t, "../../../shaders/flaybench.glsl"), func(source string) []string { return shaderAPI("glsl", source) },
		edit{"material.g, material.a", "material.b, material.a", "flayApplyWound"},
		edit{"edge.xy", "edge.yx", "flayMaskWeights"},
		edit{"float metallic;", "float metallic, glow;", "struct FlaySurface"},
		edit{"inout FlaySurface s) {\n    FlayWound", "FlaySurface s) {\n    FlayWound", "flayShade"},
		edit{"struct _FlayPixel {", "struct _FlayPixel { float more;", ""},
		edit{"material.r * spanMM;", "material.r*spanMM; // mm", ""},
	)
}

func TestRecordNoticesCFaults(t *testing.T) {
	header := read(t, headerPath)
	plant(t, header, cAPI,
		edit{"x, y, width, height;", "x, y, width, height, page;", "flay_rect"},
		edit{"FLAY_MUSCLE = 2", "FLAY_MUSCLE = 5", "FLAY_MUSCLE"},
	)
	systest.Require(t)
	plant(t, header, func(source string) []string { return cSizes(t, source) },
		edit{"#include <stdint.h>", "#include <stdint.h>\n#pragma pack(1)", "flay_canvas_info has 16 bytes"},
	)
}
