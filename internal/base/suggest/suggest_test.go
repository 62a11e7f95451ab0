package suggest_test

import (
	"strings"
	"testing"

	"github.com/flaybench/flaybench/internal/base/suggest"
)

func TestNearestFindsWhatWasMeant(t *testing.T) {
	known := []string{"skin_mm", "fat_mm", "skin_color", "tear_strain", "strand_tear_strain", "canvas_size", "seed"}
	for typed, want := range map[string]string{
		"skin": "skin_mm", "fat": "fat_mm", "skin_colour": "skin_color", "tearStrain": "tear_strain",
		"CANVAS-SIZE": "canvas_size", "sede": "seed", "seed_": "seed", "strand_tear": "strand_tear_strain",
	} {
		if got := suggest.Nearest(typed, known); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func TestUnknownStaysShort(t *testing.T) {
	if got, want := suggest.Unknown("clip", "wlak", nil), `unknown clip "wlak"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := suggest.Unknown("clip", strings.Repeat("w", 1<<20), []string{"walk"}); len(got) > 200 || !strings.HasSuffix(got, `"walk"`) {
		t.Errorf("got %.300s", got)
	}
}
