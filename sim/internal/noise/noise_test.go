package noise

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/sim/internal/exact"
	"github.com/flaybench/flaybench/sim/internal/vectors"
	"github.com/flaybench/flaybench/sim/vec"
)

func TestGoldenNoise(t *testing.T) {
	golden := vectors.Load[struct {
		Hash []struct {
			X    uint32
			Bits string
		}
		Noise []struct {
			X, Y      float32
			Period    int32
			Seed      uint32
			ValueBits string `json:"value_bits"`
			CellBits  string `json:"cell_bits"`
		}
	}](t, "tissue.json")
	for _, want := range golden.Hash {
		if got := vectors.Bits(Hash(want.X)); got != want.Bits {
			t.Errorf("Hash(%d) = %s, want %s", want.X, got, want.Bits)
		}
	}
	for _, want := range golden.Noise {
		plane := Plane{Key: want.Seed, Period: want.Period}
		smooth, cells := vectors.Bits(plane.Smooth(want.X, want.Y)), vectors.Bits(plane.Cells(want.X, want.Y))
		if smooth != want.ValueBits || cells != want.CellBits {
			t.Errorf("got %s and %s, want %+v", smooth, cells, want)
		}
	}
}

func TestSpaceIsContinuous(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Whole numbers put the step across a cell's wall.
		coordinate := rapid.OneOf(rapid.Float32Range(-50, 50), rapid.SampledFrom([]float32{-3, 0, 1}))
		at := vec.Vec3{X: coordinate.Draw(t, "x"), Y: coordinate.Draw(t, "y"), Z: coordinate.Draw(t, "z")}
		beside := at.Sub(vec.Vec3{X: 1e-3, Y: 1e-3, Z: 1e-3})
		space := Space{Key: rapid.Uint32().Draw(t, "key")}
		if step := exact.Abs(space.Smooth(at) - space.Smooth(beside)); step > 0.01 {
			t.Errorf("smooth noise jumps by %v", step)
		}
		here, next := space.Cells(at)
		there, _ := space.Cells(beside)
		// A site more than a cell away may lie outside the cells searched.
		if next < here || min(here, there) < 0.99 && exact.Abs(here-there) > 0.01 {
			t.Errorf("nearest site at %v, then %v; next at %v", here, there, next)
		}
	})
}
