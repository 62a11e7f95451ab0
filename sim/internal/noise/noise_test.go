package noise

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/flaybench/flaybench/internal/kernel/exact"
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
		probe := Probe{Plane: Plane{Key: space.Key}}
		here, next := probe.SolidCells(at)
		there, _ := probe.SolidCells(beside)
		// A site more than a cell away may lie outside the cells searched.
		if next < here || min(here, there) < 0.99 && exact.Abs(here-there) > 0.01 {
			t.Errorf("nearest site at %v, then %v; next at %v", here, there, next)
		}
	})
}

func TestProbeAgreesWithPlainNoise(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plane := Plane{Key: rapid.Uint32().Draw(t, "key"), Period: rapid.Int32Range(0, 5).Draw(t, "period")}
		flat, solid := Probe{Plane: plane}, Probe{Plane: plane}
		var at vec.Vec3
		for range 20 {
			step := rapid.SampledFrom([]float32{0, 0.3, -0.7, 1.4, 32})
			at = at.Add(vec.Vec3{X: step.Draw(t, "x"), Y: step.Draw(t, "y"), Z: step.Draw(t, "z")})
			if flat.Smooth(at.X, at.Y) != plane.Smooth(at.X, at.Y) || solid.SolidSmooth(at) != (Space{plane.Key}).Smooth(at) ||
				vectors.Bits(flat.Cells(at.X, at.Y)) != vectors.Bits(plane.Cells(at.X, at.Y)) {
				t.Fatalf("they differ at %v", at)
			}
		}
	})
}

func TestCloudIsCentredAndContinuous(t *testing.T) {
	cloud := NewCloud(7, 40)
	var sum, low, high float32
	for i := range 4000 {
		at := vec.Vec2{X: float32(i)*3.1 - 6000, Y: float32(i%63) * 17}
		value := cloud.At(at)
		sum, low, high = sum+value, min(low, value), max(high, value)
		if step := exact.Abs(value - cloud.At(at.Add(vec.Vec2{X: 0.1}))); step > 0.05 {
			t.Fatalf("the cloud jumps by %v at %v", step, at)
		}
	}
	if exact.Abs(sum/4000) > 0.05 || low < -1 || low > -0.8 || high > 1 || high < 0.8 {
		t.Errorf("the cloud runs from %v to %v about %v", low, high, sum/4000)
	}
}
