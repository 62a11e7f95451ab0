package draw

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// Each organ returns its pattern over one tile, as the tissues do.

// lung is small lobules under a glossy membrane, with dark lines between them.
func lung(g grain) func(vec.Vec2) texel {
	bend, patches, lobules, sacs := newWarp(70, 9, 9), newLattice(71, 4, 4), newLattice(72, 7, 7), newLattice(73, 44, 44)
	return func(at vec.Vec2) texel {
		bent := bend.move(at, 0.016)
		lobule, sac, patch := lobules.cells(bent), sacs.cells(at), patches.smooth(bent)
		septum := line(lobule.gap, 0.1) * exact.Saturate(0.7+patch)
		return texel{
			shade:     0.47 + 0.07*lobule.own + 0.02*sac.dome(0.5) - 0.16*septum,
			pale:      0.14 * exact.Saturate(0.4-patch),
			red:       g.mottling * (0.3*exact.Saturate(patch+0.5*lobule.own) + 0.3*septum),
			crease:    0.1 + 0.5*septum,
			roughness: 0.18,
			height:    0.35 + 0.4*lobule.dome(0.45) + 0.05*sac.dome(0.5),
		}
	}
}

// liver is smooth, and finely speckled.
func liver(g grain) func(vec.Vec2) texel {
	patches, specks := newLattice(80, 3, 3), newLattice(81, 46, 46)
	return func(at vec.Vec2) texel {
		patch, speck := patches.smooth(at), specks.cells(at).dome(0.5)
		return texel{shade: 0.48 + 0.04*speck + 0.06*g.mottling*patch, crease: 0.1, roughness: 0.16, height: 0.5 + 0.3*patch + 0.03*speck}
	}
}

// bowel is a taut membrane with branching vessels. Its coils are the anatomy's.
func bowel(g grain) func(vec.Vec2) texel {
	bend, patches, veins, twigs := newWarp(90, 14, 14), newLattice(91, 4, 4), newLattice(92, 5, 5), newLattice(93, 13, 13)
	return func(at vec.Vec2) texel {
		bent := bend.move(at, 0.012)
		patch := patches.smooth(at)
		vessel := line(veins.smooth(bent), 0.06)*exact.Saturate(0.6+patch) + 0.5*line(twigs.smooth(bent), 0.09)*exact.Saturate(0.4+patch)
		return texel{
			shade:     0.53 + 0.03*patch,
			pale:      0.2 * exact.Saturate(0.3-patch),
			red:       g.mottling * (0.6*vessel + 0.15*exact.Saturate(patch)),
			crease:    0.1,
			roughness: 0.15,
			height:    0.5 + 0.3*patch + 0.1*vessel,
		}
	}
}

// brain is winding folds, with vessels in the furrows between them.
func brain(g grain) func(vec.Vec2) texel {
	bend, folds, veins := newWarp(100, 8, 8), newLattice(101, 7, 7), newLattice(102, 11, 11)
	return func(at vec.Vec2) texel {
		bent := bend.move(at, 0.014)
		// Furrows lie where the noise passes through 0.
		fold := folds.smooth(bent)
		furrow := 1 - exact.Saturate(exact.Abs(fold)/0.55)
		furrow *= furrow
		return texel{
			shade:     0.53 - 0.2*furrow*furrow,
			red:       0.85*furrow*furrow + 0.3*g.mottling*line(veins.smooth(bent), 0.05),
			crease:    furrow,
			roughness: 0.2,
			height:    1 - furrow,
		}
	}
}
