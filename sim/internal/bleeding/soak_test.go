package bleeding_test

import (
	"math"
	"testing"

	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/model"
)

func TestACutIsWetAllRoundAndClothSoaksFarther(t *testing.T) {
	const sectors = 12
	guard := must(model.Load(t.Context(), "guard", model.Options{}))
	severs := func(p *presets.Preset) { p.Sever.MaxPieces = 1 }
	reach := func(actor *sim.Actor) (least, most float32) {
		blow := must(actor.Aim(mesh.Aim{At: "belly", Along: 0.5}))
		spot, _, _ := actor.Locate(mesh.Aim{At: "belly", Along: 0.5})
		must(0, actor.Sever(blow, false))
		var widths [sectors]float32
		for _, point := range wetPoints(actor) {
			sector := int(sectors*(1.5+math.Atan2(float64(point.X), float64(point.Z))/(2*math.Pi))) % sectors
			widths[sector] = max(widths[sector], spot.Position.Y-point.Y)
		}
		least = widths[0]
		for _, width := range widths {
			least, most = min(least, width), max(most, width)
		}
		return least, most
	}
	leastBare, mostBare := reach(newBody(severs))
	leastClothed, mostClothed := reach(must(sim.NewCharacter(realistic(severs), guard.Mesh, nil)))
	if leastBare <= 0 || leastClothed <= 0 || mostClothed < 1.3*mostBare {
		t.Errorf("skin is wet for %g to %g m, and cloth for %g to %g m", leastBare, mostBare, leastClothed, mostClothed)
	}
	if _, most := reach(newBody(func(p *presets.Preset) { p.Sever.MaxPieces, p.Blood.MLPerSecond = 1, 0 })); most > 0 {
		t.Errorf("with no blood to shed, it is wet for %g m", most)
	}
}
