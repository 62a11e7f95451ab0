package bleeding_test

import (
	"math"
	"slices"
	"testing"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
)

func TestClothSoaksAllRoundACut(t *testing.T) {
	const sectors = 12
	guard, belly := must(model.Load(t.Context(), model.Guard, model.Options{})), mesh.Aim{At: "belly", Along: 0.5}
	widths := func(mlPerSecond float32) []float32 {
		preset := realistic(func(p *presets.Preset) { p.Sever.MaxPieces, p.Blood.MLPerSecond = 1, mlPerSecond })
		actor := must(sim.NewCharacter(preset, guard.Mesh, nil))
		cut, _, _ := actor.Locate(belly)
		must(0, actor.Sever(must(actor.Aim(belly)), false))
		below := make([]float32, sectors)
		for _, point := range wetPoints(actor) {
			sector := int(sectors*(1.5+math.Atan2(float64(point.X), float64(point.Z))/(2*math.Pi))) % sectors
			below[sector] = max(below[sector], cut.Position.Y-point.Y)
		}
		return below
	}
	if usual := widths(2); slices.Min(usual) < 0.01 || slices.Max(usual) > 0.1 || slices.Max(usual) < 1.5*slices.Min(usual) {
		t.Errorf("round the waist it soaks %v m", usual)
	}
	if dry := widths(0); slices.Max(dry) > 0 {
		t.Errorf("with no blood to shed, it soaks %v m", dry)
	}
}
