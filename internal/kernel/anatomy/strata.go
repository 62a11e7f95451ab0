package anatomy

import (
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// Stratum is a stretch of one tissue under the skin.
type Stratum struct {
	Layer tissue.Layer
	// Organ counts for [tissue.Cavity].
	Organ       Organ
	ThicknessMM float32
}

// Strata lists what lies under a point of a triangle, down to a cavity or the middle of the flesh.
func (a *Anatomy) Strata(stack Stack, triangle int, point vec.Vec3) (strata []Stratum) {
	const stepMM = 0.1
	inward := a.Inward(triangle, point)
	for step := range int(lesser(deepestMM, inward.MiddleMM) / stepMM) {
		depthMM := float32((float32(step) + 0.5) * stepMM)
		sample := a.Sample(stack, point.Add(inward.Direction.Scale(depthMM/mmPerMetre)), depthMM)
		layer := stack.Layer(sample, depthMM)
		if len(strata) == 0 || strata[len(strata)-1].Layer != layer {
			strata = append(strata, Stratum{Layer: layer, Organ: sample.Organ})
		}
		if layer == tissue.Cavity {
			break
		}
		strata[len(strata)-1].ThicknessMM += stepMM
	}
	return strata
}
