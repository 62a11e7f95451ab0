package tissue_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/internal/vectors"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

type golden struct {
	MuscleBits string `json:"muscle_base_bits"`
	Texels     []struct {
		stack
		DepthMM      vectors.Float `json:"depth_mm"`
		U            vectors.Float `json:"u_mm"`
		V            vectors.Float `json:"v_mm"`
		Layer, Bits  string
		FractionBits string `json:"fraction_bits"`
	}
	Strips []struct {
		stack
		Width, Height int
		Digest        string
	}
}

type stack struct {
	LayersMM [tissue.LayerCount]vectors.Float `json:"layers_mm"`
	TileMM   vectors.Float                    `json:"tile_mm"`
	Seed     uint32
}

func (s stack) table() tissue.Table {
	var thickness tissue.Thickness
	for layer, mm := range s.LayersMM {
		thickness[layer] = float32(mm)
	}
	return tissue.NewTable(thickness)
}

func TestGoldenSamples(t *testing.T) {
	file := vectors.Load[golden](t, "tissue.json")
	if got := vectors.Bits(tissue.DefaultLook().Tints[tissue.Muscle][0], tissue.DefaultLook().Tints[tissue.Muscle][1],
		tissue.DefaultLook().Tints[tissue.Muscle][2]); got != file.MuscleBits {
		t.Errorf("muscle colour is %s, want %s", got, file.MuscleBits)
	}
	for _, want := range file.Texels {
		palette := tissue.NewPalette(tissue.DefaultLook(), want.Seed, float32(want.TileMM), 1)
		layer, fraction := want.table().At(float32(want.DepthMM))
		sample := palette.Flat(layer, fraction, vectors.Pair{want.U, want.V}.Vec())
		bits := vectors.Bits(sample.Color.R, sample.Color.G, sample.Color.B, sample.Roughness)
		if layer.String() != want.Layer || vectors.Bits(fraction) != want.FractionBits || bits != want.Bits {
			t.Errorf("got %v at %s with %s, want %+v", layer, vectors.Bits(fraction), bits, want)
		}
	}
}

func TestGoldenStrips(t *testing.T) {
	for _, want := range vectors.Load[golden](t, "tissue.json").Strips {
		size := image.Pt(want.Width, want.Height)
		albedo, material := tissue.Strip(want.table(), tissue.DefaultLook(), want.Seed, float32(want.TileMM), size)
		if got := vectors.Digest(fnv.Empty.Bytes(albedo.Pix).Bytes(material.Pix)); got != want.Digest {
			t.Errorf("got %s, want %+v", got, want)
		}
	}
}

// sparkle returns the mean change of green over a step, across a patch of one layer.
func sparkle(palette tissue.Palette, layer tissue.Layer, stepMM vec.Vec2) (mean float64) {
	const side = 40
	for i := range side * side {
		at := vec.Vec2{X: float32(i%side) * 1.37, Y: float32(i/side) * 1.37}
		here, there := palette.Flat(layer, 0.2, at), palette.Flat(layer, 0.2, at.Add(stepMM))
		mean += math.Abs(float64(here.Color.G-there.Color.G)) / (side * side)
	}
	return mean
}

func TestGrainFinerThanATexelFades(t *testing.T) {
	const texelMM = 4
	look := tissue.DefaultLook()
	raw := tissue.NewPalette(look, 1, 200, texelMM)
	look.FadeGrain = true
	faded := tissue.NewPalette(look, 1, 200, texelMM)
	for layer := range tissue.Layer(tissue.LayerCount) {
		before, after := sparkle(raw, layer, vec.Vec2{X: texelMM}), sparkle(faded, layer, vec.Vec2{X: texelMM})
		if before < 0.01 || after > before/10 {
			t.Errorf("%v changes by %.4f between texels, and %.4f when faded", layer, before, after)
		}
	}
}

func TestFibresRunOneWay(t *testing.T) {
	look := tissue.DefaultLook()
	look.Fibres = 1
	palette := tissue.NewPalette(look, 1, 200, 0.1)
	across, along := sparkle(palette, tissue.Muscle, vec.Vec2{X: 0.1}), sparkle(palette, tissue.Muscle, vec.Vec2{Y: 0.1})
	if across < 4*along {
		t.Errorf("muscle changes by %.4f across its fibres and %.4f along them", across, along)
	}
}

func ExampleTable_At() {
	limb := tissue.NewTable(tissue.DefaultThickness()[tissue.Limb])
	for _, depthMM := range []float32{1, 5, 30} {
		layer, _ := limb.At(depthMM)
		fmt.Printf("%v mm: %v\n", depthMM, layer)
	}
	// Output:
	// 1 mm: skin
	// 5 mm: fat
	// 30 mm: cortex
}
