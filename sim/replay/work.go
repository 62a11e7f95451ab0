package replay

import (
	"fmt"

	"github.com/flaybench/flaybench/sim/flay"
	"github.com/flaybench/flaybench/sim/script"
	"github.com/flaybench/flaybench/sim/viscera"
)

// Limits on the work of one replay. Each stands for some minutes.
const (
	// maxStrandSweeps bounds strands × ticks × substeps × iterations.
	maxStrandSweeps = 1e10
	// maxTexels bounds the sum of the squares round all blows.
	maxTexels = 2e10
)

// checkWork refuses a scene whose values are each in range, but which would run for hours.
func (s Scene) checkWork() error {
	guts := &s.Preset.Viscera
	var strands, since int
	var strandTicks, texels float64
	for _, event := range actionsOf(s.Script) {
		strandTicks += float64(float64(strands) * float64(event.Tick-since))
		since = event.Tick
		switch event.Type {
		case script.Spill:
			strands = min(strands+min(event.Count, guts.MaxStrands), viscera.MaxSceneStrands)
		case script.Clear:
			strands = 0
		case script.Hit, script.Shot:
			texels += s.texelsUnder(event.Event)
		}
	}
	strandTicks += float64(float64(strands) * float64(s.Script.Ticks-since))
	if guts.AutoSpillDepthMM > 0 {
		strandTicks += float64(float64(min(guts.AutoSpillCount, guts.MaxStrands)) * float64(s.Script.Ticks))
	}
	if sweeps := strandTicks * float64(guts.Substeps*guts.Iterations); sweeps > maxStrandSweeps {
		return fmt.Errorf("too much work: strands × ticks × substeps × iterations comes to %.2g, and the limit is %.2g", sweeps, maxStrandSweeps)
	}
	if texels > maxTexels {
		return fmt.Errorf("too much work: the hits cover %.2g texels in all, and the limit is %.2g", texels, maxTexels)
	}
	return nil
}

func (s Scene) texelsUnder(event *script.Event) float64 {
	size, edgeMM := float64(s.Preset.Flay.CanvasSize), float64(s.Preset.Flay.MMPerUnit)
	if s.Model != nil {
		// An atlas spans about as much as its model's longest side.
		low, high := s.Model.Mesh.Bounds()
		extent := high.Sub(low)
		size, edgeMM = float64(s.Preset.Character.AtlasSize), 1000*float64(max(extent.X, extent.Y, extent.Z, 1e-6))
	}
	weapon := weaponOf(event, s.Preset)
	share := min(2*float64(weapon.RadiusMM)/edgeMM, 1)
	texels := share * size * share * size
	if weapon.Shape == flay.Pellets {
		texels *= float64(weapon.Pellets)
	}
	return texels
}
