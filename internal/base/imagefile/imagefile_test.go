package imagefile

import (
	"bytes"
	"image/color"
	"image/jpeg"
	"os"
	"testing"
)

// cwebp made each file in testdata from four squares of these colours, 16 pixels wide.
var squares = []color.NRGBA{{0, 0, 0, 0}, {255, 255, 255, 0}, {200, 30, 40, 0}, {40, 90, 220, 0}}

func checkSquares(t *testing.T, name string, file []byte, alpha uint8) (asJPEG []byte) {
	t.Helper()
	pixels, err := Decode(t.Context(), file)
	if err != nil {
		t.Fatal(err)
	}
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 3 }
	for i, want := range squares {
		got := pixels.NRGBAAt(16*i+8, 8)
		if !near(got.R, want.R) || !near(got.G, want.G) || !near(got.B, want.B) || got.A != alpha {
			t.Errorf("%s: square %d is %v, want %v with alpha %d", name, i, got, want, alpha)
		}
	}
	var encoded bytes.Buffer
	if err := jpeg.Encode(&encoded, pixels, &jpeg.Options{Quality: 100}); err != nil {
		t.Fatal(err)
	}
	return encoded.Bytes()
}

func TestEveryFormatKeepsItsColours(t *testing.T) {
	for name, alpha := range map[string]uint8{"lossy.webp": 255, "lossy-alpha.webp": 128, "lossless.webp": 128} {
		file, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		asJPEG := checkSquares(t, name, file, alpha)
		if alpha == 255 {
			checkSquares(t, "JPEG", asJPEG, alpha)
		}
	}
}
